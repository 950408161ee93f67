"""Carries out the planner's decisions. Each pull request has its own task, which takes them one at a time."""

import logging
from dataclasses import replace

from wloop.core.errors import NeedsUser, Problem, TryLater
from wloop.core.model.state import PullRequestState
from wloop.core.planning.apply import carry_out
from wloop.core.planning.decisions import Advance, Bookkeeping, Clear, Decision, Examine, Refresh, Send, Tidy, Wait
from wloop.core.planning.planner import plan
from wloop.core.views.row import Row, row_of
from wloop.daemon.clock import Pause
from wloop.daemon.planning.backoffs import Backoffs
from wloop.daemon.planning.conditions import ConditionsSource
from wloop.daemon.rounds.runner import Runner
from wloop.daemon.services import Services
from wloop.daemon.sync.downloads import CalledOff
from wloop.daemon.sync.leftovers import Leftovers
from wloop.daemon.sync.outbox import Outbox
from wloop.daemon.sync.refresh import Refresher
from wloop.daemon.sync.revisions import Revisions
from wloop.daemon.views.rows import Rows
from wloop.daemon.views.saved_rows import SavedRow, is_resting

log = logging.getLogger(__name__)


class Engine:
    def __init__(
        self,
        services: Services,
        conditions: ConditionsSource,
        backoffs: Backoffs,
        rows: Rows,
        refresher: Refresher,
        revisions: Revisions,
        outbox: Outbox,
        runner: Runner,
        leftovers: Leftovers,
    ) -> None:
        self._services, self._conditions, self._backoffs, self._rows = services, conditions, backoffs, rows
        self._refresher, self._revisions, self._outbox, self._runner = refresher, revisions, outbox, runner
        self._leftovers = leftovers
        self._deadlines: dict[int, Pause] = {}

    def observe(self, state: PullRequestState) -> None:
        decision, row = self._decide(state)
        self._rows.show(state, row)
        self._wait_or_wake(state.id, decision)

    def tick(self) -> None:
        now = self._services.clock.now()
        for watch_id in [watch_id for watch_id, pause in self._deadlines.items() if pause.is_over(now)]:
            self._wake(watch_id)

    def resting(self) -> list[SavedRow]:
        return [
            SavedRow(row, self._rows.addresses[row.id], pause.until if (pause := self._deadlines.get(row.id)) else None)
            for row in self._rows.by_id.values()
            if is_resting(row) and ("settle", row.id) not in self._services.tasks
        ]

    def take_over(self, saved: SavedRow) -> None:
        self._rows.by_id[saved.row.id], self._rows.addresses[saved.row.id] = saved.row, saved.address
        self._wait_or_wake(saved.row.id, Wait(saved.row.reason, until=saved.until))

    def _decide(self, state: PullRequestState) -> tuple[Decision, Row]:
        given = self._conditions.of(state)
        decision = plan(state, given)
        row = row_of(state, decision, given)
        if backoff := self._backoffs.of(state.id, decision):
            row = replace(row, reason=f"{backoff.cause} wloop keeps trying.")
            if not backoff.pause.is_over(given.now):
                decision = Wait(row.reason, until=backoff.pause.until)
        return decision, row

    def _wait_or_wake(self, watch_id: int, decision: Decision) -> None:
        self._deadlines.pop(watch_id, None)
        if not isinstance(decision, Wait):
            self._wake(watch_id)
        elif decision.until:
            now = self._services.clock.now()
            self._deadlines[watch_id] = Pause(now, (decision.until - now).total_seconds())

    def _wake(self, watch_id: int) -> None:
        self._services.tasks.start(("settle", watch_id), self._settle(watch_id))

    async def _settle(self, watch_id: int) -> None:
        """Nothing is awaited between the last look at the state and the task's end, so no wake-up is lost."""
        last = None
        while True:
            decision, row = self._decide(state := await self._services.store.state(watch_id))
            self._rows.show(state, row)
            if isinstance(decision, Wait):
                return self._wait_or_wake(watch_id, decision)
            try:
                if (state, decision) == last:
                    last = None
                    raise TryLater(f"{decision.reason} made no progress.")
                await self._attempt(state, decision)
                last = state, decision
                if self._backoffs.of(watch_id, decision):
                    self._backoffs.forget(watch_id)
            except CalledOff:
                continue
            except TryLater as error:
                log.info("%s waits: %s", state.pr.address, error)
                self._backoffs.add(watch_id, decision, error)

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
                    given = self._conditions.of(tx.state)
                    if isinstance(current := plan(tx.state, given), Bookkeeping):
                        carry_out(tx, current, given)
            case Refresh():
                await self._refresher.refresh(state.id, stamp=True)
            case Examine():
                await self._revisions.examine(state)
            case Send():
                await self._outbox.send(state, decision.write)
            case Tidy():
                await self._revisions.pool.tidy(state.id)
            case Clear():
                await self._leftovers.clear(state)
            case Advance():
                await self._runner.take(state, decision.round, decision.step, self._services.config(state))

    async def _park(self, state: PullRequestState, decision: Decision, problem: Problem) -> None:
        """Puts it in Needs me. A round's own problem leaves the pull request watched."""
        is_sending = isinstance(decision, Send) and decision.write.state == "pending" and decision.write.round_id
        async with self._services.store.transaction(state.id) as tx:
            round_ = state.active if is_sending or isinstance(decision, Advance) else None
            if round_:
                tx.update(round_, problem=problem)
            else:
                tx.watch(problem=problem)
            tx.note(problem.cause, round_)
