"""A pull request as its forge shows it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

LOCAL = "local"

Verdict = Literal["approve", "comment", "request_changes"]
Side = Literal["new", "old"]


@dataclass(frozen=True)
class Address:
    """Where a pull request lives.

    `forge` is the forge's URL and `repo` is `owner/name`. On the local forge, `repo` is the main checkout's
    absolute path, and `branch` stands in for `number`.
    """

    forge: str
    repo: str
    number: int = 0
    branch: str = ""

    @property
    def is_local(self) -> bool:
        return self.forge == LOCAL

    def __str__(self) -> str:
        if self.is_local:
            return f"{self.repo.rpartition('/')[2]}:{self.branch}"
        return f"{self.repo}#{self.number}"


@dataclass(frozen=True)
class Author:
    login: str  # "ghost" for a deleted account
    is_bot: bool = False
    is_insider: bool = False  # an owner, member or collaborator


def login_key(login: str) -> str:
    """For comparing with a login that the person typed. GitHub's pages say `name[bot]` where GraphQL says `name`."""
    return login.casefold().removesuffix("[bot]")


@dataclass(frozen=True)
class Comment:
    id: str
    author: Author
    body: str
    created_at: datetime


@dataclass(frozen=True)
class Thread:
    id: str
    path: str
    line: int | None  # None once the thread is outdated
    is_resolved: bool
    comments: tuple[Comment, ...]  # oldest first, never empty; unsubmitted ones are left out


@dataclass(frozen=True)
class Review:
    """A submitted review. The empty one that GitHub wraps around each reply in a thread is left out."""

    id: str
    author: Author
    verdict: Verdict | Literal["dismissed"]
    body: str
    commit: str
    created_at: datetime


@dataclass(frozen=True)
class PendingReview:
    """One that the person began on the forge, and has not submitted."""

    id: str
    commit: str
    body: str


@dataclass(frozen=True)
class Check:
    id: str
    name: str
    result: Literal["passed", "failed", "pending", "skipped", "cancelled"]
    url: str = ""


@dataclass(frozen=True)
class Issue:
    number: int
    title: str
    body: str
    url: str


@dataclass(frozen=True)
class PullRequest:
    """One whole read. A forge that got only a part raises, since a missing comment would look like a deleted one."""

    id: str  # the forge's own, which survives the renaming of a repository
    address: Address
    url: str
    title: str
    author: Author
    viewer: str  # the person's login on this forge
    head: str
    head_branch: str
    base: str
    base_branch: str
    pulse: str  # what `Forge.pulse` gives while nothing has changed
    updated_at: datetime
    description: str = ""
    state: Literal["open", "closed", "merged"] = "open"
    is_draft: bool = False
    head_repo: str | None = None  # `owner/name`; None when the fork is deleted
    auto_merge: bool = False
    labels: tuple[str, ...] = ()
    review_request: str | None = None  # the id of the open request to the person; a re-request has a new one
    team_requests: tuple[str, ...] = ()  # the ids of the open requests to teams, whether the person's or not
    comments: tuple[Comment, ...] = ()
    reviews: tuple[Review, ...] = ()
    threads: tuple[Thread, ...] = ()
    checks: tuple[Check, ...] = ()
    issues: tuple[Issue, ...] = ()
    pending_review: PendingReview | None = None  # only from a forge where a review can be submitted through it

    @property
    def request_ids(self) -> frozenset[str]:
        return frozenset(filter(None, [self.review_request, *self.team_requests]))

    @property
    def is_own(self) -> bool:
        """Forges refuse a verdict on one's own pull request. The local forge has no such rule."""
        return not self.address.is_local and self.author.login == self.viewer


@dataclass(frozen=True)
class Revision:
    """A head that was fetched, with what it is measured against."""

    head: str
    base: str  # the tip of the base branch, where the project's rules are read
    merge_base: str
    base_branch: str
    diff_id: str = ""  # shared by revisions with the same diff, such as the two sides of a pure rebase


@dataclass(frozen=True)
class Remote:
    """How git reaches a pull request."""

    url: str  # never holds a credential
    head_ref: str
    base_ref: str
    authorization: str = ""  # the value of the HTTP header

    def __repr__(self) -> str:
        return f"Remote({self.url})"
