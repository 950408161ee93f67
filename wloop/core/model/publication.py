"""What goes out to a forge, and the hidden marker by which wloop knows its own writes."""

import re
from dataclasses import dataclass

from wloop.core.model.latest import cached_for_latest
from wloop.core.model.pull_request import Comment, PullRequest, Review, Side, Thread, Verdict

MARKER_START = "<!-- wloop:"
BY_PERSON = f"{MARKER_START}by-person -->"  # follows the marker of what holds words that the person typed
FAILED_CLAIMS = "These claims do not hold:"  # another computer reads them back by this
COMMIT_TRAILER = "Made-with: wloop"

_MARKER = re.compile(f"{MARKER_START}[^>]*-->")
_OWN_MARKER = re.compile(f"^{_MARKER.pattern}", re.MULTILINE)  # a quoted reply copies it behind a `>`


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
    overflow: tuple[str, ...] = ()  # what does not fit, and follows in further comments


def marker(key: str) -> str:
    return f"{MARKER_START}{key} -->"


def without_markers(text: str) -> str:
    return _MARKER.sub("", text).strip()


def marker_of(item: Comment | Review, pr: PullRequest) -> str | None:
    """Returns the marker of something that wloop wrote. Anyone can copy a marker, so the author counts too."""
    found = _OWN_MARKER.search(item.body) if item.author.login == pr.viewer else None
    return found[0] if found else None


def written_by_wloop(item: Comment | Review, pr: PullRequest) -> bool:
    return marker_of(item, pr) is not None


@cached_for_latest
def threads_by_marker(pr: PullRequest) -> dict[str, Thread]:
    """Those that wloop opened. Of two with one marker, the first counts."""
    opened = (thread for thread in reversed(pr.threads) if written_by_wloop(thread.comments[0], pr))
    return {found: thread for thread in opened for found in _MARKER.findall(thread.comments[0].body)}


def is_in_own_words(item: Comment | Review, pr: PullRequest) -> bool:
    """Whether the person wrote it, on the forge or through wloop on any computer."""
    own = marker_of(item, pr)
    return item.author.login == pr.viewer and (own is None or own + BY_PERSON in item.body)
