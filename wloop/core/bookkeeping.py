"""Carries out the planner's decisions that change only the store."""

from datetime import timedelta

from wloop.core.change import Change
from wloop.core.decisions import (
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
from wloop.core.fixing import starting
from wloop.core.ledger import abandon_drafts
from wloop.core.pull_request import Review
from wloop.core.round import Draft, Round, Trigger
from wloop.core.rounds import end_round, plan_round, start_round
from wloop.core.triggers import has_pushed, review_by_hand, review_triggers, seen_now
from wloop.core.watch import Stance
from wloop.core.wording import short


def carry_out(change: Change, decision: Bookkeeping, given: Conditions) -> None:
    match decision:
        case Weigh():
            _weigh(change, given)
        case SetWindow():
            change.update(decision.round, due_at=decision.due_at)
        case Start():
            start_round(change, decision.round)
        case Drop():
            end_round(change, decision.round, "skipped", decision.reason)
            change.watch(is_approved=change.loop.watch.approves(change.loop.watch.revision))
        case Withdraw():
            change.update(decision.write, state="withdrawing" if decision.write.tried else "dropped")
        case Dismissed():
            _dismissed(change, decision.reason)
        case Retire():
            stop_all(change, decision.reason)
        case Forget():
            change.watch(state="untracked")


def stop_all(change: Change, reason: str) -> None:
    rounds = [round_ for round_ in change.loop.rounds if round_.state in ("active", "planned")]
    for round_ in rounds:
        end_round(change, round_, "cancelled", reason)
    if not rounds:
        change.note(reason)
    abandon_drafts(change, "Its draft was never published")
    change.rest(reason)


def reopen(change: Change) -> None:
    """Authors close and reopen to run the checks again, often just after a push. What that stopped is planned anew."""
    loop, watch = change.loop, change.loop.watch
    change.rest("Reopened", approved=watch.approves(watch.revision))
    last = loop.rounds[-1] if loop.rounds else None
    if last and (last.kind, last.outcome) == ("review", "Closed") and "review" in watch.follows:
        causes = [trigger for trigger in last.triggers if trigger.kind in ("push", "reply", "request")]
        round_ = plan_round(change, "review", [*causes, Trigger("push", "it was reopened")], timedelta(0))
        change.update(round_, guidance=last.guidance)
        change.watch(is_approved=False)


def _weigh(change: Change, given: Conditions) -> None:
    loop, watch = change.loop, change.loop.watch
    if review := review_by_hand(loop):
        _reviewed_by_hand(change, review)
    if watch.seen.head != loop.pr.head and not has_pushed(loop):
        change.note(
            f"{short(loop.pr.head)} is a rebase or a merge of the base: the diff is unchanged, so no agent runs"
        )
    if "review" in watch.follows and (triggers := review_triggers(change.loop)):
        change.watch(is_approved=change.loop.watch.is_approved and not has_pushed(loop))
        plan_round(change, "review", triggers, given.watch.approval_window)
    starting.weigh(change, given)
    change.watch(seen=seen_now(loop.pr, watch.revision))


def _reviewed_by_hand(change: Change, review: Review) -> None:
    loop, reason = change.loop, "You reviewed it yourself"
    if loop.watch.state == "requested":
        change.watch(state="untracked")
    if loop.question and loop.active and loop.active.kind == "review":
        end_round(change, loop.active, "cancelled", reason)
        abandon_drafts(change, reason)
    if review.verdict in ("approve", "request_changes"):
        change.watch(stance=Stance(review.verdict, review.commit))
    change.rest(
        reason, approved=review.verdict == "approve" or (review.verdict == "comment" and loop.watch.is_approved)
    )


def _dismissed(change: Change, reason: str) -> None:
    """A push dismissed it: approve the same diff again, by the usual rule. A human did: leave it so."""
    loop, watch = change.loop, change.loop.watch
    stance, reviewed, revision = watch.stance, watch.reviewed, watch.revision
    change.watch(stance=None)
    change.rest(reason)
    change.note(reason)
    if not (stance and reviewed and revision) or stance.verdict != "approve" or loop.planned:
        return
    if stance.diff_id == revision.diff_id and stance.commit != revision.head and "review" in watch.follows:
        body = f"The diff is the same as in {short(stance.commit)}, which I approved."
        draft = Draft("approve", body, unread=reviewed.unread, risky=reviewed.risky)
        trigger = Trigger("dismissal", "a rebase dismissed your approval")
        round_ = start_round(change, change.add(Round(kind="review", triggers=(trigger,), draft=draft)))
        change.update(round_, conversation=reviewed.conversation)
