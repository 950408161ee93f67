"""Every pull request's decision and row, kept current with each commit so that no view has to ask the store."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime

from wloop.core import views
from wloop.core.controls import Controls
from wloop.core.decisions import Conditions, Decision, Wait
from wloop.core.loop import Loop
from wloop.core.planner import DAY, is_automatic, plan
from wloop.core.pull_request import Address
from wloop.core.views import Row
from wloop.daemon.clock import Pause
from wloop.daemon.parts import Parts

FIRST_DELAY = 2.0  # an unclear write must be looked for within five seconds
LONGEST_DELAY = 120.0


@dataclass(frozen=True, slots=True)
class Delay:
    """A step met a passing fault. Forgetting this in a restart only means trying sooner."""

    step: type[Decision]
    cause: str
    pause: Pause
    attempts: int


class Board:
    def __init__(self, parts: Parts, controls: Controls) -> None:
        self._parts = parts
        self.controls = controls
        self.rows: dict[int, Row] = {}
        self.addresses: dict[int, Address] = {}
        self.deadlines: dict[int, Pause] = {}
        self.delays: dict[int, Delay] = {}
        self.listeners: list[Callable[[Loop, Row | None, Row], None]] = []  # told the row before, and the row now
        self._automatic_starts: dict[int, datetime] = {}
        self._costs: dict[int, tuple[datetime, float]] = {}

    def listed(self) -> list[Row]:
        return [row for row in self.rows.values() if row.is_listed]

    def conditions(self, loop: Loop) -> Conditions:
        now, repo = self._parts.clock.now(), self._parts.config(loop)
        waiting = [turn.agent for turn in loop.turns if turn.awaits_record]
        agent = (waiting[0] if waiting else repo.agent.for_role("review")).name
        reached, near = (limits.get(agent) for limits in (self.controls.limit_reached, self.controls.limit_near))
        given = Conditions(
            now,
            self._parts.settings.config.watch,
            repo,
            self.controls.paused,
            limit_reached_until=reached if reached and reached > now else None,
            limit_near_until=near if near and near > now else None,
        )
        if loop.planned is None:
            return given
        self._automatic_starts = {key: at for key, at in self._automatic_starts.items() if at > now - DAY}
        self._costs = {key: spent for key, spent in self._costs.items() if spent[0] > now - DAY}
        cost = sum(cost for _, cost in self._costs.values())
        return replace(given, automatic_rounds_today=len(self._automatic_starts), cost_today=cost)

    def decide(self, loop: Loop) -> Decision:
        """Plans, and shows the result."""
        given = self.conditions(loop)
        self._count(loop, given)
        decision = plan(loop, given)
        row = views.row(loop, decision, given)
        delay = self.delays.get(loop.id)
        if delay and delay.step is type(decision):
            row = replace(row, reason=f"{delay.cause} wloop keeps trying.")
            if not delay.pause.is_over(given.now):
                decision = Wait(row.reason, until=delay.pause.until)
        if isinstance(decision, Wait) and decision.until:
            self.deadlines[loop.id] = Pause(given.now, (decision.until - given.now).total_seconds())
        else:
            self.deadlines.pop(loop.id, None)
        before, self.rows[loop.id] = self.rows.get(loop.id), row
        self.addresses[loop.id] = loop.pr.address
        if row != before:
            self._parts.feed.tell(("loop", loop.id))
            for listener in self.listeners:
                listener(loop, before, row)
        return decision

    def rests(self, loop: Loop) -> bool:
        return isinstance(self.decide(loop), Wait) and not (
            loop.active or loop.planned or any(t.process for t in loop.turns)
        )

    def delay(self, watch_id: int, step: Decision, cause: str, after: float | None) -> None:
        earlier = self.delays.get(watch_id)
        attempts = earlier.attempts + 1 if earlier else 1
        seconds = max(after or 0, min(FIRST_DELAY * 2 ** min(attempts - 1, 10), LONGEST_DELAY))
        self.delays[watch_id] = Delay(type(step), cause, Pause(self._parts.clock.now(), seconds), attempts)

    def _count(self, loop: Loop, given: Conditions) -> None:
        for round_ in loop.rounds:
            if round_.started_at and is_automatic(round_, given):
                self._automatic_starts[round_.id] = round_.started_at
        for turn in loop.turns:
            if turn.usage.cost_usd and (at := turn.ended_at or given.now) > given.now - DAY:
                self._costs[turn.id] = at, turn.usage.cost_usd
