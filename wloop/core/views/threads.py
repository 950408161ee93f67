"""The threads on a pull request, as clients show them."""

from dataclasses import dataclass
from datetime import datetime

from wloop.core.model.publication import marker_of, without_markers
from wloop.core.model.pull_request import Thread
from wloop.core.model.state import PullRequestState
from wloop.core.sync.threads import awaiting_reply


@dataclass(frozen=True)
class CommentView:
    author: str
    body: str  # Markdown
    at: datetime
    is_sending: bool = False  # the forge does not have it yet


@dataclass(frozen=True)
class ThreadView:
    id: str
    path: str
    line: int | None
    is_resolved: bool
    finding: str | None  # None if wloop did not open it
    awaits_reply: bool  # the author has asked the person something
    comments: tuple[CommentView, ...]


def threads_of(state: PullRequestState) -> tuple[ThreadView, ...]:
    names = {thread.id: finding.name for finding in state.findings if (thread := state.thread_of(finding))}
    awaiting = {thread.id for thread in awaiting_reply(state)}
    return tuple(
        ThreadView(t.id, t.path, t.line, t.is_resolved, names.get(t.id), t.id in awaiting, _comments(state, t))
        for t in state.pr.threads
    )


def _comments(state: PullRequestState, thread: Thread) -> tuple[CommentView, ...]:
    said = [CommentView(each.author.login, without_markers(each.body), each.created_at) for each in thread.comments]
    arrived = {marker_of(each, state.pr) for each in thread.comments}
    sending = (
        write for write in state.unsent if write.thread == thread.id and write.body and write.marker not in arrived
    )
    return (*said, *(CommentView(state.pr.viewer, without_markers(w.body), w.created_at, True) for w in sending))
