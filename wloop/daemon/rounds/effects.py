"""What each kind of round brings to the daemon. Watching, turns, questions and the outbox are shared."""

from collections.abc import Mapping
from typing import Protocol

from wloop.core.model.intake import Intake
from wloop.core.model.round import Round, RoundKind
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Turn
from wloop.core.turns.diff_pages import TurnDiff
from wloop.core.turns.records import Handed
from wloop.workspaces.protocol import Say


class Conductor(Protocol):
    async def request(self, intake: Intake, say: Say) -> None:
        """Plans the round that a command asks for, and accepts the intake in the same change."""

    async def advance(self, state: PullRequestState, round_: Round) -> None:
        """Takes the next step of a round that waits for no turn, answer or write. It must change the loop.

        A crash may repeat it. `NeedsUser` parks the round in Needs me until a retry; `TryLater` repeats it.
        """

    def accept(self, tx: Transaction, turn: Turn, handed: Handed, diffs: TurnDiff) -> None:
        """Takes in a record that is done or asked, or raises `BadRecord`."""

    async def restore(self, state: PullRequestState, turn: Turn) -> None:
        """The turn's folder has been deleted: makes it again, or raises `NeedsUser`."""


Conductors = Mapping[RoundKind, Conductor]
