"""Runs git. Every git call in wloop goes through here."""

import io
import os
import re
import tempfile
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from wloop.core.errors import NeedsUser
from wloop.system.git.environment import DRIVER_KEYS, Settings, drivers_off, git_environment
from wloop.system.git.names import is_tree_path, path_bytes
from wloop.system.processes import Finished, run

OLDEST_GIT = (2, 38)
TIMEOUT = 120.0
OFFLINE = {"GIT_NO_LAZY_FETCH": "1"}  # a partial clone would fetch a missing commit by itself, without the token
_WRONG_USAGE = 129

# These read no file through a driver, which saves asking for the drivers' names.
_DRIVERLESS = {"cat-file", "config", "fetch", "for-each-ref", "log", "merge-base", "remote", "rev-list", "rev-parse"}
_DRIVERLESS |= {"check-attr", "commit-tree", "diff-tree", "ls-tree", "symbolic-ref", "update-ref"}
_PRINT_DIFFS = {"blame", "diff", "diff-files", "diff-index", "diff-tree", "log", "show"}


class GitFailed(NeedsUser):
    def __init__(self, command: str, path: Path, complaint: str) -> None:
        self.complaint = re.sub(r"(?<=://)[^/@\s]*@", "", complaint)  # a remote's URL may hold a password
        super().__init__(f"git {command} failed in {path}: {self.complaint[-1000:]}", fix="Put that right, then retry.")


