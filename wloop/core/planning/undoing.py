"""Takes back a discard or an untrack."""

from dataclasses import replace
from typing import Literal

from wloop.core.errors import Outdated
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.watch import Undo


def remember(tx: Transaction, action: Literal["discard", "untrack"]) -> None:
    """Called just before the action. Only a round with a draft is worth bringing back."""
    state, watch = tx.state, tx.state.watch
    if watch.state == "untracked":  # a second click must not forget what the first took away
        return
    round_ = state.active if state.active and state.active.draft else None
    undo = Undo(
        action=action,
        state=watch.state,
        login=watch.login,
        follows=watch.follows,
        paused=watch.paused,
        started_by_person=watch.started_by_person,
        rest=watch.rest,
        is_approved=watch.is_approved,
        wording=watch.wording,
        handled_requests=watch.handled_requests,
        findings=tuple(
            finding.number for finding in state.findings if finding.status == "draft" and not finding.in_fix_loop
        ),
    )
    if round_:
        turns = {turn.id: turn.state for turn in state.turns_of(round_) if turn.is_live}
        undo = replace(undo, round_id=round_.id, question_id=state.question.id if state.question else None, turns=turns)
    tx.watch(undo=undo if round_ or action == "untrack" else None)


def undoable(state: PullRequestState) -> Undo | None:
    undo = state.watch.undo
    if undo is None or state.active or state.pr.state != "open" or undo.login != state.pr.viewer:
        return None
    if any(write.state == "withdrawing" for write in state.writes):
        return None
    is_tracked_again = undo.action == "untrack" and state.watch.state == "watched" and not undo.round_id
    return None if is_tracked_again or (undo.round_id and state.round(undo.round_id).is_published) else undo


def undo(tx: Transaction) -> str:
    if (was := undoable(tx.state)) is None:
        cause = f"There is nothing to undo on {tx.state.pr.address}."
        raise Outdated(cause, "A discard or an untrack can be undone until the next round starts.")
    tx.watch(undo=None, wording=was.wording, rest=was.rest, is_approved=was.is_approved)
    if was.action == "untrack":
        tx.watch(state=was.state, follows=was.follows, paused=was.paused, started_by_person=was.started_by_person)
        tx.watch(handled_requests=was.handled_requests)
    for finding in map(tx.state.finding, was.findings):
        tx.update(finding, status="draft", note="")
    tx.note(f"You undid the {was.action}")
    if was.round_id is None:
        return "Watched again."
    round_ = tx.state.round(was.round_id)
    assert round_.draft
    draft = replace(round_.draft, is_chosen=False)  # so that nothing goes out before the person has chosen again
    holds = round_.holds_draft or was.question_id is None
    tx.update(round_, state="active", ended_at=None, outcome="", draft=draft, holds_draft=holds, has_waited=True)
    for turn_id, state in was.turns.items():
        tx.update(tx.state.turn(turn_id), state="queued" if state == "running" else state, ended_at=None)
    for question in tx.state.questions:
        if question.id == was.question_id:
            tx.update(question, state="open")
    return "The draft is back."
