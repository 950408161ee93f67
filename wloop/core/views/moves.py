"""Whose move it is on a pull request at rest, going by what the forge holds."""

from wloop.core.fix.feedback import is_taken_up_again
from wloop.core.model.pull_request import Comment
from wloop.core.model.state import PullRequestState
from wloop.core.planning.decisions import Move
from wloop.core.review.approval import own_standing_review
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
    in_threads = [
        thread.comments[-1]
        for thread in pr.threads
        if not thread.is_resolved and any(said.author.login == pr.viewer for said in thread.comments)
    ]
    remarks = [said for said in pr.comments if said.author.login in (pr.viewer, pr.author.login)][-1:]
    last_words = [*in_threads, *(said for said in remarks if said.created_at > own[-1].created_at)]
    return f"{author} waits for an answer" if any(_awaits_answer(state, said) for said in last_words) else ""


def move_on_own(state: PullRequestState) -> Move:
    pr = state.pr
    live = (thread for thread in pr.threads if not thread.is_resolved or is_taken_up_again(state, thread))
    last_words = (thread.comments[-1] for thread in live)
    owes_reply = any(said.author.login != pr.viewer and not _is_answered(state, said) for said in last_words)
    is_approved = any(review.verdict == "approve" for review in pr.reviews) and not awaited(state)
    return "you" if owes_reply or is_approved or _has_blocker(state) or has_failing_check(state) else "reviewers"


def has_failing_check(state: PullRequestState) -> bool:
    return any(check.result == "failed" for check in state.pr.checks)


def _has_blocker(state: PullRequestState) -> bool:
    return any(finding.blocks for finding in state.open_findings)


def _awaits_answer(state: PullRequestState, said: Comment) -> bool:
    """A question always does, and any other words until a round has read them."""
    if said.author.login != state.pr.author.login or _is_answered(state, said):
        return False
    return "?" in said.body or not (state.watch.reviewed and said.id in state.watch.reviewed.conversation)


def _is_answered(state: PullRequestState, said: Comment) -> bool:
    """A reply counts from the moment that it is sent, since not every forge shows it in its thread."""
    return any(write.item == said.id and write.state != "dropped" for write in state.writes)
