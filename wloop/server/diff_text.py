"""A page of a diff as plain items, with its findings and threads in place, for the terminal client."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from wloop.core.turns.diff_pages import heading
from wloop.daemon.app import Daemon
from wloop.server.cockpit import diff_pages
from wloop.server.cockpit.highlighting import shortened
from wloop.server.cockpit.margin import Margin, Remark


@dataclass(frozen=True)
class PageQuery:
    whole: bool = False
    start: int = 0
    find: str = ""  # starts at the first file whose path holds this


@dataclass(frozen=True)
class Item:
    kind: Literal["file", "lines", "finding", "thread", "ask"]
    name: str  # a heading, a path or an id
    rows: list[tuple[int | None, str]] = field(default_factory=list)


@dataclass(frozen=True)
class TextPage:
    since: str | None
    head: str
    files: int
    carried: tuple[str, ...]
    start: int
    previous: int | None
    next: int | None
    items: list[Item]


async def text_page(daemon: Daemon, watch_id: int, wanted: PageQuery) -> TextPage | None:
    if (comparison := await daemon.queries.comparison(watch_id, whole=wanted.whole)) is None:
        return None
    diff = comparison.diff
    margin = Margin(await daemon.services.store.state(watch_id), await daemon.queries.detail(watch_id), comparison)
    *starts, end = diff_pages.starts(diff)
    found = (at for path, at in zip(diff.by_path, starts, strict=True) if wanted.find and wanted.find in path)
    start = next(found, wanted.start if wanted.start < end else 0)
    page = diff_pages.page(diff, start)
    return TextPage(
        since=comparison.since,
        head=comparison.revision.head,
        files=len(diff.files),
        carried=comparison.carried,
        start=start,
        previous=max(start - diff_pages.PAGE, 0) if start else None,
        next=page.next,
        items=[item for piece in page.pieces for item in _items(piece, margin, piece.file.path in diff.conflicted)],
    )


def _items(piece: diff_pages.Piece, margin: Margin, is_conflicted: bool) -> Iterator[Item]:
    path = piece.file.path
    facts = [heading(piece.file), "conflicted" if is_conflicted else "", "" if piece.is_first else "continued"]
    yield Item("file", ", ".join(filter(None, facts)))
    if piece.is_first:
        yield from map(_remark, margin.at(path))
    for hunk, _ in piece.hunks:
        rows = []
        for old, new, text in shortened(hunk).numbered():
            rows.append((new, text))
            if remarks := margin.at(path, old, new):
                yield from (Item("lines", path, rows), *map(_remark, remarks))
                rows = []
        if rows:
            yield Item("lines", path, rows)


def _remark(remark: Remark) -> Item:
    return Item(*remark.name)
