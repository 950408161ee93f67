"""The part of a kind of round that needs git, a forge or the sandbox. Its rules are in its `Policy`."""

from collections.abc import Callable, Mapping
from typing import Protocol

from wloop.agents.protocol import Edited
from wloop.core.model.intake import Intake
from wloop.core.model.round import Round, RoundKind
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Turn
from wloop.core.rounds.steps import Step
from wloop.workspaces.protocol import Say

# Stores what a step came to. The runner calls it with the latest state, and only if the round is still active.
Outcome = Callable[[Transaction], object]


class Effects(Protocol):
    async def request(self, intake: Intake, say: Say) -> None:
        """Plans the round that a command asks for, and accepts the intake in the same transaction."""

    async def perform(self, state: PullRequestState, round_: Round, step: Step) -> Outcome:
        """`NeedsUser` parks the round in Needs me until a retry. `TryLater` repeats the step."""

    async def restore(self, state: PullRequestState, turn: Turn) -> None:
        """Before each of the turn's agents: makes its folder again if that is gone, or raises `NeedsUser`."""

    async def edited(self, state: PullRequestState, turn: Turn, edited: Edited) -> None:
        """The edit tools of a turn that may edit have changed files."""


EffectsByKind = Mapping[RoundKind, Effects]
