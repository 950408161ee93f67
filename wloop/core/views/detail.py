"""One pull request in full: its draft, findings, turns, and a timeline of rounds with their receipts."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from wloop.core.model.diff import Hunk
from wloop.core.model.experiment import Proof
from wloop.core.model.finding import Finding, FindingStatus
from wloop.core.model.publication import without_markers
from wloop.core.model.pull_request import Check, Review, Side, Thread, Verdict
from wloop.core.model.record import SEVERITIES, ChecklistItem, Severity, Suspicion, TurnKind
from wloop.core.model.round import Depth, Omission, Round, RoundKind
from wloop.core.model.state import PullRequestState
from wloop.core.model.stored import Note
from wloop.core.model.turn import Turn, TurnState
from wloop.core.model.usage import Usage
from wloop.core.review.markdown import further_suggestions, verdict_sentence
from wloop.core.review.proofs import as_published
from wloop.core.rounds.new_findings import place_of, words_of
from wloop.core.sync import threads
from wloop.core.views.asks import AskView, asks_of
from wloop.core.views.row import Row
from wloop.core.views.standing import recounted
from wloop.core.views.threads import CommentView, ThreadView, remarks_of, threads_of
from wloop.core.views.timeline import NoteView, exchanges_of
from wloop.core.views.verdicts import own_review, standing_verdicts


@dataclass(frozen=True)
class FindingView:
    id: str
    status: FindingStatus
    severity: Severity
    path: str | None
    line: int | None
    title: str
    body: str  # Markdown
    start_line: int | None
    side: Side
    suggestion: str | None
    excerpt: Hunk | None  # its lines as they are now, with what a later push did to them
    inline: bool
    is_folded: bool  # its draft has so many suggestions that this one goes in the body's fold
    edited: bool
    by_person: bool
    first_severity: Severity | None
    note: str
    proof: Proof | None  # as it is published. None if the finding was only read


@dataclass(frozen=True)
class UpdateView:
    id: str
    title: str
    status: FindingStatus
    reply: str  # Markdown


@dataclass(frozen=True)
class ReplyView:
    thread: str
    place: str
    follows: str  # the thread's last comment; Markdown
    body: str  # Markdown


@dataclass(frozen=True)
class DraftView:
    verdict: Verdict
    version: int
    opening: str  # the sentence that states the drafted verdict
    body: str  # Markdown
    findings: tuple[FindingView, ...]  # gravest first; those that the person dropped are `dismissed`
    updates: tuple[UpdateView, ...]
    replies: tuple[ReplyView, ...]  # in threads that are no finding's
    unread: tuple[str, ...]
    folded: tuple[str, ...]  # the suggestions that share one fold in the body
    checklist: tuple[ChecklistItem, ...]  # only the failed ones are published
    # For the person alone
    brief: str  # Markdown
    unsettled: tuple[Suspicion, ...]
    second_opinion: tuple[FindingView, ...]  # the findings of a second reader who objects


@dataclass(frozen=True)
class TurnView:
    id: int
    kind: TurnKind
    state: TurnState
    head: str
    summary: str
    label: str
    round: int | None  # None of an `ask`
    agent: str
    model: str
    usage: Usage
    is_working: bool
    at: datetime


@dataclass(frozen=True)
class RoundView:
    id: int
    kind: RoundKind
    state: str
    cause: str
    guidance: str
    head: str | None
    outcome: str
    report: str  # Markdown
    review: DraftView | None  # what it published
    unpublished: DraftView | None  # the draft that it ended with, if that never went out
    planned_at: datetime
    started_at: datetime | None
    seconds: float | None
    usage: Usage
    read: tuple[str, ...]
    left_out: tuple[Omission, ...]
    published: tuple[str, ...]
    withheld: tuple[Omission, ...]
    depth: Depth | None
    missing: tuple[str, ...]  # what the readers had to do without


@dataclass(frozen=True)
class ResultView:
    kind: Literal["draft", "report", "review", "unpublished"]
    round: int
    review: DraftView | None = None  # of a draft, or of a published review
    report: str = ""  # Markdown


@dataclass(frozen=True)
class Detail:
    row: Row
    description: str  # Markdown
    brief: str | None  # the latest review's, for the person; Markdown
    checks: tuple[Check, ...]
    reviews: tuple[Review, ...]
    verdicts: tuple[Review, ...]  # the one that stands, of each other reviewer
    own_review: Review | None  # the person's that stands, or that was dismissed
    head: str
    base_branch: str
    reviewed_head: str | None
    guidance: str  # kept for the next round
    draft: DraftView | None  # one that is not published yet
    result: ResultView | None  # the one that every client shows
    turns: tuple[TurnView, ...]
    findings: tuple[FindingView, ...]
    asks: tuple[AskView, ...]
    threads: tuple[ThreadView, ...]
    remarks: tuple[CommentView, ...]  # the conversation outside the threads
    rounds: tuple[RoundView, ...]
    timeline: tuple[NoteView, ...]
    exchanges: tuple[NoteView, ...]  # what was heard, asked and sent. They go among the timeline's notes, by time
    usage: Usage


def detail(state: PullRequestState, row: Row, notes: Sequence[Note]) -> Detail:
    result, reviewed = _result(state), state.watch.reviewed
    draft = result.review if result and result.kind == "draft" else None
    return Detail(
        row=row,
        description=state.pr.description,
        brief=next(
            (round_.draft.brief for round_ in reversed(state.rounds) if round_.draft and round_.draft.brief), None
        ),
        checks=state.pr.checks,
        reviews=state.pr.reviews,
        verdicts=standing_verdicts(state.pr),
        own_review=own_review(state.pr),
        head=state.pr.head,
        base_branch=state.pr.base_branch,
        reviewed_head=reviewed.revision.head if reviewed else None,
        guidance=state.watch.guidance,
        draft=draft,
        result=result,
        turns=tuple(map(_turn, state.turns)),
        findings=tuple(_finding(finding, draft.folded if draft else ()) for finding in state.findings),
        asks=asks_of(state),
        threads=threads_of(state),
        remarks=remarks_of(state.pr),
        rounds=tuple(_round(state, round_) for round_ in state.rounds),
        timeline=tuple(NoteView(note.created_at, note.text, note.round_id, note.starts_turn) for note in notes),
        exchanges=exchanges_of(state),
        usage=sum((turn.usage for turn in state.turns), Usage()),
    )


def _result(state: PullRequestState) -> ResultView | None:
    """The draft that waits, or else the latest report, published review, or draft that was never published."""
    active = state.active
    if active and active.draft and not active.is_published and (draft := draft_view(state, active)):
        return ResultView("draft", active.id, draft)
    for round_ in reversed(state.rounds):
        if round_.report:
            return ResultView("report", round_.id, report=round_.report)
        if _sent_review(state, round_) and (review := draft_view(state, round_)):
            return ResultView("review", round_.id, _up_to_date(state, review))
        if round_.state in ("cancelled", "replaced") and not active and (unpublished := draft_view(state, round_)):
            return ResultView("unpublished", round_.id, unpublished)
    return None


def _sent_review(state: PullRequestState, round_: Round) -> bool:
    """A round may end with only replies in threads, or with nothing to say."""
    return any((write.round_id, write.kind, write.state) == (round_.id, "review", "done") for write in state.writes)


def _up_to_date(state: PullRequestState, review: DraftView) -> DraftView:
    """Findings may have closed since, and a later round that sent no review may have had doubts for the person."""
    review = replace(review, opening=recounted(review.opening, state))
    drafts = [round_.draft for round_ in state.rounds if round_.draft and round_.is_published]
    latest = next((draft for draft in reversed(drafts) if not draft.is_own), None)
    if latest is None:
        return review
    return replace(
        review, brief=latest.brief or review.brief, unsettled=tuple(latest.unsettled), version=latest.version
    )


def draft_view(state: PullRequestState, round_: Round) -> DraftView | None:
    draft = round_.draft
    if draft is None or round_.revision is None:
        return None
    findings = sorted(map(state.finding, draft.findings), key=lambda finding: SEVERITIES.index(finding.severity))
    updates = [(state.finding(update.number), update) for update in draft.updates]
    folded = tuple(finding.name for finding in further_suggestions(state, draft))
    return DraftView(
        verdict=draft.verdict,
        version=draft.version,
        opening=round_.outcome if round_.is_published else verdict_sentence(state, draft, round_.revision.head),
        body=draft.body,
        findings=tuple(_finding(finding, folded) for finding in findings),
        updates=tuple(
            UpdateView(finding.name, finding.title, update.status, update.reply)
            for finding, update in updates
            if finding.status != "dismissed" or update.status == "dismissed"
        ),
        replies=tuple(
            ReplyView(thread.id, threads.place_of(thread), _replied_to(state, thread), reply.body)
            for reply in draft.replies
            for thread in state.pr.threads
            if thread.id == reply.thread
        ),
        unread=draft.unread,
        folded=folded,
        checklist=draft.checklist,
        brief=draft.brief,
        unsettled=tuple(draft.unsettled),
        second_opinion=tuple(
            replace(_finding(Finding(number=0, round_id=None, **place_of(raised, ""), **words_of(raised))), id="")
            for raised in (draft.opinion.findings if draft.opinion and draft.opinion.objection else ())
        ),
    )


def _replied_to(state: PullRequestState, thread: Thread) -> str:
    said = threads.unanswered_in(state, thread.comments) or thread.comments[-1:]
    return "\n\n".join(without_markers(item.body) for item in said)


def _finding(finding: Finding, folded: Collection[str] = ()) -> FindingView:
    return FindingView(
        id=finding.name,
        status=finding.status,
        severity=finding.severity,
        path=finding.path,
        line=finding.line,
        title=finding.title,
        body=finding.body,
        start_line=finding.start_line,
        side=finding.side,
        suggestion=finding.suggestion,
        excerpt=finding.excerpt,
        inline=finding.anchor != "body",
        is_folded=finding.name in folded,
        edited=finding.first_title is not None,
        by_person=finding.by_person,
        first_severity=finding.first_severity,
        note=finding.note,
        proof=finding.proof and as_published(finding.proof),
    )


def _turn(turn: Turn) -> TurnView:
    return TurnView(
        id=turn.id,
        kind=turn.kind,
        state=turn.state,
        head=turn.scope.revision.head,
        summary=turn.summary,
        label=turn.label,
        round=turn.round_id,
        agent=turn.agent.name,
        model=turn.model,
        usage=turn.usage,
        is_working=turn.process is not None,
        at=turn.created_at,
    )


def _round(state: PullRequestState, round_: Round) -> RoundView:
    draft, started, ended = round_.draft, round_.started_at, round_.ended_at
    drafted = [state.finding(number) for number in draft.findings] if draft else []
    dropped = [
        Omission(f"{f.name} {f.title}", "you dropped it") for f in drafted if f.status == "dismissed" and not f.marker
    ]
    is_published = round_.is_published
    return RoundView(
        id=round_.id,
        kind=round_.kind,
        state=round_.state,
        cause=round_.cause,
        guidance=round_.guidance,
        head=round_.revision.head if round_.revision else None,
        outcome=round_.outcome,
        report=round_.report,
        review=draft_view(state, round_) if _sent_review(state, round_) else None,
        unpublished=draft_view(state, round_) if ended and not is_published else None,
        planned_at=round_.created_at,
        started_at=started,
        seconds=(ended - started).total_seconds() if started and ended else None,
        usage=sum((turn.usage for turn in state.turns_of(round_)), Usage()),
        read=round_.receipt.read,
        left_out=round_.receipt.left_out,
        published=tuple(finding.name for finding in drafted if finding.marker and is_published),
        withheld=(*round_.receipt.withheld, *dropped),
        depth=round_.depth,
        missing=(*round_.receipt.missing, *(round_.draft.shortfalls if round_.draft else ())),
    )
