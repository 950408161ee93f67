"""The threads of a pull request: which one the person means, and which wait for their answer."""

from collections.abc import Sequence

from wloop.core.errors import NotFound
from wloop.core.model.publication import written_by_wloop
from wloop.core.model.pull_request import PullRequest, Thread
from wloop.core.model.state import PullRequestState
from wloop.core.text.wording import listed, one_line


def place_of(thread: Thread) -> str:
    return one_line(f"{thread.path}:{thread.line}" if thread.line else thread.path)


def thread_named(pr: PullRequest, name: str) -> Thread:
    """By its id, or by `path:line` if only one is there."""
    threads = [thread for thread in pr.threads if name.strip() in (thread.id, place_of(thread))]
    if len(threads) == 1:
        return threads[0]
    cause = (
        f"{pr.address} has several threads at {name}." if threads else f"{pr.address} has no finding or thread {name}."
    )
    raise NotFound(cause, "`wloop show` lists them with their ids.")


def is_asked_in(pr: PullRequest, thread: Thread) -> bool:
    """Whether it is one that the person opened by hand, and it ends with a question of the author's."""
    first, last = thread.comments[0], thread.comments[-1]
    is_by_hand = first.author.login == pr.viewer and not written_by_wloop(first, pr)
    is_question = last.author.login == pr.author.login and "?" in last.body
    return is_by_hand and is_question and not (thread.is_resolved or pr.is_own)


def awaiting_reply(state: PullRequestState) -> list[Thread]:
    """A reply counts from the moment that it is sent, since not every forge shows it in its thread."""
    answered = {write.item for write in state.writes if write.state != "dropped"}
    asked = (thread for thread in state.pr.threads if is_asked_in(state.pr, thread))
    return [thread for thread in asked if thread.comments[-1].id not in answered]


def asks_in(pr: PullRequest, threads: Sequence[Thread]) -> str:
    yours = "your threads" if len(threads) > 1 else "your thread"
    return f"@{pr.author.login} asks in {yours} at {listed([place_of(thread) for thread in threads])}"
