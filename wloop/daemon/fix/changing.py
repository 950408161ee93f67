"""A change to a loop that may have been cancelled while its step was at work."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from wloop.core.fix.policy import next_step
from wloop.core.fix.progress import heed_dismissals
from wloop.core.fix.steps import Finish, Pass
from wloop.core.fix.updates import round_of
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.daemon.services import Services


class LoopEnded(Exception):
    pass


@asynccontextmanager
async def changing(services: Services, state: PullRequestState) -> AsyncIterator[Transaction]:
    """It also names the step that follows, since that is what every view shows while it runs."""
    async with services.store.transaction(state.id) as tx:
        if tx.state.active is None or tx.state.active.id != round_of(state).id:
            raise LoopEnded
        heed_dismissals(tx)
        yield tx
        if (round_ := tx.state.active) and not round_.problem:
            step = next_step(tx.state, round_, services.config(state).fix)
            tx.update(round_, outcome="Finishing" if isinstance(step, Finish | Pass) else step.reason)
