"""What starts a review: the person, or something that happens on the forge."""

from datetime import timedelta

from wloop.core.errors import NeedsUser
from wloop.core.model.draft import Draft
from wloop.core.model.pull_request import Review, Revision
from wloop.core.model.round import Depth, Round, Trigger
from wloop.core.model.transaction import Transaction
from wloop.core.model.watch import Stance
from wloop.core.planning.decisions import Conditions
from wloop.core.review.drafted_replies import forget_answered
from wloop.core.review.findings import abandon_drafts
from wloop.core.rounds.lifecycle import (
    end_round,
    is_queued,
    is_said,
    is_unstarted,
    joined,
    keep_guidance,
    plan_now,
    plan_round,
    start_round,
)
from wloop.core.sync.conversation import has_pushed, review_by_hand, review_triggers
from wloop.core.sync.tracking import require_open, require_own_login, track
from wloop.core.text.wording import short


def request(tx: Transaction, guidance: str, depth: Depth | None = None, hold: bool = False) -> tuple[Round, str]:
    """Asking twice gives one round."""
    require_own_login(tx.state)
    track(tx)
    tx.watch(started_by_person=True, problem=None)
    if (own := tx.state.active) and own.draft and own.draft.is_own and tx.state.question:
        end_round(tx, own, "replaced", "The agent reads it, and adds to your draft")
        hold = True
    state = tx.state
    live = (round_ for round_ in (state.active, state.planned) if round_ and not round_.problem)
    if other := next((round_ for round_ in live if round_.loop), None):
        raise NeedsUser(
            f"A {other.kind} loop is under way on {state.pr.address}.", "Let it finish, or `wloop cancel` it."
        )
    active = state.active
    is_current = active and active.revision and active.revision.head == state.pr.head
    if active and not state.problem and (is_current or not state.is_overtaken(active)):
        active = tx.update(active, holds_draft=active.holds_draft or hold)
        if is_unstarted(state):
            tx.update(active, by_person=True)  # so that no pause holds it
        if state.turns_of(active) or active.draft:
            kept = "" if is_said(guidance, active.guidance) else keep_guidance(tx, guidance)
            doing = "Its round is waiting for your answer." if state.question else "Its round is under way already."
            same = "Its depth stays as it is." if depth not in (None, active.depth) else ""
            return active, " ".join(filter(None, [doing, kept, same]))
        active = tx.update(active, guidance=joined(active.guidance, guidance), depth=depth or active.depth)
        return active, "Its round is starting already."
    planned = plan_now(tx, "review", guidance)
    return tx.update(
        planned, depth=depth or planned.depth, holds_draft=planned.holds_draft or hold
    ), "Starting a round."


def weigh(tx: Transaction, given: Conditions) -> None:
    forget_answered(tx)
    state = tx.state
    if review := review_by_hand(state):
        _reviewed_by_hand(tx, review)
    if state.watch.seen.head != state.pr.head and not has_pushed(state):
        tx.note(f"{short(state.pr.head)} is a rebase or a merge of the base: the diff is unchanged, so no agent runs")
    if "review" in state.watch.follows and (triggers := review_triggers(tx.state)):
        tx.watch(is_approved=tx.state.watch.is_approved and not has_pushed(state))
        plan_round(tx, "review", triggers, given.watch.approval_window)
        _pass_on_if_overtaken(tx)


def _pass_on_if_overtaken(tx: Transaction) -> None:
    """A round that still queues for its first agent need not read what a push has replaced."""
    state, queued = tx.state, tx.state.active
    if not (queued and queued.kind == "review" and is_queued(state, queued) and state.is_overtaken(queued)):
        return
    end_round(tx, queued, "replaced", "A push came before its agent could start, so the next round takes its place")
    planned = plan_now(tx, "review") if queued.by_person else state.planned_of("review")
    assert planned
    earlier = (trigger for trigger in queued.triggers if trigger.kind != "person")
    tx.update(
        planned,
        triggers=(*earlier, *planned.triggers),
        guidance=joined(queued.guidance, planned.guidance),
        depth=planned.depth or (queued.depth if queued.by_person else None),
        holds_draft=planned.holds_draft or queued.holds_draft,
    )


