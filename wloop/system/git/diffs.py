"""Diffs between commits, and what an author really changed between two revisions."""

import asyncio
import os
from collections.abc import Collection

from wloop.core.errors import NeedsUser
from wloop.core.model.diff import Diff, FileDiff
from wloop.core.model.pull_request import Revision
from wloop.system.git.names import path_argument, path_text
from wloop.system.git.patch import parse_patch
from wloop.system.git.repository import Repository
from wloop.system.processes import TooMuchOutput

MAX_LINES = 1_000_000
MAX_BYTES = 100_000_000

_LIKE_GITHUB = ("-U3", "-M", "--indent-heuristic", "--ignore-submodules=none")
# Git's defaults, for those of the person's settings that reach its plumbing.
_DEFAULTS = {
    "core.attributesFile": os.devnull,
    "core.bigFileThreshold": "512m",
    "diff.algorithm": "myers",
    "diff.renameLimit": "1000",
    "diff.suppressBlankEmpty": "false",
    "merge.default": "text",
    "merge.directoryRenames": "conflict",
    "merge.renameLimit": "7000",
    "merge.renames": "true",
    "merge.renormalize": "false",
}.items()
_NOBODY = {
    f"GIT_{role}_{part}": value
    for role in ("AUTHOR", "COMMITTER")
    for part, value in {"NAME": "wloop", "EMAIL": "wloop@localhost", "DATE": "2000-01-01T00:00:00Z"}.items()
}


async def diff(repo: Repository, old: str, new: str, paths: Collection[str] = ()) -> Diff:
    """Between two commits or trees: of everything, or only of `paths`."""
    return await asyncio.to_thread(_parse, await _printed(repo, ("-z", "--raw"), old, new, paths))


async def patch(repo: Repository, old: str, new: str, paths: Collection[str] = ()) -> bytes:
    """The same, as `git apply` takes it."""
    return await _printed(repo, ("--binary",), old, new, paths)


async def patch_since(repo: Repository, old: Revision, new: Revision) -> tuple[bytes, frozenset[str]]:
    """Like `change_since`. Also returns the files that conflicted with the base, which have their whole change."""
    if old.base_branch != new.base_branch or not await repo.resolve(old.head):
        return await patch(repo, new.merge_base, new.head), frozenset()
    if old.merge_base == new.merge_base:
        return await patch(repo, old.head, new.head), frozenset()
    replayed, conflicted = await _replay(repo, old, new.merge_base)
    if not conflicted:
        return await patch(repo, replayed, new.head), frozenset()
    rest = (await diff(repo, replayed, new.head)).paths - conflicted
    clean = await patch(repo, replayed, new.head, rest) if rest else b""
    whole = await patch(repo, new.merge_base, new.head, conflicted)
    given_up = conflicted - (await diff(repo, new.merge_base, new.head, conflicted)).paths
    dropped = await patch(repo, old.head, new.head, given_up) if given_up else b""
    return clean + whole + dropped, frozenset(conflicted)


async def _printed(repo: Repository, form: tuple[str, ...], old: str, new: str, paths: Collection[str]) -> bytes:
    options = ["-r", *form, "--patch", *_LIKE_GITHUB, "--end-of-options", old, new, "--"]
    try:
        with repo.without_files() as history:
            printed = await history.run(
                "diff-tree", *options, *map(path_argument, paths), settings=_DEFAULTS, max_output=MAX_BYTES
            )
    except TooMuchOutput:
        raise _too_large(f"{MAX_BYTES // 1_000_000} MB") from None
    return printed.stdout


def _parse(output: bytes) -> Diff:
    if output.count(b"\n") > MAX_LINES:
        raise _too_large(f"{MAX_LINES:,} lines")
    return parse_patch(output)


def _too_large(limit: str) -> NeedsUser:
    return NeedsUser(f"The diff is over wloop's limit of {limit}.", fix="Check its base, or have it split.")


async def change_since(repo: Repository, old: Revision, new: Revision) -> Diff:
    """What the author changed, without what a rebase or a merge of the base brought along."""
    if old.base_branch != new.base_branch or not await repo.resolve(old.head):
        return await diff(repo, new.merge_base, new.head)
    if old.merge_base == new.merge_base:
        return await diff(repo, old.head, new.head)
    replayed, conflicted = await _replay(repo, old, new.merge_base)
    change = await diff(repo, replayed, new.head)
    if not conflicted:
        return change
    conflicted |= Diff(_touching(change, conflicted)).paths
    whole = Diff(_touching(await diff(repo, new.merge_base, new.head), conflicted))
    # Taking the base's side of a conflict drops reviewed code, and leaves no trace in the whole diff.
    dropped = await diff(repo, old.head, new.head, paths) if (paths := conflicted - whole.paths) else Diff()
    rest = [file for file in change.files if file.path not in conflicted and file.path not in whole.by_path]
    return Diff(tuple(sorted([*rest, *whole.files, *dropped.files], key=lambda file: file.path)), frozenset(conflicted))


def _touching(changes: Diff, paths: set[str]) -> tuple[FileDiff, ...]:
    return tuple(file for file in changes.files if file.path in paths or file.old_path in paths)


async def _replay(repo: Repository, old: Revision, onto: str) -> tuple[str, set[str]]:
    """The tree of the old change on another merge base, and the paths that conflict there."""
    # Before git 2.40, merge-tree cannot be given a merge base, so make a commit that has only the right one.
    options = ["--no-gpg-sign", "-m", "replay", "-p", old.merge_base, onto + "^{tree}"]
    new_base = await repo.git("commit-tree", *options, env=_NOBODY)
    with repo.without_files() as history:
        options = ["--write-tree", "--name-only", "--no-messages", "-z", new_base, old.head]
        merged = await history.run("merge-tree", *options, settings=_DEFAULTS, accept=(0, 1))
    tree, *conflicted = merged.stdout.rstrip(b"\0").split(b"\0")
    return tree.decode(), set(map(path_text, conflicted))
