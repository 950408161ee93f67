"""What every client shows. The field names are those of `status --json` and `show --json`."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from wloop.core.actions import Action, available
from wloop.core.approval import objections
from wloop.core.decisions import Conditions, Decision, Move, Wait
from wloop.core.errors import Problem
from wloop.core.loop import Loop
from wloop.core.planner import waits_behind_question
from wloop.core.pull_request import Verdict
from wloop.core.record import Option
from wloop.core.round import Question
from wloop.core.workspace import Card

View = Literal["needs-me", "in-loop", "requested", "done"]

VIEWS: dict[View, str] = {"needs-me": "Needs me", "in-loop": "In loop", "requested": "Requested", "done": "Done"}
VIEW_OF: dict[Card, View] = {
    "requested": "requested",
    "reviewing": "in-loop",
    "reviewed": "in-loop",
    "needs-me": "needs-me",
    "completed": "done",
}


@dataclass(frozen=True, slots=True)
class WorkspaceView:
    name: str
    path: str


@dataclass(frozen=True, slots=True)
class PlannedView:
    due_at: datetime
    reason: str


@dataclass(frozen=True, slots=True)
class QuestionView:
    id: int
    text: str  # Markdown
    options: tuple[Option, ...]
    recommend: str | None
    verdict: Verdict | None  # the drafted one, if there is a draft
    version: int | None  # the draft's, to send back with an answer or an edit
    overtaken: bool  # the author has pushed, so options with a verdict are disabled
    cautions: tuple[str, ...]  # what a click on an approval would override, where the text does not say; Markdown


@dataclass(frozen=True, slots=True)
class Row:
    id: int
    url: str
    name: str  # `acme/api#7`
    title: str
    author: str
    branch: str
    is_local: bool
    is_listed: bool
    is_trial: bool
    view: View
    card: Card
    reason: str
    move: Move
    since: datetime
    until: datetime | None  # when a wait for the agent's usage limit ends
    workspace: WorkspaceView | None
    planned: PlannedView | None
    question: QuestionView | None
    problem: Problem | None
    actions: tuple[Action, ...]
    open_findings: int
    blockers: int
    alert: str | None  # names what needs the person, and changes only when something new does


def row(loop: Loop, decision: Decision, given: Conditions) -> Row:
    watch, pr, planned, question = loop.watch, loop.pr, loop.planned, loop.question
    wait = decision if isinstance(decision, Wait) else _meanwhile(loop, decision)
    live = question or loop.active or planned
    counting = planned and planned.due_at and not waits_behind_question(loop)
    return Row(
        id=loop.id,
        url=pr.url,
        name=str(pr.address),
        title=pr.title,
        author=pr.author.login,
        branch=pr.head_branch,
        is_local=pr.address.is_local,
        is_listed=watch.state != "untracked",
        is_trial=watch.is_trial,
        view=VIEW_OF[wait.card],
        card=wait.card,
        reason=wait.reason,
        move=wait.move,
        since=live.created_at if live else watch.rest_since,
        until=wait.until if wait.card == "reviewing" and not counting else None,
        workspace=WorkspaceView(watch.workspace.name, watch.workspace.path) if watch.workspace else None,
        planned=PlannedView(planned.due_at, planned.cause) if counting and planned and planned.due_at else None,
        question=_question(loop, question, given) if question else None,
        problem=loop.problem,
        actions=available(loop),
        open_findings=len(loop.open_findings),
        blockers=sum(finding.blocks for finding in loop.open_findings),
        alert=_alert(loop) if wait.card == "needs-me" else None,
    )


def in_view(rows: list[Row], view: View) -> list[Row]:
    """Needs me is a queue, oldest first. In loop pins the open questions, so that it alone tells the whole story."""
    shown = [row for row in rows if row.view == view or (view == "in-loop" and row.question)]
    if view == "needs-me":
        return sorted(shown, key=lambda row: (row.since, row.id))
    return sorted(shown, key=lambda row: (not row.question, row.card != "reviewing", -row.since.timestamp(), -row.id))


def _meanwhile(loop: Loop, decision: Decision) -> Wait:
    """The card stays where it belongs while the daemon takes a step."""
    if loop.pr.state != "open":
        return Wait(decision.reason, "completed", "nobody")
    if loop.question or loop.problem:
        return Wait(loop.problem.cause if loop.problem else decision.reason, "needs-me", "you")
    if loop.active or loop.planned:
        return Wait(decision.reason)
    if loop.watch.state == "requested":
        return Wait(decision.reason, "requested", "you")
    return Wait(decision.reason, "completed" if loop.watch.is_approved else "reviewed")


def _question(loop: Loop, question: Question, given: Conditions) -> QuestionView:
    round_ = loop.round(question.round_id)
    draft = round_.draft
    unsaid = question.topic != "approval" and any(option.verdict == "approve" for option in question.options)
    return QuestionView(
        id=question.id,
        text=question.text,
        options=question.options,
        recommend=question.recommend,
        verdict=draft.verdict if draft else None,
        version=draft.version if draft else None,
        overtaken=round_.kind == "review" and loop.is_overtaken(round_),
        cautions=tuple(objections(loop, draft, given.repo.review)) if draft and unsaid else (),
    )


def _alert(loop: Loop) -> str:
    round_ = loop.active or loop.planned
    if loop.question and not loop.problem:
        return f"question {loop.question.id}"
    return f"round {round_.id if round_ else 0}: {loop.problem.cause if loop.problem else 'cap'}"
