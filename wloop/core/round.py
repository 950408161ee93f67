"""A round, and what belongs to it: turns, questions, its draft and its outward writes."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from wloop.core.config import AgentChoice
from wloop.core.errors import Problem
from wloop.core.finding import FindingStatus
from wloop.core.fixing.state import Fixing
from wloop.core.pull_request import Revision, Verdict
from wloop.core.record import Option, Record, Severity, TurnKind
from wloop.core.stored import Process, Stored
from wloop.core.usage import Usage

RoundKind = Literal["review", "trial", "fix", "loopfix", "address"]
RoundEnd = Literal["done", "failed", "replaced", "cancelled", "skipped"]
TurnState = Literal["queued", "running", "asked", "done", "failed", "replaced", "cancelled"]


@dataclass(frozen=True)
class Trigger:
    kind: Literal["person", "push", "reply", "request", "dismissal", "check"]
    text: str


@dataclass(frozen=True)
class Update:
    """What a draft says of a finding that is published already."""

    number: int
    status: FindingStatus
    severity: Severity
    reply: str = ""


@dataclass(frozen=True)
class Draft:
    verdict: Verdict
    body: str = ""
    findings: tuple[int, ...] = ()  # the numbers of its new ones
    updates: tuple[Update, ...] = ()
    unread: tuple[str, ...] = ()
    risky: tuple[str, ...] = ()
    is_silent: bool = False  # the agent had nothing to publish
    credential: str | None = None  # the kind that was cut out of it
    dismissal: str | None = None  # what somebody said when they dismissed the approval that this one repeats
    version: int = 1  # rises with each edit, so that an answer can name what the person saw
    is_chosen: bool = False  # the person picked its verdict
    is_published: bool = False


@dataclass(frozen=True)
class Omission:
    what: str
    why: str


@dataclass(frozen=True)
class Receipt:
    read: tuple[str, ...] = ()
    left_out: tuple[Omission, ...] = ()
    withheld: tuple[Omission, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Round(Stored):
    kind: RoundKind
    state: Literal["planned", "active"] | RoundEnd = "planned"
    triggers: tuple[Trigger, ...]
    by_person: bool = False
    guidance: str = ""
    due_at: datetime | None = None  # the end of the approval window; None while something keeps it from opening
    restarts: int = 0
    started_at: datetime | None = None
    ended_at: datetime | None = None
    revision: Revision | None = None
    conversation: frozenset[str] = frozenset()  # the ids of what had been said when it started
    draft: Draft | None = None
    fixing: Fixing | None = None
    receipt: Receipt = field(default_factory=Receipt)
    problem: Problem | None = None
    outcome: str = ""  # one line
    report: str = ""  # Markdown, for a command that follows to the end

    def has_trigger(self, kind: str) -> bool:
        return any(trigger.kind == kind for trigger in self.triggers)

    @property
    def cause(self) -> str:
        return "; ".join(dict.fromkeys(trigger.text for trigger in self.triggers))


@dataclass(frozen=True)
class Scope:
    """The diff that a turn is to read."""

    revision: Revision
    since: Revision | None = None  # the reviewed revision, when only what is new counts
    carried: tuple[str, ...] = ()  # paths that earlier rounds left unread


@dataclass(frozen=True, kw_only=True)
class Turn(Stored):
    round_id: int
    kind: TurnKind
    state: TurnState = "queued"
    scope: Scope
    folder: str
    agent: AgentChoice
    label: str = ""  # tells apart the turns of one round
    served: frozenset[str] = frozenset()  # the parts of the diff that it really got
    awaits_record: bool = True
    message: str = ""  # for its session, and kept until a record shows that it arrived
    session: str | None = None
    model: str = ""
    process: Process | None = None
    reminded: bool = False
    interruptions: int = 0
    not_before: datetime | None = None
    record: Record | None = None
    summary: str = ""
    problem: Problem | None = None
    usage: Usage = field(default_factory=Usage)
    session_usage: Usage = field(default_factory=Usage)
    started_at: datetime | None = None
    ended_at: datetime | None = None

    @property
    def is_live(self) -> bool:
        return self.state in ("queued", "running", "asked")

    @property
    def may_edit(self) -> bool:
        return self.kind in ("fix", "address")

    @property
    def is_blind(self) -> bool:
        """It must not learn what earlier turns found, fixed or declined."""
        return self.kind in ("shadow", "fix-check")


@dataclass(frozen=True, kw_only=True)
class Instructions(Stored):
    """Frozen when the turn is created, and kept apart from it since they are large."""

    turn_id: int
    text: str


@dataclass(frozen=True, kw_only=True)
class Step(Stored):
    """One thing that an agent did."""

    turn_id: int
    kind: Literal["said", "tool", "error"]
    text: str


@dataclass(frozen=True, kw_only=True)
class Question(Stored):
    round_id: int
    turn_id: int | None  # None when no agent ran in the round
    topic: str = "agent"  # the daemon's own questions name their subject
    text: str
    options: tuple[Option, ...] = ()
    recommend: str | None = None
    state: Literal["open", "answered", "replaced", "closed"] = "open"
    answer: str = ""  # the chosen option's label, the typed text, or both
    chosen: str | None = None  # the option's id


@dataclass(frozen=True, kw_only=True)
class Write(Stored):
    """An entry of the outbox. A review is composed from its round's draft; the others carry their text."""

    round_id: int
    kind: Literal["review", "reply", "resolve", "unresolve", "comment", "describe", "request_reviews"]
    marker: str
    body: str = ""
    thread: str | None = None
    logins: tuple[str, ...] = ()
    state: Literal["pending", "withdrawing", "done", "dropped"] = "pending"
    tried: bool = False  # it may have arrived, so look before sending it again
