"""The steps that only fix loops take. The others are in `rounds/steps.py`."""

from dataclasses import dataclass, field

from wloop.core.model.fix_loop import Topic
from wloop.core.model.record import TurnKind
from wloop.core.model.turn import Turn
from wloop.core.rounds.steps import Step, StoreStep


@dataclass(frozen=True)
class AskPerson(StoreStep):
    topic: Topic
    finding: int = 0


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
    """Carry on from the worktree as it is now."""


@dataclass(frozen=True)
class Rejoin(Step):
    """Carry on from the person's branch as it is now, with the edits that have not reached it."""


@dataclass(frozen=True)
class RaiseChecks(StoreStep):
    """Make findings of the checks that fail."""


@dataclass(frozen=True)
class Land(Step):
    """Move the worktree to the commit that was made."""


@dataclass(frozen=True)
class Deliver(Step):
    """Fast-forward the person's branch, or else put the commits on a branch of their own."""

    is_interruptible = False  # git must not be stopped halfway in the person's checkout


@dataclass(frozen=True)
class Push(Step):
    pass


@dataclass(frozen=True)
class Describe(StoreStep):
    """Record push-backs and disclosures in the description."""


@dataclass(frozen=True)
class AnswerReviewers(Step):
    """Answer the reviewers, after a last look at the forge."""


@dataclass(frozen=True)
class SetUp(Step):
    """Find or make the dependencies."""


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
class LookFirst(Step):
    """See what the person's branch holds, and then take a step that may report on it."""

    step: StoreStep


@dataclass(frozen=True)
class Pass(Step):
    """Finish with a clean result, if the files are still those that were reviewed."""

    reason: str = field(default="Finishing", init=False)
    headline: str


@dataclass(frozen=True)
class Show(Step):
    """Run the fixed findings' proofs on the loop's commit, and get its diff."""


@dataclass(frozen=True)
class Settle(StoreStep):
    """The fixes are on the branch: close their findings, and say so in their threads."""
