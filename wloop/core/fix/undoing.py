"""Notices a fix that takes back an earlier one."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import groupby

from wloop.core.model.diff import Diff, FileDiff
from wloop.core.model.fix_loop import Commit, Edits, FixLoop

Lines = tuple[str, ...]


def edits_of(tree: str, diff: Diff) -> Edits:
    """Each replacement leaves a mark, and names the mark of the replacement that it would reverse."""
    swaps = [(file.path, *swap) for file in diff.files for swap in _swaps(file)]
    marks = frozenset(_mark(path, old, new) for path, old, new in swaps)
    return Edits(tree, tuple(sorted(diff.paths)), marks, frozenset(_mark(path, new, old) for path, old, new in swaps))


def undone_commit(loop: FixLoop) -> Commit | None:
    if (edits := loop.edits) is None:
        return None
    undone = (
        commit for commit in loop.commits if edits.tree == commit.parent_tree or edits.undone & commit.edits.marks
    )
    return next(undone, None)


def _swaps(file: FileDiff) -> Iterator[tuple[Lines, Lines]]:
    """Lines that are only added or only removed, such as an import, count only with the rest of their file."""
    runs = (groupby(hunk.lines, key=lambda line: line[0] == " ") for hunk in file.hunks)
    blocks = [list(lines) for run in runs for is_context, lines in run if not is_context]
    yield from (swap for swap in map(_sides, blocks) if all(swap) and swap[0] != swap[1])
    if blocks:
        yield _sides([line for block in blocks for line in block])


def _sides(lines: list[str]) -> tuple[Lines, Lines]:
    return tuple(line[1:] for line in lines if line[0] == "-"), tuple(line[1:] for line in lines if line[0] == "+")


def _mark(path: str, old: Lines, new: Lines) -> str:
    return sha256(ascii((path, old, new)).encode()).hexdigest()[:16]
