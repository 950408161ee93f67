"""The record: what an agent hands to `turn_end`. The descriptions are the agent's manual for each field."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from wloop.core.model.pull_request import Side, Verdict

Severity = Literal["critical", "important", "suggestion"]
SEVERITIES: tuple[Severity, ...] = ("critical", "important", "suggestion")

TurnKind = Literal["review", "fix-review", "fix-check", "shadow", "fix", "address", "criteria"]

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

Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2_000)]
Text = Annotated[str, StringConstraints(max_length=40_000)]


def at_least(severity: Severity, threshold: Severity) -> bool:
    return SEVERITIES.index(severity) <= SEVERITIES.index(threshold)


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class RaisedFinding(_Part):
    severity: Severity
    title: Line
    body: Text = Field("", description="Markdown: what goes wrong, for which input, and what would mend it")
    path: str | None = Field(None, description="Leave out for a finding about the change as a whole")
    line: int | None = Field(None, ge=1, description="The last line that the finding is about")
    start_line: int | None = Field(None, ge=1, description="The first line, for a range")
    side: Side = Field("new", description="`old` for a line that the change removes")
    quote: Text | None = Field(None, description="The text of `line`. It is checked against the file")
    suggestion: Text | None = Field(None, description="Lines that replace start_line..line exactly, indentation too")
    evidence: Text = ""
    confidence: int | None = Field(None, ge=0, le=100)
    deferred: Text | None = Field(None, description="Why this is better left for another change")
    decided_by: Text | None = Field(None, description="Fix loops: the acceptance criterion that requires this")
    same_as: str | None = Field(None, description="The id of the known finding that this one repeats")
    distinct_from: tuple[str, ...] = Field((), description="Known findings on these lines that this one is not")


class EarlierFinding(_Part):
    id: str
    status: Literal["fixed", "open", "withdrawn"]
    reply: Text | None = Field(None, description="Goes to the finding's thread. Only if there is something new to say")


class ChecklistItem(_Part):
    claim: Line
    result: Literal["pass", "fail", "inconclusive"]
    evidence: Text = ""


class DraftedReview(_Part):
    verdict: Verdict
    body: Text = Field("", description="Markdown that reads well under any verdict; wloop states the verdict")
    findings: tuple[RaisedFinding, ...] = Field((), max_length=500)
    earlier: tuple[EarlierFinding, ...] = Field((), description="One entry for every open finding")
    not_reviewed: tuple[str, ...] = Field((), description="Paths that you left unread")
    checklist: tuple[ChecklistItem, ...] = ()


class Option(_Part):
    id: Line
    label: Line
    verdict: Verdict | None = Field(None, description="If set, choosing this publishes the draft with this verdict")


class AskedQuestion(_Part):
    text: Annotated[Text, StringConstraints(min_length=1)]
    options: tuple[Option, ...] = Field((), max_length=9)
    recommend: str | None = Field(None, description="The id of the option that you would choose")


class FixDecision(_Part):
    id: str
    decision: Literal["applied", "pushed_back", "deferred", "calibrated"]
    reason: DeclineReason | None = Field(None, description="Required with pushed_back and deferred")
    evidence: Text = Field("", description="Required with all but applied")
    severity: Severity | None = Field(None, description="Required with calibrated")
    reply: Text | None = None


class Criteria(_Part):
    goal: Line
    outcomes: tuple[Line, ...] = Field(min_length=1)
    verification: tuple[Line, ...] = Field(description="Shell commands, the smallest check first")
    review_condition: Line
    stop_boundary: Line


class CriterionStatus(_Part):
    outcome: Line
    holds: bool
    evidence: Text = ""


class Record(_Part):
    state: Literal["done", "asked", "failed"]
    summary: Line = Field(description="One line; with failed, what broke")
    review: DraftedReview | None = Field(None, description="With asked, the draft that is held")
    question: AskedQuestion | None = Field(None, description="Required with asked")
    notes: Text = Field("", description="What a new session would need to carry on")
    decisions: tuple[FixDecision, ...] = Field((), description="Turns that fix only")
    disclosures: tuple[Text, ...] = ()
    assumptions: tuple[Text, ...] = ()
    risks: tuple[Text, ...] = ()
    criteria_status: tuple[CriterionStatus, ...] = ()
    criteria: Criteria | None = Field(None, description="Goal loops only")
