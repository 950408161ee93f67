"""The steps that only reviews take. The others are in `rounds/steps.py`."""

from dataclasses import dataclass

from wloop.core.errors import Problem
from wloop.core.model.record import AskedQuestion
from wloop.core.model.turn import Turn
from wloop.core.rounds.steps import Step, StoreStep


@dataclass(frozen=True)
class CheckDismissal(Step):
    """Ask the forge who dismissed the approval. Between two reads, a rebase and a person look the same."""


@dataclass(frozen=True)
class GiveUp(StoreStep):
    """No reader handed over a record."""

    problem: Problem


@dataclass(frozen=True)
class Hold(StoreStep):
    """Keep the draft, and ask the person."""

    topic: str
    question: AskedQuestion
    turn: Turn | None  # the one that a typed answer goes to


@dataclass(frozen=True)
class Publish(StoreStep):
    pass


@dataclass(frozen=True)
class RunProofs(Step):
    """Run the open findings' proofs on the new head."""


@dataclass(frozen=True)
class Judge(Step):
    """Start the turn that merges and checks what the readers found."""


@dataclass(frozen=True)
class AskSecondOpinion(Step):
    pass


@dataclass(frozen=True)
class TakeInOpinion(Step):
    turn: Turn
