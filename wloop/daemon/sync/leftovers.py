"""Removes what a finished pull request has left outside wloop's folder: its refs, and the agent's sessions."""

import asyncio
import contextlib

from wloop.agents.sessions import remove_sessions
from wloop.core.errors import NeedsUser, TryLater
from wloop.core.fix.updates import has_unpushed
from wloop.core.model.state import PullRequestState
from wloop.daemon.services import Services
from wloop.system.git.fetch import unpin


class Leftovers:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._one_at_a_time = asyncio.Lock()

    async def clear(self, state: PullRequestState) -> None:
        """What cannot be removed stays, since nothing is worth asking the person about a finished pull request."""
        store = self._services.store
        async with self._one_at_a_time:
            if await store.state(state.id) != state:  # the planner decides again
                return
            with contextlib.suppress(NeedsUser, TryLater, OSError):
                await self._unpin(state)
            theirs = {turn.session for turn in state.turns if turn.was_attached}
            turns = [turn for turn in state.turns if turn.session and turn.session not in theirs]
            if sessions := {(turn.agent.name, turn.session or "") for turn in turns}:
                await asyncio.to_thread(remove_sessions, sessions, self._services.environ)
            async with store.transaction(state.id) as tx:
                if tx.state == state:
                    for turn in turns:
                        tx.update(turn, session=None)
                    tx.watch(is_cleared=True)

    async def _unpin(self, state: PullRequestState) -> None:
        if state.watch.checkout is None:
            return
        others = await self._sharing_pins(state)
        if not all(other.watch.is_cleared for other in others):
            return
        # A loop's commits that are on no branch have nothing else to keep them.
        undelivered = {commit for each in (state, *others) for commit in _undelivered(each)}
        await unpin(self._services.repository(state), state.pr, but=() if state.pr.state == "merged" else undelivered)

    async def _sharing_pins(self, state: PullRequestState) -> list[PullRequestState]:
        """A trial has the refs of the pull request that it is a copy of."""
        store, address = self._services.store, state.pr.address
        alike: list[PullRequestState] = []
        ids = await store.lookups.ids_at(address.number, address.branch, state.pr.id)
        await store.each_state(alike.append, [other for other in ids if other != state.id])
        return [other for other in alike if other.watch.checkout == state.watch.checkout]


def _undelivered(state: PullRequestState) -> set[str]:
    loops = (round_.loop for round_ in state.rounds if round_.loop and has_unpushed(round_))
    return {loop.head for loop in loops if loop.head not in (loop.delivered, loop.set_aside)}
