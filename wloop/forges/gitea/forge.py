"""Gitea and Forgejo."""

import contextlib
import itertools
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime
from urllib.parse import quote

from httpx2 import Response

from wloop.core.config.schema import ForgeConfig
from wloop.core.errors import NeedsUser, NotFound, TryLater
from wloop.core.model.publication import MARKER_START, InlineComment, Publication, written_by_wloop
from wloop.core.model.pull_request import Address, Check, Issue, PullRequest, Side, Thread
from wloop.forges.gitea import parsing
from wloop.forges.hosted import HostedForge, no_such_pull_request, pull_path, repo_path
from wloop.forges.protocol import Quota, ReviewRequest
from wloop.forges.replies import Forbidden, Json, OwnDraftOpen, RateLimited, content, raise_for_status, understood

# Any other word, GitHub's APPROVE among them, silently leaves the review pending.
_EVENTS = {"approve": "APPROVED", "comment": "COMMENT", "request_changes": "REQUEST_CHANGES"}
_PAGE = 50
_LOCK_LASTS = timedelta(seconds=30)
_ELSEWHERE = "Your wloop on another computer is publishing."
_WORTH_A_LIST = 3  # pull requests in one repository
_REST_PER_SECOND_OF_POLLING = 3


class GiteaForge(HostedForge):
    quota: Quota | None = None
    has_pending_reviews = False

    def __init__(self, config: ForgeConfig, environ: Mapping[str, str], now: Callable[[], float]) -> None:
        super().__init__(config, environ, now, f"{config.url}/api/v1", {"Accept": "application/json"})
        self._last_poll_took = 0.0

    def poll_spacing(self, wanted: float) -> tuple[float, str]:
        needed = self._last_poll_took * _REST_PER_SECOND_OF_POLLING
        return (needed, "Gitea is answering slowly") if needed > max(wanted, 1) else (wanted, "")

    async def viewer(self) -> str:
        with understood():
            return str((await self._get("/user"))["login"])

    async def find(self, address: Address, base: str | None = None) -> PullRequest:
        try:
            response = await self._request("GET", pull_path(address))
        except NotFound as error:
            raise no_such_pull_request(address) from error
        try:
            with understood():
                return await self._read_as(parsing.pull_request(self._url, await self._parts(response)))
        except NotFound as error:  # a review was just deleted; the pull request itself is not gone
            raise TryLater("The pull request changed while it was read.") from error

    async def refresh(self, pr: PullRequest) -> PullRequest:
        try:
            repository = await self._get(f"/repositories/{parsing.repository_id(pr)}")
        except NotFound as error:
            raise no_such_pull_request(pr.address) from error
        with understood():
            return await self.find(replace(pr.address, repo=repository["full_name"]))

    async def pulse(self, prs: Sequence[PullRequest]) -> dict[str, str]:
        by_repo = defaultdict(list)
        for pr in prs:
            by_repo[pr.address.repo].append(pr)
        start = time.monotonic()
        pulses: dict[str, str] = {}
        failures: list[TryLater] = []
        for group in by_repo.values():
            try:
                pulses |= await self._pulse_repository(group)
            except TryLater as failure:
                failures.append(failure)
            if len(failures) == 2:  # one failure may be a broken repository; two mean a broken forge
                break
        if failures and not pulses:
            raise failures[0]
        if prs and not pulses:
            await self.viewer()  # raises if it is the whole forge that is broken
        self._last_poll_took = time.monotonic() - start
        return pulses

    async def review_requests(self) -> list[ReviewRequest]:
        found = await self._list("/repos/issues/search", "type=pulls&state=open&review_requested=true&")
        viewer = await self.viewer() if found else ""
        requests = []
        for item in found:
            with understood(), contextlib.suppress(NotFound, Forbidden):
                address = Address(self._url, item["repository"]["full_name"], item["number"])
                reviews = await self._list(f"{pull_path(address)}/reviews")
                own = parsing.open_request(reviews, viewer)
                if ids := frozenset(filter(None, [own, *parsing.team_requests(reviews)])):
                    pull_id = parsing.pull_id(item["repository"], address.number)
                    requests.append(ReviewRequest(pull_id, address, not own, ids))
        return requests

    async def can_write(self, pr: PullRequest, login: str) -> bool:
        return login in await self._insiders(pr.address)

    async def check_log(self, pr: PullRequest, check: Check) -> str:
        with understood():
            status = parsing.latest_statuses(await self._statuses(pr.address, pr.head)).get(check.name, {})
            return status.get("description") or ""

    def line_url(self, pr: PullRequest, commit: str, path: str, line: int | None) -> str | None:
        url = f"{self._url}/{pr.address.repo}/src/commit/{commit}/{quote(path, errors='replace')}"
        source = "?display=source" if path.lower().endswith(".md") else ""  # rendered, it has no lines
        return f"{url}{source}#L{line}" if line else url

    async def commentable_lines(self, pr: PullRequest) -> dict[tuple[str, Side], list[range]]:
        """Gitea takes a comment on any line, so it has no hunks of its own to go by."""
        return {}

    async def begin_review(self, pr: PullRequest, publication: Publication) -> str:
        """Sends nothing yet: Gitea shows a pending review's body to everyone, and again when it is submitted."""
        return publication.commit

    async def submit_review(self, pr: PullRequest, review: str, publication: Publication) -> None:
        whole = {
            "commit_id": publication.commit,
            "event": _EVENTS[publication.verdict],
            "body": publication.body,
            "comments": [_inline(comment) for comment in publication.comments],
        }
        async with self._only_writer(pr):
            known = {review.id for review in pr.reviews}
            with understood():
                newer = [review for review in await self._own_reviews(pr) if str(review["id"]) not in known]
                if any(parsing.is_submitted(review) and MARKER_START in (review["body"] or "") for review in newer):
                    raise RateLimited(_ELSEWHERE, 1)
            await self._clear_pending_review(pr)
            await self._request("POST", f"{pull_path(pr.address)}/reviews", whole)

    async def drop_review(self, pr: PullRequest, review: str) -> None:
        with contextlib.suppress(OwnDraftOpen, NotFound):
            await self._clear_pending_review(pr)

    async def reply(self, pr: PullRequest, thread: Thread, body: str) -> None:
        """The API cannot write in a thread, so this goes in the conversation, with a link to the thread."""
        await self.comment(pr, f"In reply to [this thread]({pr.url}#issuecomment-{thread.id}):\n\n{body}")

    async def resolve(self, pr: PullRequest, thread: Thread, resolved: bool = True) -> None:
        raise NeedsUser("Gitea's API cannot resolve or reopen a thread.", "Do it on the pull request's page.")

    async def dismissal_reason(self, pr: PullRequest) -> str | None:
        events = await self._timeline(pr.address, sum(len(thread.comments) for thread in pr.threads))
        with understood():
            said = [event["body"] or "No reason given." for event in events if event["type"] == "dismiss_review"]
        return said[-1] if said and "dismissed automatically" not in said[-1] else None

    @contextlib.asynccontextmanager
    async def _only_writer(self, pr: PullRequest) -> AsyncIterator[None]:
        """Gitea merges two reviews that one account sends at once. A reaction serves as a lock between computers.

        Only the first to add it is told "created". One that is old is the person's own, or was left by a crash.
        """
        path, reaction = f"{repo_path(pr.address)}/issues/{pr.address.number}/reactions", {"content": "eyes"}
        is_mine = False
        with contextlib.suppress(Forbidden), understood():  # the server may not allow that reaction
            added = await self._request("POST", path, reaction)
            is_mine = added.status_code == 201
            age = parsedate_to_datetime(added.headers["date"]) - datetime.fromisoformat(content(added)["created_at"])
            if not is_mine and age < _LOCK_LASTS:
                raise RateLimited(_ELSEWHERE, 1)
        try:
            yield
        finally:
            if is_mine:
                with contextlib.suppress(NeedsUser, TryLater):
                    await self._request("DELETE", path, reaction)

    async def _clear_pending_review(self, pr: PullRequest) -> None:
        """Deletes wloop's half-written pending review, and refuses if the person has a draft of their own.

        Gitea would merge either of them into the next review.
        """
        with understood():
            for draft in (review for review in await self._own_reviews(pr) if review["state"] == "PENDING"):
                path = f"{pull_path(pr.address)}/reviews/{draft['id']}"
                comments = [parsing.comment(item) for item in await self._get(f"{path}/comments") or ()]
                if draft.get("body") or not all(written_by_wloop(comment, pr) for comment in comments):
                    raise OwnDraftOpen(pr.url)
                if comments:
                    await self._request("DELETE", path)

    async def _parts(self, response: Response) -> parsing.PullRequestReplies:
        pull = content(response)
        address = Address(self._url, pull["base"]["repo"]["full_name"], pull["number"])
        conversation = f"{repo_path(address)}/issues/{address.number}"
        reviews = await self._list(f"{pull_path(address)}/reviews")
        inline = []
        for review in reviews:
            if parsing.is_submitted(review) and review.get("comments_count"):
                inline += await self._get(f"{pull_path(address)}/reviews/{review['id']}/comments")
        return parsing.PullRequestReplies(
            pull=pull,
            pulse=_pulse(pull, response),
            viewer=await self.viewer(),
            insiders=await self._insiders(address),
            comments=await self._get(f"{conversation}/comments") or [],  # it is not paged
            timeline=await self._timeline(address, len(inline)),
            reviews=reviews,
            inline=inline,
            statuses=await self._statuses(address, pull["head"]["sha"]),
            issues=await self._linked_issues(address, pull),
        )

    async def _timeline(self, address: Address, inline_comments: int) -> list[Json]:
        """Its `X-Total-Count` counts one page. Gitea drops inline comments after paging, which can empty a page."""
        path = f"{repo_path(address)}/issues/{address.number}/timeline?limit={_PAGE}"
        events: list[Json] = []
        fullest, left_out = 1, inline_comments
        for page in itertools.count(1):
            if found := await self._get(f"{path}&page={page}"):
                events += filter(None, found)
                fullest = max(fullest, len(found))
            elif (left_out := left_out - fullest) < 0:
                break
        return events

    async def _insiders(self, address: Address) -> set[str]:
        """Only an administrator may ask for someone's permission, but anyone for those who can be assigned."""
        with understood():
            return {user["login"] for user in await self._get(f"{repo_path(address)}/assignees")}

    async def _statuses(self, address: Address, commit: str) -> list[Json]:
        try:
            return await self._list(f"{repo_path(address)}/commits/{commit}/statuses")
        except (Forbidden, NotFound):
            return []

    async def _linked_issues(self, address: Address, pull: Json) -> list[Issue]:
        issues = []
        for number in parsing.linked_issues(pull):
            with contextlib.suppress(NotFound, Forbidden):
                issues.append(await self._issue(address, number))
        return issues

    async def _pulse_repository(self, prs: list[PullRequest]) -> dict[str, str]:
        listed: dict[int, str] = {}
        if len(prs) >= _WORTH_A_LIST:
            recent = f"{repo_path(prs[0].address)}/pulls?state=open&sort=recentupdate&limit={_PAGE}"
            if response := await self._if_readable(recent):
                with understood():
                    listed = {pull["number"]: _pulse(pull, response) for pull in content(response) if pull}
        pulses = {}
        for pr in prs:
            if pr.address.number in listed:
                pulses[pr.id] = listed[pr.address.number]
            elif response := await self._if_readable(pull_path(pr.address)):
                with understood():
                    pulses[pr.id] = _pulse(content(response), response)
        return pulses

    async def _if_readable(self, path: str) -> Response | None:
        """Gitea answers 500 for a pull request whose git data is damaged, which must not hold up the others."""
        response = await self._connection.send("GET", self._api + path)
        if response.status_code in (403, 404, 500):
            return None
        raise_for_status(response)
        return response

    async def _request(self, method: str, path: str, body: Json | None = None) -> Response:
        response = await self._connection.send(method, self._api + path, body)
        raise_for_status(response)
        return response

    async def _list(self, path: str, query: str = "") -> list[Json]:
        """Reads every page. A short page may not be the last, since Gitea caps its size and hides others' drafts."""
        items: list[Json] = []
        for page in itertools.count(1):
            response = await self._request("GET", f"{path}?{query}limit={_PAGE}&page={page}")
            with understood():
                items += (found := content(response) or [])
                if not found or len(items) >= float(response.headers.get("x-total-count", "inf")):
                    break
        return items


def _pulse(pull: Json, response: Response) -> str:
    return parsing.pulse(pull, parsedate_to_datetime(response.headers["date"]))


def _inline(comment: InlineComment) -> Json:
    """Gitea has no line ranges, and would silently turn GitHub's `line` field into position 0."""
    lines = f"\n\nThis is about lines {comment.start_line} to {comment.line}." if comment.start_line else ""
    return {"path": comment.path, "body": comment.body + lines, f"{comment.side}_position": comment.line}
