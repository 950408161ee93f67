"""Carries out the planner's decisions, one at a time for each pull request and never for one at another's cost."""

import asyncio
import logging

from wloop.core.errors import NeedsUser, Problem, TryLater
from wloop.core.model.state import PullRequestState
from wloop.core.planning.apply import carry_out
from wloop.core.planning.decisions import Advance, Bookkeeping, Decision, Examine, Refresh, Send, Tidy, Wait
from wloop.core.planning.planner import plan
from wloop.daemon.rounds.effects import Conductors
from wloop.daemon.services import Services
from wloop.daemon.sync.outbox import Outbox
from wloop.daemon.sync.refresh import Refresher
from wloop.daemon.sync.revisions import Revisions
from wloop.daemon.views.rows import Rows

log = logging.getLogger(__name__)


class Engine:
    def __init__(
        self,
        services: Services,
        board: Rows,
        refresher: Refresher,
        revisions: Revisions,
        outbox: Outbox,
        conductors: Conductors,
    ) -> None:
        self._services, self._board, self._refresher = services, board, refresher
        self._revisions, self._outbox, self._conductors = revisions, outbox, conductors
        self._interruptible: dict[int, asyncio.Timeout] = {}

    def observe(self, state: PullRequestState) -> None:
        if not isinstance(self._board.decide(state), Wait):
            self.wake(state.id)
        for round_ in state.rounds:
            if round_.state == "cancelled" and (step := self._interruptible.pop(round_.id, None)):
                step.reschedule(0)

    def tick(self) -> None:
        now = self._services.clock.now()
        for watch_id in [watch_id for watch_id, pause in self._board.deadlines.items() if pause.is_over(now)]:
            self.wake(watch_id)

    def wake(self, watch_id: int) -> None:
        self._services.tasks.start(("settle", watch_id), self._settle(watch_id))

    async def _settle(self, watch_id: int) -> None:
        """Nothing is awaited between the last look at the loop and the task's end, so no wake-up is lost."""
        last = None
        while not isinstance(decision := self._board.decide(state := await self._services.store.state(watch_id)), Wait):
            try:
                if (state, decision) == last:
                    last = None
                    raise TryLater(f"{decision.reason} made no progress.")
                await self._attempt(state, decision)
                last = state, decision
                if (delay := self._board.delays.get(watch_id)) and delay.step is type(decision):
                    del self._board.delays[watch_id]
            except TryLater as error:
                log.info("%s waits: %s", state.pr.address, error)
                self._board.delay(watch_id, decision, str(error), error.after)

    async def _attempt(self, state: PullRequestState, decision: Decision) -> None:
        try:
            await self._carry_out(state, decision)
        except TryLater:
            raise
        except NeedsUser as error:
            await self._park(state, decision, error.problem)
        except OSError as error:
            await self._park(state, decision, Problem(f"{error}.", "Put that right, then retry."))
        except Exception as error:
            log.exception("%s failed on %s", type(decision).__name__, state.pr.address)
            fix = f"This is a fault in wloop; {self._services.home.log_file} has the details."
            await self._park(state, decision, Problem(f"{decision.reason} failed with {type(error).__name__}.", fix))

    async def _carry_out(self, state: PullRequestState, decision: Decision) -> None:
        match decision:
            case Bookkeeping():
                async with self._services.store.transaction(state.id) as tx:
                    given = self._board.conditions(tx.state)
                    if isinstance(current := plan(tx.state, given), Bookkeeping):
                        carry_out(tx, current, given)
            case Refresh():
                await self._refresher.refresh(state.id, stamp=True)
            case Examine():
                await self._revisions.examine(state)
            case Send():
                await self._outbox.send(state, decision.write)
            case Tidy():
                await self._revisions.tidy(state)
            case Advance():
                await self._advance(state, decision)

    async def _advance(self, state: PullRequestState, decision: Advance) -> None:
        round_ = decision.round
        try:
            async with asyncio.timeout(None) as step:
                if round_.kind != "review":  # a fix loop's step can be a long run of the project's tests
                    self._interruptible[round_.id] = step
                await self._conductors[round_.kind].advance(state, round_)
        except TimeoutError:
            if not step.expired():
                raise
        finally:
            self._interruptible.pop(round_.id, None)

    async def _park(self, state: PullRequestState, decision: Decision, problem: Problem) -> None:
        """Puts it in Needs me. A round's own problem leaves the pull request watched."""
        is_sending = isinstance(decision, Send) and decision.write.state == "pending"
        async with self._services.store.transaction(state.id) as tx:
            round_ = state.active if is_sending or isinstance(decision, Advance) else None
            if round_:
                tx.update(round_, problem=problem)
            else:
                tx.watch(problem=problem)
            tx.note(problem.cause, round_)
