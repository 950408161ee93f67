"""Committing an agent's edits in a loop's worktree."""

import os
import shutil
import tempfile
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from wloop.core.errors import NeedsUser
from wloop.core.model.publication import COMMIT_TRAILER
from wloop.core.model.pull_request import Revision
from wloop.system.git.names import path_bytes, path_text
from wloop.system.git.repository import Repository
from wloop.system.git.status import list_status

# Only the LFS filter runs, with a fixed command. Any other could be a script that the agent has just edited.
_LFS = {
    "filter.lfs.process": "git-lfs filter-process",
    "filter.lfs.clean": "git-lfs clean -- %f",  # without this one, git-lfs takes itself for not installed
    "filter.lfs.required": "true",
}.items()
LONG = 900.0
_SUBJECTS = 10
_BY_HAND = "Commit that file yourself, or take the change back, then retry."


@dataclass(frozen=True)
class Status:
    branch: str | None
    head: str
    edited: tuple[str, ...]  # tracked files
    untracked: tuple[str, ...]
    ignored: tuple[str, ...] = ()  # a whole folder is named once, with a slash at its end

    @property
    def loose(self) -> tuple[str, ...]:
        return (*self.untracked, *self.ignored)


async def status(repo: Repository, *, may_refresh: bool = False) -> Status:
    """Until its index is refreshed, each look reads every file of a fresh checkout again."""
    options = ["--ignore-submodules=all", "--untracked-files=all", "--ignored=matching"]
    env = {"GIT_OPTIONAL_LOCKS": "1"} if may_refresh else None
    listing = await list_status(repo, *options, env=env, settings=lfs_filter(repo))

    def paths(*kinds: bytes) -> tuple[str, ...]:
        return tuple(path_text(name) for fields, name in listing.entries if fields[0] in kinds)

    return Status(listing.branch, listing.head, paths(b"1", b"u"), paths(b"?"), paths(b"!"))


async def tree_of(repo: Repository, commit: str) -> str:
    return await repo.git("rev-parse", "--verify", "--end-of-options", f"{commit}^{{tree}}")


async def tree_with(repo: Repository, commit: str, paths: Collection[str]) -> str:
    """The commit's tree, with these paths as the folder has them now. The folder's own index is left alone."""
    with tempfile.TemporaryDirectory(prefix="wloop-git-") as folder:
        env = {"GIT_INDEX_FILE": str(Path(folder, "index"))}
        settings = [*lfs_filter(repo), ("core.splitIndex", "false"), ("core.sparseCheckout", "false")]
        await repo.git("read-tree", commit, env=env, settings=settings)
        options = ["--add", "--remove", "--replace", "-z", "--stdin"]
        await repo.git("update-index", *options, stdin=_names(paths), env=env, settings=settings, timeout=LONG)
        return await repo.git("write-tree", env=env, settings=settings)


async def make_commit(repo: Repository, tree: str, parent: str, message: str) -> str:
    """Commits with the person's identity and signature. No branch moves, so a crash leaves only a loose object."""
    signs = await repo.git("config", "--type=bool", "--default=false", "commit.gpgSign") == "true"
    settings = {"i18n.commitEncoding": "UTF-8"}.items()
    options = [*(["-S"] if signs else []), "-p", parent, tree]
    return await repo.git("commit-tree", *options, stdin=message.replace("\0", "").encode(), settings=settings)


async def land(repo: Repository, parent: str, commit: str, paths: Sequence[str]) -> bool:
    """Moves a detached HEAD from `parent` to `commit`, and may be repeated. False if someone else has moved it."""
    head = await repo.resolve("HEAD")
    if await repo.current_branch() or head is None or head not in (parent, commit):
        return False
    await repo.git("update-ref", "-m", "wloop: commit", "HEAD", commit, head)
    await stage_as(repo, commit, paths)
    return True


async def stage_as(repo: Repository, commit: str, paths: Iterable[str]) -> None:
    """Gives those paths in the index what the commit has. No file is written."""
    options = ["--quiet", "--pathspec-from-file=-", "--pathspec-file-nul", commit]
    await repo.git("reset", *options, stdin=_names(paths), settings=lfs_filter(repo), timeout=LONG)


async def put_files(repo: Repository, commit: str, tree: str) -> None:
    """Detaches HEAD at the commit, with the tree's files as uncommitted edits. It discards other edits."""
    for command in (
        ["checkout", "--quiet", "--force", "--detach", commit, "--"],
        ["read-tree", "--reset", "-u", tree],
        ["reset", "--quiet"],
    ):
        await repo.git(*command, settings=[("core.sparseCheckout", "false")], timeout=LONG)
    await fill_lfs(repo)


async def fill_lfs(repo: Repository) -> None:
    """Puts the LFS files that the repository already holds in the place of their pointers. Nothing is downloaded."""
    if uses_lfs(repo):
        await repo.git("lfs", "checkout", settings=_LFS, timeout=LONG)


async def carried_over(repo: Repository, old: str, new: str, onto: str) -> str | None:
    """The tree of `onto` with the change from `old` to `new`, or None if they conflict."""
    patch = (await repo.run("diff-tree", "--patch", "--binary", "--full-index", old, new, "--")).stdout
    with repo.without_files() as history:
        settings = {"core.splitIndex": "false", "core.sparseCheckout": "false", "merge.default": "text"}.items()
        await history.git("read-tree", onto, settings=settings)
        options = ["--cached", "--3way", "--allow-empty", "--whitespace=nowarn"]
        applied = await history.run("apply", *options, stdin=patch, settings=settings, accept=(0, 1))
        return None if applied.code else await history.git("write-tree", settings=settings)


async def subjects(repo: Repository, commit: str) -> list[str]:
    """The latest that people wrote, which show the project's style."""
    others = ["--no-merges", "--invert-grep", "--fixed-strings", f"--grep={COMMIT_TRAILER}"]
    return (await repo.git("log", f"--max-count={_SUBJECTS}", "--format=%s", *others, commit, "--")).splitlines()


async def signer(repo: Repository, revision: Revision) -> str | None:
    """The person's name and address, if they sign off: by their setting, or as the branch's commits do."""
    person = (await repo.git("var", "GIT_COMMITTER_IDENT")).rpartition(">")[0] + ">"
    is_begun = revision.head != revision.merge_base
    theirs = ["--max-count=1", "--fixed-strings", f"--author={person}", revision.head]
    commits = [revision.head, f"^{revision.merge_base}"] if is_begun else theirs
    trailers = await repo.git("log", "--no-merges", "--format=%(trailers:key=Signed-off-by)", *commits, "--")
    is_set = await repo.git("config", "--type=bool", "--default=false", "format.signOff") == "true"
    return person if is_set or trailers.strip() else None


def uses_lfs(repo: Repository) -> bool:
    attributes = repo.path / ".gitattributes"
    is_declared = attributes.is_file() and b"filter=lfs" in attributes.read_bytes()
    is_used = is_declared or (repo.common_dir / "lfs/objects").is_dir()
    return is_used and shutil.which("git-lfs", path=repo.environ.get("PATH")) is not None


def lfs_filter(repo: Repository) -> Iterable[tuple[str, str]]:
    return _LFS if uses_lfs(repo) else ()


async def refuse_filtered(repo: Repository, paths: Collection[str]) -> None:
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
