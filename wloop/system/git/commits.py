"""Committing an agent's edits in a folder that may be the person's own. No file in it is ever written."""

import asyncio
import os
import shutil
import tempfile
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from wloop.core.errors import NeedsUser
from wloop.system.git.names import path_bytes, path_text
from wloop.system.git.repository import Repository
from wloop.system.git.status import list_status

# Only the LFS filter runs, with a fixed command. Any other could be a script that the agent has just edited.
_LFS = {"filter.lfs.process": "git-lfs filter-process", "filter.lfs.required": "true"}.items()
_LONG = 900.0
_BY_HAND = "Commit that file yourself, or take the change back, then retry."


@dataclass(frozen=True)
class Status:
    branch: str | None
    head: str
    edited: tuple[str, ...]  # tracked files
    untracked: tuple[str, ...]
    ignored: tuple[str, ...]  # a whole folder ends in a slash


async def status(repo: Repository) -> Status:
    options = ["--ignore-submodules=all", "--untracked-files=all", "--ignored=matching"]
    listing = await list_status(repo, *options, settings=_lfs(repo))

    def paths(*kinds: bytes) -> tuple[str, ...]:
        return tuple(path_text(name) for fields, name in listing.entries if fields[0] in kinds)

    return Status(listing.branch, listing.head, paths(b"1", b"u"), paths(b"?"), paths(b"!"))


async def tree_of(repo: Repository, commit: str) -> str:
    return await repo.git("rev-parse", "--verify", "--end-of-options", f"{commit}^{{tree}}")


async def tree_with(repo: Repository, commit: str, paths: Collection[str]) -> str:
    """The commit's tree, with these paths as the folder has them now. The folder's own index is left alone."""
    await _refuse_filtered(repo, paths)
    with tempfile.TemporaryDirectory(prefix="wloop-git-") as folder:
        env = {"GIT_INDEX_FILE": str(Path(folder, "index"))}
        settings = [*_lfs(repo), ("core.splitIndex", "false"), ("core.sparseCheckout", "false")]
        await repo.git("read-tree", commit, env=env, settings=settings)
        options = ["--add", "--remove", "--replace", "-z", "--stdin"]
        await repo.git("update-index", *options, stdin=_names(paths), env=env, settings=settings, timeout=_LONG)
        return await repo.git("write-tree", env=env, settings=settings)


async def make_commit(repo: Repository, tree: str, parent: str, message: str) -> str:
    """Commits with the person's identity and signature. No branch moves, so a crash leaves only a loose object."""
    signs = await repo.git("config", "--type=bool", "--default=false", "commit.gpgSign") == "true"
    settings = {"i18n.commitEncoding": "UTF-8"}.items()
    options = [*(["-S"] if signs else []), "-p", parent, tree]
    return await repo.git("commit-tree", *options, stdin=message.replace("\0", "").encode(), settings=settings)


async def land(repo: Repository, branch: str | None, parent: str, commit: str, paths: Sequence[str]) -> bool:
    """Moves HEAD from `parent` to `commit`, and may be repeated. False if someone else has moved it."""
    head = await repo.resolve("HEAD")
    if await repo.current_branch() != branch or head is None or head not in (parent, commit):
        return False
    # Shielded, since moving HEAD without the index would leave the person a staged revert of the commit.
    both = asyncio.ensure_future(_move_head_and_index(repo, head, commit, paths))
    try:
        await asyncio.shield(both)
    finally:
        await asyncio.wait([both])
    return True


async def _move_head_and_index(repo: Repository, head: str, commit: str, paths: Sequence[str]) -> None:
    if head != commit:
        # A blind reviewer can read the reflog, so it does not get the commit's subject.
        await repo.git("update-ref", "-m", "wloop: commit", "HEAD", commit, head)
    options = ["--quiet", "--pathspec-from-file=-", "--pathspec-file-nul", commit]
    await repo.git("reset", *options, stdin=_names(paths), settings=_lfs(repo), timeout=_LONG)


def uses_lfs(repo: Repository) -> bool:
    attributes = repo.path / ".gitattributes"
    is_declared = attributes.is_file() and b"filter=lfs" in attributes.read_bytes()
    is_used = is_declared or (repo.common_dir / "lfs/objects").is_dir()
    return is_used and shutil.which("git-lfs", path=repo.environ.get("PATH")) is not None


def _lfs(repo: Repository) -> Iterable[tuple[str, str]]:
    return _LFS if uses_lfs(repo) else ()


async def _refuse_filtered(repo: Repository, paths: Collection[str]) -> None:
    """Without its filter, a file that the repository encrypts would be committed in the clear."""
    if ".lfsconfig" in paths:
        raise NeedsUser("The edits change .lfsconfig, which says where LFS files are sent.", fix=_BY_HAND)
    fields = (await repo.run("check-attr", "--stdin", "-z", "filter", stdin=_names(paths))).stdout.split(b"\0")
    harmless = (b"unspecified", b"unset", b"set", *([b"lfs"] if uses_lfs(repo) else []))
    for name, value in zip(fields[:-1:3], fields[2::3], strict=True):
        if value not in harmless:
            cause = f"{path_text(name)} goes through the git filter {os.fsdecode(value)}, which wloop does not run."
            raise NeedsUser(cause, fix=_BY_HAND)


def _names(paths: Iterable[str]) -> bytes:
    return b"".join(path_bytes(path) + b"\0" for path in paths)
