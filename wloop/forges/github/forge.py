"""GitHub.com, Enterprise Server and data residency. Reads go through GraphQL, and writes through REST."""

import contextlib
import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from urllib.parse import quote

from httpx2 import Response

from wloop.core.config.schema import ForgeConfig
from wloop.core.errors import NeedsUser, NotFound, TryLater
from wloop.core.model.publication import MARKER_START, InlineComment, Publication
from wloop.core.model.pull_request import Address, Check, Comment, PullRequest, Side, Thread
from wloop.forges import replies
from wloop.forges.github import parsing, queries
from wloop.forges.github.budget import Budget, Lane
from wloop.forges.github.parsing import at, nodes
from wloop.forges.hosted import HostedForge, no_such_pull_request, pull_path, repo_path
from wloop.forges.protocol import CommentsRefused, Quota, ReviewRequest
from wloop.forges.replies import (
    Forbidden,
    Json,
    OwnDraftOpen,
    QueryFailed,
    RateLimited,
    TimedOut,
    Unprocessable,
    content,
    understood,
)
from wloop.forges.tokens import is_hosted_by_github

_HEADERS = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}
_SIDES = {"new": "RIGHT", "old": "LEFT"}
_PLACE = re.compile(r"(?<![a-z])(line|path|position|diff|hunk|side)(?![a-z])", re.IGNORECASE)  # the wording varies
_LOG_TAIL = 20_000  # characters
_TRIES_FOR_A_WRITE = 3
_PERMISSION_LASTS = 900  # seconds


def endpoints(url: str) -> tuple[str, str]:
    """The root of the REST API, and the address for GraphQL."""
    if is_hosted_by_github(url):
        api = url.replace("://", "://api.", 1)
        return api, f"{api}/graphql"
    return f"{url}/api/v3", f"{url}/api/graphql"


