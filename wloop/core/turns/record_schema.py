"""What the `turn_end` tool accepts. The descriptions are the agent's manual for each field.

What is stored is `model/record.py`. To rename a field here, give it its stored name as `serialization_alias`.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from wloop.core.model.pull_request import Side, Verdict
from wloop.core.model.record import DeclineReason, Severity, TurnKind

Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2_000)]
Text = Annotated[str, StringConstraints(max_length=40_000)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class RaisedFindingSchema(_Part):
    severity: Severity
    title: Line = Field(description="Published, as plain text")
    body: Text = Field("", description="Published Markdown: the input that fails, what happens, and the fix")
    path: str | None = Field(None, description="Leave out for a finding about the change as a whole")
    line: int | None = Field(None, ge=1, description="The last line that the finding is about")
    start_line: int | None = Field(None, ge=1, description="The first line, for a range")
    side: Side = Field("new", description="`old` for a line that the change removes")
    quote: Text | None = Field(None, description="The text of start_line..line. It is checked against the file")
    suggestion: Text | None = Field(None, description="Lines that replace start_line..line exactly, indentation too")
    proof: str | None = Field(None, description="The experiment that shows it, as in X1. Published with its output")
    evidence: Text = Field("", description="Published after the body")
    confidence: int | None = Field(None, ge=0, le=100)
    deferred: Text | None = Field(None, description="Published: why this is better left for another change")
    decided_by: Text | None = Field(None, description="Fix loops: the acceptance criterion that requires this")
    same_as: str | None = Field(None, description="The id of the known finding that this one repeats")
    distinct_from: tuple[str, ...] = Field((), description="Known findings on these lines that this one is not")


class EarlierFindingSchema(_Part):
    id: str
    status: Literal["fixed", "open", "withdrawn"]
    reply: Text | None = Field(
        None, description="Published in the finding's thread. Only if there is something new to say"
    )


class ChecklistItemSchema(_Part):
    claim: Line
    result: Literal["pass", "fail", "inconclusive"]
    evidence: Text = Field("", description="Published if it fails. One sentence; the author knows no experiment's id")


class SuspicionSchema(_Part):
    text: Line
    outcome: Literal["refuted", "unsettled"]
    would_block: bool = Field(False, description="If it is true, the change should not be merged")
    evidence: Text = Field("", description="What refuted it, or what would settle it")


class ThreadReplySchema(_Part):
    thread: Line = Field(description="The thread's id")
    body: Text = Field(description="Markdown, in the person's voice")


class DraftedReviewSchema(_Part):
    verdict: Verdict
    body: Text = Field("", description="Published Markdown that reads well under any verdict; wloop states the verdict")
    findings: tuple[RaisedFindingSchema, ...] = Field((), max_length=500)
    earlier: tuple[EarlierFindingSchema, ...] = Field((), description="One entry for every open finding")
    not_reviewed: tuple[str, ...] = Field((), description="Paths that you left unread")
    checklist: tuple[ChecklistItemSchema, ...] = Field(
        (), description="The change's claims and acceptance criteria. Those that fail are published"
    )
    brief: Text = Field("", description="For the person alone: what it does, where its risk lies, what to read first")
    suspicions: tuple[SuspicionSchema, ...] = Field((), max_length=200, description="For the person alone")
    replies: tuple[ThreadReplySchema, ...] = Field(
        (), description="For threads that are no finding's. The person reads each before it is sent"
    )
    retracted: tuple[Line, ...] = Field(
        (), description="In a second look: the titles of findings, or texts of suspicions, to take back"
    )


class OptionSchema(_Part):
    id: Line
    label: Line
    verdict: Verdict | None = Field(None, description="If set, choosing this publishes the draft with this verdict")


class AskedQuestionSchema(_Part):
    text: Annotated[Text, StringConstraints(min_length=1)]
    options: tuple[OptionSchema, ...] = Field((), max_length=9)
    recommend: str | None = Field(None, description="The id of the option that you would choose")


class FixDecisionSchema(_Part):
    id: str
    decision: Literal["applied", "pushed_back", "deferred", "calibrated"]
    reason: DeclineReason | None = Field(None, description="Required with pushed_back and deferred")
    evidence: Text = Field("", description="Required with all but applied")
    severity: Severity | None = Field(None, description="Required with calibrated")
    reply: Text | None = None


class CriteriaSchema(_Part):
    goal: Line
    outcomes: tuple[Line, ...] = Field(min_length=1)
    verification: tuple[Line, ...] = Field(description="Shell commands, the smallest check first")
    review_condition: Line
    stop_boundary: Line


class CriterionStatusSchema(_Part):
    outcome: Line = Field(description="Word for word, as the criteria have it")
    holds: bool
    evidence: Text = ""


class GradeSchema(_Part):
    fault: int = Field(description="Its number")
    outcome: Literal["caught", "missed", "unrelated"]
    finding: str | None = Field(None, description="With caught: the finding that names the fault, as in F1")
    reason: Line = Field(description="For the person: what the fault was, and why it has this outcome")


class RecordSchema(_Part):
    state: Literal["done", "asked", "failed"]
    summary: Line = Field(description="One line for the person; with failed, what broke")
    review: DraftedReviewSchema | None = Field(None, description="With asked, the draft that is held")
    question: AskedQuestionSchema | None = Field(None, description="For the person. Required with asked")
    notes: Text = Field("", description="What a new session would need to carry on")
    decisions: tuple[FixDecisionSchema, ...] = Field((), description="Turns that fix only")
    new_files: tuple[Line, ...] = Field((), description="Turns that fix only: files to commit that a command made")
    disclosures: tuple[Text, ...] = ()
    assumptions: tuple[Text, ...] = ()
    risks: tuple[Text, ...] = ()
    criteria_status: tuple[CriterionStatusSchema, ...] = ()
    criteria: CriteriaSchema | None = Field(None, description="Goal loops only")
    grades: tuple[GradeSchema, ...] = ()
    answer: Text = Field("", description="Markdown, for the person alone")


_FIXERS = {"decisions", "disclosures", "assumptions", "risks", "criteria_status", "criteria", "new_files"}
_LOOP_READERS = {"confidence", "decided_by", "deferred"}
_REVIEWERS = {"brief", "suspicions", "proof", "retracted", "replies"}
_KNOWN_FINDINGS = {"earlier", "same_as", "distinct_from"}
# The fields that wloop would not use from each kind of turn. It is not offered them, and they are ignored.
NOT_OFFERED: dict[TurnKind, set[str]] = {
    "review": _FIXERS | _LOOP_READERS,
    "judge": _FIXERS | _LOOP_READERS | {"retracted", "not_reviewed"},
    "second-opinion": _FIXERS
    | _LOOP_READERS
    | _KNOWN_FINDINGS
    | {"brief", "retracted", "checklist", "replies", "question", "notes"},
    "fix-review": _FIXERS | _REVIEWERS,
    "fix-check": _FIXERS | _REVIEWERS | _KNOWN_FINDINGS,
    "shadow": _FIXERS | _REVIEWERS | _KNOWN_FINDINGS,
    "fix": {"review"},
    "address": {"review", "criteria", "criteria_status"},
    "criteria": _FIXERS - {"criteria"} | {"review"},
}
NOT_OFFERED = {kind: fields | {"grades", "answer"} for kind, fields in NOT_OFFERED.items()}
NOT_OFFERED["grade"] = _FIXERS | {"review", "question", "notes", "answer"}
NOT_OFFERED["ask"] = _FIXERS | {"review", "question", "notes", "grades"}
