"""What the person writes in the terminal client: edits of the draft, replies and nudges."""

from collections.abc import Callable
from http import HTTPStatus

from wloop.cli.client import DaemonError, Json
from wloop.cli.tui.dialogs import Field
from wloop.cli.tui.marks import named
from wloop.cli.tui.pager import Stop
from wloop.cli.tui.sender import Sender
from wloop.server.labels import code_place

_REGRADED = {"critical": "important", "important": "suggestion", "suggestion": "critical"}
_REMOVAL = "(remove these lines)"


class Drafting(Sender):
    def _marked(self) -> Json | None:
        """Returns the marked finding or thread.

        If it is off screen, scrolls to it and returns None, so nothing changes unseen.
        """
        if not (self.seen and self.shows_detail and self.pager.marked):
            self.complain("No finding is marked.")
        elif not self.pager.reveal_marked():
            if self.pager.marked.kind in ("finding", "thread"):
                return named(self.seen, self.pager.marked.name)
            self.complain("The mark is on no finding or thread. `f` goes to the next.")
        return None

    def _pointed(self, *kinds: str) -> Stop | None:
        stop = self.pager.pointed if self.seen and self.shows_detail else None
        return stop if stop and stop.kind in kinds else None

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
            await self._post(row, "edit", finding=name, question=row["question"]["id"], **changes(named(now, name)))

        self._start(edit)

    async def do_drop(self) -> None:
        async def clear() -> None:
            sheet.kept.clear()
            self.reload_detail()

        if unsent := self._pointed("unsent"):
            sheet = self.sheets[self.selected_id][unsent.name]
            self._arm(clear, ("clear", "bold"), f" what you typed in “{sheet.title}”")
            return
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
        if unsent := self._pointed("unsent"):
            sheet = self.sheets[self.selected_id][unsent.name]
            await self._open(self.seen, sheet.title, sheet.fields, sheet.send)
            return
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
            if marked["proof"]:
                fields.append(Field("without_proof", "Take out the proof", "no", ("no", "yes")))
            await self._edit(f"Edit {marked['id']}", fields, finding=marked["id"])

    async def do_edit_body(self) -> None:
        if self._drafted():
            await self._edit("Edit the draft", [Field("body", "Body", self.seen["draft"]["body"])])

    async def _edit(self, title: str, fields: list[Field], **subject: object) -> None:
        row, is_refused = self.seen, False

        async def save(changed: dict[str, str]) -> None:
            nonlocal is_refused
            # Once a save was refused because the draft changed, the next one applies to the draft on the screen.
            asked = (self.seen.get("question") if is_refused else None) or row["question"]
            try:
                if changed:
                    await self._post(row, "edit", question=asked["id"], version=asked["version"], **subject, **changed)
            except DaemonError as error:
                is_refused = is_refused or error.status == HTTPStatus.CONFLICT
                raise

        await self._open(row, title, fields, save)

    async def do_reply(self) -> None:
        if marked := self._marked():
            about = marked["id"] if "severity" in marked else code_place(marked["path"], marked["line"])
            fields = [Field("text", "Your reply, which goes to the forge at once")]
            threads = (each for each in self.seen["threads"] if marked["id"] in (each["id"], each["finding"]))
            if any(not thread["is_resolved"] for thread in threads):
                fields.append(Field("resolve", "Resolve the thread", "no", ("no", "yes")))
            await self._write(f"Reply on {about}", "reply", fields, to=marked["id"])

    async def do_nudge(self) -> None:
        if offer := self.seen.get("nudge"):
            fields = [Field("text", "Your comment, which goes to the forge at once", offer["text"])]
            await self._write(f"Nudge {offer['whom']}", "nudge", fields)
        else:
            self.complain("It has not waited on anyone for three working days.")

    async def _write(self, title: str, path: str, fields: list[Field], **subject: object) -> None:
        row = self.seen
        await self._open(row, title, fields, lambda typed: self._post(row, path, **subject, **typed))
