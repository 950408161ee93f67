"""Gitea's JSON as wloop's types, with threads and review requests worked out from its reviews."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from wloop.core.model.publication import written_by_wloop
from wloop.core.model.pull_request import Address, Author, Check, Comment, Issue, PullRequest, Review, Thread, Verdict
from wloop.forges.replies import Json

_ACTIONS_USER = -2
_MOST_LINKED_ISSUES = 10
_CLOSES = re.compile(r"\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +#(\d{1,9})\b", re.IGNORECASE)
_VERDICTS: dict[str, Verdict] = {"APPROVED": "approve", "REQUEST_CHANGES": "request_changes", "COMMENT": "comment"}
_RESULTS: dict[str, Literal["passed", "failed", "pending", "skipped"]] = {
    "success": "passed",
    "pending": "pending",
    "skipped": "skipped",
    "warning": "skipped",
}


@dataclass(frozen=True)
class PullRequestReplies:
    """The replies that make up one pull request."""

    pull: Json
    pulse: str
    viewer: str
    insiders: Collection[str]
    comments: list[Json]
    reviews: list[Json]
    inline: list[Json]
    timeline: list[Json]
    statuses: list[Json]
    issues: list[Issue]


def pull_id(repository: Json, number: int) -> str:
    """Gitea finds a repository by its id, but a pull request only by its number."""
    return f"{repository['id']}#{number}"


def repository_id(pr: PullRequest) -> str:
    return pr.id.partition("#")[0]


def login(item: Json) -> str:
    user = item.get("user") or {}
    return str(user["login"]) if user.get("id", -1) != -1 else "ghost"


def pulse(pull: Json, read_at: datetime) -> str:
    """Returns a text that changes whenever the pull request does.

    `updated_at` has whole seconds, so a pull request that was read in the second of its update is read once more.
    """
    is_settled = datetime.fromisoformat(pull["updated_at"]) < read_at
    plain = [pull.get(field) for field in ("id", "updated_at", "state", "draft", "comments", "review_comments")]
    return " ".join(map(str, [*plain, pull["head"]["sha"], pull["base"]["ref"], is_settled]))


def linked_issues(pull: Json) -> list[int]:
    return list(dict.fromkeys(map(int, _CLOSES.findall(pull.get("body") or ""))))[:_MOST_LINKED_ISSUES]


def is_submitted(review: Json) -> bool:
    return review["state"] in _VERDICTS


def open_request(reviews: list[Json], viewer: str) -> str | None:
    """Returns the viewer's open review request. Gitea lists one as a review, even after it is answered."""
    own = [review for review in reviews if login(review) == viewer and review["state"] != "PENDING"]
    last = max(own, key=lambda review: review["id"], default=None)
    return str(last["id"]) if last and last["state"] == "REQUEST_REVIEW" else None


def team_requests(reviews: list[Json]) -> tuple[str, ...]:
    return tuple(str(review["id"]) for review in reviews if review["state"] == "REQUEST_REVIEW" and review.get("team"))


def latest_statuses(statuses: list[Json]) -> dict[str, Json]:
    return {status["context"]: status for status in sorted(statuses, key=lambda status: status["id"])}


def comment(item: Json, insiders: Collection[str] = ()) -> Comment:
    created_at = datetime.fromisoformat(item["created_at"])
    return Comment(str(item["id"]), _author(item, insiders), item.get("body") or "", created_at)


