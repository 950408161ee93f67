"""Every pull request's decision and row, kept current with each commit so that no view has to ask the store."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime

from wloop.core.model.controls import Controls
from wloop.core.model.pull_request import Address
from wloop.core.model.state import PullRequestState
from wloop.core.planning.decisions import Conditions, Decision, Wait
from wloop.core.planning.planner import DAY, is_automatic, plan
from wloop.core.views.row import Row, row_of
from wloop.daemon.clock import Pause
from wloop.daemon.services import Services

FIRST_DELAY = 2.0  # an unclear write must be looked for within five seconds
LONGEST_DELAY = 120.0


@dataclass(frozen=True, slots=True)
class Delay:
    """A step met a passing fault. Forgetting this in a restart only means trying sooner."""

    step: type[Decision]
    cause: str
    pause: Pause
    attempts: int


class Rows:
    def __init__(self, services: Services, controls: Controls) -> None:
        self._services = services
        self.controls = controls
        self.rows: dict[int, Row] = {}
        self.addresses: dict[int, Address] = {}
        self.deadlines: dict[int, Pause] = {}
        self.delays: dict[int, Delay] = {}
        self.listeners: list[
            Callable[[PullRequestState, Row | None, Row], None]
        ] = []  # told the row before, and the row now
        self._automatic_starts: dict[int, datetime] = {}
        self._costs: dict[int, tuple[datetime, float]] = {}

    def listed(self) -> list[Row]:
        return [row for row in self.rows.values() if row.is_listed]

    def conditions(self, state: PullRequestState) -> Conditions:
        now, repo = self._services.clock.now(), self._services.config(state)
        waiting = [turn.agent for turn in state.turns if turn.awaits_record]
        agent = (waiting[0] if waiting else repo.agent.for_role("review")).name
        reached, near = (limits.get(agent) for limits in (self.controls.limit_reached, self.controls.limit_near))
        given = Conditions(
            now,
            self._services.settings.config.watch,
            repo,
            self.controls.paused,
            limit_reached_until=reached if reached and reached > now else None,
            limit_near_until=near if near and near > now else None,
        )
        if state.planned is None:
            return given
        self._automatic_starts = {key: at for key, at in self._automatic_starts.items() if at > now - DAY}
        self._costs = {key: spent for key, spent in self._costs.items() if spent[0] > now - DAY}
        cost = sum(cost for _, cost in self._costs.values())
        return replace(given, automatic_rounds_today=len(self._automatic_starts), cost_today=cost)

    def decide(self, state: PullRequestState) -> Decision:
        """Plans, and shows the result."""
        given = self.conditions(state)
        self._count(state, given)
        decision = plan(state, given)
        row = row_of(state, decision, given)
        delay = self.delays.get(state.id)
        if delay and delay.step is type(decision):
            row = replace(row, reason=f"{delay.cause} wloop keeps trying.")
            if not delay.pause.is_over(given.now):
                decision = Wait(row.reason, until=delay.pause.until)
        if isinstance(decision, Wait) and decision.until:
            self.deadlines[state.id] = Pause(given.now, (decision.until - given.now).total_seconds())
        else:
            self.deadlines.pop(state.id, None)
        before, self.rows[state.id] = self.rows.get(state.id), row
        self.addresses[state.id] = state.pr.address
        if row != before:
            self._services.events.tell(("loop", state.id))
            for listener in self.listeners:
                listener(state, before, row)
        return decision

    def rests(self, state: PullRequestState) -> bool:
        return isinstance(self.decide(state), Wait) and not (
            state.active or state.planned or any(t.process for t in state.turns)
        )

    def delay(self, watch_id: int, step: Decision, cause: str, after: float | None) -> None:
        earlier = self.delays.get(watch_id)
        attempts = earlier.attempts + 1 if earlier else 1
        seconds = max(after or 0, min(FIRST_DELAY * 2 ** min(attempts - 1, 10), LONGEST_DELAY))
        self.delays[watch_id] = Delay(type(step), cause, Pause(self._services.clock.now(), seconds), attempts)

    def _count(self, state: PullRequestState, given: Conditions) -> None:
        for round_ in state.rounds:
            if round_.started_at and is_automatic(round_, given):
                self._automatic_starts[round_.id] = round_.started_at
        for turn in state.turns:
            if turn.usage.cost_usd and (at := turn.ended_at or given.now) > given.now - DAY:
                self._costs[turn.id] = at, turn.usage.cost_usd
