"""The record that ends a turn, as it is stored. `turns/record_schema.py` says what each field means."""

from dataclasses import dataclass
from typing import Literal

from wloop.core.model.backtest import Grade
from wloop.core.model.diff import Hunk
from wloop.core.model.experiment import Proof
from wloop.core.model.pull_request import Side, Verdict

Severity = Literal["critical", "important", "suggestion"]
SEVERITIES: tuple[Severity, ...] = ("critical", "important", "suggestion")

TurnKind = Literal[
    "review",
    "judge",
    "second-opinion",
    "fix-review",
    "fix-check",
    "shadow",
    "fix",
    "address",
    "criteria",
    "grade",
    "ask",
]

DeclineReason = Literal[
    "already_correct",
    "out_of_scope",
    "already_tracked",
    "needs_design_decision",
    "forbidden_by_project",
    "conflicts_with_criterion",
    "conflicts_with_earlier_fix",
    "cannot_establish",
]


def at_least(severity: Severity, threshold: Severity) -> bool:
    return SEVERITIES.index(severity) <= SEVERITIES.index(threshold)


@dataclass(frozen=True, kw_only=True)
class RaisedFinding:
    severity: Severity
    title: str
    body: str = ""
    path: str | None = None
    line: int | None = None
    start_line: int | None = None
    side: Side = "new"
    quote: str | None = None
    suggestion: str | None = None
    evidence: str = ""
    confidence: int | None = None
    deferred: str | None = None
    decided_by: str | None = None
    same_as: str | None = None
    distinct_from: tuple[str, ...] = ()
    proof: str | None = None
    # wloop adds these when it checks the record.
    excerpt: Hunk | None = None
    experiment: Proof | None = None

    @property
    def blocks(self) -> bool:
        return self.severity != "suggestion"

    @property
    def lines(self) -> range:
        return range(self.start_line or self.line, self.line + 1) if self.line else range(0)


@dataclass(frozen=True, kw_only=True)
class EarlierFinding:
    id: str
    status: Literal["fixed", "open", "withdrawn"]
    reply: str | None = None


@dataclass(frozen=True, kw_only=True)
class ChecklistItem:
    claim: str
    result: Literal["pass", "fail", "inconclusive"]
    evidence: str = ""


@dataclass(frozen=True, kw_only=True)
class Suspicion:
    text: str
    outcome: Literal["refuted", "unsettled"]
    would_block: bool = False
    evidence: str = ""

    @property
    def blocks(self) -> bool:
        return self.outcome == "unsettled" and self.would_block


@dataclass(frozen=True, kw_only=True)
class ThreadReply:
    thread: str
    body: str


@dataclass(frozen=True, kw_only=True)
class DraftedReview:
    verdict: Verdict
    body: str = ""
    findings: tuple[RaisedFinding, ...] = ()
    earlier: tuple[EarlierFinding, ...] = ()
    not_reviewed: tuple[str, ...] = ()
    checklist: tuple[ChecklistItem, ...] = ()
    brief: str = ""
    suspicions: tuple[Suspicion, ...] = ()
    replies: tuple[ThreadReply, ...] = ()
    retracted: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Option:
    id: str
    label: str
    verdict: Verdict | None = None


@dataclass(frozen=True, kw_only=True)
class AskedQuestion:
    text: str
    options: tuple[Option, ...] = ()
    recommend: str | None = None


@dataclass(frozen=True, kw_only=True)
class FixDecision:
    id: str
    decision: Literal["applied", "pushed_back", "deferred", "calibrated"]
    reason: DeclineReason | None = None
    evidence: str = ""
    severity: Severity | None = None
    reply: str | None = None


@dataclass(frozen=True, kw_only=True)
class Criteria:
    goal: str
    outcomes: tuple[str, ...]
    verification: tuple[str, ...]
    review_condition: str
    stop_boundary: str


@dataclass(frozen=True, kw_only=True)
class CriterionStatus:
    outcome: str
    holds: bool
    evidence: str = ""


@dataclass(frozen=True, kw_only=True)
class Record:
    state: Literal["done", "asked", "failed"]
    summary: str
    review: DraftedReview | None = None
    question: AskedQuestion | None = None
    notes: str = ""
    decisions: tuple[FixDecision, ...] = ()
    new_files: tuple[str, ...] = ()
    disclosures: tuple[str, ...] = ()
    assumptions: tuple[str, ...] = ()
    risks: tuple[str, ...] = ()
    criteria_status: tuple[CriterionStatus, ...] = ()
    criteria: Criteria | None = None
    grades: tuple[Grade, ...] = ()
    answer: str = ""
    credential: str | None = None  # the kind that wloop cut out of it
    cut_short: str = ""  # why its second look failed

    @property
    def findings(self) -> tuple[RaisedFinding, ...]:
        return self.review.findings if self.review else ()
