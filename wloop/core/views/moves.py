"""Whose move it is on a pull request at rest, going by what the forge holds."""

from collections.abc import Sequence

from wloop.core.fix.feedback import is_feedback, is_taken_up_again
from wloop.core.model.pull_request import Comment, Review
from wloop.core.model.state import PullRequestState
from wloop.core.model.stored import NEVER
from wloop.core.planning.decisions import Move
from wloop.core.sync.conversation import conversation, mentions_person
from wloop.core.sync.threads import unanswered_in
from wloop.core.text.wording import short
from wloop.core.together.waiting import awaited


def at_rest(state: PullRequestState) -> tuple[Move, str]:
    """With the reason, if it is the person's."""
    pr = state.pr
    if pr.is_own:
        owed = _owed_on_own(state)
        return "you" if owed else "reviewers", owed
    owed = "" if _is_behind(state) else _owed_to_author(state)
    return "you" if owed else "author", owed


def owed_under_approval(state: PullRequestState) -> str:
    """After an approval, only words that name the person count, and questions in their threads."""
    pr = state.pr
    is_owed = any(
        mentions_person(pr, said) or ("?" in said.body and said not in pr.comments) for said in _unanswered(state)
    )
    return f"@{pr.author.login} waits for an answer" if is_owed else ""


def _is_behind(state: PullRequestState) -> bool:
    """Whether a review has gone out that the last read of the forge could not show yet."""
    sent = [write for write in state.writes if (write.kind, write.state) == ("review", "done")]
    if not sent or any(sent[-1].marker in review.body for review in state.pr.reviews):
        return False
    return state.watch.read_at <= (state.own_round(sent[-1]).ended_at or NEVER)


def _owed_to_author(state: PullRequestState) -> str:
    pr, author = state.pr, f"@{state.pr.author.login}"
    own = [review for review in pr.reviews if review.author.login == pr.viewer]
    is_of_head = bool(own) and own[-1].commit == pr.head
    by_loop = any(round_.loop and round_.loop.has_made(pr.head) for round_ in state.rounds)
    reasons = {
        "Your review is requested": pr.review_request,
        f"Nobody has read {short(pr.head)}": own and not (is_of_head or state.watch.is_reviewed or by_loop),
        "Your review was dismissed": own and own[-1].verdict == "dismissed",
        f"{author} has pushed since your last review": own and not (is_of_head or state.open_findings),
        f"{author} waits for an answer": _unanswered(state),
    }
    return next((reason for reason, holds in reasons.items() if holds), "")


def _owed_on_own(state: PullRequestState) -> str:
    pr = state.pr
    reasons = {
        "A reviewer waits for you": _has_feedback(state),
        "A blocker is open": any(finding.blocks for finding in state.open_findings),
        "A check fails": has_failing_check(state),
        "It is approved": any(review.verdict == "approve" for review in pr.reviews) and not awaited(state),
    }
    return next((reason for reason, holds in reasons.items() if holds), "")


def has_failing_check(state: PullRequestState) -> bool:
    return any(check.result == "failed" for check in state.pr.checks)


def _unanswered(state: PullRequestState) -> list[Comment]:
    """The author's questions, and whatever no round has read: in the person's open threads, or since their review."""
    pr, read = state.pr, state.watch.reviewed.conversation if state.watch.reviewed else frozenset()
    reviewed_at = max((review.created_at for review in pr.reviews if review.author.login == pr.viewer), default=NEVER)
    # A forge counts in seconds. Within the review's own, what it did not read came later.
    later = [said for said in pr.comments if (said.created_at, said.id not in read) > (reviewed_at, False)]
    has_spoken = reviewed_at != NEVER or any(said.author.login == pr.viewer for said in pr.comments)
    places: list[Sequence[Comment]] = [[said for said in later if has_spoken or mentions_person(pr, said)]]
    places += [
        thread.comments
        for thread in pr.threads
        if not thread.is_resolved
        if any(said.author.login == pr.viewer or mentions_person(pr, said) for said in thread.comments)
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
