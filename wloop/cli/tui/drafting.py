"""What the person writes in the terminal client: edits of the draft, comments and replies."""

import re
from collections.abc import Callable

from wloop.cli.client import Json
from wloop.cli.tui.dialogs import Field
from wloop.cli.tui.pager import ASK
from wloop.cli.tui.sender import Sender
from wloop.server.labels import code_place

_REGRADED = {"critical": "important", "important": "suggestion", "suggestion": "critical"}
_REMOVAL = "(remove these lines)"
_WHERE = "Where: path:line, path:first-last, or empty for the whole"


class Drafting(Sender):
    def _marked(self) -> Json | None:
        """Returns the marked finding or thread.

        If it is off screen, scrolls to it and returns None, so nothing changes unseen.
        """
        if not (self.seen and self.shows_detail and self.pager.marked):
            self.complain("No finding is marked.")
        elif not self.pager.reveal_marked():
            if marked := _named(self.seen, self.pager.marked):
                return marked
            self.complain("That is an answer, not a finding.")
        return None

    def _drafted(self, finding: Json | None = None) -> bool:
        draft = self.seen.get("draft") if self.seen.get("question") else None
        if is_drafted := bool(draft and (finding is None or finding in draft["findings"])):
            self.show_detail(self.page)
        else:
            self.complain("Only a draft that waits for your answer can be changed.")
        return is_drafted

    def _change(self, name: str, changes: Callable[[Json], Json]) -> None:
        """Queues an edit that is computed from the finding's latest state, so a key can be pressed twice in a row."""
        row = self.seen

        async def edit() -> None:
            now = await self.client.get(f"/pull-requests/{row['id']}")
            await self._post(row, "edit", finding=name, question=row["question"]["id"], **changes(_named(now, name)))

        self._start(edit)

    async def do_drop(self) -> None:
        if (finding := self._marked()) is None:
            return
        if finding.get("status") == "open":
            label = "Why, if you like" if self.seen["is_local"] else "Why, if you like. The author is told"
            await self._write(f"Dismiss {finding['id']}", "dismiss", [Field("reason", label)], finding=finding["id"])
        elif self._drafted(finding):
            self._change(finding["id"], lambda now: {"dropped": now["status"] != "dismissed"})

    def do_regrade(self) -> None:
        if (finding := self._marked()) and self._drafted(finding):
            self._change(finding["id"], lambda now: {"severity": _REGRADED[now["severity"]]})

    async def do_edit(self) -> None:
        if (marked := self._marked()) is None:
            return
        replies = self.seen["draft"]["replies"] if self.seen["draft"] else []
        if (reply := next((each for each in replies if each["thread"] == marked["id"]), None)) and self._drafted():
            fields = [Field("body", "Reply", reply["body"])]
            await self._edit(f"Edit the reply at {reply['place']}", fields, thread=reply["thread"])
        elif self._drafted(marked):
            fields = [Field("title", "Title", marked["title"]), Field("body", "Body", marked["body"])]
            if marked["line"]:
                suggestion = _REMOVAL if marked["suggestion"] == "" else marked["suggestion"] or ""
                fields.append(Field("suggestion", "Suggestion; empty takes it out", suggestion))
            await self._edit(f"Edit {marked['id']}", fields, finding=marked["id"])

    async def do_edit_body(self) -> None:
        if self._drafted():
            await self._edit("Edit the draft", [Field("body", "Body", self.seen["draft"]["body"])])

    async def _edit(self, title: str, fields: list[Field], **subject: object) -> None:
        row, asked = self.seen, self.seen["question"]

        async def save(changed: dict[str, str]) -> None:
            nonlocal asked
            # If this save is refused because the draft changed, the next one applies to the new draft.
            expected, asked = asked, self.seen.get("question") or asked
            if changed:
                await self._post(
                    row, "edit", question=expected["id"], version=expected["version"], **subject, **changed
                )

        await self._open(row, title, fields, save)

    async def do_reply(self) -> None:
        if marked := self._marked():
            about = marked["id"] if "severity" in marked else code_place(marked["path"], marked["line"])
            fields = [Field("text", "Your reply, which goes to the forge at once")]
            await self._write(f"Reply on {about}", "reply", fields, to=marked["id"])

    async def do_comment(self) -> None:
        if not (row := self.seen):
            return self.complain("No pull request is on the screen.")
        head = (row.get("changes") or {}).get("head")
        ask: Json = next((ask for ask in row["asks"] if f"{ASK}{ask['turn']}" == self.pager.marked), {})
        ask = ask if self.shows_detail and ask.get("answer") else {}

        async def add(typed: dict[str, str]) -> None:
            place, severity = _place(typed.pop("at", "")), typed.pop("severity", "").strip() or None
            await self._post(row, "comment", head=head, answer=ask.get("turn"), severity=severity, **place, **typed)

        fields = [
            Field("text", "Your comment. Its first line is the title", ask.get("answer", "")),
            Field("at", _WHERE),
            Field("severity", "Severity: critical, important or suggestion", "suggestion"),
            Field("suggestion", "Code to suggest in place of those lines, if any"),
        ]
        await self._open(row, f"Make a finding of answer {ask['turn']}" if ask else "Comment", fields, add)
        return None

    async def do_ask(self) -> None:
        if not (row := self.seen):
            return self.complain("No pull request is on the screen.")

        async def ask(typed: dict[str, str]) -> None:
            about = typed.get("about", "").strip()
            subject = {"finding": about} if re.fullmatch(r"[Ff]\d+", about) else _place(about)
            await self._post(row, "ask", text=typed.get("text", ""), **subject)
            self.show_detail("changes" if self.page == "changes" and about else "now")

        fields = [Field("text", "Your question"), Field("about", "About: F1, path:line, or empty for the whole")]
        await self._open(row, "Ask the agent", fields, ask)
        return None

    async def do_nudge(self) -> None:
        if offer := self.seen.get("nudge"):
            fields = [Field("text", "Your comment, which goes to the forge at once", offer["text"])]
            await self._write(f"Nudge {offer['whom']}", "nudge", fields)
        else:
            self.complain("It has not waited on anyone for three working days.")

    async def _write(self, title: str, path: str, fields: list[Field], **subject: object) -> None:
        row = self.seen
        await self._open(row, title, fields, lambda typed: self._post(row, path, **subject, **typed))


def _named(detail: Json, name: str) -> Json:
    items: list[Json] = [*detail["findings"], *detail["threads"]]
    return next((item for item in items if item["id"] == name), {})


def _place(typed: str) -> Json:
    if not (found := re.fullmatch(r"(.+?)(?::(?:(\d+)-)?(\d+))?", typed.strip())):
        return {}
    return {"path": found[1], "start_line": found[2], "line": found[3]}
