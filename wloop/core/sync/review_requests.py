"""Which of the forge's open requests for a review wait for the person."""

from typing import Literal

from wloop.core.model.transaction import Transaction
from wloop.core.model.watch import Watch
from wloop.core.sync.conversation import seen_now

_UNNAMED = "unnamed"  # stands for the id of a team's request, which 0.1.0 did not store


def asked_of(watch: Watch) -> Literal["you", "your team"] | None:
    pr, handled = watch.pull_request, watch.handled_requests
    if pr.state != "open" or watch.is_trial:
        return None
    # Where reviews are followed, a request to the person plans a round and need not be listed.
    plans_round = watch.state == "watched" and "review" in watch.follows
    if pr.review_request and pr.review_request not in handled and not plans_round:
        return "you"
    return "your team" if watch.to_team and not handled.issuperset(pr.team_requests) else None


def handle_requests(tx: Transaction) -> None:
    """The person takes up, or turns down, those that are open now. A later request has another id."""
    tx.watch(handled_requests=tx.state.pr.request_ids)


def found_by_search(tx: Transaction, to_team: bool) -> None:
    if _UNNAMED in tx.state.watch.handled_requests:
        handle_requests(tx)
    tx.watch(to_team=to_team)
    if tx.state.watch.state == "untracked" and asked_of(tx.state.watch):
        tx.watch(state="requested", seen=seen_now(tx.state.pr, None))
        tx.rest("Your review is requested")
