"""Where a pull request stands for the person: its card, whose move it is, and why."""

import re
from dataclasses import replace

from wloop.core.fix.aftermath import last_loop, left_checks
from wloop.core.model.state import PullRequestState
from wloop.core.planning.decisions import Decision, Wait
from wloop.core.review.history import was_passed_over
from wloop.core.review.markdown import tally
from wloop.core.text.wording import short
from wloop.core.views import moves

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
            if moves.has_failing_check(state):
                return replace(wait, card="needs-me", move="you")
            wait = replace(wait, reason=wait.reason.replace(last.outcome, "Addressed, and no check fails now"))
        if not state.watch.follows:
            return replace(wait, card="completed", move="nobody")
    if wait.move != "wloop" and was_passed_over(state):
        unread = f". Nobody has read {short(state.pr.head)}" if state.watch.reviewed else ""
        return replace(wait, reason=wait.reason + unread, card="reviewed", move="you")
    if wait.card == "completed" and (owed := moves.owed_under_approval(state)):
        return replace(wait, reason=f"{wait.reason}. {owed}", card="reviewed", move="you")
    if wait.move != "author":
        return wait
    move, owed = moves.at_rest(state)
    return replace(wait, reason=wait.reason if owed in wait.reason else f"{wait.reason}. {owed}", move=move)
