"""Which of the things that happen on a pull request call for a round."""

import re
from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256

from wloop.core.model.latest import cached_for_latest
from wloop.core.model.publication import written_by_wloop
from wloop.core.model.pull_request import Comment, PullRequest, Review, Revision, Thread
from wloop.core.model.round import Round, Trigger
from wloop.core.model.state import PullRequestState
from wloop.core.model.watch import Seen
from wloop.core.sync.threads import has_joined, questions_in
from wloop.core.text.wording import short


def conversation(pr: PullRequest) -> Iterator[tuple[Comment | Review, Thread | None]]:
    yield from ((comment, None) for comment in pr.comments)
    yield from ((review, None) for review in pr.reviews)
    for thread in pr.threads:
        for comment in thread.comments:
            yield comment, thread


def seen_now(pr: PullRequest, revision: Revision | None) -> Seen:
    return replace(_seen(pr), diff_id=revision.diff_id if revision else "")


@cached_for_latest
def _seen(pr: PullRequest) -> Seen:
    said = frozenset(item.id for item, _ in conversation(pr) if not written_by_wloop(item, pr))
    failures = frozenset(check.id for check in pr.checks if check.result == "failed")
    theirs = [item for item, _ in conversation(pr) if item.author.login != pr.viewer] if pr.is_own else []
    wordings = frozenset(map(wording_id, theirs))
    return Seen(pr.head, "", said, pr.review_request, failures, wordings)


def wording_id(item: Comment | Review) -> str:
    """Changes with an edit that a reader would see."""
    visible = re.sub(r"<!--(?:(?!<!--).)*?-->", "", item.body, flags=re.DOTALL)
    return sha256(ascii((item.id, visible.split())).encode()).hexdigest()[:16]


def unseen(state: PullRequestState) -> list[tuple[Comment | Review, Thread | None]]:
    """What others, and the person by hand, have said since it was last weighed."""
    seen, pr = state.watch.seen.conversation, state.pr
    return [
        (item, thread) for item, thread in conversation(pr) if item.id not in seen and not written_by_wloop(item, pr)
    ]


def has_pushed(state: PullRequestState) -> bool:
    seen, revision = state.watch.seen, state.watch.revision
    return revision.diff_id != seen.diff_id if revision and seen.diff_id else state.pr.head != seen.head


def review_triggers(state: PullRequestState) -> list[Trigger]:
    pr, author = state.pr, f"@{state.pr.author.login}"
    # A loop has reviewed its own commits, unless it fixed only known findings. The author then needs a new verdict.
    loops = [round_.loop for round_ in state.rounds if round_.loop and round_.loop.has_made(pr.head)]
    is_echo = any(not loop.only or pr.is_own or pr.address.is_local for loop in loops)
    pusher = "your fix loop" if loops else author
    cause = f"{pusher} pushed {short(pr.head)}" if pr.head != state.watch.seen.head else "its base changed"
    triggers = [Trigger("push", cause)] if has_pushed(state) and not is_echo else []
    triggers += _replies(state, unseen(state))
    if pr.review_request not in (None, state.watch.seen.request):
        triggers.append(Trigger("request", "your review was requested"))
    return triggers


def said_meanwhile(state: PullRequestState, round_: Round) -> list[Trigger]:
    """What the author said too late for the round that is ending, and too early for the findings that it opened."""
    if round_.id != state.rounds[-1].id or round_.has_trigger("dismissal"):  # a later round reads it, or was skipped
        return []
    missed = state.watch.seen.conversation - round_.conversation
    return _replies(state, [(item, thread) for item, thread in conversation(state.pr) if item.id in missed])


def _replies(state: PullRequestState, said: list[tuple[Comment | Review, Thread | None]]) -> list[Trigger]:
    return [
        Trigger("reply", f"@{state.pr.author.login} {'replied' if thread else 'commented'}")
        for item, thread in said
        if _calls_for_an_answer(state, item, thread)
    ]


def review_by_hand(state: PullRequestState) -> Review | None:
    """Returns the person's latest new verdict, or failing that, their latest new review."""
    reviews = [item for item, _ in unseen(state) if isinstance(item, Review) and item.author.login == state.pr.viewer]
    verdicts = [review for review in reviews if review.verdict != "comment"]
    return (verdicts or reviews)[-1] if reviews else None


def mentions_person(pr: PullRequest, item: Comment | Review) -> bool:
    return bool(re.search(rf"(?<![\w-])@{re.escape(pr.viewer)}(?![\w/-])", item.body, re.IGNORECASE))


def _calls_for_an_answer(state: PullRequestState, item: Comment | Review, thread: Thread | None) -> bool:
    pr, text = state.pr, item.body.strip()
    if item.author.login != pr.author.login or item.author.is_bot or not text or text.startswith("/wloop"):
        return False
    if mentions_person(pr, item):
        return True
    if state.watch.is_under_approval:
        return thread is not None and item in questions_in(state, thread)
    in_our_thread = thread and item != thread.comments[0] and has_joined(pr, thread)
    return bool(in_our_thread or state.open_findings)
