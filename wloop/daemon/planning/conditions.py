"""What holds across all pull requests: the pause, the agents' usage limits, and what today has used of the caps."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from datetime import datetime

from wloop.core.model.controls import Controls
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.stored import Stored
from wloop.core.model.turn import Turn
from wloop.core.model.usage import Charge
from wloop.core.planning.decisions import Conditions
from wloop.core.planning.planner import DAY, is_automatic
from wloop.daemon.planning.writing import Writers, Writing
from wloop.daemon.services import Services


class ConditionsSource:
    def __init__(self, services: Services, changed: Callable[[], Awaitable[None]]) -> None:
        self._services, self._changed = services, changed
        self._automatic_starts: dict[int, datetime] = {}  # by round
        self._costs: dict[int, tuple[Charge, ...]] = {}  # by turn
        self._writers = Writers()

    def of(self, state: PullRequestState) -> Conditions:
        """Returns what the planner needs to know beyond that pull request's state."""
        now, repo, controls = self._services.clock.now(), self._services.config(state), self._services.store.controls
        waiting = [turn.agent for turn in state.busy_turns if turn.awaits_record]
        agent = (waiting[0] if waiting else repo.agent.for_role("review")).name
        reached, near = controls.limit_reached.get(agent), controls.limit_near.get(agent)
        given = Conditions(
            now,
            self._services.settings.config.watch,
            repo,
            controls.paused,
            limit_reached_until=reached if reached and reached > now else None,
            limit_near_until=near if near and near > now else None,
            writing_until=self._writers.until(state.id, now),
        )
        if state.planned is None:
            return given
        rounds = sum(at > now - DAY for at in self._automatic_starts.values())
        cost = sum(each.usage.cost_usd for charges in self._costs.values() for each in charges if each.at > now - DAY)
        return replace(given, automatic_rounds_today=rounds, cost_today=cost)

    def count(self, rows: Iterable[Stored]) -> None:
        """Notes what the rounds and turns among them have used of today's caps."""
        now = self._services.clock.now()
        for row in rows:
            if isinstance(row, Round) and row.started_at and is_automatic(row, now):
                self._automatic_starts[row.id] = row.started_at
            elif isinstance(row, Turn) and row.charges and row.charges[-1].at > now - DAY:
                self._costs[row.id] = row.charges

    async def writing(self, watch_id: int, writing: Writing) -> str:
        self._writers.hear(watch_id, writing, self._services.clock.now())
        if (await self._services.store.state(watch_id)).planned:
            await self._changed()
        return ""

    def forget_old(self) -> None:
        since = self._services.clock.now() - DAY
        self._automatic_starts = {key: at for key, at in self._automatic_starts.items() if at > since}
        self._costs = {key: charges for key, charges in self._costs.items() if charges[-1].at > since}

    async def change(self, change: Callable[[Controls], Controls]) -> None:
        before = self._services.store.controls
        await self._services.store.update_controls(change)
        if self._services.store.controls != before:
            await self._changed()
