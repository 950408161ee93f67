"""A diff between two trees, and where its lines are."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from wloop.core.model.pull_request import Side


@dataclass(frozen=True)
class Hunk:
    old_start: int
    old_count: int
    new_start: int
    new_count: int
    lines: tuple[str, ...]  # each begins with " ", "+" or "-", and has no line ending
    heading: str = ""  # what git prints after the second @@

    def span(self, side: Side) -> range:
        start, count = (self.new_start, self.new_count) if side == "new" else (self.old_start, self.old_count)
        return range(start, start + count)

    def numbered(self) -> list[tuple[int | None, int | None, str]]:
        """Each line with its old and new number."""
        old, new = iter(self.span("old")), iter(self.span("new"))
        return [
            (None if line[0] == "+" else next(old), None if line[0] == "-" else next(new), line) for line in self.lines
        ]

    @cached_property
    def _rows(self) -> dict[Side, Sequence[int]]:
        """Where in `lines` each line of a side is. A hunk can be a whole file, and is asked once for each finding."""
        absent: dict[Side, str] = {"old": "+", "new": "-"}
        return {
            side: array("I", (row for row, line in enumerate(self.lines) if line[0] != sign))
            for side, sign in absent.items()
        }

    def around(self, lines: range, side: Side, context: int) -> "Hunk":
        """The part that holds those of the lines which are here, with that many rows on either side."""
        span, rows = self.span(side), self._rows[side]
        first, last = (rows[min(max(line, span[0]), span[-1]) - span[0]] for line in (lines[0], lines[-1]))
        cut = max(first - context, 0), last + context + 1
        (old, old_end), (new, new_end) = ([bisect_left(self._rows[s], row) for row in cut] for s in ("old", "new"))
        return Hunk(self.old_start + old, old_end - old, self.new_start + new, new_end - new, self.lines[slice(*cut)])

    def follow(self, line: int) -> tuple[int, bool]:
        row = self._rows["old"][line - self.old_start]
        return max(self.new_start + bisect_left(self._rows["new"], row), 1), self.lines[row][0] == " "

    def end(self, side: Side) -> int:
        """The first line after it. An empty side names the line before the gap."""
        span = self.span(side)
        return span.stop + (not span)


@dataclass(frozen=True)
class FileDiff:
    path: str  # the new path; of a deleted file, the old one
    old_path: str
    status: Literal["added", "modified", "deleted", "renamed"]
    hunks: tuple[Hunk, ...] = ()
    is_binary: bool = False
    note: str = ""  # what hunks cannot show, such as "mode 100644 -> 100755", "symbolic link" or "submodule"

    is_submodule: bool = False

    @cached_property
    def added(self) -> int:
        return sum(line[0] == "+" for hunk in self.hunks for line in hunk.lines)

    @cached_property
    def removed(self) -> int:
        return sum(line[0] == "-" for hunk in self.hunks for line in hunk.lines)

    def hunk_at(self, line: int, side: Side) -> Hunk | None:
        return next((hunk for hunk in self.hunks_near(range(line, line + 1), side) if line in hunk.span(side)), None)

    def hunks_near(self, lines: range, side: Side) -> tuple[Hunk, ...]:
        """Those that hold one of the lines, or a line beside them."""
        first = bisect_left(self.hunks, lines[0], key=lambda hunk: hunk.end(side))
        return self.hunks[first : bisect_right(self.hunks, lines[-1] + 1, key=lambda hunk: hunk.span(side).start)]

    def follow(self, line: int) -> tuple[int, bool]:
        """Where an old line is now, and whether it is unchanged. A changed line goes to what took its place."""
        if hunk := self.hunk_at(line, "old"):
            return hunk.follow(line)
        if passed := bisect_right(self.hunks, line, key=lambda hunk: hunk.end("old")):
            line += self.hunks[passed - 1].end("new") - self.hunks[passed - 1].end("old")
        return line, True

    def follow_all(self, lines: range) -> range | None:
        """Where those old lines are now, if they are unchanged and still together."""
        moves = [self.follow(line) for line in lines]
        now = range(moves[0][0], moves[-1][0] + 1)
        return now if len(now) == len(lines) and all(is_unchanged for _, is_unchanged in moves) else None


@dataclass(frozen=True)
class Diff:
    files: tuple[FileDiff, ...] = ()
    conflicted: frozenset[str] = frozenset()  # in a change since a review: the paths that clashed with the base

    @cached_property
    def by_path(self) -> dict[str, FileDiff]:
        return {file.path: file for file in self.files}

    @cached_property
    def by_old_path(self) -> dict[str, FileDiff]:
        return {file.old_path: file for file in self.files if file.status != "added"}

    @property
    def paths(self) -> set[str]:
        """Both names of a renamed file, so that a move out of a risky folder counts as touching it."""
        return {*self.by_path, *self.by_old_path}