class GitHubForge(HostedForge):
    has_pending_reviews = True

    def __init__(self, config: ForgeConfig, environ: Mapping[str, str], now: Callable[[], float]) -> None:
        api, self._graphql_url = endpoints(config.url)
        super().__init__(config, environ, now, api, _HEADERS)
        self._budget = Budget(now)
        self._now = now
        self._failed_writes: dict[str, int] = {}  # by node
        self._writers: dict[tuple[str, str], tuple[bool, float]] = {}  # by repository and login, with when it was asked

    @property
    def quota(self) -> Quota | None:
        return self._budget.quota

    def poll_spacing(self, wanted: float) -> tuple[float, str]:
        return self._budget.spacing(wanted)

    async def viewer(self) -> str:
        data = await self._query(queries.VIEWER)
        with understood():
            return str(data["viewer"]["login"])

    async def find(self, address: Address, base: str | None = None) -> PullRequest:
        owner, _, name = address.repo.partition("/")
        return await self._read(
            address, queries.FIND, {"owner": owner, "name": name, "number": address.number}, "repository", "pullRequest"
        )

    async def refresh(self, pr: PullRequest) -> PullRequest:
        return await self._read(pr.address, queries.REFRESH, {"id": pr.id}, "node")

    async def pulse(self, prs: Sequence[PullRequest]) -> dict[str, str]:
        waiting = [pr.id for pr in prs]
        pulses: dict[str, str] = {}
        failures: list[TryLater] = []
        answers = 0
        while waiting and len(failures) < 2:  # one failure may be a bad batch; two mean a broken forge
            batch = waiting[: self._budget.batch_size]
            try:
                pulses |= await self._pulse_batch(batch)
                answers += 1
            except TryLater as failure:
                if isinstance(failure, TimedOut) and self._budget.halve_batches(len(batch)):
                    continue
                failures.append(failure)
            del waiting[: len(batch)]
        if answers:
            self._budget.note_poll(answers)
        elif failures:
            self._budget.restore_batches()
            raise failures[0]
        return pulses

    async def review_requests(self) -> list[ReviewRequest]:
        every = await self._search("review-requested:@me")
        own = await self._search("user-review-requested:@me") if every else {}
        with understood():
            return [
                ReviewRequest(id, parsing.address(self._url, node), id not in own, parsing.request_ids(node))
                for id, node in (every | own).items()
            ]

    async def can_write(self, pr: PullRequest, login: str) -> bool:
        return await self._can_write(pr.address, login)

    async def _can_write(self, address: Address, login: str) -> bool:
        try:
            found = await self._get(f"{repo_path(address)}/collaborators/{quote(login, safe='')}/permission")
        except (NotFound, Forbidden):  # no such account, or the person may not ask
            return False
        with understood():
            return found["permission"] in ("write", "admin")

    async def check_log(self, pr: PullRequest, check: Check) -> str:
        if job := re.search(r"/actions/runs/\d+/jobs?/(\d+)", check.url):
            self._budget.admit("rest")
            url = f"{self._api}{repo_path(pr.address)}/actions/jobs/{job[1]}/logs"
            if log := await self._connection.tail_of(url, _LOG_TAIL):  # it may have expired, or be barred to the token
                return log.decode(errors="replace")
        data, _ = await self._partial_query(queries.CHECK_OUTPUT, {"id": check.id})
        with understood():
            return parsing.check_output(data.get("node") or {})[-_LOG_TAIL:]

    def line_url(self, pr: PullRequest, commit: str, path: str, line: int | None) -> str | None:
        url = f"{self._url}/{pr.address.repo}/blob/{commit}/{quote(path, errors='replace')}"
        source = "?plain=1" if path.lower().endswith((".md", ".rst", ".adoc")) else ""  # rendered, it has no lines
        return f"{url}{source}#L{line}" if line else url

    async def commentable_lines(self, pr: PullRequest) -> dict[tuple[str, Side], list[range]]:
        files = await self._list(f"{pull_path(pr.address)}/files")
        with understood():
            return parsing.hunks(files)

    async def begin_review(self, pr: PullRequest, publication: Publication) -> str:
        comments = [_inline(comment) for comment in publication.comments]
        review = {"commit_id": publication.commit, "body": publication.body, "comments": comments}
        try:
            created = await self._post_unless_draft_open(pr, "reviews", review)
        except Unprocessable as refusal:
            if comments:
                blames_place = _PLACE.search(refusal.forge_message) is not None
                raise CommentsRefused(
                    refusal.problem.cause, refusal.problem.fix, blames_place=blames_place
                ) from refusal
            raise
        with understood():
            return str(content(created)["id"])

    async def submit_review(self, pr: PullRequest, review: str, publication: Publication) -> None:
        # GitHub clears the pending review's body unless it is sent again.
        event = {"event": publication.verdict.upper(), "body": publication.body}
        await self._request("POST", f"{pull_path(pr.address)}/reviews/{review}/events", event)

    async def drop_review(self, pr: PullRequest, review: str) -> None:
        with contextlib.suppress(NotFound):
            await self._request("DELETE", f"{pull_path(pr.address)}/reviews/{review}")

    async def reply(self, pr: PullRequest, thread: Thread, body: str) -> None:
        """Replies through REST, since a GraphQL reply can end up in the person's own draft."""
        await self._post_unless_draft_open(pr, f"comments/{thread.comments[0].id}/replies", {"body": body})

    async def resolve(self, pr: PullRequest, thread: Thread, resolved: bool = True) -> None:
        try:
            await self._query_for_write(queries.RESOLVE if resolved else queries.UNRESOLVE, thread.id)
        except Forbidden as refusal:
            cause = (
                f"{refusal.problem.cause.rstrip('.')}. Resolving needs write access, and Contents: write for a token."
            )
            raise Forbidden(cause, refusal.problem.fix) from refusal

    async def dismissal_reason(self, pr: PullRequest) -> str | None:
        """Returns the message of the last dismissal. A person must give one, so None means that a push did it."""
        data, _ = await self._partial_query(queries.DISMISSAL, {"id": pr.id})
        return next((event.get("dismissalMessage") for event in nodes(data, "node", "timelineItems")), None)

    async def _number_of(self, comment: Comment) -> str:
        if comment.id.isdecimal():
            return comment.id
        data = await self._query_for_write(queries.COMMENT_NUMBER, comment.id)
        with understood():
            return str(data["node"]["fullDatabaseId"])

    async def _read(self, address: Address, query: str, variables: Json, *path: str) -> PullRequest:
        try:
            data = await self._query(query, **variables)
        except NotFound as error:
            raise no_such_pull_request(address) from error
        with understood():
            node = at(data, *path)
            for more in queries.MORE_OF_PULL_REQUEST:
                await self._complete(node, more)
            for thread in nodes(node, "reviewThreads"):
                await self._complete(thread, queries.MORE_OF_THREAD)
            for item in parsing.by_seeming_outsiders(node):
                if await self._is_hidden_member(address, item["author"]["login"]):
                    item["authorAssociation"] = "MEMBER"
            return await self._read_as(parsing.pull_request(address, data["viewer"]["login"], node))

    async def _is_hidden_member(self, address: Address, login: str) -> bool:
        """A private member of an organization shows as an outsider, so their permission decides."""
        key = address.repo, login
        if key not in self._writers or abs(self._now() - self._writers[key][1]) > _PERMISSION_LASTS:
            try:
                self._writers[key] = await self._can_write(address, login), self._now()
            except RateLimited:  # REST's limit must not stop the watching while an older answer will do
                if key not in self._writers:
                    raise
        return self._writers[key][0]

    async def _complete(self, node: Json, more: queries.Continuation) -> None:
        """Append a list's further pages to its first."""
        first = page = at(node, *more.path)
        while at(page, "pageInfo", "hasNextPage"):
            try:
                data = await self._query(more.query, id=node["id"], after=page["pageInfo"]["endCursor"])
            except NotFound as error:  # a thread was just deleted; the pull request itself is not gone
                raise TryLater("The pull request changed while it was read.") from error
            page = at(data, "node", *more.path)
            first["nodes"] += page["nodes"]

    async def _pulse_batch(self, ids: list[str]) -> dict[str, str]:
        data, errors = await self._partial_query(queries.PULSE, {"ids": ids})
        with understood():
            partial = {at(error, "path", 1) for error in errors if len(error.get("path") or ()) > 1}
            answered = enumerate(zip(ids, data["nodes"], strict=True))
            return {id: parsing.pulse(node) for index, (id, node) in answered if node and index not in partial}

    async def _search(self, qualifier: str) -> dict[str, Json]:
        """Results that the token may not see come with errors, and are passed over."""
        found: dict[str, Json] = {}
        variables = {"query": f"is:pr is:open archived:false {qualifier}"}
        while True:
            data, _ = await self._partial_query(queries.SEARCH, variables, "search")
            with understood():
                found |= {node["id"]: node for node in nodes(data["search"])}
                if not at(data, "search", "pageInfo", "hasNextPage"):
                    return found
                variables["after"] = data["search"]["pageInfo"]["endCursor"]

    async def _post_unless_draft_open(self, pr: PullRequest, path: str, body: Json) -> Response:
        try:
            return await self._request("POST", f"{pull_path(pr.address)}/{path}", body)
        except Unprocessable as refusal:
            if "pending review" in refusal.forge_message:
                drafts = [review for review in await self._own_reviews(pr) if review.get("state") == "PENDING"]
                is_wloops = all((draft.get("body") or "").startswith(MARKER_START) for draft in drafts)
                raise OwnDraftOpen(pr.url, is_wloops=is_wloops) from refusal
            raise

    async def _query_for_write(self, query: str, id: str) -> Json:
        """Later writes wait behind this one, so an error that keeps coming counts as a refusal."""
        failures = self._failed_writes.pop(id, 0) + 1
        try:
            return await self._query(query, id=id)
        except QueryFailed as error:
            if failures >= _TRIES_FOR_A_WRITE:
                raise NeedsUser(str(error)) from error
            self._failed_writes[id] = failures
            raise

    async def _query(self, query: str, **variables: object) -> Json:
        data, errors = await self._partial_query(query, variables)
        if grave := [error for error in errors if not _is_dispensable(error)]:
            raise replies.graphql_failure(grave)
        return data

    async def _partial_query(self, query: str, variables: Json, lane: Lane = "graphql") -> tuple[Json, list[Json]]:
        with self._within_limit(lane):
            start = time.monotonic()
            response = await self._connection.send("POST", self._graphql_url, {"query": query, "variables": variables})
            self._budget.note_response_time(time.monotonic() - start)
            self._budget.note_quota(response.headers)
            replies.raise_for_status(response)
            return replies.graphql_result(response)

    async def _request(self, method: str, path: str, body: Json | None = None) -> Response:
        with self._within_limit("rest"):
            response = await self._connection.send(method, self._api + path, body)
            replies.raise_for_status(response)
            return response

    async def _list(self, path: str) -> list[Json]:
        items: list[Json] = []
        page = 1
        while True:
            response = await self._request("GET", f"{path}?per_page=100&page={page}")
            with understood():
                items += content(response)
            if "next" not in response.links:
                return items
            page += 1

    @contextlib.contextmanager
    def _within_limit(self, lane: Lane) -> Iterator[None]:
        self._budget.admit(lane)
        try:
            yield
        except RateLimited as limited:
            limited.after = self._budget.hold(lane, limited.after)
            raise
        self._budget.note_success(lane)


def _is_dispensable(error: Json) -> bool:
    barred = error.get("type") in ("FORBIDDEN", "INSUFFICIENT_SCOPES", "NOT_FOUND")
    return barred and not queries.DISPENSABLE.isdisjoint(error.get("path") or ())


def _inline(comment: InlineComment) -> Json:
    side = _SIDES[comment.side]
    placed = {"path": comment.path, "body": comment.body, "line": comment.line, "side": side}
    if comment.start_line is not None and comment.start_line < comment.line:
        placed |= {"start_line": comment.start_line, "start_side": side}
    return placed
