"""Gives a question of the person's its workspace and its turn."""

import asyncio
from pathlib import Path

from wloop.core.errors import TryLater
from wloop.core.model.pull_request import Revision
from wloop.core.model.state import PullRequestState
from wloop.core.model.turn import Ask, Scope, Turn
from wloop.core.together import asking
from wloop.daemon.review.effects import ReviewEffects
from wloop.daemon.services import Services
from wloop.daemon.sync.revisions import Revisions
from wloop.daemon.turns.briefing import briefing
from wloop.daemon.turns.diff_cache import DiffCache
from wloop.profile.loading import procedure
from wloop.system.git.repository import Repository

PATIENCE = 60.0  # seconds, for a round that is making the workspace


class Asker:
    def __init__(self, services: Services, revisions: Revisions, diff_cache: DiffCache, reviews: ReviewEffects) -> None:
        self._services, self._revisions, self._diff_cache, self._reviews = services, revisions, diff_cache, reviews

    async def ask(self, watch_id: int, ask: Ask) -> int:
        ask = asking.checked(await self._services.store.state(watch_id), ask)
        await self._let_round_prepare(watch_id)
        state, repo, revision = await self._revisions.current(watch_id)
        folder, revision = await self._workspace(state, repo, revision)
        scope, (may_run, _) = Scope(revision), await self._reviews.means(state)
        diffs = await self._diff_cache.of(repo, scope)
        judgment = await briefing(self._services.settings.profile, repo, state.watch, revision, diffs, "first")
        agent = self._services.config(state).agent.for_role("ask")
        turn = Turn(round_id=None, kind="ask", ask=ask, scope=scope, folder=folder, agent=agent, may_run=may_run)
        async with self._services.store.transaction(watch_id) as tx:
            return asking.start(tx, turn, diffs, [procedure("ask")], judgment).id

    async def _let_round_prepare(self, watch_id: int) -> None:
        deadline = asyncio.get_running_loop().time() + PATIENCE
        with self._services.events.subscribe() as subscription:
            while _is_preparing(await self._services.store.state(watch_id)):
                if not await subscription.wait(deadline):
                    raise TryLater("A round is still making the workspace.")

    async def _workspace(self, state: PullRequestState, repo: Repository, head: Revision) -> tuple[str, Revision]:
        """It moves to the head, unless it is in use: the question is then about the commit that is being read."""
        active, workspace = state.active, state.watch.workspace
        in_use = [turn.scope.revision for turn in state.turns if turn.is_live]
        if active and active.phase == "prepared" and active.revision:
            in_use.append(active.revision)
        if in_use and workspace and Path(workspace.path).is_dir():
            return workspace.path, in_use[0]
        revision = in_use[0] if in_use else head
        workspace = await self._revisions.pool.workspace(state, repo, revision.head, self._reviews.purpose)
        return workspace.path, revision


def _is_preparing(state: PullRequestState) -> bool:
    if state.problem:
        return False
    return state.active.phase == "starting" if state.active else bool(state.planned and state.planned.by_person)
