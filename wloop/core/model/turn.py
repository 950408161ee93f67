"""One assignment to an agent, with its instructions and its transcript."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from wloop.core.errors import Problem
from wloop.core.model.agent import AgentChoice
from wloop.core.model.place import CodePlace
from wloop.core.model.pull_request import Revision
from wloop.core.model.record import AskedQuestion, RaisedFinding, Record, TurnKind
from wloop.core.model.stored import Process, Stored
from wloop.core.model.usage import Charge, Usage

TurnState = Literal[
    "queued",  # it waits for an agent: its first, or one that resumes its session
    "running",
    "recorded",  # its record is in, and its round has not finished with it
    "asked",
    "done",
    "failed",
    "replaced",
    "cancelled",
]


@dataclass(frozen=True)
class Scope:
    """The diff that a turn is to read."""

    revision: Revision
    since: Revision | None = None  # the reviewed revision, when only what is new counts
    carried: tuple[str, ...] = ()  # paths that earlier rounds left unread
    share: tuple[str, ...] = ()  # the paths that are this reader's, when a large diff is split


@dataclass(frozen=True, kw_only=True)
class Ask(CodePlace):
    """A question of the person's to the agent: about the pull request, a finding, or some lines."""

    text: str
    finding: str | None = None


@dataclass(frozen=True, kw_only=True)
class Turn(Stored):
    round_id: int | None  # None if it answers an `ask`, which goes on beside any round
    kind: TurnKind
    state: TurnState = "queued"
    scope: Scope
    folder: str
    agent: AgentChoice
    ask: Ask | None = None
    label: str = ""  # tells apart the turns of one round
    served: frozenset[str] = frozenset()  # the parts of the diff that it really got
    may_run: bool = False  # experiments
    look: Literal["only", "first", "second"] = "only"  # a first look's record is answered with the call for a second
    proven_at_first: tuple[RaisedFinding, ...] = ()  # its first look's blockers that had a proof
    message: str = ""  # for its session, and kept until a record shows that it arrived
    session: str | None = None
    was_attached: bool = False  # the person has been in its session, which is therefore never removed
    model: str = ""
    process: Process | None = None
    reminded: bool = False
    interruptions: int = 0
    not_before: datetime | None = None
    record: Record | None = None
    summary: str = ""
    problem: Problem | None = None
    charges: tuple[Charge, ...] = ()
    session_usage: Usage = field(default_factory=Usage)
    started_at: datetime | None = None
    ended_at: datetime | None = None

    @property
    def usage(self) -> Usage:
        return sum((charge.usage for charge in self.charges), Usage())

    @property
    def is_live(self) -> bool:
        return self.state in ("queued", "running", "recorded", "asked")

    @property
    def awaits_record(self) -> bool:
        return self.state in ("queued", "running")

    @property
    def unasked_question(self) -> AskedQuestion | None:
        """The question in its record, until that has been put to the person."""
        return self.record.question if self.record and self.state == "recorded" else None

    @property
    def may_edit(self) -> bool:
        return self.kind in ("fix", "address")

    @property
    def is_blind(self) -> bool:
        """It must not learn what earlier turns found, fixed or declined."""
        return self.kind in ("shadow", "fix-check", "second-opinion")


@dataclass(frozen=True, kw_only=True)
class Instructions(Stored):
    """Frozen when the turn is created, and kept apart from it since they are large."""

    turn_id: int
    text: str


@dataclass(frozen=True, kw_only=True)
class AgentStep(Stored):
    """One thing that an agent did, or the answer that the person gave it."""

    turn_id: int
    kind: Literal["said", "tool", "error", "answer"]
    text: str
