"""Publishes a draft and the person's pending review on the forge as one. Theirs is submitted, and never deleted."""

from dataclasses import replace

from wloop.core.errors import Outdated
from wloop.core.model.publication import BY_PERSON, Publication
from wloop.core.model.pull_request import PendingReview
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.write import Write
from wloop.core.review.publishing import commit_of
from wloop.core.sync.tracking import require_own_login
from wloop.core.text.markdown import closed

OFFER = "Or publish both as one, with `wloop retry --as-one`: this draft's findings then go in the review's body."


def joinable(state: PullRequestState) -> PendingReview | None:
    """The pending review that keeps the draft from going out, if both are of one commit."""
    pending, round_ = state.pr.pending_review, state.active
    if not (pending and round_ and round_.draft) or state.is_overtaken(round_):
        return None
    is_on_its_way = any(write.kind == "review" and write.state == "pending" for write in state.writes)
    return pending if is_on_its_way and pending.commit == commit_of(state, round_, round_.draft) else None


def join(tx: Transaction) -> str:
    require_own_login(tx.state)
    pending, round_ = joinable(tx.state), tx.state.active
    if not (pending and round_ and round_.draft and round_.problem):
        cause = "No pending review of yours on the same commit is holding up a draft."
        raise Outdated(cause, "Nothing was published. `wloop retry` tries again what failed.")
    for finding in tx.state.new_findings(round_.draft):
        tx.update(finding, anchor="body")
    tx.update(round_, problem=None, has_waited=True, draft=replace(round_.draft, joins=pending.id))
    tx.note("You chose to publish it together with your pending review", round_)
    return "Publishing both as one."


def joined(state: PullRequestState, write: Write) -> PendingReview | None:
    """The pending review that this one goes out through."""
    draft, pending = state.own_round(write).draft, joinable(state)
    return pending if draft and pending and draft.joins == pending.id else None


def with_text_of(pending: PendingReview, write: Write, publication: Publication) -> Publication:
    """Submitting replaces a pending review's text, so the person's goes first in the new one."""
    opening = f"{write.marker}{BY_PERSON}\n\n{closed(pending.body.strip())}".strip()
    return replace(publication, body=publication.body.replace(write.marker, opening, 1))
