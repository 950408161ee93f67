"""The person's own findings and their questions to the agent, on the lines that they point at."""

import re
from functools import partial

from wloop.cli.client import Json
from wloop.cli.tui.dialogs import Field
from wloop.cli.tui.drafting import Drafting
from wloop.cli.tui.pager import Stop

_SEVERITIES = ("suggestion", "important", "critical")
_WHERE = "Where: path:line, path:first-last, or empty for the whole"


class Commenting(Drafting):
    async def do_comment(self) -> None:
        if not self.seen:
            return self.complain("No pull request is on the screen.")
        place, code = self.pointed_at()
        return await self._comment(f"Comment on {_label(place)}" if place else "Comment", place, code)

    def do_adopt(self) -> None:
        if stop := self._pointed("ask", "suspicion"):
            self.pager.marked = self.pager.selected_from = None  # a second press must not add it again
            self._start(partial(self._post, self.seen, "comment", **self._source(stop)))
        else:
            self.complain("Mark an unsettled suspicion or an answer first, with `f`.")

    async def do_edit(self) -> None:
        if (stop := self._pointed("ask", "suspicion")) is None:
            return await super().do_edit()
        if stop.kind == "ask":
            answer = next(ask["answer"] for ask in self.seen["asks"] if str(ask["turn"]) == stop.name)
            return await self._comment(f"Make a finding of answer {stop.name}", {}, [], answer, **self._source(stop))
        doubt = self.seen["result"]["review"]["unsettled"][int(stop.name) - 1]
        words, severity = f"{doubt['text']}\n{doubt['evidence']}", "important" if doubt["would_block"] else "suggestion"
        return await self._comment(
            f"Make a finding of “{doubt['text']}”", {}, [], words, severity, **self._source(stop)
        )

    def _source(self, stop: Stop) -> Json:
        if stop.kind == "ask":
            return {"answer": int(stop.name)}
        return {"suspicion": int(stop.name), "version": self.seen["result"]["review"]["version"]}

    async def _comment(
        self, title: str, place: Json, code: list[str], words: str = "", severity: str = "suggestion", **source: object
    ) -> None:
        row, head = self.seen, self.diff.get("head")

        async def add(typed: dict[str, str]) -> None:
            where = _place(typed.pop("at")) if "at" in typed else place
            await self._post(row, "comment", head=head, **source, **where, **typed)
            self.pager.selected_from = None

        suggest = "Suggested change, if you edit these lines" if code else "Code to suggest in their place, if any"
        fields = [
            Field("text", "Your comment. Its first line is the title", words),
            Field("severity", "Severity", severity, _SEVERITIES),
            Field("suggestion", suggest, "\n".join(code)),
            Field(
                "at", "Where, if not on the lines that you asked about" if "answer" in source else _WHERE, _at(place)
            ),
        ]
        is_removed = place.get("side") == "old"
        await self._open(row, title, [f for f in fields if not (is_removed and f.name == "suggestion")], add)

    async def do_ask(self) -> None:
        if not (row := self.seen):
            return self.complain("No pull request is on the screen.")
        finding, (place, _) = self._pointed("finding"), self.pointed_at()

        async def ask(typed: dict[str, str]) -> None:
            about = typed.get("about", finding.name if finding else "").strip()
            subject = {"finding": about} if re.fullmatch(r"[Ff]\d+", about) else _place(about)
            subject = subject if "about" in typed else subject or place
            turn = (await self._post(row, "ask", text=typed.get("text", ""), **subject))["turn"]
            self.pager.selected_from = None
            self.show_detail("changes" if self.diff and subject else "now")
            await self.load_now()
            if (asked := Stop("ask", str(turn))) in self.pager.stops:
                self.pager.go_to(asked, row=self.pager.size.height // 3)

        about = finding.name if finding else _label(place)
        label = "About: F1, path:line, or empty for the whole"
        fields = [Field("text", "Your question"), Field("about", label, finding.name if finding else _at(place))]
        await self._open(row, f"Ask about {about}" if about else "Ask the agent", fields, ask)
        return None


def _at(place: Json) -> str:
    lines = "-".join(str(place[key]) for key in ("start_line", "line") if place.get(key))
    return ":".join(filter(None, [place.get("path"), lines]))


def _label(place: Json) -> str:
    return f"{_at(place)}, before the change" if place.get("side") == "old" else _at(place)


def _place(typed: str) -> Json:
    if not (found := re.fullmatch(r"(.+?)(?::(?:(\d+)-)?(\d+))?", typed.strip())):
        return {}
    return {"path": found[1], "start_line": found[2], "line": found[3]}
