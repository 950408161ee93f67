"""Starting to watch a pull request."""

from wloop.core.errors import NeedsUser
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.sync.conversation import seen_now
from wloop.core.sync.review_requests import handle_requests


def require_open(state: PullRequestState) -> None:
    if state.pr.state != "open":
        raise NeedsUser(f"{state.pr.address} is {state.pr.state}.", fix="wloop works on open pull requests only.")


def require_own_login(state: PullRequestState) -> None:
    if problem := state.other_login:
        raise NeedsUser(problem.cause, problem.fix)


def track(tx: Transaction) -> str:
    state = tx.state
    require_open(state)
    handle_requests(tx)
    if state.watch.state == "watched" and "review" in state.watch.follows:
        return "Watched already."
    revision = state.watch.revision if state.is_examined else None
    tx.watch(state="watched", follows=state.watch.follows | {"review"}, seen=seen_now(state.pr, revision))
    tx.rest("Tracked: a round starts when the author next moves")
    return "Tracked: a round starts when the author next moves."
