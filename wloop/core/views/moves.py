"""Whose move it is on a pull request at rest, going by what the forge holds."""

from collections.abc import Sequence

from wloop.core.fix.feedback import is_feedback, is_taken_up_again
from wloop.core.model.pull_request import Comment, Review
from wloop.core.model.state import PullRequestState
from wloop.core.model.stored import NEVER
from wloop.core.planning.decisions import Move
from wloop.core.review.approval import own_standing_review
from wloop.core.sync.conversation import conversation, mentions_person
from wloop.core.sync.threads import unanswered_in
from wloop.core.text.wording import short
from wloop.core.together.waiting import awaited


def owed_to_author(state: PullRequestState) -> str:
    """Why the author of someone else's pull request waits for the person. Empty if the move is the author's."""
    pr, author = state.pr, f"@{state.pr.author.login}"
    if pr.review_request:
        return "Your review is requested"
    own = [review for review in pr.reviews if review.author.login == pr.viewer]
    if not own:
        return ""
    is_of_head = own[-1].commit == pr.head
    by_loop = any(round_.loop and round_.loop.has_made(pr.head) for round_ in state.rounds)
    if not (is_of_head or state.watch.is_reviewed or by_loop):
        return f"Nobody has read {short(pr.head)}"
    if own_standing_review(pr) == own[-1] and own[-1].verdict == "dismissed" and not _has_blocker(state):
        return "Your review was dismissed"
    if not (is_of_head or state.open_findings):
        return f"{author} has pushed since your last review"
    return f"{author} waits for an answer" if _unanswered(state) else ""


def owed_under_approval(state: PullRequestState) -> str:
    """After an approval, only words that name the person count."""
    is_owed = any(mentions_person(state.pr, said) for said in _unanswered(state))
    return f"@{state.pr.author.login} waits for an answer" if is_owed else ""


def move_on_own(state: PullRequestState) -> Move:
    pr = state.pr
    is_approved = any(review.verdict == "approve" for review in pr.reviews) and not awaited(state)
    has_work = _has_feedback(state) or _has_blocker(state) or has_failing_check(state)
    return "you" if has_work or is_approved else "reviewers"


def has_failing_check(state: PullRequestState) -> bool:
    return any(check.result == "failed" for check in state.pr.checks)


def _has_blocker(state: PullRequestState) -> bool:
    return any(finding.blocks for finding in state.open_findings)


def _unanswered(state: PullRequestState) -> list[Comment]:
    """The author's questions, and whatever no round has read: in the person's open threads, or since their review."""
    pr, read = state.pr, state.watch.reviewed.conversation if state.watch.reviewed else frozenset()
    reviewed_at = max((review.created_at for review in pr.reviews if review.author.login == pr.viewer), default=NEVER)
    # A forge counts in seconds. Within the review's own, what it did not read came later.
    later = [said for said in pr.comments if (said.created_at, said.id not in read) > (reviewed_at, False)]
    places: list[Sequence[Comment]] = [later]
    places += [
        thread.comments
        for thread in pr.threads
        if not thread.is_resolved and any(said.author.login == pr.viewer for said in thread.comments)
    ]
    pending = (said for place in places for said in unanswered_in(state, place))
    return [said for said in pending if "?" in said.body or said.id not in read]


def _has_feedback(state: PullRequestState) -> bool:
    """Whether others wait for the person's answer, on the person's own pull request."""
    pr, answered = state.pr, {write.item for write in state.writes if write.state != "dropped"}
    live = (thread for thread in pr.threads if not thread.is_resolved or is_taken_up_again(state, thread))
    if any(last.author.login != pr.viewer and last.id not in answered for last in (t.comments[-1] for t in live)):
        return True
    spoke_at = max((said.created_at for said, _ in conversation(pr) if said.author.login == pr.viewer), default=NEVER)
    remarks: list[Comment | Review] = [said for said in pr.comments if "?" in said.body]
    remarks += [
        review
        for review in pr.reviews
        if review.commit == pr.head and (review.verdict == "request_changes" or is_feedback(review, pr))
    ]
    return any(said.created_at > spoke_at and not said.author.is_bot for said in remarks)
