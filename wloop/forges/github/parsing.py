"""GitHub's JSON as wloop's types. Replies often lack fields that the schema requires, so little is insisted on."""

import re
from datetime import datetime
from typing import Any, Literal

from wloop.core.model.publication import MARKER_START
from wloop.core.model.pull_request import (
    Address,
    Author,
    Check,
    Comment,
    Issue,
    PendingReview,
    PullRequest,
    Review,
    Side,
    Thread,
    Verdict,
)
from wloop.forges.github.queries import CHECKS_PATH
from wloop.forges.replies import Json

_INSIDERS = ("OWNER", "MEMBER", "COLLABORATOR")
_STATES: dict[str, Literal["open", "closed", "merged"]] = {"OPEN": "open", "CLOSED": "closed", "MERGED": "merged"}
_VERDICTS: dict[str, Verdict | Literal["dismissed"]] = {
    "APPROVED": "approve",
    "CHANGES_REQUESTED": "request_changes",
    "COMMENTED": "comment",
    "DISMISSED": "dismissed",
}
_RESULTS: dict[str | None, Literal["passed", "failed", "pending", "skipped", "cancelled"]] = {
    "SUCCESS": "passed",
    "NEUTRAL": "skipped",
    "SKIPPED": "skipped",
    "CANCELLED": "cancelled",
    "STALE": "skipped",
    "PENDING": "pending",
    "EXPECTED": "pending",
    None: "pending",
}
_HUNK = re.compile(r"^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@", re.MULTILINE)


def at(value: Any, *path: str | int) -> Any:
    """What is at the end of the path, or None if any step is missing."""
    for step in path:
        if not value:
            return None
        value = value[step] if isinstance(step, int) else value.get(step)
    return value


def nodes(value: Any, *path: str | int) -> list[Json]:
    return [node for node in at(value, *path, "nodes") or () if node]


def address(forge: str, node: Json) -> Address:
    return Address(forge, node["repository"]["nameWithOwner"], node["number"])


def pulse(node: Json) -> str:
    """Returns a text that changes whenever the pull request does.

    `updatedAt` is not enough: it misses a second change within one second, and perhaps replies and re-requests.
    """
    plain = ("updatedAt", "state", "isDraft", "headRefOid", "baseRefName", "totalCommentsCount")
    nested = at(node, "viewerLatestReviewRequest", "id"), at(node, "reviews", "totalCount")
    return " ".join(map(str, [*map(node.get, plain), *nested]))


def pull_request(where: Address, viewer: str, node: Json) -> PullRequest:
    return PullRequest(
        id=node["id"],
        address=address(where.forge, node) if at(node, "repository", "nameWithOwner") else where,
        url=node["url"],
        title=node.get("title") or "",
        author=_author(node),
        viewer=viewer,
        head=node["headRefOid"],
        head_branch=node["headRefName"],
        base=node.get("baseRefOid") or "",
        base_branch=node["baseRefName"],
        pulse=pulse(node),
        updated_at=datetime.fromisoformat(node["updatedAt"]),
        description=node.get("body") or "",
        state=_STATES[node["state"]],
        is_draft=bool(node.get("isDraft")),
        head_repo=at(node, "headRepository", "nameWithOwner"),
        auto_merge=node.get("autoMergeRequest") is not None,
        labels=tuple(label["name"] for label in nodes(node, "labels")),
        review_request=_own_request(node),
        team_requests=_team_requests(node),
        comments=tuple(map(_comment, nodes(node, "comments"))),
        reviews=_reviews(node),
        pending_review=_pending_review(node),
        threads=tuple(thread for thread in map(_thread, nodes(node, "reviewThreads")) if thread.comments),
        checks=tuple(map(_check, _current(nodes(node, *CHECKS_PATH)))),
        issues=tuple(map(_issue, nodes(node, "closingIssuesReferences"))),
    )


def by_seeming_outsiders(node: Json) -> list[Json]:
    """The pull request and its comments and reviews, where a person wrote them who does not show as a member."""
    replies = [comment for thread in nodes(node, "reviewThreads") for comment in nodes(thread, "comments")]
    written = [node, *nodes(node, "comments"), *nodes(node, "reviews"), *replies]
    return [item for item in written if at(item, "author", "login") and _is_seeming_outsider(_author(item))]


def _is_seeming_outsider(author: Author) -> bool:
    return not (author.is_bot or author.is_insider)


def check_output(node: Json) -> str:
    parts = [node.get(field) for field in ("description", "title", "summary", "text")]
    for note in nodes(node, "annotations"):
        parts.append(f"{note.get('path')}:{at(note, 'location', 'start', 'line')}: {note.get('message')}")
    return "\n".join(filter(None, parts))


