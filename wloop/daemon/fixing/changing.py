"""A change to a loop that may have been cancelled while its step was at work."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from wloop.core.change import Change
from wloop.core.fixing.book import round_of
from wloop.core.fixing.policy import next_step
from wloop.core.fixing.progress import heed_dismissals
from wloop.core.fixing.steps import Finish, Pass
from wloop.core.loop import Loop
from wloop.daemon.parts import Parts


class LoopEnded(Exception):
    pass


@asynccontextmanager
async def changing(parts: Parts, loop: Loop) -> AsyncIterator[Change]:
    """It also names the step that follows, since that is what every view shows while it runs."""
    async with parts.store.change(loop.id) as change:
        if change.loop.active is None or change.loop.active.id != round_of(loop).id:
            raise LoopEnded
        heed_dismissals(change)
        yield change
        if (round_ := change.loop.active) and not round_.problem:
            step = next_step(change.loop, round_, parts.config(loop).fix)
            change.update(round_, outcome="Finishing" if isinstance(step, Finish | Pass) else step.reason)
