"""One pass over a pull request: a review, a trial or a fix loop."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from wloop.core.errors import Problem
from wloop.core.model.backtest import PastCase
from wloop.core.model.draft import Draft
from wloop.core.model.fix_loop import FixLoop
from wloop.core.model.pull_request import Revision
from wloop.core.model.stored import Stored

# Planned rounds start in this order, since a fix would outdate a review that came before it.
RoundKind = Literal["fix", "loopfix", "address", "trial", "backtest", "review"]
Phase = Literal[
    "starting",
    "reading",  # its readers are at work, or their records wait to be taken in
    # Reviews and trials
    "prepared",
    "judging",
    "seconding",  # a second reader gives its opinion of an approval
    "deciding",  # whether the draft is held or published
    "published",
    "grading",  # a backtest's findings are compared with the later fixes
    # Fix loops
    "gathered",  # `address` has made findings of the comments and checks
    "assessing",  # between iterations
    "stating",  # the lead states the goal's criteria
    "to-fix",  # the iteration needs another turn of the fixer
    "fixing",
    "checking",  # the fixer's edits are verified, and then committed
    "landing",  # the commit is made, and goes on the branch
    "answered",  # `address` has replied to the reviewers
]
Depth = Literal["quick", "normal", "deep"]
RoundEnd = Literal["done", "failed", "replaced", "cancelled", "skipped"]


@dataclass(frozen=True)
class Trigger:
    kind: Literal["person", "push", "reply", "request", "dismissal", "check"]
    text: str
    at: datetime | None = field(default=None, compare=False)  # when it was seen on the forge


@dataclass(frozen=True)
class Omission:
    what: str
    why: str


@dataclass(frozen=True)
class Receipt:
    read: tuple[str, ...] = ()
    left_out: tuple[Omission, ...] = ()
    withheld: tuple[Omission, ...] = ()
    missing: tuple[str, ...] = ()  # what the readers had to do without


@dataclass(frozen=True, kw_only=True)
class Round(Stored):
    kind: RoundKind
    state: Literal["planned", "active"] | RoundEnd = "planned"
    phase: Phase = "starting"
    triggers: tuple[Trigger, ...]
    by_person: bool = False
    guidance: str = ""
    depth: Depth | None = None  # None until it is prepared, unless the person chose one
    holds_draft: bool = False  # the person asked to see this one first
    may_run: bool = False  # its readers may run experiments
    due_at: datetime | None = None  # the end of the approval window; None while something keeps it from opening
    restarts: int = 0
    started_at: datetime | None = None
    ended_at: datetime | None = None
    ended_by_closing: bool = False  # so reopening the pull request plans it again
    revision: Revision | None = None
    conversation: frozenset[str] = frozenset()  # the ids of what had been said when it started
    draft: Draft | None = None
    loop: FixLoop | None = None
    backtest: PastCase | None = None
    has_waited: bool = False  # for the person, so a push that came meanwhile outdates its draft
    receipt: Receipt = field(default_factory=Receipt)
    problem: Problem | None = None
    outcome: str = ""  # one line
    report: str = ""  # Markdown, for a command that follows to the end

    def has_trigger(self, kind: str) -> bool:
        return any(trigger.kind == kind for trigger in self.triggers)

    @property
    def is_published(self) -> bool:
        return self.phase == "published"

    @property
    def cause(self) -> str:
        return "; ".join(dict.fromkeys(trigger.text for trigger in self.triggers))
