"""Carries out the planner's decisions that change only the store."""

from wloop.core.model.transaction import Transaction
from wloop.core.planning.decisions import (
    Bookkeeping,
    Conditions,
    Dismissed,
    Drop,
    Forget,
    Recall,
    Retire,
    SetWindow,
    Start,
    Weigh,
    Withdraw,
)
from wloop.core.planning.policies import POLICIES, policy_of
from wloop.core.review.findings import abandon_drafts
from wloop.core.review.recall import recall
from wloop.core.review.starting import verdict_dismissed
from wloop.core.rounds.lifecycle import cancel_asks, end_round, start_round
from wloop.core.sync.conversation import seen_now
from wloop.core.sync.writes import drop_unsent


def carry_out(tx: Transaction, decision: Bookkeeping, given: Conditions) -> None:
    match decision:
        case Weigh():
            _weigh(tx, given)
        case Recall():
            recall(tx)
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
            verdict_dismissed(tx, decision.reason)
        case Retire():
            _retire(tx, decision.reason)
        case Forget():
            tx.watch(state="untracked")


def stop_all(tx: Transaction, reason: str) -> None:
    rounds = [round_ for round_ in tx.state.rounds if round_.state in ("active", "planned")]
    for round_ in rounds:
        end_round(tx, round_, "cancelled", reason)
    if not rounds:
        tx.note(reason)
    drop_unsent(tx)
    cancel_asks(tx)
    abandon_drafts(tx, "Its draft was never published", keeps_own=tx.state.pr.state == "closed")
    tx.rest(reason)


def reopen(tx: Transaction) -> None:
    state, watch = tx.state, tx.state.watch
    tx.watch(retired_as=None)
    tx.rest("Reopened", approved=watch.approves(watch.revision))
    if state.rounds and (last := state.rounds[-1]).ended_by_closing:
        policy_of(last).reopened(tx, last)


def _retire(tx: Transaction, reason: str) -> None:
    for round_ in tx.state.rounds:
        if round_.state in ("active", "planned"):
            policy_of(round_).closing(tx, tx.update(round_, ended_by_closing=True))
    stop_all(tx, reason)
    tx.watch(retired_as=tx.state.pr.state)


def _weigh(tx: Transaction, given: Conditions) -> None:
    for policy in POLICIES.values():
        policy.weigh(tx, given)
    tx.watch(seen=seen_now(tx.state.pr, tx.state.watch.revision))
