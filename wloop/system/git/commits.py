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

# The one filter that runs, and by its own name: any other may be a script that the agent has just edited.
_LFS = {"filter.lfs.process": "git-lfs filter-process", "filter.lfs.required": "true"}.items()
_FIELDS_BEFORE_PATH = {b"1": 8, b"u": 10, b"?": 1, b"!": 1}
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
    options = ["--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames", "--ignore-submodules=all"]
    others = ["--untracked-files=all", "--ignored=matching"]
    listed = await repo.run("status", *options, *others, settings=_lfs(repo), timeout=_LONG)
    headers: dict[bytes, str] = {}
    paths: dict[bytes, list[str]] = {kind: [] for kind in _FIELDS_BEFORE_PATH}
    for line in listed.stdout.split(b"\0")[:-1]:
        *fields, name = line.split(b" ", _FIELDS_BEFORE_PATH.get(line[:1], 2))
        if line.startswith(b"#"):
            headers[fields[1]] = name.decode(errors="replace")
        else:
            paths[line[:1]].append(path_text(name))
    branch = headers[b"branch.head"]
    return Status(
        None if branch == "(detached)" else branch,
        headers[b"branch.oid"],
        (*paths[b"1"], *paths[b"u"]),
        tuple(paths[b"?"]),
        tuple(paths[b"!"]),
    )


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
    """With the person's identity and signing. No branch moves, so a crash leaves only a loose object."""
    signs = await repo.git("config", "--type=bool", "--default=false", "commit.gpgSign") == "true"
    settings = {"i18n.commitEncoding": "UTF-8"}.items()
    options = [*(["-S"] if signs else []), "-p", parent, tree]
    return await repo.git("commit-tree", *options, stdin=message.replace("\0", "").encode(), settings=settings)


async def land(repo: Repository, branch: str | None, parent: str, commit: str, paths: Sequence[str]) -> bool:
    """Moves HEAD from `parent` to `commit`, and may be repeated. False if someone else has moved it."""
    head = await repo.resolve("HEAD")
    if await repo.current_branch() != branch or head is None or head not in (parent, commit):
        return False
    # Cut short between the two, it would leave the person an index that takes the commit back.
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
