"""Cuts a diff into pages, so that one of any size opens at once."""

from dataclasses import dataclass
from itertools import accumulate

from wloop.core.model.diff import Diff, FileDiff, Hunk

PAGE = 150
HEADING = 4  # a file's heading takes about the room of this many lines


@dataclass(frozen=True)
class Piece:
    """As much of a file as is on one page."""

    file: FileDiff
    is_first: bool
    hunks: tuple[tuple[Hunk, bool], ...]  # each hunk, and whether it begins on this page


@dataclass(frozen=True)
class Page:
    pieces: tuple[Piece, ...]
    next: int | None


def starts(diff: Diff) -> list[int]:
    """Where each file begins, and where the last one ends."""
    return [0, *accumulate(HEADING + sum(len(hunk.lines) for hunk in file.hunks) for file in diff.files)]


def page(diff: Diff, start: int) -> Page:
    end, edges = start + PAGE, starts(diff)
    pieces = [
        Piece(file, begins >= start, _between(file, start - begins - HEADING, end - begins - HEADING))
        for file, begins, ends in zip(diff.files, edges, edges[1:], strict=False)
        if begins < end and ends > start
    ]
    return Page(tuple(pieces), end if end < edges[-1] else None)


def _between(file: FileDiff, start: int, end: int) -> tuple[tuple[Hunk, bool], ...]:
    hunks = []
    for hunk in file.hunks:
        if start < len(hunk.lines) and end > 0:
            hunks.append((_cut(hunk, max(start, 0), end), start <= 0))
        start, end = start - len(hunk.lines), end - len(hunk.lines)
    return tuple(hunks)


def _cut(hunk: Hunk, start: int, end: int) -> Hunk:
    def count(lines: tuple[str, ...], other_side: str) -> int:
        return sum(line[0] != other_side for line in lines)

    before, lines = hunk.lines[:start], hunk.lines[start:end]
    old_start, new_start = hunk.old_start + count(before, "+"), hunk.new_start + count(before, "-")
    return Hunk(old_start, count(lines, "+"), new_start, count(lines, "-"), lines, hunk.heading)
