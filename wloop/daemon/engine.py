"""Carries out the planner's decisions, one at a time for each pull request and never for one at another's cost."""

import asyncio
import logging

from wloop.core.bookkeeping import carry_out
from wloop.core.decisions import Advance, Bookkeeping, Decision, Examine, Read, Send, Tidy, Wait
from wloop.core.errors import NeedsUser, Problem, TryLater
from wloop.core.loop import Loop
from wloop.core.planner import plan
from wloop.daemon.board import Board
from wloop.daemon.conductor import Conductors
from wloop.daemon.outbox import Outbox
from wloop.daemon.parts import Parts
from wloop.daemon.reader import Reader
from wloop.daemon.revisions import Revisions

log = logging.getLogger(__name__)


class Engine:
    def __init__(
        self, parts: Parts, board: Board, reader: Reader, revisions: Revisions, outbox: Outbox, conductors: Conductors
    ) -> None:
        self._parts, self._board, self._reader = parts, board, reader
        self._revisions, self._outbox, self._conductors = revisions, outbox, conductors
        self._interruptible: dict[int, asyncio.Timeout] = {}

    def observe(self, loop: Loop) -> None:
        if not isinstance(self._board.decide(loop), Wait):
            self.wake(loop.id)
        for round_ in loop.rounds:
            if round_.state == "cancelled" and (step := self._interruptible.pop(round_.id, None)):
                step.reschedule(0)

    def tick(self) -> None:
        now = self._parts.clock.now()
        for watch_id in [watch_id for watch_id, pause in self._board.deadlines.items() if pause.is_over(now)]:
            self.wake(watch_id)

    def wake(self, watch_id: int) -> None:
        self._parts.tasks.start(("settle", watch_id), self._settle(watch_id))

    async def _settle(self, watch_id: int) -> None:
        """Nothing is awaited between the last look at the loop and the task's end, so no wake-up is lost."""
        last = None
        while not isinstance(decision := self._board.decide(loop := await self._parts.store.loop(watch_id)), Wait):
            try:
                if (loop, decision) == last:
                    last = None
                    raise TryLater(f"{decision.reason} made no progress.")
                await self._attempt(loop, decision)
                last = loop, decision
                if (delay := self._board.delays.get(watch_id)) and delay.step is type(decision):
                    del self._board.delays[watch_id]
            except TryLater as error:
                log.info("%s waits: %s", loop.pr.address, error)
                self._board.delay(watch_id, decision, str(error), error.after)

    async def _attempt(self, loop: Loop, decision: Decision) -> None:
        try:
            await self._carry_out(loop, decision)
        except TryLater:
            raise
        except NeedsUser as error:
            await self._park(loop, decision, error.problem)
        except OSError as error:
            await self._park(loop, decision, Problem(f"{error}.", "Put that right, then retry."))
        except Exception as error:
            log.exception("%s failed on %s", type(decision).__name__, loop.pr.address)
            fix = f"This is a fault in wloop; {self._parts.home.log_file} has the details."
            await self._park(loop, decision, Problem(f"{decision.reason} failed with {type(error).__name__}.", fix))

    async def _carry_out(self, loop: Loop, decision: Decision) -> None:
        match decision:
            case Bookkeeping():
                async with self._parts.store.change(loop.id) as change:
                    given = self._board.conditions(change.loop)
                    if isinstance(current := plan(change.loop, given), Bookkeeping):
                        carry_out(change, current, given)
            case Read():
                await self._reader.refresh(loop.id, stamp=True)
            case Examine():
                await self._revisions.examine(loop)
            case Send():
                await self._outbox.send(loop, decision.write)
            case Tidy():
                await self._revisions.tidy(loop)
            case Advance():
                await self._advance(loop, decision)

    async def _advance(self, loop: Loop, decision: Advance) -> None:
        round_ = decision.round
        try:
            async with asyncio.timeout(None) as step:
                if round_.kind != "review":  # a fix loop's step can be a long run of the project's tests
                    self._interruptible[round_.id] = step
                await self._conductors[round_.kind].advance(loop, round_)
        except TimeoutError:
            if not step.expired():
                raise
        finally:
            self._interruptible.pop(round_.id, None)

    async def _park(self, loop: Loop, decision: Decision, problem: Problem) -> None:
        """Puts it in Needs me. A round's own problem leaves the pull request watched."""
        is_sending = isinstance(decision, Send) and decision.write.state == "pending"
        async with self._parts.store.change(loop.id) as change:
            round_ = loop.active if is_sending or isinstance(decision, Advance) else None
            if round_:
                change.update(round_, problem=problem)
            else:
                change.watch(problem=problem)
            change.note(problem.cause, round_)
