"""Reading the changes: a cursor that moves by line, change, remark and file through a diff of any size."""

from collections.abc import Callable

from wloop.cli.client import DaemonError, Json
from wloop.cli.tui.changes_page import ABOVE, Bookmark
from wloop.cli.tui.file_list import FileList
from wloop.cli.tui.keys import hint
from wloop.cli.tui.pager import Stop
from wloop.cli.tui.styles import QUIET, text
from wloop.cli.tui.viewer import Viewer


class Reader(Viewer):
    @property
    def diff(self) -> Json:
        """Returns the stretch of the diff that is on the screen, if one is."""
        return (self.seen.get("changes") or {}) if self.page == "changes" and self.shows_detail else {}

    def pointed_at(self) -> tuple[Json, list[str]]:
        """Returns the selected place as wloop names lines, and its code. That is on the new side, if any of it is."""
        if not (self.diff and (stop := self.pager.pointed) and stop.kind in ("file", "line")):
            return {}, []
        rows = [each.item for each in self.pager.selected if each.kind == "line"]
        # What is new counts its removed lines on the reviewed head, where no comment can go.
        side = "new" if self.diff["since"] or any(row["new"] for row in rows) else "old"
        if not (rows := [row for row in rows if row[side]]):
            return {"path": stop.item["path"]}, []
        first, last = rows[0][side], rows[-1][side]
        place = {"path": stop.item["path"], "start_line": first if first < last else None, "line": last, "side": side}
        is_whole = side == "new" and len(rows) == last - first + 1 and not any(row["is_cut"] for row in rows)
        return place, [row["text"][1:] for row in rows] if is_whole else []

    def page_hints(self) -> list[tuple[str, str]]:
        if not self.diff:
            return super().page_hints()
        together = [hint("comment", "comment"), hint("ask", "ask")]
        if self.pager.selected_from:
            return [*together, hint("escape", "let go")]
        scope = [hint("scope", "whole" if self.diff["since"] else "what is new")] if self.diff["has_new"] else []
        moves = [hint("file 1", "next file"), hint("files", "files"), *scope]
        if not self.is_open:
            return [hint("enter", "read"), *moves]
        return [*super().page_hints(), *together, hint("select", "select"), hint("context", "more"), *moves]

    def on_pager_moved(self) -> None:
        if self.diff:
            self.reading.cursor = self.pager.marked
            top = next((stop.item["at"] for stop in self.pager.in_sight if stop.item), self.reading.top)
            if abs(top - self.reading.top) > ABOVE // 2:
                self.reading.top = top
                self.reload_detail()
        self.draw_bars()

    async def _begin(self) -> bool:
        """Goes into Changes, and returns whether there is a diff."""
        if not (self.diff and self.is_open):
            self.is_open = self.inbox.selected is not None
            self.turn_to("changes")
            await self.load_now()
        return bool(self.diff.get("files"))

    async def _load_around(self, position: int) -> bool:
        self.reading.top = position
        await self.load_now()
        return bool(self.diff) and self.diff["start"] <= position < self.diff["end"]

    async def _next(self, by: int, is_wanted: Callable[[Stop], bool], needs: str = "path") -> Stop | None:
        """Finds the next such stop. Beyond what is loaded, it looks only in the files whose field `needs` is set."""
        cursor, found = self.pager.pointed, next(filter(is_wanted, self.pager.beyond(by)), None)
        while not found:
            files, edge = [file for file in self.diff["files"] if file[needs]], self.diff["end" if by > 0 else "start"]
            if by > 0:
                at = next((max(file["start"], edge) for file in files if file["end"] > edge), None)
            else:
                at = next((min(file["end"] - 1, edge) for file in reversed(files) if file["start"] < edge), None)
            if at is None or not await self._load_around(at):
                return None
            ahead = [stop for stop in [*self.pager.stops][::by] if (stop.item["at"] - at) * by >= 0]
            ahead = ahead[ahead.index(cursor) + 1 :] if cursor in ahead else ahead
            found = next(filter(is_wanted, ahead), None)
        return found

    async def _seek(self, by: str, what: str, is_wanted: Callable[[Stop], bool], needs: str = "path") -> None:
        if not await self._begin():
            return
        cursor, top = self.pager.marked, self.reading.top
        if found := await self._next(int(by), is_wanted, needs):
            self.pager.selected_from = None
            self.pager.go_to(found, row=0 if found.kind == "file" else self.pager.size.height // 3)
            return
        if top != self.reading.top and await self._load_around(top) and cursor in self.pager.stops:
            self.pager.go_to(cursor, row=self.pager.size.height // 3)
        self.say(text((f"There is no {'later' if int(by) > 0 else 'earlier'} {what}.", QUIET)))

    async def do_file(self, by: str) -> None:
        await self._seek(by, "file", lambda stop: stop.kind == "file")

    async def do_change(self, by: str) -> None:
        await self._seek(by, "change", lambda stop: stop.item["begins_change"])

    async def do_mark(self, by: str) -> None:
        if self.diff:
            await self._seek(by, "finding or thread", lambda stop: stop.kind not in ("file", "line"), "has_remarks")
        elif self.shows_detail:
            self.pager.mark(int(by))

    async def do_move(self, by: str) -> None:
        if not (self.is_open and self.page == "changes" and await self._begin()):
            self.move(int(by))
        elif not self.pager.read_on(int(by)):
            found, anchor = await self._next(int(by), lambda _: True), self.pager.selected_from
            if found is None:
                self.move(int(by))
            elif anchor is None or found.item["path"] == anchor.item["path"]:
                self.pager.go_to(found)

    async def do_extend(self, by: str) -> None:
        if self.page == "changes" and await self._begin():
            self.pager.selected_from = self.pager.selected_from or self.pager.pointed
            await self.do_move(by)

    async def do_select(self) -> None:
        if self.page == "changes" and await self._begin():
            self.pager.selected_from = None if self.pager.selected_from else self.pager.pointed
            self.pager.refresh()
            self.draw_bars()

    async def do_jump(self, toward: str) -> None:
        if self.is_open and self.diff.get("files"):
            self.pager.selected_from, is_down = None, int(toward) > 0
            if await self._load_around(self.diff["files"][-1]["end"] - 1 if is_down else 0):
                self.pager.go_to([*self.pager.stops][-1 if is_down else 0])
        self.move(int(toward) * max(len(self.inbox.shown), self.pager.virtual_size.height))

    async def do_context(self) -> None:
        if await self._begin() and (stop := self.pager.pointed or next(iter(self.pager.in_sight), None)):
            if stop.item["is_cut"]:
                self.reading.uncut.add(stop.item["at"])
            else:
                self.reading.unfolded[stop.item["path"]] += 1
            await self.load_now()
            self.pager.reveal_marked()

    async def do_scope(self) -> None:
        was_shown = bool(self.diff)
        await self._begin()
        if was_shown and self.diff.get("has_new"):
            await self._change_scope()
        elif was_shown:
            self.say(text(("There is no earlier round to compare with, so all of it is new.", QUIET)))

    async def _change_scope(self) -> None:
        self.pager.selected_from, self.readings[self.selected_id] = None, Bookmark(whole=not self.reading.whole)
        await self.load_now()

    async def do_files(self) -> None:
        async def show(path: str | None) -> None:
            if path in self.diff.get("carried", ()):
                await self._change_scope()
            self.pager.selected_from = None
            file = next((file for file in self.diff.get("files", ()) if file["path"] == path), None)
            if file and await self._load_around(file["start"]):
                self.pager.go_to(Stop("file", file["path"]), row=0)

        await self._begin()
        if self.diff:
            await self.push_screen(
                FileList(self.diff, self.pager.marked.item["path"] if self.pager.marked else None), show
            )

    def do_enter(self) -> None:
        async def fetch(watch_id: int) -> None:
            try:
                await self.client.post(f"/pull-requests/{watch_id}/diff")
            except DaemonError as error:
                self.complain(str(error))
            self.reload_detail()

        if self.page == "changes" and self.shows_detail and self.seen.get("changes", {}) is None:
            self.say(text(("Fetching it…", QUIET)))
            self.run_worker(fetch(self.seen["id"]))
        super().do_enter()

    def do_escape(self) -> None:
        if self.pager.selected_from is None:
            super().do_escape()
        self.pager.selected_from = None
        self.pager.refresh()
        self.draw_bars()
