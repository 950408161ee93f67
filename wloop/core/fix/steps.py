"""The steps that only fix loops take. The others are in `rounds/steps.py`."""

from dataclasses import dataclass, field

from wloop.core.model.fix_loop import Topic
from wloop.core.model.record import TurnKind
from wloop.core.model.turn import Turn
from wloop.core.rounds.steps import Step, StoreStep


@dataclass(frozen=True)
class Ask(StoreStep):
    topic: Topic
    finding: int = 0


@dataclass(frozen=True)
class AskUnchecked(Step):
    """Ask whether to push without checks, unless the person has agreed to that for this repository."""


@dataclass(frozen=True)
class PassOn(StoreStep):
    """Put an agent's question to the person."""

    turn: Turn


@dataclass(frozen=True)
class TakeInCriteria(StoreStep):
    pass


@dataclass(frozen=True)
class TakeInEdits(Step):
    """The fixer has ended: enter its decisions, and find out which files it changed."""


@dataclass(frozen=True)
class Hear(StoreStep):
    """Act on the person's answer."""


@dataclass(frozen=True)
class Resume(StoreStep):
    """The person has retried a loop that had stopped."""


@dataclass(frozen=True)
class Gather(Step):
    """Make findings of the pull request's comments and failing checks."""


@dataclass(frozen=True)
class Adopt(Step):
    """Carry on from the branch and the files as they are now."""


@dataclass(frozen=True)
class Land(Step):
    """Put the commit that was made on the branch."""


@dataclass(frozen=True)
class Push(Step):
    pass


@dataclass(frozen=True)
class Describe(Step):
    """Record push-backs and disclosures in the description."""


@dataclass(frozen=True)
class Reply(StoreStep):
    pass


@dataclass(frozen=True)
class SetUp(Step):
    command: str


@dataclass(frozen=True)
class StateCriteria(Step):
    pass


@dataclass(frozen=True)
class Fix(Step):
    """Start a turn that edits."""

    kind: TurnKind
    procedures: tuple[str, ...]


@dataclass(frozen=True)
class Verify(Step):
    command: str


@dataclass(frozen=True)
class MakeCommit(Step):
    pass


@dataclass(frozen=True)
class Pass(Step):
    """Finish with a clean result, if the files are still those that were reviewed."""

    reason: str = field(default="Finishing", init=False)
    headline: str
