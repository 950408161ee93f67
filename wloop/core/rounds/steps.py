"""The steps that several kinds of round take. Each kind adds its own in its folder's `steps.py`."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from wloop.core.model.record import TurnKind


@dataclass(frozen=True)
class Step:
    """It needs git, a forge or the sandbox, so the round's effects carry it out. A crash may repeat it."""

    reason: str  # what every view shows meanwhile
    is_interruptible: ClassVar[bool] = True  # cancelling the round stops it at once


@dataclass(frozen=True)
class StoreStep(Step):
    """It changes only the store, so the policy itself carries it out, in one transaction."""


@dataclass(frozen=True)
class Prepare(Step):
    """Make the workspace."""

    is_interruptible = False  # a workspace that was never stored would never be removed


@dataclass(frozen=True)
class Read(Step):
    """Start the turns that read the change, side by side."""

    readers: tuple[tuple[TurnKind, str], ...]  # each one's kind and label


@dataclass(frozen=True)
class TakeIn(Step):
    """The readers have ended: merge their records."""

    reason: str = field(default="Reading what the agent handed over", init=False)


@dataclass(frozen=True)
class Finish(StoreStep):
    """A parked round stays in Needs me, where a retry carries it on."""

    reason: str = field(default="Finishing", init=False)
    headline: str
    ending: Literal["done", "parked", "failed", "skipped", "replaced"]
