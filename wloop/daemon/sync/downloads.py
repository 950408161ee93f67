"""Ends a clone or a fetch once the person has cancelled the round, or untracked the pull request, that it is for."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from wloop.core.errors import TryLater
from wloop.core.model.state import PullRequestState
from wloop.store.store import Store


class CalledOff(TryLater):
    pass


class Downloads:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._running: dict[asyncio.Timeout, PullRequestState] = {}  # each with the state that it began in

    @asynccontextmanager
    async def while_wanted(self, state: PullRequestState) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(None) as deadline:
                self._running[deadline] = state
                self.observe(await self._store.state(state.id))
                yield
        except TimeoutError:
            if not deadline.expired():
                raise
            raise CalledOff(f"Fetching {state.pr.address} was called off.") from None
        finally:
            self._running.pop(deadline, None)

    def observe(self, state: PullRequestState) -> None:
        for deadline, before in list(self._running.items()):
            if before.id == state.id and _is_called_off(before, state):
                del self._running[deadline]
                deadline.reschedule(0)


def _is_called_off(before: PullRequestState, now: PullRequestState) -> bool:
    if now.active or now.planned:
        return False
    is_untracked = now.watch.state == "untracked" and before.watch.state != "untracked"
    round_ = before.active or before.planned
    return is_untracked or (round_ is not None and now.round(round_.id).state in ("cancelled", "skipped"))
