"""What each kind of round brings to the daemon. Watching, turns, questions and the outbox are shared."""

from collections.abc import Mapping
from typing import Protocol

from wloop.core.change import Change
from wloop.core.handing import Handed
from wloop.core.intake import Intake
from wloop.core.loop import Loop
from wloop.core.material import Material
from wloop.core.round import Round, RoundKind, Turn
from wloop.workspaces.protocol import Say


class Conductor(Protocol):
    async def request(self, intake: Intake, say: Say) -> None:
        """Plans the round that a command asks for, and accepts the intake in the same change."""

    async def advance(self, loop: Loop, round_: Round) -> None:
        """Takes the next step of a round that waits for no turn, answer or write. It must change the loop.

        A crash may repeat it. `NeedsUser` parks the round in Needs me until a retry; `TryLater` repeats it.
        """

    def accept(self, change: Change, turn: Turn, handed: Handed, material: Material) -> None:
        """Takes in a record that is done or asked, or raises `BadRecord`."""

    async def restore(self, loop: Loop, turn: Turn) -> None:
        """The turn's folder has been deleted: makes it again, or raises `NeedsUser`."""


Conductors = Mapping[RoundKind, Conductor]
