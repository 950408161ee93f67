"""A diff between two trees, and where its lines are."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from wloop.core.pull_request import Side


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


@dataclass(frozen=True)
class FileDiff:
    path: str  # the new path; of a deleted file, the old one
    old_path: str
    status: Literal["added", "modified", "deleted", "renamed"]
    hunks: tuple[Hunk, ...] = ()
    is_binary: bool = False
    note: str = ""  # what hunks cannot show, such as "mode 100644 -> 100755", "symbolic link" or "submodule"

    @cached_property
    def added(self) -> int:
        return sum(line[0] == "+" for hunk in self.hunks for line in hunk.lines)

    @cached_property
    def removed(self) -> int:
        return sum(line[0] == "-" for hunk in self.hunks for line in hunk.lines)

    def hunk_at(self, line: int, side: Side) -> Hunk | None:
        return next((hunk for hunk in self.hunks if line in hunk.span(side)), None)

    def follow(self, line: int) -> tuple[int, bool]:
        """Where an old line is now, and whether it is unchanged. A changed line goes to what took its place."""
        shift = 0
        for hunk in self.hunks:
            if line < hunk.old_start + (hunk.old_count == 0):
                break
            if line in hunk.span("old"):
                position = max(hunk.new_start, 1)
                for old, new, _ in hunk.numbered():
                    if old == line:
                        return new or position, new is not None
                    position = new + 1 if new else position
            shift += hunk.new_count - hunk.old_count
        return line + shift, True


@dataclass(frozen=True)
class Diff:
    files: tuple[FileDiff, ...] = ()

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