def pull_request(forge: str, parts: PullRequestReplies) -> PullRequest:
    pull, head, base = parts.pull, parts.pull["head"], parts.pull["base"]
    pr = PullRequest(
        id=pull_id(base["repo"], pull["number"]),
        address=Address(forge, base["repo"]["full_name"], pull["number"]),
        url=f"{forge}/{base['repo']['full_name']}/pulls/{pull['number']}",
        title=pull["title"],
        author=_author(pull, parts.insiders),
        viewer=parts.viewer,
        head=head["sha"],
        head_branch=head["label"] if head["ref"].startswith("refs/pull/") else head["ref"],  # deleted branch
        base=base["sha"],
        base_branch=base["ref"],
        pulse=parts.pulse,
        updated_at=datetime.fromisoformat(pull["updated_at"]),
        description=pull.get("body") or "",
        state=_state(pull),
        is_draft=bool(pull.get("draft")),
        head_repo=(head.get("repo") or {}).get("full_name"),
        auto_merge=_merges_by_itself(parts.timeline),
        labels=tuple(label["name"] for label in pull.get("labels") or ()),
        review_request=open_request(parts.reviews, parts.viewer),
        team_requests=team_requests(parts.reviews),
        comments=tuple(comment(item, parts.insiders) for item in parts.comments),
        checks=tuple(map(_check, latest_statuses(parts.statuses).values())),
        issues=tuple(parts.issues),
    )
    threads = _threads(pr, parts)
    openers = {thread[0]["pull_request_review_id"] for thread in threads}
    reviews = [r for r in parts.reviews if is_submitted(r) and (not _is_bare(r) or r["id"] in openers)]
    current = {review["id"] for review in parts.reviews if review.get("commit_id") == pr.head}
    return replace(
        pr,
        reviews=tuple(_review(review, parts.insiders) for review in reviews),
        threads=tuple(_thread(thread, current, parts.insiders) for thread in threads),
    )


def _state(pull: Json) -> Literal["open", "closed", "merged"]:
    if pull.get("merged"):
        return "merged"
    return "open" if pull["state"] == "open" else "closed"


def _author(item: Json, insiders: Collection[str]) -> Author:
    is_bot = (item.get("user") or {}).get("id") == _ACTIONS_USER
    return Author(login(item), is_bot, login(item) in insiders)


def _merges_by_itself(timeline: Iterable[Json]) -> bool:
    kinds = [event["type"] for event in timeline if event["type"].endswith("_scheduled_merge")]
    return kinds[-1:] == ["pull_scheduled_merge"]


def _is_bare(review: Json) -> bool:
    return review["state"] == "COMMENT" and not review.get("body")


def _threads(pr: PullRequest, parts: PullRequestReplies) -> list[list[Json]]:
    """Groups inline comments into threads, which Gitea's API lacks.

    A reply is on its thread's line, and belongs either to that thread's review or to a review without a body.
    """
    bare = {review["id"] for review in parts.reviews if _is_bare(review)}
    threads: list[list[Json]] = []
    latest: dict[tuple[object, ...], list[Json]] = {}
    for item in sorted(parts.inline, key=lambda item: item["id"]):
        review = item["pull_request_review_id"]
        place = (item["path"], item.get("position"), item.get("original_position"))
        thread = latest.get((review, *place)) or (latest.get(place) if review in bare else None)
        if thread is None or written_by_wloop(comment(item), pr):  # wloop's inline comments are findings, never replies
            thread = latest[place] = latest[(review, *place)] = []
            threads.append(thread)
        thread.append(item)
    return threads


def _thread(items: list[Json], current_reviews: Collection[int], insiders: Collection[str]) -> Thread:
    """Gitea does not move a comment with its line, so the line is known only until the next push."""
    first = items[0]
    line = first.get("position") or first.get("original_position") or None
    return Thread(
        id=str(first["id"]),
        path=first["path"],
        line=line if first["pull_request_review_id"] in current_reviews else None,
        is_resolved=bool(first.get("resolver")),
        comments=tuple(comment(item, insiders) for item in items),
    )


def _review(review: Json, insiders: Collection[str]) -> Review:
    return Review(
        id=str(review["id"]),
        author=_author(review, insiders),
        verdict="dismissed" if review.get("dismissed") else _VERDICTS[review["state"]],
        body=review.get("body") or "",
        commit=review.get("commit_id") or "",
        created_at=datetime.fromisoformat(review["submitted_at"]),
    )


def _check(status: Json) -> Check:
    name = status["context"]
    return Check(str(status["id"]), name, _RESULTS.get(status["status"], "failed"), status.get("target_url") or "")