@dataclass(frozen=True)
class Repository:
    """A checkout, a worktree or a bare repository. `path` is its top level."""

    path: Path
    environ: Mapping[str, str] = field(repr=False, compare=False)
    _scratch: Path | None = field(default=None, repr=False)
    _drivers: list[Settings] = field(default_factory=list, init=False, repr=False, compare=False)

    @classmethod
    async def containing(cls, folder: Path, environ: Mapping[str, str]) -> "Repository | None":
        # A pull request can hold a bare repository, settings and all, as plain files.
        env = git_environment(environ, [("safe.bareRepository", "explicit")])
        found = await run(["git", "-C", str(folder), "rev-parse", "--show-toplevel"], env=env, timeout=TIMEOUT)
        return None if found.code else cls(Path(os.fsdecode(found.stdout.removesuffix(b"\n"))), environ)

    @property
    def git_dir(self) -> Path:
        """Where git keeps this worktree's HEAD and index."""
        link = self.path / ".git"
        if link.is_file():
            return (self.path / os.fsdecode(link.read_bytes().removeprefix(b"gitdir: ").rstrip(b"\r\n"))).resolve()
        return (link if link.is_dir() else self.path).resolve()

    @property
    def common_dir(self) -> Path:
        """Where git keeps the objects, refs and settings that all worktrees share."""
        link = self.git_dir / "commondir"
        return (link.parent / os.fsdecode(link.read_bytes().rstrip())).resolve() if link.is_file() else link.parent

    @property
    def is_partial(self) -> bool:
        """Whether it was cloned with a filter, and so fetches files when they are first read."""
        return any((self.common_dir / "objects/pack").glob("*.promisor"))

    async def run(
        self,
        *args: str,
        stdin: bytes = b"",
        env: Mapping[str, str] | None = None,
        settings: Settings = (),
        timeout: float = TIMEOUT,
        accept: Collection[int] = (0,),
        max_output: int | None = None,
    ) -> Finished:
        """`args` begin with git's subcommand. An exit code outside `accept` raises `GitFailed`."""
        command, *rest = args
        if command not in _DRIVERLESS:
            settings = [*await self._drivers_off(), *settings]
        if command in _PRINT_DIFFS:
            rest = ["--no-ext-diff", "--no-textconv", *rest]
        finished = await run(
            ["git", "-C", str(self._scratch or self.path), command, *rest],
            env={**git_environment(self.environ, settings), **self._place(), **(env or {})},
            stdin=stdin,
            timeout=timeout,
            max_output=max_output,
        )
        if finished.code == _WRONG_USAGE:
            await git_version(self.environ)  # raises if git is too old, which is the likely cause
        if finished.code not in accept:
            raise GitFailed(command, self.path, finished.complaint or finished.text.strip())
        return finished

    async def git(
        self,
        *args: str,
        stdin: bytes = b"",
        env: Mapping[str, str] | None = None,
        settings: Settings = (),
        timeout: float = TIMEOUT,
    ) -> str:
        """What git printed, without the last line's ending."""
        finished = await self.run(*args, stdin=stdin, env=env, settings=settings, timeout=timeout)
        return finished.text.removesuffix("\n")

    async def _drivers_off(self) -> Settings:
        """An instance serves one piece of work, so it asks for the drivers' names once."""
        if not self._drivers:
            keys = await self.run("config", "-z", "--name-only", "--get-regexp", DRIVER_KEYS, accept=(0, 1))
            self._drivers.append(list(drivers_off(os.fsdecode(keys.stdout).split("\0")[:-1])))
        return self._drivers[0]

    def _place(self) -> dict[str, str]:
        if self._scratch is None:
            # A worktree that lost its `.git` must not fall through to a repository above it.
            return {"GIT_CEILING_DIRECTORIES": str(self.path.absolute().parent)}
        return {
            "GIT_DIR": str(self.git_dir),
            "GIT_WORK_TREE": str(self._scratch),
            "GIT_INDEX_FILE": str(self._scratch.with_name("index")),
            "GIT_ATTR_NOSYSTEM": "1",
        }

    @contextmanager
    def without_files(self) -> Iterator["Repository"]:
        """The same history with an empty folder and index, so that no checked-out `.gitattributes` has a say."""
        with tempfile.TemporaryDirectory(prefix="wloop-git-") as folder:
            (scratch := Path(folder, "empty")).mkdir()
            yield replace(self, _scratch=scratch)

    async def main_checkout(self) -> Path:
        """The checkout that this worktree belongs to, or the bare repository."""
        common = self.common_dir
        if common == self.git_dir:
            return self.path
        return common.parent if common.name == ".git" else common

    async def resolve(self, rev: str) -> str | None:
        """The commit that `rev` names, if it is here."""
        accept = (0, 1, 128) if "@{" in rev else (0, 1)  # git dies over an upstream or a reflog entry that is not there
        found = await self.run(
            "rev-parse", "--verify", "--quiet", "--end-of-options", f"{rev}^0", env=OFFLINE, accept=accept
        )
        return commit if not found.code and (commit := found.text.strip()).isalnum() else None

    async def current_branch(self) -> str | None:
        found = await self.run("symbolic-ref", "--quiet", "HEAD", accept=(0, 1))
        return found.text.removesuffix("\n").removeprefix("refs/heads/") or None

    async def remotes(self) -> dict[str, str]:
        """Each remote's URL, `origin` and `upstream` first."""
        urls = dict(re.findall(r"^(.+?)\t(.+) \(fetch\)", await self.git("remote", "--verbose"), re.MULTILINE))
        return {name: urls[name] for name in ("origin", "upstream", *urls) if name in urls}

    async def read_files(self, commit: str, paths: Iterable[str], *, follow_links: bool = False) -> dict[str, str]:
        """The text of those paths that are files in the commit. A link is only ever followed inside the commit."""
        names = {path: commit.encode() + b":" + path_bytes(path) for path in paths if is_tree_path(path)}
        if not names:
            return {}
        options = ["--follow-symlinks"] if follow_links else []
        found = await self.run("cat-file", "--batch", "-z", *options, stdin=b"\0".join(names.values()) + b"\0")
        output, files = io.BytesIO(found.stdout), {}
        for path, name in names.items():
            if found.stdout.startswith(missing := name + b" missing\n", output.tell()):
                output.read(len(missing))
                continue
            *_, kind, size = output.readline().split()
            content = output.read(int(size) + 1)[:-1] if size.isdigit() else b""
            if kind == b"blob":
                files[path] = content.decode(errors="replace")
        return files


async def git_version(environ: Mapping[str, str]) -> str:
    found = await run(["git", "--version"], env=git_environment(environ), timeout=TIMEOUT)
    match = re.search(r"(\d+)\.(\d+)[.\d]*\b", found.text)
    if match is None or (int(match[1]), int(match[2])) < OLDEST_GIT:
        said = found.text.strip() or found.complaint
        raise NeedsUser(f"wloop needs git {OLDEST_GIT[0]}.{OLDEST_GIT[1]} or later; found: {said}.", fix="Update git.")
    return match[0].rstrip(".")
