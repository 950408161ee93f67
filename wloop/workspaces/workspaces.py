"""What the daemon asks for: a checkout, a workspace in it, and a card on the manager's board."""

import asyncio
import contextlib
import hashlib
import logging
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from weakref import WeakValueDictionary

from wloop.core.config.schema import Config
from wloop.core.errors import NeedsUser, NotFound, TryLater
from wloop.core.model.pull_request import Address, PullRequest, Remote
from wloop.core.model.workspace import Card, Workspace
from wloop.system.git.repository import Repository
from wloop.system.home import Home
from wloop.workspaces.checkouts import checkouts_under, clone, first_checkout, free_place
from wloop.workspaces.git import GitManager
from wloop.workspaces.orca import OrcaManager
from wloop.workspaces.protocol import Manager, Say
from wloop.workspaces.worktree import FindSpare, Worktree

log = logging.getLogger(__name__)


class Workspaces:
    def __init__(self, home: Home, environ: Mapping[str, str], config: Callable[[], Config]) -> None:
        self._home = home
        self._environ = environ
        self._config = config
        self._managers: dict[str, Manager] = {"orca": OrcaManager(environ, config), "git": GitManager()}
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._cloning: set[Path] = set()  # two owners' repositories may want the same folder in projects_dir

    async def locate(self, address: Address, remote: Remote, near: Path | None, say: Say) -> Repository:
        """A checkout that has the repository among its remotes. Clones only when there is none."""
        if address.is_local:
            if not Path(address.repo).is_dir():
                raise NotFound(f"{address.repo} is gone.", fix="Put it back, or untrack its branches.")
            return Repository(Path(address.repo), self._environ)
        here = await Repository.containing(near, self._environ) if near else None
        if here and (found := await first_checkout([here.path], address, remote, self._environ)):
            return found
        async with self._lock(f"clone {address.forge} {address.repo.lower()}"):
            if found := await self._search(address, remote):
                return found
            projects_dir = self._projects_dir()
            target = free_place(projects_dir or self._own_clones(address), address, self._cloning)
            self._cloning.add(target)
            try:
                await say(f"Cloning {address.repo} into {target}")
                return await clone(remote, target, self._environ, with_files=projects_dir is not None)
            finally:
                self._cloning.remove(target)

    async def prepare(
        self,
        repo: Repository,
        pr: PullRequest,
        head: str,
        existing: Workspace | None,
        say: Say,
        purpose: str = "REVIEW",
        spare: FindSpare | None = None,
    ) -> Workspace:
        """The pull request's workspace, detached at `head`. An existing one keeps its place and its manager."""
        path = self._home.workspaces_dir / _folder(pr.address, purpose)
        workspace = Workspace(f"{purpose} {pr.head_branch}", str(path), str(repo.path), head, purpose=purpose)
        async with self._lock(str(path)):
            if existing:
                workspace = await self._reuse(repo, pr, workspace, existing)
            elif not path.exists():
                workspace = await self._create(repo, pr, workspace, say)
        async with self._lock(workspace.path):
            try:
                await self._worktree(workspace).put_at(repo, head, self.listing_lock(repo), spare)
            except OSError as error:
                fix = "Make room there, then retry."
                raise NeedsUser(f"Cannot make the workspace {workspace.path}: {error.strerror}.", fix=fix) from error
        return workspace

    async def remove(self, workspace: Workspace) -> str | None:
        """Removes it if nothing would be lost. Otherwise returns why it was kept."""
        worktree, owner = self._worktree(workspace), Repository(Path(workspace.checkout), self._environ)
        async with self._lock(workspace.path):
            try:
                if work := await worktree.work_to_lose():
                    return f"{workspace.path} holds {work}."
                with contextlib.suppress(NeedsUser, TryLater):
                    await self._managers[workspace.manager].release(workspace)
                await worktree.remove(owner, self.listing_lock(owner))
            except (NeedsUser, TryLater, OSError) as error:
                return f"{workspace.path} could not be removed: {_cause(error)}"
        if owner.path.is_relative_to(self._home.clones_dir):
            with contextlib.suppress(NeedsUser, TryLater):  # each fetch adds a pack, and nobody else tidies these
                await owner.git("repack", "--quiet", "-d", "--geometric=2")
        return None

    async def show(self, workspace: Workspace, card: Card, reason: str, follow_command: Sequence[str]) -> None:
        """Updates the workspace's card. Never raises, since a broken board must not fail a round."""
        async with self._lock(f"card {workspace.path}"):
            try:
                await self._managers[workspace.manager].show(workspace, card, reason, follow_command)
            except (NeedsUser, TryLater, OSError) as error:
                log.info("The card of %r was not moved: %s", workspace.name, error)

    def listing_lock(self, repo: Repository) -> asyncio.Lock:
        """Guards that repository's list of worktrees."""
        return self._lock(str(repo.common_dir))

    async def _search(self, address: Address, remote: Remote) -> Repository | None:
        async def among(folders: Sequence[Path]) -> Repository | None:
            return await first_checkout(folders, address, remote, self._environ)

        if (root := self._projects_dir()) and (found := await among(await asyncio.to_thread(checkouts_under, root))):
            return found
        for name in self._config().workspace_managers:
            with contextlib.suppress(NeedsUser, TryLater):
                if found := await among(await self._managers[name].checkouts()):
                    return found
        return await among(await asyncio.to_thread(checkouts_under, self._own_clones(address)))

    async def _create(self, repo: Repository, pr: PullRequest, wanted: Workspace, say: Say) -> Workspace:
        reasons = []
        for name in self._config().workspace_managers:
            try:
                return await self._managers[name].create(repo, pr, wanted)
            except (NeedsUser, TryLater) as error:
                reasons.append(_cause(error))
                await say(f"Passing over {name}: {reasons[-1]}")
        fix = 'Add "git" to workspace_managers, or put that right.'
        raise NeedsUser(f"No workspace manager can take {pr.address}. {' '.join(reasons)}", fix=fix)

    async def _reuse(self, repo: Repository, pr: PullRequest, wanted: Workspace, existing: Workspace) -> Workspace:
        board = existing.manager != "git" and existing.manager in self._config().workspace_managers
        if board and self._worktree(existing).is_empty:
            with contextlib.suppress(NeedsUser, TryLater):  # without its manager, it only lacks a card
                return await self._managers[existing.manager].create(repo, pr, wanted)
        return replace(wanted, path=existing.path, manager=existing.manager, handle=existing.handle)

    def _projects_dir(self) -> Path | None:
        if not (folder := self._config().projects_dir):
            return None
        if (folder == "~" or folder.startswith("~/")) and (home := self._environ.get("HOME")):
            folder = home + folder[1:]
        return self._home.config_dir / folder

    def _own_clones(self, address: Address) -> Path:
        return self._home.clones_dir / _slug(address.forge.rpartition("://")[2]) / _slug(address.repo.split("/")[0])

    def _worktree(self, workspace: Workspace) -> Worktree:
        return Worktree(Path(workspace.path), self._environ)

    def _lock(self, key: str) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


def _cause(error: Exception) -> str:
    return error.problem.cause if isinstance(error, NeedsUser) else str(error)


def _folder(address: Address, purpose: str) -> str:
    """Returns a readable folder name. It ends in a digest, since `a/b-c` and `a-b/c` would otherwise share one."""
    repo = address.repo if address.is_local else address.repo.lower()
    digest = hashlib.sha256(f"{address.forge}\0{repo}\0{address.branch}".encode()).hexdigest()[:8]
    words = [repo.rpartition("/")[2], address.branch] if address.is_local else [repo, str(address.number)]
    return "-".join(filter(None, map(_slug, [*words, "" if purpose == "REVIEW" else purpose, digest])))


def _slug(text: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", text.lower())[:60].strip("-")
