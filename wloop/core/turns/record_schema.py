"""What the `turn_end` tool accepts. The descriptions are the agent's manual for each field.

What is stored is `model/record.py`. To rename a field here, give it its stored name as `serialization_alias`.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from wloop.core.model.pull_request import Side, Verdict
from wloop.core.model.record import DeclineReason, Severity

Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2_000)]
Text = Annotated[str, StringConstraints(max_length=40_000)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class RaisedFindingSchema(_Part):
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


class EarlierFindingSchema(_Part):
    id: str
    status: Literal["fixed", "open", "withdrawn"]
    reply: Text | None = Field(None, description="Goes to the finding's thread. Only if there is something new to say")


class ChecklistItemSchema(_Part):
    claim: Line
    result: Literal["pass", "fail", "inconclusive"]
    evidence: Text = ""


class DraftedReviewSchema(_Part):
    verdict: Verdict
    body: Text = Field("", description="Markdown that reads well under any verdict; wloop states the verdict")
    findings: tuple[RaisedFindingSchema, ...] = Field((), max_length=500)
    earlier: tuple[EarlierFindingSchema, ...] = Field((), description="One entry for every open finding")
    not_reviewed: tuple[str, ...] = Field((), description="Paths that you left unread")
    checklist: tuple[ChecklistItemSchema, ...] = ()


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


class RecordSchema(_Part):
    state: Literal["done", "asked", "failed"]
    summary: Line = Field(description="One line; with failed, what broke")
    review: DraftedReviewSchema | None = Field(None, description="With asked, the draft that is held")
    question: AskedQuestionSchema | None = Field(None, description="Required with asked")
    notes: Text = Field("", description="What a new session would need to carry on")
    decisions: tuple[FixDecisionSchema, ...] = Field((), description="Turns that fix only")
    new_files: tuple[Line, ...] = Field((), description="Turns that fix only: files to commit that a command made")
    disclosures: tuple[Text, ...] = ()
    assumptions: tuple[Text, ...] = ()
    risks: tuple[Text, ...] = ()
    criteria_status: tuple[CriterionStatusSchema, ...] = ()
    criteria: CriteriaSchema | None = Field(None, description="Goal loops only")
