"""The threads of a pull request: which one the person means, and which wait for their answer."""

from collections.abc import Sequence
from itertools import takewhile

from wloop.core.errors import NotFound
from wloop.core.model.publication import written_by_wloop
from wloop.core.model.pull_request import Comment, PullRequest, Thread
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


def unanswered_in(state: PullRequestState, said: Sequence[Comment]) -> list[Comment]:
    """What the author has said there since the person last spoke. Nobody else's words answer it.

    A reply counts from the moment that it is sent, since not every forge shows it in its thread.
    """
    pr, answered = state.pr, {write.item for write in state.writes if write.state != "dropped"}
    since = takewhile(lambda item: item.author.login != pr.viewer and item.id not in answered, reversed(said))
    return [item for item in since if item.author.login == pr.author.login][::-1]


def has_joined(pr: PullRequest, thread: Thread) -> bool:
    return any(said.author.login == pr.viewer for said in thread.comments)


def questions_in(state: PullRequestState, thread: Thread) -> list[Comment]:
    """The author's open questions, if the person has written in the thread and it is no finding's."""
    pr = state.pr
    if thread.is_resolved or pr.is_own or written_by_wloop(thread.comments[0], pr) or not has_joined(pr, thread):
        return []
    return [item for item in unanswered_in(state, thread.comments) if "?" in item.body]


def awaiting_reply(state: PullRequestState) -> list[Thread]:
    return [thread for thread in state.pr.threads if questions_in(state, thread)]


def asks_in(pr: PullRequest, threads: Sequence[Thread]) -> str:
    yours = "your threads" if len(threads) > 1 else "your thread"
    return f"@{pr.author.login} asks in {yours} at {listed([place_of(thread) for thread in threads])}"
