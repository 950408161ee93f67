"""Whom a pull request at rest waits for, and since when."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from wloop.core.model.state import PullRequestState
from wloop.core.text.wording import listed

PATIENCE = 3  # working days
_DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class NudgeOffer:
    whom: str
    days: int  # working days
    text: str  # what goes out, unless the person writes their own


def awaited(state: PullRequestState) -> list[str]:
    """The author. On the person's own pull request, the reviewers who have not approved."""
    pr = state.pr
    if not pr.is_own:
        return [f"@{pr.author.login}"]
    others = [review for review in pr.reviews if review.author.login != pr.viewer and not review.author.is_bot]
    verdicts = {review.author.login: review.verdict for review in others if review.verdict != "comment"}
    logins = dict.fromkeys(review.author.login for review in others)
    return [f"@{login}" for login in logins if verdicts.get(login) != "approve"]


def nudge_text(state: PullRequestState, words: str = "") -> str:
    usual = (
        "Could you take a look at this?" if state.pr.is_own else "Is there anything you need from me to move this on?"
    )
    return " ".join([*(name for name in awaited(state) if name not in words.split()), words or usual])


def nudge_offer(state: PullRequestState, now: datetime) -> NudgeOffer | None:
    since = state.watch.rest_since
    days = sum((since + day * _DAY).astimezone().weekday() < 5 for day in range(1, (now - since).days + 1))
    if days < PATIENCE or not _can_wait(state):
        return None
    return NudgeOffer(listed(awaited(state)) or "a reviewer", days, nudge_text(state))


def next_count(state: PullRequestState, now: datetime) -> datetime | None:
    """When its row may have to say more."""
    since = state.watch.rest_since
    return since + max((now - since).days + 1, PATIENCE) * _DAY if _can_wait(state) else None


def _can_wait(state: PullRequestState) -> bool:
    return state.watch.state == "watched" and bool(state.watch.follows) and not state.pr.address.is_local
