"""A stretch of a diff as plain items, with its findings and threads in place, for the terminal client."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from wloop.core.model.diff import Hunk
from wloop.core.text.wording import counted
from wloop.core.turns.diff_pages import heading
from wloop.daemon.app import Daemon
from wloop.server.cockpit import diff_pages
from wloop.server.cockpit.highlighting import WIDEST_SHOWN, shortened, visible
from wloop.server.cockpit.margin import Margin


@dataclass(frozen=True)
class PageQuery:
    whole: bool = False
    start: int = 0  # counted as in `diff_pages.starts`
    size: int = diff_pages.PAGE
    unfolded: dict[str, int] = field(default_factory=dict)  # by path: how often more context was asked for
    uncut: frozenset[int] = frozenset()  # where the long lines are that are wanted whole


@dataclass(frozen=True)
class Item:
    kind: Literal["file", "line", "gap", "finding", "thread", "ask"]
    at: int  # what is no line of a hunk has the position of one beside it
    path: str
    text: str  # a heading, a line with its sign, or an id
    old: int | None = None
    new: int | None = None
    begins_change: bool = False
    is_cut: bool = False


@dataclass(frozen=True)
class FileEntry:
    path: str
    start: int
    end: int
    added: int
    removed: int
    is_conflicted: bool
    has_remarks: bool
    open: int


@dataclass(frozen=True)
class TextPage:
    since: str | None
    head: str
    has_new: bool
    files: list[FileEntry]
    carried: tuple[str, ...]
    start: int
    end: int
    items: list[Item]


async def text_page(daemon: Daemon, watch_id: int, wanted: PageQuery) -> TextPage | None:
    if (comparison := await daemon.queries.comparison(watch_id, whole=wanted.whole)) is None:
        return None
    diff, head = comparison.diff, comparison.revision.head
    margin = Margin(await daemon.services.store.state(watch_id), await daemon.queries.detail(watch_id), comparison)
    edges, said = diff_pages.starts(diff), margin.open_in
    files = {
        f.path: FileEntry(
            f.path, begin, end, f.added, f.removed, f.path in diff.conflicted, f.path in said, said[f.path]
        )
        for f, begin, end in zip(diff.files, edges, edges[1:], strict=False)
    }
    start = wanted.start if 0 <= wanted.start < edges[-1] else 0
    items: list[Item] = []
    for piece in diff_pages.page(diff, start, wanted.size).pieces:
        path = piece.file.path
        source = await daemon.queries.file_lines(watch_id, head, path) if path in wanted.unfolded else []
        items += _FileText(files[path], margin, wanted, source).items(piece, start)
    since, has_new = comparison.since, comparison.has_new
    return TextPage(since, head, has_new, [*files.values()], comparison.carried, start, start + wanted.size, items)


@dataclass(frozen=True)
class _FileText:
    file: FileEntry
    margin: Margin
    wanted: PageQuery
    source: list[str]  # the whole new file, if it is unfolded

    def items(self, piece: diff_pages.Piece, start: int) -> Iterator[Item]:
        if piece.is_first:
            clash = ", conflicted with the base, so this is more than what is new" if self.file.is_conflicted else ""
            yield Item("file", self.file.start, self.file.path, heading(piece.file) + clash)
            yield from self._remarks(self.file.start)
        at = max(start, self.file.start + diff_pages.HEADING)
        for hunk, above in piece.hunks:
            if above:
                yield from self._gap(above, at, hunk.heading)
            yield from self._lines(hunk, at, is_continued=at == start)
            at += len(hunk.lines)
        if piece.below:
            yield from self._gap(piece.below, at - 1, "")

    def _lines(self, hunk: Hunk, first: int, *, is_continued: bool) -> Iterator[Item]:
        was_changed = is_continued
        for at, (old, new, text) in enumerate(shortened(hunk).numbered(), first):
            whole, is_changed = hunk.lines[at - first], text[0] != " "
            is_cut = len(whole) - 1 > WIDEST_SHOWN and at not in self.wanted.uncut
            shown = visible(whole) if at in self.wanted.uncut else text
            yield Item("line", at, self.file.path, shown, old, new, is_changed and not was_changed, is_cut)
            yield from self._remarks(at, old, new)
            was_changed = is_changed

    def _gap(self, gap: diff_pages.Gap, at: int, function: str) -> Iterator[Item]:
        """Unfolds down from the hunk above it, and up from the hunk below."""
        more = self.wanted.unfolded.get(self.file.path, 0) * diff_pages.MORE_CONTEXT
        numbers = range(gap.first, (gap.last or len(self.source)) + 1)
        below_hunk = numbers[: more if gap.first > 1 else 0]
        rest = numbers[len(below_hunk) :]
        above_hunk = rest[-more:] if more and gap.last else range(0)
        yield from self._context(below_hunk, gap.shift, at)
        if hidden := len(rest) - len(above_hunk):
            yield Item("gap", at, self.file.path, f"{counted(hidden, 'line')}  {function}")
        elif not (more or gap.last):
            yield Item("gap", at, self.file.path, "")
        yield from self._context(above_hunk, gap.shift, at)

    def _context(self, numbers: range, shift: int, at: int) -> Iterator[Item]:
        for number, line in zip(numbers, self.source[numbers.start - 1 :], strict=False):
            yield Item("line", at, self.file.path, visible(" " + line.removesuffix("\r")), number + shift, number)

    def _remarks(self, at: int, old: int | None = None, new: int | None = None) -> Iterator[Item]:
        for remark in self.margin.at(self.file.path, old, new):
            kind, name = remark.name
            yield Item(kind, at, self.file.path, name)