def plan_again(tx: Transaction, stopped: Round) -> None:
    """Authors close and reopen to run the checks again, often just after a push."""
    if "review" in tx.state.watch.follows:
        causes = [trigger for trigger in stopped.triggers if trigger.kind in ("push", "reply", "request")]
        round_ = plan_round(tx, "review", [*causes, Trigger("push", "it was reopened")], timedelta(0))
        tx.update(round_, guidance=stopped.guidance)
        tx.watch(is_approved=False)


def start_over(tx: Transaction, failed: Round, cause: str) -> None:
    if tx.state.watch.state == "watched":
        require_open(tx.state)
    else:
        track(tx)  # otherwise the round and its questions would be in no view
    round_ = plan_now(tx, "review", failed.guidance, cause=cause)
    causes = [trigger for trigger in failed.triggers if trigger.kind != "person"]
    tx.update(round_, triggers=(*causes, *round_.triggers), depth=failed.depth, holds_draft=failed.holds_draft)


def verdict_dismissed(tx: Transaction, reason: str) -> None:
    """If a rebase dismissed an approval, the same diff is approved again by the usual rule."""
    state, watch = tx.state, tx.state.watch
    stance, reviewed, revision = watch.stance, watch.reviewed, watch.revision
    tx.watch(stance=None)
    tx.rest(reason)
    tx.note(reason)
    if not (stance and reviewed and revision) or stance.verdict != "approve" or state.planned:
        return
    if stance.diff_id == revision.diff_id and stance.commit != revision.head and "review" in watch.follows:
        body = f"The diff is the same as in {short(stance.commit)}, which I approved."
        draft = Draft("approve", body, unread=reviewed.unread, paths=reviewed.paths)
        trigger = Trigger("dismissal", "a rebase dismissed your approval")
        round_ = start_round(tx, tx.add(Round(kind="review", phase="deciding", triggers=(trigger,), draft=draft)))
        tx.update(round_, conversation=reviewed.conversation)


def start_own_draft(tx: Transaction, cause: str, revision: Revision, paths: tuple[str, ...]) -> Round:
    """A round with no agent, which asks the person for their verdict. Guidance stays for the next one."""
    watch = tx.state.watch
    unread = watch.reviewed.unread if watch.reviewed else ()
    left = [finding for finding in tx.state.findings if finding.status == "draft" and finding.edited]
    round_ = Round(
        kind="review",
        state="active",
        phase="deciding",
        triggers=(Trigger("person", cause),),
        by_person=True,
        holds_draft=True,
        started_at=tx.now,
        revision=revision,
        conversation=watch.seen.conversation,
        draft=Draft(
            "comment", watch.wording.body or "", tuple(f.number for f in left), unread=unread, paths=paths, is_own=True
        ),
    )
    tx.watch(undo=None)
    round_ = tx.add(round_)
    for finding in left:
        tx.update(finding, round_id=round_.id, anchor=finding.anchor if finding.head == revision.head else "body")
    return round_


def _reviewed_by_hand(tx: Transaction, review: Review) -> None:
    """A forge counts even one line comment as a review. Only a verdict takes the place of a draft."""
    state, reason = tx.state, "You reviewed it yourself"
    if review.verdict not in ("approve", "request_changes"):
        if not (state.active or state.planned):
            tx.rest(reason, approved=review.verdict == "comment" and state.watch.is_approved)
        return
    if state.question and state.active and state.active.kind == "review":
        end_round(tx, state.active, "cancelled", reason)
        abandon_drafts(tx, reason)
    tx.watch(stance=Stance(review.verdict, review.commit))
    tx.rest(reason, approved=review.verdict == "approve")
