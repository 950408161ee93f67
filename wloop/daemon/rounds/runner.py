"""Takes the step that a round's policy names."""

import asyncio

from wloop.core.config.schema import RepoConfig
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.planning.policies import policy_of
from wloop.core.rounds.steps import Step, StoreStep
from wloop.daemon.rounds.effects import EffectsByKind, Outcome
from wloop.store.store import Store


class Runner:
    def __init__(self, store: Store, effects: EffectsByKind) -> None:
        self._store, self._effects = store, effects
        self._interruptible: dict[int, asyncio.Timeout] = {}  # by round

    def observe(self, state: PullRequestState) -> None:
        for round_ in state.rounds:
            if round_.state == "cancelled" and (deadline := self._interruptible.pop(round_.id, None)):
                deadline.reschedule(0)

    async def take(self, state: PullRequestState, round_: Round, step: Step, config: RepoConfig) -> None:
        if isinstance(step, StoreStep):
            async with self._store.transaction(state.id) as tx:
                if tx.state == state:  # otherwise the planner decides again, on what has changed
                    policy_of(round_).apply(tx, round_, step, config)
        elif outcome := await self._perform(state, round_, step):
            async with self._store.transaction(state.id) as tx:
                if tx.state.round(round_.id).state == "active":
                    outcome(tx)

    async def _perform(self, state: PullRequestState, round_: Round, step: Step) -> Outcome | None:
        """Returns None if the round was cancelled meanwhile. A step can be a long run of the project's tests."""
        try:
            async with asyncio.timeout(None) as deadline:
                if step.is_interruptible:
                    self._interruptible[round_.id] = deadline
                return await self._effects[round_.kind].perform(state, round_, step)
        except TimeoutError:
            if not deadline.expired():
                raise
            return None
        finally:
            self._interruptible.pop(round_.id, None)
