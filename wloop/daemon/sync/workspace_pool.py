"""Gives each pull request its workspace, moves a large idle one to where it is needed, and caps what the rest take."""

import asyncio
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from weakref import WeakValueDictionary

from wloop.core.model.state import PullRequestState
from wloop.core.model.workspace import Workspace
from wloop.daemon.services import Services
from wloop.system.git.repository import Repository
from wloop.workspaces.idle import can_become, is_nobodys, is_worth_moving, size_of
from wloop.workspaces.worktree import Spare, Worktree

IDLE_BYTES = 2_000_000_000


@dataclass(frozen=True)
class _Idle:
    watch_id: int
    workspace: Workspace
    has_question: bool
    since: datetime


class WorkspacePool:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._idle: dict[int, _Idle] = {}
        self._locks: WeakValueDictionary[int | Path, asyncio.Lock] = WeakValueDictionary()
        self._sizes: dict[_Idle, int] = {}  # 0 for one that is the person's, and so does not count

    def lock(self, watch_id: int) -> asyncio.Lock:
        """Whoever makes, moves or removes that pull request's workspace holds it."""
        return self._locks.setdefault(watch_id, asyncio.Lock())

    def observe(self, state: PullRequestState) -> None:
        idle = _idle(state)
        if idle != (before := self._idle.pop(state.id, None)) and before:
            self._sizes.pop(before, None)
        if idle:
            self._idle[state.id] = idle
            if idle not in self._sizes:
                self._services.tasks.start(("workspaces",), self._make_room())

    async def workspace(self, state: PullRequestState, repo: Repository, head: str, purpose: str) -> Workspace:
        """A pull request has one at a time, so one for another purpose goes first, if nothing would be lost."""
        workspaces, say = self._services.workspaces, self._services.narrator(state)
        async with self.lock(state.id):
            existing = (await self._services.store.state(state.id)).watch.workspace
            if existing and existing.purpose != purpose:
                if kept := await workspaces.remove(existing):
                    await say(f"Kept the workspace: {kept}")
                existing = None
            # New ones are made in turn, so that the first agent need not wait for all of them.
            async with asyncio.Lock() if existing else self._locks.setdefault(repo.common_dir, asyncio.Lock()):
                spare = partial(self._find_spare, repo, head)
                workspace = await workspaces.prepare(repo, state.pr, head, existing, say, purpose, spare)
            async with self._services.store.transaction(state.id) as tx:
                tx.watch(workspace=workspace)
        return workspace

    async def tidy(self, watch_id: int) -> None:
        async with self.lock(watch_id):
            if workspace := (await self._services.store.state(watch_id)).watch.workspace:
                await self._remove(watch_id, workspace, "Removed the workspace")

    async def _remove(self, watch_id: int, workspace: Workspace, note: str) -> None:
        kept = await self._services.workspaces.remove(workspace)
        async with self._services.store.transaction(watch_id) as tx:
            tx.watch(kept=kept or "", workspace=workspace if kept else None)
            tx.note(f"Kept the workspace: {kept}" if kept else note)

    async def _find_spare(self, repo: Repository, head: str, place: Path) -> Spare | None:
        """No command has run in a review's. One whose question is open stays, since the person may want to read it."""
        for idle in self._oldest_first():
            worktree, lock = self._worktree(idle), self.lock(idle.watch_id)
            is_fit = idle.workspace.purpose == "REVIEW" and not idle.has_question and is_worth_moving(worktree, repo)
            if is_fit and not lock.locked():
                async with lock:
                    if not all(await asyncio.gather(can_become(worktree, head), is_nobodys(worktree))):
                        continue
                    async with self._services.store.transaction(idle.watch_id) as tx:
                        if _idle(tx.state) != idle:
                            continue
                        spare = worktree.give_away(place)
                        tx.watch(workspace=None)
                        tx.note("Removed the idle workspace, whose files another pull request reuses")
                    await worktree.remove(repo, self._services.workspaces.listing_lock(repo))
                    return spare
        return None

    async def _make_room(self) -> None:
        """Nothing is awaited between the last look and the task's end, so none that falls idle meanwhile is missed."""
        while len(self._idle) > 1:
            if unmeasured := next((idle for idle in self._idle.values() if idle not in self._sizes), None):
                self._note_size(unmeasured, await size_of(self._worktree(unmeasured)))
                continue
            counted = [idle for idle in self._oldest_first() if self._sizes[idle]]
            # One that is larger than all the room still stays while it is the only one, for its follow-up.
            if len(counted) < 2 or sum(self._sizes.values()) <= IDLE_BYTES:
                return
            async with self.lock((oldest := counted[0]).watch_id):
                if await is_nobodys(self._worktree(oldest)) and self._idle.get(oldest.watch_id) == oldest:
                    await self._remove(oldest.watch_id, oldest.workspace, "Removed the idle workspace to make room")
            self._note_size(oldest, 0)

    def _note_size(self, idle: _Idle, size: int) -> None:
        if self._idle.get(idle.watch_id) == idle:
            self._sizes[idle] = size

    def _oldest_first(self) -> list[_Idle]:
        return sorted(self._idle.values(), key=lambda idle: (idle.has_question, idle.since, idle.watch_id))

    def _worktree(self, idle: _Idle) -> Worktree:
        return Worktree(Path(idle.workspace.path), self._services.environ)


def _idle(state: PullRequestState) -> _Idle | None:
    """Returns its workspace, if no agent or person is at work there and it is no card on a manager's board."""
    watch, active = state.watch, state.active
    if not (watch.workspace and watch.workspace.manager == "git" and watch.state == "watched"):
        return None
    if watch.kept or watch.attached or state.planned or state.problem or state.pr.state != "open":
        return None
    if active and not (state.question and watch.workspace.purpose == "REVIEW" and active.loop is None):
        return None
    if any(turn.awaits_record or turn.process for turn in state.busy_turns):
        return None
    since = state.question.created_at if state.question else watch.rest_since
    return _Idle(state.id, watch.workspace, state.question is not None, since)
