"""What goes out to a forge, and the hidden marker by which wloop knows its own writes."""

import re
from dataclasses import dataclass

from wloop.core.model.pull_request import Comment, PullRequest, Review, Side, Verdict

COMMIT_TRAILER = "Made-with: wloop"

_MARKER = re.compile(r"<!-- wloop:[^>]*-->")


@dataclass(frozen=True)
class InlineComment:
    path: str
    body: str
    line: int
    side: Side = "new"
    start_line: int | None = None


@dataclass(frozen=True)
class Publication:
    commit: str
    verdict: Verdict
    body: str  # holds the marker
    comments: tuple[InlineComment, ...] = ()


def marker(key: str) -> str:
    return f"<!-- wloop:{key} -->"


def without_markers(text: str) -> str:
    return _MARKER.sub("", text).strip()


def written_by_wloop(item: Comment | Review, pr: PullRequest) -> bool:
    """Anyone can copy a marker, so the author counts too."""
    return item.author.login == pr.viewer and _MARKER.search(item.body) is not None
