"""Moving the person's branch forward, which is all that a loop ever does in their checkout."""

import asyncio
import os
from pathlib import Path

from wloop.core.text.wording import code, listed, one_line, short
from wloop.system.git.commits import LONG, lfs_filter, stage_as, tree_of, tree_with
from wloop.system.git.names import path_text
from wloop.system.git.push import contains
from wloop.system.git.repository import GitFailed, Repository

# Whatever the person's settings say: nothing is stashed, and no ignored file is overwritten.
_ONLY_FORWARD = ("--ff-only", "--no-squash", "--no-autostash", "--no-overwrite-ignore", "--no-verify-signatures")


async def fast_forward(repo: Repository, branch: str, last_seen: str, commit: str) -> str | None:
    """Returns what is in the way, or None once the branch has the commit. It is safe to repeat."""
    if (tip := await repo.resolve(f"refs/heads/{branch}")) is None:
        return "that branch is gone"
    if await contains(repo, tip, commit):
        return None
    # Git would also bring back commits that the person has just taken off the branch.
    if not (await contains(repo, tip, last_seen) and await contains(repo, commit, tip)):
        return f"it has moved from {short(last_seen)} to {short(tip)}"
    moving = asyncio.ensure_future(_move(repo, branch, tip, commit))
    try:
        await asyncio.shield(moving)  # stopping git halfway would leave the person half of the commit
    except GitFailed as error:
        files = [code(line.strip()) for line in error.complaint.split("\n") if line.startswith("\t")]
        return (
            f"your changes to {listed(files)} are in the way"
            if files
            else f"git says {code(one_line(error.complaint)[:300])}"
        )
    finally:
        await asyncio.wait([moving])
    return None


async def create_branch(repo: Repository, branch: str, commit: str) -> None:
    if not await repo.resolve(f"refs/heads/{branch}"):
        await repo.git("update-ref", f"refs/heads/{branch}", commit, "")


async def delete_branch(repo: Repository, branch: str, commit: str) -> None:
    """Leaves it if the person has added to it, or has it checked out."""
    if await repo.resolve(f"refs/heads/{branch}") == commit and not await _checkout_of(repo, branch):
        await repo.git("update-ref", "-d", f"refs/heads/{branch}", commit)


async def _move(repo: Repository, branch: str, tip: str, commit: str) -> None:
    if (checkout := await _checkout_of(repo, branch)) is None:
        # Unlike `update-ref`, this refuses a branch that is being rebased or bisected.
        await repo.git("fetch", "--quiet", "--no-tags", "--no-write-fetch-head", ".", f"{commit}:refs/heads/{branch}")
        return
    try:
        await _merge(checkout, commit)
    except GitFailed:
        if not await _stage_if_there_already(checkout, tip, commit):
            raise
        await _merge(checkout, commit)


async def _merge(checkout: Repository, commit: str) -> None:
    await checkout.git("merge", "--quiet", *_ONLY_FORWARD, commit, settings=lfs_filter(checkout), timeout=LONG)


async def _stage_if_there_already(checkout: Repository, tip: str, commit: str) -> bool:
    """Git also refuses over unstaged edits that are exactly the commit's own, such as wloop 0.1.0 left."""
    changed = await _names(checkout, "diff-tree", "-r", tip, commit)
    if not changed or not changed.isdisjoint(await _names(checkout, "diff-index", "--cached", tip)):
        return False
    is_there = await tree_with(checkout, tip, changed) == await tree_of(checkout, commit)
    if is_there:
        await stage_as(checkout, commit, changed)
    return is_there


async def _names(repo: Repository, command: str, *arguments: str) -> set[str]:
    listing = await repo.run(command, "--name-only", "-z", *arguments, "--")
    return set(map(path_text, listing.stdout.split(b"\0")[:-1]))


async def _checkout_of(repo: Repository, branch: str) -> Repository | None:
    listing = await repo.run("worktree", "list", "--porcelain", "-z")
    for entry in os.fsdecode(listing.stdout).split("\0\0"):
        place, *facts = entry.split("\0")
        if f"branch refs/heads/{branch}" in facts:
            # Git names a submodule's own checkout by its git folder.
            path = Path(place.removeprefix("worktree "))
            return repo if path == repo.git_dir else Repository(path, repo.environ)
    return None
