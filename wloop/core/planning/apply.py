"""Carries out the planner's decisions that change only the store."""

from datetime import timedelta

from wloop.core.fix import starting
from wloop.core.model.draft import Draft
from wloop.core.model.pull_request import Review
from wloop.core.model.round import Round, Trigger
from wloop.core.model.transaction import Transaction
from wloop.core.model.watch import Stance
from wloop.core.planning.decisions import (
    Bookkeeping,
    Conditions,
    Dismissed,
    Drop,
    Forget,
    Retire,
    SetWindow,
    Start,
    Weigh,
    Withdraw,
)
from wloop.core.review.findings import abandon_drafts
from wloop.core.rounds.lifecycle import end_round, plan_round, start_round
from wloop.core.sync.conversation import has_pushed, review_by_hand, review_triggers, seen_now
from wloop.core.text.wording import short


def carry_out(tx: Transaction, decision: Bookkeeping, given: Conditions) -> None:
    match decision:
        case Weigh():
            _weigh(tx, given)
        case SetWindow():
            tx.update(decision.round, due_at=decision.due_at)
        case Start():
            start_round(tx, decision.round)
        case Drop():
            end_round(tx, decision.round, "skipped", decision.reason)
            tx.watch(is_approved=tx.state.watch.approves(tx.state.watch.revision))
        case Withdraw():
            tx.update(decision.write, state="withdrawing" if decision.write.tried else "dropped")
        case Dismissed():
            _dismissed(tx, decision.reason)
        case Retire():
            stop_all(tx, decision.reason)
        case Forget():
            tx.watch(state="untracked")


def stop_all(tx: Transaction, reason: str) -> None:
    rounds = [round_ for round_ in tx.state.rounds if round_.state in ("active", "planned")]
    for round_ in rounds:
        end_round(tx, round_, "cancelled", reason)
    if not rounds:
        tx.note(reason)
    abandon_drafts(tx, "Its draft was never published")
    tx.rest(reason)


def reopen(tx: Transaction) -> None:
    """Authors close and reopen to run the checks again, often just after a push. What that stopped is planned anew."""
    state, watch = tx.state, tx.state.watch
    tx.rest("Reopened", approved=watch.approves(watch.revision))
    last = state.rounds[-1] if state.rounds else None
    if last and (last.kind, last.outcome) == ("review", "Closed") and "review" in watch.follows:
        causes = [trigger for trigger in last.triggers if trigger.kind in ("push", "reply", "request")]
        round_ = plan_round(tx, "review", [*causes, Trigger("push", "it was reopened")], timedelta(0))
        tx.update(round_, guidance=last.guidance)
        tx.watch(is_approved=False)


def _weigh(tx: Transaction, given: Conditions) -> None:
    state, watch = tx.state, tx.state.watch
    if review := review_by_hand(state):
        _reviewed_by_hand(tx, review)
    if watch.seen.head != state.pr.head and not has_pushed(state):
        tx.note(f"{short(state.pr.head)} is a rebase or a merge of the base: the diff is unchanged, so no agent runs")
    if "review" in watch.follows and (triggers := review_triggers(tx.state)):
        tx.watch(is_approved=tx.state.watch.is_approved and not has_pushed(state))
        plan_round(tx, "review", triggers, given.watch.approval_window)
    starting.weigh(tx, given)
    tx.watch(seen=seen_now(state.pr, watch.revision))


def _reviewed_by_hand(tx: Transaction, review: Review) -> None:
    state, reason = tx.state, "You reviewed it yourself"
    if state.watch.state == "requested":
        tx.watch(state="untracked")
    if state.question and state.active and state.active.kind == "review":
        end_round(tx, state.active, "cancelled", reason)
        abandon_drafts(tx, reason)
    if review.verdict in ("approve", "request_changes"):
        tx.watch(stance=Stance(review.verdict, review.commit))
    tx.rest(reason, approved=review.verdict == "approve" or (review.verdict == "comment" and state.watch.is_approved))


def _dismissed(tx: Transaction, reason: str) -> None:
    """A push dismissed it: approve the same diff again, by the usual rule. A human did: leave it so."""
    state, watch = tx.state, tx.state.watch
    stance, reviewed, revision = watch.stance, watch.reviewed, watch.revision
    tx.watch(stance=None)
    tx.rest(reason)
    tx.note(reason)
    if not (stance and reviewed and revision) or stance.verdict != "approve" or state.planned:
        return
    if stance.diff_id == revision.diff_id and stance.commit != revision.head and "review" in watch.follows:
        body = f"The diff is the same as in {short(stance.commit)}, which I approved."
        draft = Draft("approve", body, unread=reviewed.unread, risky=reviewed.risky)
        trigger = Trigger("dismissal", "a rebase dismissed your approval")
        round_ = start_round(tx, tx.add(Round(kind="review", triggers=(trigger,), draft=draft)))
        tx.update(round_, conversation=reviewed.conversation)
