"""Which of the things that happen on a pull request call for a round."""

import re
from collections.abc import Iterator

from wloop.core.loop import Loop
from wloop.core.publication import written_by_wloop
from wloop.core.pull_request import Comment, PullRequest, Review, Revision, Thread
from wloop.core.round import Round, Trigger
from wloop.core.watch import Seen
from wloop.core.wording import short


def conversation(pr: PullRequest) -> Iterator[tuple[Comment | Review, Thread | None]]:
    yield from ((comment, None) for comment in pr.comments)
    yield from ((review, None) for review in pr.reviews)
    for thread in pr.threads:
        for comment in thread.comments:
            yield comment, thread


def seen_now(pr: PullRequest, revision: Revision | None) -> Seen:
    said = frozenset(item.id for item, _ in conversation(pr) if not written_by_wloop(item, pr))
    failures = frozenset(check.id for check in pr.checks if check.result == "failed")
    return Seen(pr.head, revision.diff_id if revision else "", said, pr.review_request, failures)


def unseen(loop: Loop) -> list[tuple[Comment | Review, Thread | None]]:
    """What others, and the person by hand, have said since it was last weighed."""
    seen, pr = loop.watch.seen.conversation, loop.pr
    return [
        (item, thread) for item, thread in conversation(pr) if item.id not in seen and not written_by_wloop(item, pr)
    ]


def has_pushed(loop: Loop) -> bool:
    seen, revision = loop.watch.seen, loop.watch.revision
    return revision.diff_id != seen.diff_id if revision and seen.diff_id else loop.pr.head != seen.head


def review_triggers(loop: Loop) -> list[Trigger]:
    pr, author = loop.pr, f"@{loop.pr.author.login}"
    is_echo = any(round_.fixing and round_.fixing.has_made(pr.head) for round_ in loop.rounds)
    triggers = [Trigger("push", f"{author} pushed {short(pr.head)}")] if has_pushed(loop) and not is_echo else []
    triggers += _replies(loop, unseen(loop))
    if pr.review_request not in (None, loop.watch.seen.request):
        triggers.append(Trigger("request", "your review was requested"))
    return triggers


def said_meanwhile(loop: Loop, round_: Round) -> list[Trigger]:
    """What the author said too late for the round that is ending, and too early for the findings that it opened."""
    if round_.id != loop.rounds[-1].id or round_.has_trigger("dismissal"):  # a later round reads it, or was skipped
        return []
    missed = loop.watch.seen.conversation - round_.conversation
    return _replies(loop, [(item, thread) for item, thread in conversation(loop.pr) if item.id in missed])


def _replies(loop: Loop, said: list[tuple[Comment | Review, Thread | None]]) -> list[Trigger]:
    return [
        Trigger("reply", f"@{loop.pr.author.login} {'replied' if thread else 'commented'}")
        for item, thread in said
        if _calls_for_an_answer(loop, item, thread)
    ]


def review_by_hand(loop: Loop) -> Review | None:
    reviews = [item for item, _ in unseen(loop) if isinstance(item, Review) and item.author.login == loop.pr.viewer]
    return reviews[-1] if reviews else None


def _calls_for_an_answer(loop: Loop, item: Comment | Review, thread: Thread | None) -> bool:
    pr, text = loop.pr, item.body.strip()
    if item.author.login != pr.author.login or item.author.is_bot or not text or text.startswith("/wloop"):
        return False
    if re.search(rf"(?<![\w-])@{re.escape(pr.viewer)}(?![\w/-])", text, re.IGNORECASE):
        return True
    if loop.watch.is_under_approval:
        return False
    in_our_thread = thread and item != thread.comments[0] and thread.comments[0].author.login == pr.viewer
    return bool(in_our_thread or loop.open_findings)
