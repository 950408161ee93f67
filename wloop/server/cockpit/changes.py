"""The Changes tab: a diff in pages, and the lines that it leaves out."""

from dataclasses import dataclass, replace
from typing import Literal

from starlette.requests import Request
from starlette.responses import Response

from wloop.core.errors import Outdated
from wloop.core.model.diff import FileDiff, Hunk
from wloop.core.model.pull_request import Side
from wloop.daemon.app import Daemon
from wloop.daemon.views.comparison import Comparison
from wloop.server.api import adapter
from wloop.server.cockpit import diff_pages
from wloop.server.cockpit.diff_pages import MORE_CONTEXT, Gap
from wloop.server.cockpit.highlighting import visible
from wloop.server.cockpit.margin import Margin
from wloop.server.cockpit.rendering import render


@dataclass(frozen=True)
class _Wanted:
    whole: bool = False
    head: str = ""  # the one that is on the screen
    start: int | None = None  # where the page begins. None opens the tab
    path: str = ""
    first: int = 1
    last: int | None = None
    shift: int = 0
    toward: Literal["up", "down"] = "down"
    side: Side = "new"


class Changes:
    def __init__(self, daemon: Daemon) -> None:
        self._store, self._queries, self._commands = daemon.services.store, daemon.queries, daemon.commands

    async def page(self, request: Request) -> Response:
        watch_id, (wanted, comparison) = request.path_params["id"], await self._read(request)
        if comparison is None:
            return await render("changes.html", comparison=None, watch_id=watch_id)
        detail = await self._queries.detail(watch_id)
        margin = Margin(await self._store.state(watch_id), detail, comparison)
        starts = dict(zip(comparison.diff.by_path, diff_pages.starts(comparison.diff), strict=False))
        return await render(
            "changes.html" if wanted.start is None else "diff_page.html",
            detail=detail,
            comparison=comparison,
            margin=margin,
            starts=starts,
            start=wanted.start or starts.get(wanted.path, 0),
            source=_source(watch_id, comparison),
        )

    async def fetch(self, request: Request) -> Response:
        await self._commands.diff(request.path_params["id"], new=False)
        return await self.page(request)

    async def context(self, request: Request) -> Response:
        """Some of the lines in a gap between hunks, and what is left of the gap."""
        watch_id, (wanted, comparison) = request.path_params["id"], await self._read(request)
        comparison, file = _file(comparison, wanted.path)
        lines = await self._queries.file_lines(watch_id, comparison.revision.head, file.path)
        gap = Gap(max(wanted.first, 1), min(wanted.last or len(lines), len(lines)), wanted.shift)
        numbers = range(gap.first, (gap.last or 0) + 1)
        if wanted.toward == "up":
            shown = numbers[-MORE_CONTEXT:]
            rest = replace(gap, last=shown.start - 1)
        else:
            shown = numbers[:MORE_CONTEXT]
            rest = replace(gap, first=shown.stop)
        text = tuple(f" {lines[number - 1]}" for number in shown)
        return await render(
            "diff_context.html",
            file=file,
            part=Hunk(shown.start + gap.shift, len(shown), shown.start, len(shown), text),
            rest=rest if len(shown) < len(numbers) else None,
            toward=wanted.toward,
            source=_source(watch_id, comparison),
        )

    async def line(self, request: Request) -> Response:
        """The whole of a line that was too long to show."""
        wanted, comparison = await self._read(request)
        (comparison, file), number = _file(comparison, wanted.path), wanted.first
        if hunk := file.hunk_at(number, wanted.side):
            text = hunk.around(range(number, number + 1), wanted.side, 0).lines[0][1:]
        else:
            lines = await self._queries.file_lines(request.path_params["id"], comparison.revision.head, file.path)
            text = "".join(lines[number - 1 : number])
        return await render("diff_line.html", text=visible(text))

    async def _read(self, request: Request) -> tuple[_Wanted, Comparison | None]:
        wanted: _Wanted = adapter(_Wanted).validate_python(dict(request.query_params))
        comparison = await self._queries.comparison(request.path_params["id"], whole=wanted.whole)
        if wanted.head and not (comparison and comparison.revision.head == wanted.head):
            raise Outdated("The author has pushed since this diff was drawn.")
        return wanted, comparison


def _file(comparison: Comparison | None, path: str) -> tuple[Comparison, FileDiff]:
    if comparison is None or path not in comparison.diff.by_path:
        raise Outdated("That file is not in the diff.", "Reload the page.")
    return comparison, comparison.diff.by_path[path]


def _source(watch_id: int, comparison: Comparison) -> str:
    """The address of a part of this diff, with `{}` for the part's name."""
    return f"pull-requests/{watch_id}/{{}}?head={comparison.revision.head}&whole={comparison.since is None}"
