"""What every client shows. The field names are those of `status --json` and `show --json`."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from wloop.core.errors import Problem
from wloop.core.model.concern import keys_of
from wloop.core.model.pull_request import Verdict
from wloop.core.model.question import OpenQuestion
from wloop.core.model.record import Option
from wloop.core.model.state import PullRequestState
from wloop.core.model.workspace import Card
from wloop.core.planning.decisions import Conditions, Decision, Examine, Move
from wloop.core.planning.planner import waits_behind_question
from wloop.core.planning.policies import open_question, policy_of
from wloop.core.planning.undoing import undoable
from wloop.core.planning.user_actions import Action, available
from wloop.core.rounds.lifecycle import is_unstarted
from wloop.core.sync.threads import awaiting_reply, questions_in
from wloop.core.together.joining import joinable
from wloop.core.together.waiting import NudgeOffer, nudge_offer
from wloop.core.views.standing import standing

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
    verdicts: tuple[Option, ...]  # every verdict that the draft can go out with. An answer takes their ids too
    recommend: str | None
    verdict: Verdict | None  # the drafted one, if there is a draft
    version: int | None  # the draft's, to send back with an answer or an edit
    overtaken: bool  # the author has pushed, so options with a verdict are disabled
    lead: str  # `text` without the concerns, which every client shows from the next two fields
    warnings: tuple[str, ...]  # what a click on any verdict overrides; Markdown
    cautions: tuple[str, ...]  # what a click on an approval overrides too; Markdown
    seen: str  # names those concerns, to send back with an answer
    has_news: bool  # some came up after it was asked, and no command has shown them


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
    is_paused: bool  # no round starts by itself
    view: View
    card: Card
    reason: str
    move: Move
    since: datetime
    until: datetime | None  # when a wait for the agent's usage limit ends
    workspace: WorkspaceView | None
    planned: PlannedView | None
    next_round: str  # the cause of one that is planned while another is active
    question: QuestionView | None
    problem: Problem | None
    actions: tuple[Action, ...]
    labels: tuple[tuple[Action, str], ...]  # for the actions whose plain name leaves open what they act on
    undo: Literal["discard", "untrack"] | None  # what can be taken back
    can_join: bool  # a pending review of the person's holds up the draft, and both can go out as one
    nudge: NudgeOffer | None  # once it has waited on someone for three working days
    open_findings: int
    blockers: int
    alert: str | None  # names what needs the person, and changes only when something new does


def row_of(state: PullRequestState, decision: Decision, given: Conditions) -> Row:
    watch, pr, planned, question = state.watch, state.pr, state.planned, state.question
    wait = standing(state, decision)
    live = question or state.active or planned
    waits_for_fetch = isinstance(decision, Examine) and planned and planned.by_person
    counting = planned and planned.due_at and not (waits_for_fetch or waits_behind_question(state))
    nudge = nudge_offer(state, given.now) if wait.move in ("author", "reviewers") and not live else None
    reason = f"{wait.reason}. Waiting {nudge.days} working days for {nudge.whom}" if nudge else wait.reason
    is_paused = (watch.paused or given.all_paused) and (watch.state, pr.state) == ("watched", "open")
    return Row(
        id=state.id,
        url=pr.url,
        name=str(pr.address),
        title=pr.title,
        author=pr.author.login,
        branch=pr.head_branch,
        is_local=pr.address.is_local,
        is_listed=watch.state != "untracked",
        is_trial=watch.is_trial,
        is_paused=is_paused,
        view=VIEW_OF[wait.card],
        card=wait.card,
        reason=f"Paused. {reason}" if is_paused and not reason.startswith("Paused") else reason,
        move=wait.move,
        since=live.created_at if live else watch.rest_since,
        until=wait.until if wait.card == "reviewing" and not counting else None,
        workspace=WorkspaceView(watch.workspace.name, watch.workspace.path) if watch.workspace else None,
        planned=PlannedView(planned.due_at, planned.cause) if counting and planned and planned.due_at else None,
        next_round=planned.cause if planned and state.active else "",
        question=_question(state, asked) if (asked := open_question(state, given.repo)) else None,
        problem=state.problem,
        actions=available(state, given.all_paused),
        labels=tuple(_labels(state).items()),
        undo=undo.action if (undo := undoable(state)) else None,
        can_join=bool(state.problem and joinable(state)),
        nudge=nudge,
        open_findings=len(state.open_findings),
        blockers=sum(finding.blocks for finding in state.open_findings),
        alert=_alert(state) if wait.card == "needs-me" else None,
    )


def is_in_view(row: Row, view: View) -> bool:
    """In loop pins the open questions, so that it alone tells the whole story."""
    return row.view == view or (view == "in-loop" and row.question is not None)


def in_view(rows: list[Row], view: View) -> list[Row]:
    """Needs me is a queue, oldest first."""
    shown = [row for row in rows if is_in_view(row, view)]
    if view == "needs-me":
        return sorted(shown, key=lambda row: (row.since, row.id))
    return sorted(shown, key=lambda row: (not row.question, row.card != "reviewing", -row.since.timestamp(), -row.id))


def _labels(state: PullRequestState) -> dict[Action, str]:
    labels: dict[Action, str] = {}
    if state.active and state.planned:
        labels = {
            "start": "Start this round" if is_unstarted(state) else "Start the next round",
            "skip": "Skip the next round",
            "cancel": "Cancel this round",
            "discard": "Discard this round",
        }
    if state.asking:
        labels["cancel"] = "Cancel your question"
    return labels


def _question(state: PullRequestState, asked: OpenQuestion) -> QuestionView:
    question = asked.question
    round_ = state.round(question.round_id)
    draft, keys = round_.draft, keys_of(asked.concerns)
    return QuestionView(
        id=question.id,
        text=question.text,
        lead=asked.lead,
        options=question.options,
        verdicts=asked.verdicts,
        recommend=question.recommend,
        verdict=draft.verdict if draft else None,
        version=draft.version if draft else None,
        overtaken=policy_of(round_).is_outdated(state, round_),
        warnings=tuple(concern.text for concern in asked.concerns if not concern.is_about_approval),
        cautions=tuple(concern.text for concern in asked.concerns if concern.is_about_approval),
        seen=" ".join(sorted(keys)),
        has_news=not keys <= asked.shown,
    )


def _alert(state: PullRequestState) -> str:
    round_ = state.active or state.planned
    if state.question and not state.problem:
        return f"question {state.question.id}"
    if not (round_ or state.problem) and (threads := awaiting_reply(state)):
        return f"thread {questions_in(state, threads[-1])[-1].id}"
    round_ = round_ or next(reversed(state.rounds), None)
    return f"round {round_.id if round_ else 0}: {state.problem.cause if state.problem else 'cap'}"
