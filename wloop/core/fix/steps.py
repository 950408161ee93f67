"""The steps that all three loops are made of."""

from dataclasses import dataclass
from typing import Literal

from wloop.core.model.fix_loop import ReadingKind, Topic


@dataclass(frozen=True)
class Step:
    reason: str


@dataclass(frozen=True)
class Ask(Step):
    topic: Topic
    finding: int = 0


@dataclass(frozen=True)
class Hear(Step):
    """Act on the person's answer."""


@dataclass(frozen=True)
class Resume(Step):
    """The person has retried a loop that had stopped."""


@dataclass(frozen=True)
class Gather(Step):
    """Make findings of the pull request's comments and failing checks."""


@dataclass(frozen=True)
class Prepare(Step):
    """Find the folder to work in."""


@dataclass(frozen=True)
class Adopt(Step):
    """Carry on from the branch and the files as they are now."""


@dataclass(frozen=True)
class TakeIn(Step):
    """The turns have ended."""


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
class Reply(Step):
    pass


@dataclass(frozen=True)
class Finish(Step):
    """`reason` is the headline. A parked loop stays in Needs me, where a retry carries it on."""

    ending: Literal["done", "parked", "failed", "skipped"]


@dataclass(frozen=True)
class OnFiles(Step):
    """Taken only if the branch and the files are as the loop left them."""


@dataclass(frozen=True)
class SetUp(OnFiles):
    command: str


@dataclass(frozen=True)
class StateCriteria(OnFiles):
    pass


@dataclass(frozen=True)
class Read(OnFiles):
    readers: tuple[tuple[ReadingKind, str], ...]  # each one's kind and lens


@dataclass(frozen=True)
class Fix(OnFiles):
    pass


@dataclass(frozen=True)
class Verify(OnFiles):
    command: str


@dataclass(frozen=True)
class MakeCommit(OnFiles):
    pass


@dataclass(frozen=True)
class Pass(OnFiles):
    """`reason` is the headline of a clean result."""
