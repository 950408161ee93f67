"""The threads on a pull request, as clients show them."""

from dataclasses import dataclass
from datetime import datetime

from wloop.core.model.publication import marker_of, without_markers
from wloop.core.model.pull_request import Comment, PullRequest, Review, Thread
from wloop.core.model.state import PullRequestState
from wloop.core.model.write import Write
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
    resolved = {w.thread: w.kind == "resolve" for w in _since_last_read(state) if w.kind in ("resolve", "unresolve")}
    return tuple(
        ThreadView(
            id=thread.id,
            path=thread.path,
            line=thread.line,
            is_resolved=resolved.get(thread.id, thread.is_resolved),
            finding=names.get(thread.id),
            awaits_reply=thread.id in awaiting,
            comments=_comments(state, thread),
        )
        for thread in state.pr.threads
    )


def remarks_of(pr: PullRequest) -> tuple[CommentView, ...]:
    said: list[Comment | Review] = [*pr.reviews, *pr.comments]
    return tuple(sorted((view for view in map(_comment, said) if view.body), key=lambda view: view.at))


def _comment(said: Comment | Review) -> CommentView:
    return CommentView(said.author.login, without_markers(said.body), said.created_at)


def _since_last_read(state: PullRequestState) -> list[Write]:
    """The forge has these, though wloop has not read them back yet."""
    return [write for write in state.writes if write.state == "done" and write.created_at >= state.watch.read_at]


def _comments(state: PullRequestState, thread: Thread) -> tuple[CommentView, ...]:
    arrived = {marker_of(each, state.pr) for each in thread.comments}
    missing = (*_since_last_read(state), *state.unsent)
    sending = (w for w in missing if w.thread == thread.id and w.body and w.marker not in arrived)
    own = (CommentView(state.pr.viewer, without_markers(w.body), w.created_at, w.state == "pending") for w in sending)
    return (*map(_comment, thread.comments), *own)