def hunks(files: list[Json]) -> dict[tuple[str, Side], list[range]]:
    """A binary file, a huge one and a pure rename have no `patch`, and take no comment."""
    found: dict[tuple[str, Side], list[range]] = {}
    for file in files:
        for hunk in _HUNK.findall(file.get("patch") or ""):
            sides: dict[Side, tuple[str, str]] = {"old": hunk[:2], "new": hunk[2:]}
            for side, (start, count) in sides.items():
                if lines := range(int(start), int(start) + int(count or 1)):
                    found.setdefault((file["filename"], side), []).append(lines)
    return found


def _id(node: Json) -> str:
    """Reviews and their comments go by their number, which REST needs to submit or to reply."""
    return str(node.get("fullDatabaseId") or node["id"])


def _author(node: Json) -> Author:
    login = at(node, "author", "login") or "ghost"
    is_bot = at(node, "author", "__typename") == "Bot" or login.endswith("[bot]")
    name = f"{login.removesuffix('[bot]')}[bot]" if is_bot else login  # REST's spelling, which no person can take
    return Author(name, is_bot, node.get("authorAssociation") in _INSIDERS)


def request_ids(node: Json) -> frozenset[str]:
    return frozenset(filter(None, [_own_request(node), *_team_requests(node)]))


def _own_request(node: Json) -> str | None:
    request = node.get("viewerLatestReviewRequest")
    return None if _is_to_team(request) else at(request, "id")


def _team_requests(node: Json) -> tuple[str, ...]:
    return tuple(request["id"] for request in nodes(node, "reviewRequests") if _is_to_team(request))


def _is_to_team(request: Json | None) -> bool:
    """A reviewer that is null is a team that the token cannot see."""
    return (at(request, "requestedReviewer", "__typename") or "Team").endswith("Team")


def _comment(node: Json) -> Comment:
    return Comment(_id(node), _author(node), node.get("body") or "", datetime.fromisoformat(node["createdAt"]))


def _thread(node: Json) -> Thread:
    comments = tuple(_comment(comment) for comment in nodes(node, "comments") if comment.get("state") != "PENDING")
    return Thread(node["id"], node.get("path") or "", node.get("line"), bool(node.get("isResolved")), comments)


def _reviews(node: Json) -> tuple[Review, ...]:
    """A review without a verdict or words counts only if it opened a thread. Otherwise it just wraps a reply."""
    openers = {at(thread, "comments", "nodes", 0, "pullRequestReview", "id") for thread in nodes(node, "reviewThreads")}
    reviews = [
        Review(
            id=_id(review),
            author=_author(review),
            verdict=_VERDICTS[review["state"]],
            body=review.get("body") or "",
            commit=at(review, "commit", "oid") or "",
            created_at=datetime.fromisoformat(review.get("submittedAt") or review["createdAt"]),
        )
        for review in nodes(node, "reviews")
        if review["state"] in _VERDICTS
        and (review["state"] != "COMMENTED" or review.get("body") or review["id"] in openers)
    ]
    return tuple(sorted(reviews, key=lambda review: review.created_at))


def _pending_review(node: Json) -> PendingReview | None:
    """GitHub shows a pending review only to its author. One with a marker is wloop's."""
    for review in nodes(node, "reviews"):
        if review["state"] == "PENDING" and not (body := review.get("body") or "").startswith(MARKER_START):
            return PendingReview(_id(review), at(review, "commit", "oid") or "", body)
    return None


def _current(runs: list[Json]) -> list[Json]:
    """A commit keeps the runs that later ones have superseded. Like `gh pr checks`, this takes the latest of each."""
    latest: dict[tuple[object, ...], Json] = {}
    for run in runs:
        workflow = at(run, "checkSuite", "workflowRun")
        key = run.get("name"), run.get("context"), at(workflow, "workflow", "name"), at(workflow, "event")
        latest[key] = max(run, latest.get(key, run), key=_recency)
    return list(latest.values())


def _recency(run: Json) -> tuple[bool, str]:
    """A run that is still queued has no start, and is the newest."""
    return not (run.get("startedAt") or run.get("conclusion")), run.get("startedAt") or ""


def _check(node: Json) -> Check:
    name = node.get("name") or node.get("context") or ""
    result = _RESULTS.get(node.get("conclusion") or node.get("state"), "failed")
    return Check(node.get("id") or name, name, result, node.get("detailsUrl") or node.get("targetUrl") or "")


def _issue(node: Json) -> Issue:
    return Issue(node["number"], node.get("title") or "", node.get("body") or "", node.get("url") or "")
