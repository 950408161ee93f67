"""What the daemon asks of a forge.

Any call may raise `TryLater` or `NeedsUser`. No call repeats a write by itself: a write that failed may have
happened, and only the outbox knows how to look.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from wloop.core.errors import NeedsUser
from wloop.core.model.publication import Publication
from wloop.core.model.pull_request import Address, Check, Comment, Issue, PullRequest, Remote, Review, Side, Thread


class BadCredentials(NeedsUser):
    """The token is missing or refused. A refused one is tried again only after a wait."""


class CommentsRefused(NeedsUser):
    """The forge refused a review that has inline comments."""

    def __init__(self, cause: str, fix: str, *, blames_place: bool) -> None:
        super().__init__(cause, fix)
        self.blames_place = blames_place  # it says that a comment sits where none can


@dataclass(frozen=True)
class Quota:
    remaining: int
    limit: int
    resets_at: datetime


@dataclass(frozen=True)
class ReviewRequest:
    id: str  # the pull request's
    address: Address
    to_team: bool  # and not to the person too
    ids: frozenset[str]  # its `request_ids`, as they are now


@dataclass(frozen=True)
class OwnReview:
    id: str
    is_pending: bool
    is_shared: bool = False  # the person has added a comment of their own to it, while it is pending


class Forge(Protocol):
    @property
    def quota(self) -> Quota | None:
        """What is left of the budget that watching spends, where the forge tells."""

    @property
    def secrets(self) -> tuple[str, ...]:
        """The tokens in use, so that no write ever holds one."""

    @property
    def has_pending_reviews(self) -> bool:
        """Whether `begin_review` stores the review, so that submitting it twice still gives one."""

    def poll_spacing(self, wanted: float) -> tuple[float, str]:
        """The seconds to leave between polls, and the reason if that is more than `wanted`."""

    async def viewer(self) -> str:
        """The person's login, which proves the token."""

    async def login(self) -> str:
        """The same, but the forge is asked only once for each token."""

    async def find(self, address: Address, base: str | None = None) -> PullRequest:
        """Only the local forge takes a `base`. Raises `NotFound`."""

    async def refresh(self, pr: PullRequest) -> PullRequest:
        """Read it again by its id. Raises `NotFound` only when the forge says plainly that it is gone."""

    async def pulse(self, prs: Sequence[PullRequest]) -> dict[str, str]:
        """Each one's current `pulse` by id, as cheaply as possible. One that could not be read is left out."""

    async def review_requests(self) -> list[ReviewRequest]:
        """Open pull requests that ask for the person or one of their teams. The list may lag."""

    async def can_write(self, pr: PullRequest, login: str) -> bool:
        """Whether that account may push to the base repository."""

    async def issue(self, pr: PullRequest, number: int) -> Issue: ...

    async def check_log(self, pr: PullRequest, check: Check) -> str:
        """The end of a check's output, or as much as the forge will tell."""

    async def remote(self, pr: PullRequest) -> Remote:
        """The base repository, to fetch from."""

    async def head_remote(self, pr: PullRequest) -> Remote:
        """The repository that holds the head branch, to push to; `head_ref` is that branch."""

    def line_url(self, pr: PullRequest, commit: str, path: str, line: int | None) -> str | None:
        """A permanent link to a line, where the forge has pages."""

    async def own_review(self, pr: PullRequest, marker: str) -> OwnReview | None:
        """The person's review, pending or submitted, whose body holds the marker."""

    async def dismissal_reason(self, pr: PullRequest) -> str | None:
        """What was said when a review was last dismissed. None when a push alone did it."""

    async def commentable_lines(self, pr: PullRequest) -> dict[tuple[str, Side], list[range]]:
        """The forge's own hunks, for use after `CommentsRefused`."""

    async def begin_review(self, pr: PullRequest, publication: Publication) -> str:
        """Create it pending, unseen by others, and return its id. Never touches a draft of the person's own."""

    async def submit_review(self, pr: PullRequest, review: str, publication: Publication) -> None: ...

    async def drop_review(self, pr: PullRequest, review: str) -> None:
        """Delete a pending review. One that is gone already is no error."""

    async def reply(self, pr: PullRequest, thread: Thread, body: str) -> None:
        """Posts a reply. The next read shows the whole body, in that thread or else among the comments."""

    async def resolve(self, pr: PullRequest, thread: Thread, resolved: bool = True) -> None:
        """Resolves the thread, or reopens it. A forge that has no way to refuses, so that nobody takes it for done."""

    async def comment(self, pr: PullRequest, body: str) -> None: ...

    async def remove(self, pr: PullRequest, item: Comment | Review, thread: Thread | None) -> None:
        """Deletes a comment or a submitted review of the person's. `thread` is the one that holds the comment."""

    async def describe(self, pr: PullRequest, description: str) -> None: ...

    async def request_reviews(self, pr: PullRequest, logins: Sequence[str]) -> None:
        """Adds to the requested reviewers."""

    async def close(self) -> None: ...
