"""Cuts a diff into pages, so that one of any size opens at once."""

from dataclasses import dataclass
from itertools import accumulate

from wloop.core.model.diff import Diff, FileDiff, Hunk

PAGE = 150
GIT_CONTEXT = 3
MORE_CONTEXT = 20
HEADING = 4  # a file's heading takes about the room of this many lines


@dataclass(frozen=True)
class Gap:
    """Unchanged lines that a diff leaves out, numbered on its new side."""

    first: int
    last: int | None  # None: to the end of the file
    shift: int  # added to a new number, it gives the old one

    @property
    def directions(self) -> tuple[str, ...]:
        """How it unfolds: down from the hunk above it, and up from the hunk below."""
        if self.first == 1:
            return ("up",)
        return ("down",) if self.last is None or self.last - self.first < MORE_CONTEXT else ("down", "up")


@dataclass(frozen=True)
class Piece:
    """As much of a file as is on one page."""

    file: FileDiff
    is_first: bool
    is_last: bool
    hunks: tuple[tuple[Hunk, Gap | None], ...]  # each with the gap above it, if it begins on this page

    @property
    def below(self) -> Gap | None:
        """A last hunk that ends with less than git's usual context has reached the end of its file."""
        last = self.file.hunks[-1] if self.is_last and self.file.hunks else None
        if last is None or [line[0] for line in last.lines[-GIT_CONTEXT:]] != [" "] * GIT_CONTEXT:
            return None
        return Gap(last.end("new"), None, last.end("old") - last.end("new"))


@dataclass(frozen=True)
class Page:
    pieces: tuple[Piece, ...]
    next: int | None


def starts(diff: Diff) -> list[int]:
    """Where each file begins, and where the last one ends."""
    return [0, *accumulate(HEADING + sum(len(hunk.lines) for hunk in file.hunks) for file in diff.files)]


def page(diff: Diff, start: int, size: int = PAGE) -> Page:
    end, edges = start + size, starts(diff)
    pieces = [
        Piece(file, begins >= start, ends <= end, _between(file, start - begins - HEADING, end - begins - HEADING))
        for file, begins, ends in zip(diff.files, edges, edges[1:], strict=False)
        if begins < end and ends > start
    ]
    return Page(tuple(pieces), end if end < edges[-1] else None)


def _between(file: FileDiff, start: int, end: int) -> tuple[tuple[Hunk, Gap | None], ...]:
    hunks, first_hidden = [], 1
    for hunk in file.hunks:
        if start < len(hunk.lines) and end > 0:
            above = Gap(first_hidden, hunk.new_start - 1, hunk.old_start - hunk.new_start)
            has_gap = start <= 0 and hunk.new_start > first_hidden
            hunks.append((_cut(hunk, max(start, 0), end), above if has_gap else None))
        first_hidden = hunk.end("new")
        start, end = start - len(hunk.lines), end - len(hunk.lines)
    return tuple(hunks)


def _cut(hunk: Hunk, start: int, end: int) -> Hunk:
    def count(lines: tuple[str, ...], other_side: str) -> int:
        return sum(line[0] != other_side for line in lines)

    before, lines = hunk.lines[:start], hunk.lines[start:end]
    old_start, new_start = hunk.old_start + count(before, "+"), hunk.new_start + count(before, "-")
    return Hunk(old_start, count(lines, "+"), new_start, count(lines, "-"), lines, hunk.heading)
