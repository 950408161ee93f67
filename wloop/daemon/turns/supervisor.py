"""Gives waiting turns their agents, as many at once as allowed, and stops those that are no longer wanted."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta

from wloop.agents.protocol import Ended, LimitFar, LimitNear
from wloop.core.config.schema import AgentConfig
from wloop.core.errors import TryLater
from wloop.core.model.round import RoundKind
from wloop.core.model.state import PullRequestState
from wloop.core.model.turn import Turn
from wloop.core.planning.planner import turns_hold
from wloop.core.rounds.lifecycle import agent_exited
from wloop.daemon.planning.conditions import ConditionsSource
from wloop.daemon.rounds.effects import EffectsByKind
from wloop.daemon.services import Services
from wloop.daemon.turns.agent_run import LONGEST_WAIT, AgentRun
from wloop.system.process_tree import end_tree

LONGEST_BEAT = 5.0  # a longer gap between heartbeats is sleep, which counts toward no timeout
UNKNOWN_RESET = timedelta(minutes=30)
SHORTEST_RESET = timedelta(seconds=5)
AFTER_FAULT = 5.0


@dataclass(frozen=True)
class Waiting:
    turn: Turn
    kind: RoundKind
    config: AgentConfig
    project: str
    is_automatic: bool
    is_held: bool


class Supervisor:
    def __init__(
        self,
        services: Services,
        effects: EffectsByKind,
        mcp_url: str,
        conditions: ConditionsSource,
        is_offline: Callable[[], bool],
    ) -> None:
        self._services, self._effects, self._mcp_url = services, effects, mcp_url
        self._conditions, self._is_offline = conditions, is_offline
        self._waiting: dict[int, Waiting] = {}
        self._runs: dict[int, tuple[AgentRun, Waiting]] = {}
        self._with_process: dict[int, Turn] = {}
        self._promised: dict[int, str] = {}  # the projects of those whose first turn is on its way, by watch
        self._last_beat = services.clock.now()

    @property
    def working(self) -> int:
        return len(self._runs)

    def run_with(self, token: str) -> AgentRun | None:
        return next((run for run, _ in self._runs.values() if run.is_open and run.token == token), None)

    def promise_agent(self, state: PullRequestState) -> bool:
        """Whether its round would get an agent at once. If so, no turn that lacks a workspace takes that place."""
        ahead = [waiting.project for waiting in self._waiting.values() if not waiting.is_held]
        if has_room := self._has_room([*ahead, *self._promised.values()], state.watch.project):
            self._promised[state.id] = state.watch.project
        return has_room

    def observe(self, state: PullRequestState) -> None:
        if state.problem or not state.active or state.active.phase not in ("starting", "prepared"):
            self._promised.pop(state.id, None)
        known = {*self._runs, *self._waiting, *self._with_process, *(turn.id for turn in state.busy_turns)}
        for turn in [turn for turn in state.turns if turn.id in known]:
            running = self._runs.get(turn.id)
            if turn.process:
                self._with_process[turn.id] = turn
            else:
                self._with_process.pop(turn.id, None)
            if turn.awaits_record:
                self._waiting[turn.id] = self._waiting_for(state, turn)
            else:
                self._waiting.pop(turn.id, None)
                if running and (running[0].is_open or turn.state == "cancelled"):
                    running[0].stop()
        self._fill()

    def tick(self) -> None:
        now = self._services.clock.now()
        seconds, self._last_beat = (now - self._last_beat).total_seconds(), now
        for run, waiting in self._runs.values():
            run.age(seconds if 0 < seconds <= LONGEST_BEAT else 0, waiting.config)
        self._fill()

    def _waiting_for(self, state: PullRequestState, turn: Turn) -> Waiting:
        config, project = self._services.config(state).agent, state.watch.project
        if (round_ := state.round_of(turn)) is None:
            return Waiting(
                turn, "review", config, project, is_automatic=False, is_held=state.watch.attached is not None
            )
        is_automatic = not (round_.by_person or turn.record)  # an answer is the person's request too
        is_held = turns_hold(state, self._services.store.controls.paused) is not None
        return Waiting(turn, round_.kind, config, project, is_automatic, is_held)

    def _is_taken(self, turn: Turn) -> bool:
        """Whether it has an agent, or another turn's agent is in its session."""
        at_work = [*self._with_process.values(), *(run.turn for run, _ in self._runs.values())]
        return any(other.id == turn.id or (turn.session and other.session == turn.session) for other in at_work)

    def _has_room(self, ahead: list[str], project: str) -> bool:
        settings = self._services.settings
        is_full = ahead.count(project) >= settings.for_repo(project).agent.max_parallel
        return not is_full and len(ahead) < settings.config.agent.max_parallel

    def _fill(self) -> None:
        now, limits = self._services.clock.now(), self._services.store.controls.limit_reached
        for turn in self._with_process.values():
            if turn.id not in self._runs:
                self._services.tasks.start(("orphan", turn.id), self._end_orphan(turn))
        for waiting in sorted(self._waiting.values(), key=lambda waiting: (waiting.is_automatic, waiting.turn.id)):
            turn = waiting.turn
            if len(self._runs) >= self._services.settings.config.agent.max_parallel:
                return
            # A longer wait than the longest means that the clock was set back.
            is_put_off = turn.not_before and now < turn.not_before <= now + LONGEST_WAIT
            is_due = not (is_put_off or waiting.is_held) and limits.get(turn.agent.name, now) <= now
            ahead = [other.project for _, other in self._runs.values()]
            ahead += [] if turn.folder else self._promised.values()
            if is_due and self._has_room(ahead, waiting.project) and not self._is_taken(turn):
                run = AgentRun(self._services, turn, self._limit_seen, self._is_offline)
                self._runs[turn.id] = run, waiting
                self._services.tasks.start(("turn", run), self._run(run, waiting.kind))

    async def _run(self, run: AgentRun, kind: RoundKind) -> None:
        self._services.own_tokens.add(run.token)
        try:
            await run.run(self._effects[kind], self._mcp_url)
        except Exception:
            await self._services.clock.sleep(AFTER_FAULT)  # the store cannot be written, and trying at once would spin
            raise
        finally:
            self._services.own_tokens.discard(run.token)
            del self._runs[run.turn.id]
        self._fill()

    async def _end_orphan(self, turn: Turn) -> None:
        """Its daemon died, or could not store its end. The turn, if it still awaits its record, is then resumed."""
        try:
            if turn.process:
                await end_tree(turn.process)
            async with self._services.store.transaction(turn.watch_id) as tx:
                agent_exited(tx, turn)
        except TryLater:
            await self._services.clock.sleep(AFTER_FAULT)

    async def _limit_seen(self, agent: str, seen: LimitNear | LimitFar | Ended) -> None:
        if isinstance(seen, LimitFar):
            if agent in (near := dict(self._services.store.controls.limit_near)):
                del near[agent]
                await self._conditions.change(lambda old: replace(old, limit_near=near))
            return
        now = self._services.clock.now()
        until = {agent: max(seen.resets_at or now + UNKNOWN_RESET, now + SHORTEST_RESET)}
        if isinstance(seen, Ended):
            await self._conditions.change(lambda old: replace(old, limit_reached=old.limit_reached | until))
        else:
            await self._conditions.change(lambda old: replace(old, limit_near=old.limit_near | until))
