"""What GitHub and Gitea have in common: git's addresses, and the REST calls that are the same on both."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from httpx2 import Response

from wloop.core.config.schema import ForgeConfig
from wloop.core.errors import NeedsUser, NotFound
from wloop.core.model.publication import MARKER_START
from wloop.core.model.pull_request import Address, Comment, Issue, PullRequest, Remote, Review, Thread
from wloop.forges.connection import Connection
from wloop.forges.protocol import OwnReview
from wloop.forges.replies import Json, content, understood
from wloop.forges.tokens import Token


def repo_path(address: Address) -> str:
    return f"/repos/{quote(address.repo)}"


def pull_path(address: Address) -> str:
    return f"{repo_path(address)}/pulls/{address.number}"


def no_such_pull_request(address: Address) -> NotFound:
    return NotFound(
        f"{address.forge} has no pull request {address}, or hides it from the token.",
        fix="Check that the number is a pull request's and not an issue's, and that the token may see the repository.",
    )


class HostedForge(ABC):
    has_pending_reviews: bool

    def __init__(
        self,
        config: ForgeConfig,
        environ: Mapping[str, str],
        now: Callable[[], float],
        api: str,
        headers: Mapping[str, str],
    ) -> None:
        self._url = config.url
        self._api = api
        self._token = Token(config, environ, now)
        self._connection = Connection(api, self._token, environ, headers)
        self._logins: dict[str, str] = {}  # by token

    @property
    def secrets(self) -> tuple[str, ...]:
        return self._token.secrets

    @abstractmethod
    async def viewer(self) -> str: ...

    async def login(self) -> str:
        token = await self._token.get()
        if token not in self._logins:
            self._logins[token] = await self.viewer()
        return self._logins[token]

    async def _read_as(self, pr: PullRequest) -> PullRequest:
        """Every read says whose the token is, which saves asking."""
        self._logins[await self._token.get()] = pr.viewer
        return pr

    async def issue(self, pr: PullRequest, number: int) -> Issue:
        return await self._issue(pr.address, number)

    async def remote(self, pr: PullRequest) -> Remote:
        return await self._remote(pr, pr.address.repo, f"refs/pull/{pr.address.number}/head")

    async def head_remote(self, pr: PullRequest) -> Remote:
        if pr.head_repo is None:
            raise NeedsUser(
                f"The fork behind {pr.address} is deleted, so there is no branch to push to.",
                fix="Open a new pull request from a branch that exists.",
            )
        return await self._remote(pr, pr.head_repo, f"refs/heads/{pr.head_branch}")

    async def own_review(self, pr: PullRequest, marker: str) -> OwnReview | None:
        marked = [review for review in await self._own_reviews(pr) if marker in (review.get("body") or "")]
        with understood():
            found = [OwnReview(str(review["id"]), review["state"] == "PENDING") for review in marked]
        own = min(found, key=lambda review: review.is_pending, default=None)  # prefers a submitted one
        if own is None or not (own.is_pending and self.has_pending_reviews):
            return own
        comments = await self._list(f"{pull_path(pr.address)}/reviews/{own.id}/comments")
        with understood():
            return replace(own, is_shared=any(MARKER_START not in comment["body"] for comment in comments))

    async def comment(self, pr: PullRequest, body: str) -> None:
        await self._request("POST", f"{repo_path(pr.address)}/issues/{pr.address.number}/comments", {"body": body})

    async def remove(self, pr: PullRequest, item: Comment | Review, thread: Thread | None) -> None:
        if isinstance(item, Review):
            path = f"{pull_path(pr.address)}/reviews/{item.id}"
        else:
            path = f"{repo_path(pr.address)}/{'pulls' if thread else 'issues'}/comments/{await self._number_of(item)}"
        with contextlib.suppress(NotFound):
            await self._request("DELETE", path)

    async def _number_of(self, comment: Comment) -> str:
        """The id by which REST knows it."""
        return comment.id

    async def describe(self, pr: PullRequest, description: str) -> None:
        await self._request("PATCH", pull_path(pr.address), {"body": description})

    async def request_reviews(self, pr: PullRequest, logins: Sequence[str]) -> None:
        if logins:
            await self._request("POST", f"{pull_path(pr.address)}/requested_reviewers", {"reviewers": list(logins)})

    async def close(self) -> None:
        await self._connection.close()

    @abstractmethod
    async def _request(self, method: str, path: str, body: Json | None = None) -> Response:
        """One REST call that succeeded."""

    @abstractmethod
    async def _list(self, path: str) -> list[Json]:
        """Every page of a list."""

    async def _get(self, path: str) -> Any:
        return content(await self._request("GET", path))

    async def _issue(self, address: Address, number: int) -> Issue:
        found = await self._get(f"{repo_path(address)}/issues/{number}")
        with understood():
            return Issue(number, found["title"], found.get("body") or "", found.get("html_url") or "")

    async def _own_reviews(self, pr: PullRequest) -> list[Json]:
        reviews = await self._list(f"{pull_path(pr.address)}/reviews")
        with understood():
            return [review for review in reviews if (review.get("user") or {}).get("login") == pr.viewer]

    async def _remote(self, pr: PullRequest, repo: str, head_ref: str) -> Remote:
        authorization = await self._connection.git_authorization()
        return Remote(f"{self._url}/{repo}.git", head_ref, f"refs/heads/{pr.base_branch}", authorization)
