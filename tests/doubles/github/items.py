"""The small things that a pull request holds, and the ways in which GitHub says no."""

import functools
import itertools
from dataclasses import dataclass, field
from datetime import UTC, datetime

_ids = itertools.count(2**32)  # too large for `databaseId`


def now():
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def locked(method):
    """A test's change is never seen half made by a request."""

    @functools.wraps(method)
    def wrapper(self, *args, **kwargs):
        with self.github.lock:
            return method(self, *args, **kwargs)

    return wrapper


class Refusal(Exception):
    def __init__(self, status, message, errors=None, headers=None):
        super().__init__(message, errors)
        self.status, self.headers = status, headers or {}
        self.body = {"message": message} | ({"errors": errors} if errors else {})


def unprocessable(reason):
    return Refusal(422, "Unprocessable Entity", [reason])


@dataclass(kw_only=True, eq=False)
class Node:
    database_id: int = field(default_factory=lambda: next(_ids), repr=False)
    created_at: str = field(default_factory=now, repr=False)

    @property
    def id(self):
        return f"{self.typename}_{self.database_id}"


@dataclass(eq=False)
class IssueComment(Node):
    typename = "IssueComment"
    pull: object = field(repr=False)
    author: str | None
    body: str


@dataclass(eq=False)
class Review(Node):
    typename = "PullRequestReview"
    pull: object = field(repr=False)
    author: str | None
    body: str
    commit: str
    state: str = "PENDING"
    comments: list = field(default_factory=list)
    is_wrapper: bool = False


@dataclass(eq=False)
class ReviewComment(Node):
    typename = "PullRequestReviewComment"
    review: Review = field(repr=False)
    body: str
    path: str
    line: int
    side: str = "RIGHT"
    start_line: int | None = None

    @property
    def author(self):
        return self.review.author

    @property
    def pull(self):
        return self.review.pull


@dataclass(eq=False)
class Thread(Node):
    typename = "PullRequestReviewThread"
    path: str
    line: int | None  # follows pushes; None once outdated
    comments: list
    resolved: bool = False

    @property
    def pull(self):
        return self.comments[0].pull


@dataclass(eq=False)
class ReviewRequest(Node):
    typename = "ReviewRequest"
    reviewer: str
    is_team: bool = False
    is_secret: bool = False  # a team that the token cannot see


@dataclass(eq=False)
class Check(Node):
    pull: object = field(repr=False)
    name: str
    result: str
    log: str
    typename: str  # CheckRun, or StatusContext for a commit status
    workflow: str
    event: str


@dataclass(eq=False)
class Issue(Node):
    typename = "Issue"
    number: int
    title: str
    body: str
    url: str
    state: str = "OPEN"
