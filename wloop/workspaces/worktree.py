"""One worktree on disk: made, moved and removed without ever losing somebody's work."""

import asyncio
import json
import os
import re
import shutil
import tempfile
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from wloop.core.errors import NeedsUser
from wloop.system.git.fetch import PINS
from wloop.system.git.names import path_argument, path_text
from wloop.system.git.repository import GitFailed, Repository
from wloop.workspaces.inspection import hidden_in, left_behind, status_of

CHECKOUT_TIMEOUT = 900.0
# Every file, on every core, even when the person's own checkout is sparse.
CHECKOUT_SETTINGS = {"checkout.workers": "0", "core.sparseCheckout": "false", "core.ignoreStat": "false"}.items()

_REFUSED_UNTOUCHED = re.compile("would be overwritten|would be removed|would lose untracked|invalid path")
_PASSED_OVER = "files that git is told to pass over"

# Renames the folder of an idle worktree of the same repository to the given path, if there is one to spare.
FindSpare = Callable[[Path], Awaitable["Spare | None"]]


@dataclass(frozen=True)
class Spare:
    head: str
    index: bytes


class Worktree:
    """Notes beside git's index say where wloop left it (`head`), where it was going (`moving`), that every file
    was written under the `.gitattributes` that it has now (`uniform`), and what was untracked at a move (`theirs`).
    """

    def __init__(self, path: Path, environ: Mapping[str, str]) -> None:
        self.path = path
        self._repo = Repository(path, environ)

    @property
    def is_linked(self) -> bool:
        return (self.path / ".git").is_file() and (self._repo.git_dir / "commondir").is_file()

    @property
    def is_empty(self) -> bool:
        """Deleted, or never filled."""
        link = self.path / ".git"
        return not self.path.exists() or (not link.is_dir() and all(entry == link for entry in self.path.iterdir()))

    @property
    def _unfinished_move(self) -> str | None:
        moving = self.note("moving")
        return moving.read_text() if moving.exists() else None

    @property
    def _aside(self) -> Path:
        return self.path.with_name(f".{self.path.name}.deleted")

    def note(self, name: str) -> Path:
        return self._repo.git_dir / f"wloop-{name}"

    @property
    def file_count(self) -> int:
        """As the header of git's index gives it."""
        with (self._repo.git_dir / "index").open("rb") as index:
            return int.from_bytes(index.read(12)[8:])

    async def put_at(self, repo: Repository, head: str, listing: asyncio.Lock, spare: FindSpare | None = None) -> None:
        """Make it a worktree of `repo`, detached at `head`. `listing` guards that repository's list of worktrees."""
        is_sound = self.is_linked and self._repo.common_dir == repo.common_dir and not self._unfinished_move
        if not is_sound and not self.is_empty:
            self._refuse_over(await self.work_to_lose())
            await self.remove(repo, listing)
        if self.is_empty:
            async with listing:  # git reads the other worktrees while it adds one, and fails on a half-added one
                await self._add(repo, head)
            if not (spare and await self._fill_from(spare, head)):
                await self._check_out(head, force=True)
            self.note("uniform").touch()
            return
        status, (passed_over, _) = await asyncio.gather(status_of(self._repo), hidden_in(self._repo))
        edits = _listed("edits", status.edited) or _listed(_PASSED_OVER, passed_over)
        self._refuse_over(edits or await self._commits(status.head, head))
        if status.head != head or not status.is_detached:
            if status.untracked:  # the new head's `.gitignore` may hide them
                self.note("theirs").write_text(json.dumps([*self._once_untracked(), *status.untracked]))
            if await self.attributes_differ(status.head, head):
                self.note("uniform").unlink(missing_ok=True)
            await self._check_out(head, force=status.has_false_edits and not status.untracked)

    async def adopt(self) -> None:
        """Take over a worktree that a manager has just made on a branch of its own."""
        branch, head = await self._repo.current_branch(), await self._repo.git("rev-parse", "HEAD")
        await self._check_out(head, force=True)
        if branch:
            await self._repo.git("update-ref", "-d", f"refs/heads/{branch}", head)

    async def work_to_lose(self) -> str | None:
        """What removing it would lose. Files that git ignores do not count."""
        if self.is_empty:
            return None
        if (self.path / ".git").is_dir():
            return "a repository of its own"
        if not self.is_linked:
            return "files that belong to no repository any more"
        if (self._repo.git_dir / "locked").exists():
            return "a lock from `git worktree lock`"
        if target := self._unfinished_move:
            return await self._work_among_debris(target)
        if not self.note("head").exists():
            return "a worktree that wloop did not make"
        status, (passed_over, in_submodules) = await asyncio.gather(status_of(self._repo), hidden_in(self._repo))
        untracked = list(dict.fromkeys([*status.untracked, *self._once_untracked(), *in_submodules]))
        files = _listed("edits", status.edited) or _listed("untracked files", untracked)
        return (
            files
            or _listed(_PASSED_OVER, passed_over)
            or await self._commits(status.head)
            or _listed("commits that are on no branch", await left_behind(self._repo))
        )

    async def is_untouched(self) -> bool:
        """Whether it holds just what wloop checked out. Unlike in `work_to_lose`, an ignored file counts."""
        if not self.is_linked or (self._repo.git_dir / "locked").exists() or self._unfinished_move:
            return False
        if not (left := self.note("head")).exists() or (self._repo.git_dir / "BISECT_LOG").exists():
            return False
        status, hidden = await asyncio.gather(
            status_of(self._repo, "--ignored=matching"), hidden_in(self._repo, with_checked_out=True)
        )
        if status.edited or status.untracked or not status.is_detached or status.head != left.read_text():
            return False
        return not (any(hidden) or await left_behind(self._repo))

    async def attributes_differ(self, old: str, new: str) -> bool:
        """They decide how every file is written, also one that is the same in both commits."""
        changed = await self._repo.run("diff-tree", "-r", "-z", "--name-only", old, new, "--")
        return b".gitattributes\0" in changed.stdout.lower()

    def give_away(self, place: Path) -> Spare:
        spare = Spare(self.note("head").read_text(), (self._repo.git_dir / "index").read_bytes())
        self.path.rename(place)
        return spare

    async def remove(self, owner: Repository, listing: asyncio.Lock) -> None:
        """`owner` is only asked when the worktree itself no longer says where it belongs."""
        if self.is_linked:
            owner = Repository(await self._repo.main_checkout(), self._repo.environ)
        await self._delete_folder()
        if owner.path.is_dir():
            # Not `worktree prune`, which would also forget the person's own worktrees on an unplugged disk.
            async with listing:
                await owner.run("worktree", "remove", "--force", "--", str(self.path), accept=(0, 128))

    async def _delete_folder(self) -> None:
        """Renames the folder before deleting it, since a half-deleted worktree would look edited."""
        for folder in (self._aside, self.path):  # a crash may have left the first
            if folder.exists():
                await asyncio.to_thread(shutil.rmtree, folder.rename(self._aside))

    async def _fill_from(self, find_spare: FindSpare, head: str) -> bool:
        """Takes only the spare's files and index, so no log or name of its pull request comes along.

        They stay aside until they are those of `head`, so a crash leaves this worktree empty.
        """
        if (spare := await find_spare(self._aside)) is None:
            return False
        link, index = self.path / ".git", self._repo.git_dir / "index"
        shutil.copyfile(link, self._aside / ".git")
        index.write_bytes(spare.index)
        try:
            await Repository(self._aside, self._repo.environ).git(
                "read-tree", "-m", "-u", spare.head, head, settings=CHECKOUT_SETTINGS, timeout=CHECKOUT_TIMEOUT
            )
        except GitFailed:
            index.unlink()
            await asyncio.to_thread(shutil.rmtree, self._aside)
            return False
        self.note("head").write_text(head)
        link.unlink()
        self._aside.replace(self.path)
        return True

    def _refuse_over(self, work: str | None) -> None:
        if work:
            fix = "Save what you want to keep, delete that folder, and retry: wloop makes it again."
            raise NeedsUser(f"The workspace {self.path} holds {work}.", fix=fix)

    async def _add(self, repo: Repository, head: str) -> None:
        await self._delete_folder()
        # `--force` twice replaces a worktree that git still lists, or that a crash left locked.
        options = ["--quiet", "--force", "--force", "--detach", "--no-checkout", "--", str(self.path), head]
        await repo.git("worktree", "add", *options, settings=CHECKOUT_SETTINGS)

    async def _check_out(self, head: str, *, force: bool) -> None:
        moving = self.note("moving")
        moving.write_text(head)
        options = ["--quiet", "--detach", "--force" if force else "--no-overwrite-ignore", head, "--"]
        try:
            await self._repo.git("checkout", *options, settings=CHECKOUT_SETTINGS, timeout=CHECKOUT_TIMEOUT)
        except GitFailed as error:
            if _REFUSED_UNTOUCHED.search(error.complaint):
                moving.unlink()
                names = [line.strip() for line in error.complaint.split("\n") if line.startswith("\t")]
                self._refuse_over(_listed("files that the new head would overwrite", names))
            raise
        moving.replace(self.note("head"))

    async def _work_among_debris(self, target: str) -> str | None:
        """Finds the person's work after an interrupted checkout, which leaves each file old, new, missing or empty."""
        head = await self._repo.git("rev-parse", "HEAD")
        strange = await self._files_unlike(head) & await self._files_unlike(target)
        files = {path: self.path / path_argument(path) for path in sorted(strange)}
        edited = [path for path, file in files.items() if os.path.lexists(file) and file.lstat().st_size]
        return _listed("edits", edited) or await self._commits(head, target)

    async def _files_unlike(self, commit: str) -> set[str]:
        with tempfile.TemporaryDirectory(prefix="wloop-git-") as folder:
            env = {"GIT_INDEX_FILE": str(Path(folder, "index"))}
            await self._repo.git("read-tree", commit, env=env, settings=CHECKOUT_SETTINGS)
            options = ["-z", "--modified", "--others", "--exclude-standard"]
            listed = await self._repo.run("ls-files", *options, env=env, timeout=CHECKOUT_TIMEOUT)
        return set(map(path_text, listed.stdout.split(b"\0")[:-1]))

    def _once_untracked(self) -> list[str]:
        names = json.loads(note.read_text()) if (note := self.note("theirs")).exists() else []
        return [name for name in names if os.path.lexists(self.path / path_argument(name))]

    async def _commits(self, head: str, *safe: str) -> str | None:
        """Names the commits that were made in this worktree and never pushed, if there are any."""
        left = self.note("head")
        known = [*safe, *([left.read_text()] if left.exists() else [])]
        if head in known:
            return None
        elsewhere = ["--not", *known, "--remotes", f"--glob={PINS}/*", "--"]
        commits = await self._repo.git("rev-list", "--ignore-missing", "--abbrev-commit", head, *elsewhere)
        return _listed("commits that are not pushed", commits.split())


def _listed(what: str, names: Sequence[str]) -> str | None:
    more = f" and {len(names) - 3} more" if len(names) > 3 else ""
    return f"{what} ({', '.join(names[:3])}{more})" if names else None
