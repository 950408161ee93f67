"""Where a pull request stands for the person: its card, whose move it is, and why."""

import re
from dataclasses import replace

from wloop.core.fix.aftermath import last_loop, left_checks
from wloop.core.fix.feedback import is_taken_up_again
from wloop.core.model.state import PullRequestState
from wloop.core.planning.decisions import Decision, Move, Wait
from wloop.core.review.history import was_passed_over
from wloop.core.review.markdown import tally
from wloop.core.text.wording import short
from wloop.core.together.waiting import awaited

_TALLY = re.compile(r"; open: [^.]*")


def standing(state: PullRequestState, decision: Decision) -> Wait:
    wait = decision if isinstance(decision, Wait) else _meanwhile(state, decision)
    is_live = state.watch.state == "watched" and state.pr.state == "open"
    if not is_live or state.active or state.planned or wait.move == "you":
        return wait
    return _at_rest(state, replace(wait, reason=recounted(wait.reason, state)))


def recounted(outcome: str, state: PullRequestState) -> str:
    """A round's outcome counts the findings that were open when it ended. This counts those that are open now."""
    return _TALLY.sub(f"; open: {tally(state.open_findings) or 'none'}", outcome)


def _meanwhile(state: PullRequestState, decision: Decision) -> Wait:
    """The card stays where it belongs while the daemon takes a step."""
    if state.pr.state != "open":
        return Wait(decision.reason, "completed", "nobody")
    if state.question or state.problem:
        return Wait(state.problem.cause if state.problem else decision.reason, "needs-me", "you")
    if state.active or state.planned:
        return Wait(decision.reason)
    if state.watch.state == "requested":
        return Wait(decision.reason, "requested", "you")
    return Wait(decision.reason, "completed" if state.watch.is_approved else "reviewed")


def _at_rest(state: PullRequestState, wait: Wait) -> Wait:
    if last := last_loop(state):
        if left_checks(last):
            if _has_failing_check(state):
                return replace(wait, card="needs-me", move="you")
            wait = replace(wait, reason=wait.reason.replace(last.outcome, "Addressed, and no check fails now"))
        if not state.watch.follows:
            return replace(wait, card="completed", move="nobody")
    if wait.move != "wloop" and was_passed_over(state):
        unread = f". Nobody has read {short(state.pr.head)}" if state.watch.reviewed else ""
        return replace(wait, reason=wait.reason + unread, card="reviewed", move="you")
    if wait.move != "author":
        return wait
    if state.pr.review_request:
        return replace(wait, reason=f"Your review is requested. {wait.reason}", move="you")
    return replace(wait, move=_move_on_own(state)) if state.pr.is_own else wait


def _has_failing_check(state: PullRequestState) -> bool:
    return any(check.result == "failed" for check in state.pr.checks)


def _move_on_own(state: PullRequestState) -> Move:
    pr, answered = state.pr, {write.item for write in state.writes if write.state != "dropped"}
    live = (thread for thread in pr.threads if not thread.is_resolved or is_taken_up_again(state, thread))
    last_words = (thread.comments[-1] for thread in live)
    owes_reply = any(said.author.login != pr.viewer and said.id not in answered for said in last_words)
    is_approved = any(review.verdict == "approve" for review in pr.reviews) and not awaited(state)
    has_blocker = any(finding.blocks for finding in state.open_findings)
    return "you" if owes_reply or is_approved or has_blocker or _has_failing_check(state) else "reviewers"
