"""One worktree on disk: made, moved and removed without ever losing somebody's work."""

import asyncio
import os
import re
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from wloop.core.errors import NeedsUser
from wloop.system.git.commits import status as filtered_status
from wloop.system.git.commits import uses_lfs
from wloop.system.git.fetch import PINS
from wloop.system.git.names import path_argument, path_text
from wloop.system.git.repository import GitFailed, Repository
from wloop.system.git.status import list_status

CHECKOUT_TIMEOUT = 900.0
# Every file, on every core, even when the person's own checkout is sparse.
CHECKOUT_SETTINGS = {"checkout.workers": "0", "core.sparseCheckout": "false"}.items()

_REFUSED_UNTOUCHED = re.compile("would be overwritten|would be removed|would lose untracked|invalid path")


@dataclass(frozen=True)
class _WorktreeStatus:
    head: str
    is_detached: bool
    edited: Sequence[str]
    untracked: Sequence[str]
    has_false_edits: bool  # files that only their own line-ending attributes make look edited


class Worktree:
    """Notes beside git's index say where wloop left it (`head`) and where it was going (`moving`)."""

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

    def note(self, name: str) -> Path:
        return self._repo.git_dir / f"wloop-{name}"

    async def put_at(self, repo: Repository, head: str, listing: asyncio.Lock) -> None:
        """Make it a worktree of `repo`, detached at `head`. `listing` guards that repository's list of worktrees."""
        is_sound = self.is_linked and self._repo.common_dir == repo.common_dir and not self._unfinished_move
        if not is_sound and not self.is_empty:
            self._refuse_over(await self.work_to_lose())
            await self.remove(repo, listing)
        if self.is_empty:
            async with listing:  # git reads the other worktrees while it adds one, and fails on a half-added one
                await self._add(repo, head)
            await self._check_out(head, force=True)
            return
        status = await self._status()
        self._refuse_over(_listed("edits", status.edited) or await self._commits(status.head, head))
        if status.head != head or not status.is_detached:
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
        status = await self._status()
        files = _listed("edits", status.edited) or _listed("untracked files", status.untracked)
        return files or await self._commits(status.head)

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
        aside = self.path.with_name(f".{self.path.name}.deleted")
        for folder in (aside, self.path):  # a crash may have left the first
            if folder.exists():
                await asyncio.to_thread(shutil.rmtree, folder.rename(aside))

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

    async def _status(self) -> _WorktreeStatus:
        options = ["--untracked-files=normal", "--ignore-submodules=none"]
        # This one may refresh the index, or each look would read every file of a fresh checkout again.
        listing = await list_status(self._repo, *options, env={"GIT_OPTIONAL_LOCKS": "1"})
        edited, untracked, suspects = [], [], {}
        for fields, name in listing.entries:
            if fields[0] == b"?":
                untracked.append(path_text(name))
            elif fields[1] == b".M" and fields[4] == fields[5] and fields[4].startswith(b"100"):
                suspects[name] = fields[7].decode()
            else:
                edited.append(path_text(name))
        changed = await self._really_changed(suspects)
        return _WorktreeStatus(
            listing.head, listing.branch is None, edited + changed, untracked, len(changed) < len(suspects)
        )

    async def _really_changed(self, blobs: Mapping[bytes, str]) -> list[str]:
        """Git calls a file modified when it was committed with other line endings than its attributes ask for."""
        if not blobs:
            return []
        quoted = b"".join(b'"' + b"".join(b"\\%03o" % byte for byte in name) + b'"\n' for name in blobs)
        hashes = (await self._repo.git("hash-object", "--no-filters", "--stdin-paths", stdin=quoted)).split()
        changed = {name for name, found in zip(blobs, hashes, strict=True) if found != blobs[name]}
        if changed and uses_lfs(self._repo):  # a fix loop fills in LFS files, which then differ from their pointers
            edited = (await filtered_status(self._repo)).edited
            changed = {name for name in changed if path_text(name) in edited}
        return sorted(map(path_text, changed))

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
