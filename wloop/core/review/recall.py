"""Takes in what another wloop has published in the person's name: on a second computer, or before a reinstall.

The forge is the only thing that the two share, so the findings are read back from the words in `markdown.py`.
"""

import re
from typing import Any

from wloop.core.model.finding import Finding, FindingStatus
from wloop.core.model.latest import cached_for_latest
from wloop.core.model.publication import marker_of, without_markers, written_by_wloop
from wloop.core.model.pull_request import Comment, PullRequest, Review
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.watch import Reviewed, Stance
from wloop.core.model.write import Write
from wloop.core.review.approval import own_standing_review
from wloop.core.review.findings import abandon_drafts
from wloop.core.review.markdown import CONTINUES, DROPPED, EARLIER, UNREAD, heading_about
from wloop.core.rounds.lifecycle import end_round
from wloop.core.rounds.sameness import title_key
from wloop.core.sync.conversation import conversation
from wloop.core.text.quoting import unescaped
from wloop.core.text.wording import counted

ELSEWHERE = "Your wloop on another computer has reviewed this"
_HEADING = re.compile(
    r"^\*\*(Critical|Important|Suggestion)(?: \(regraded from (critical|important)\))?: (.+)\*\*"
    r"(?: in \[?`+ ?(.+?)(?::([1-9]\d{0,8}))? ?`+(?:\]\(\S+\))?)?\r?$",
    re.MULTILINE,
)
_STANDING = re.compile(
    r"^- (Fixed|Withdrawn|Still open)(, regraded from \w+ to a suggestion)?(?:, now (critical|important))?: (.+?)\r?$",
    re.MULTILINE,
)
_STATUSES: dict[str, FindingStatus] = {"Fixed": "fixed", "Withdrawn": "withdrawn", "Still open": "open"}


def unknown_words(state: PullRequestState) -> list[Comment | Review]:
    """The reviews and comments that bear wloop's marker, and that this store knows nothing of. Oldest first."""
    return _unknown(state.pr, state.writes, state.watch.recalled)


@cached_for_latest
def _unknown(pr: PullRequest, writes: tuple[Write, ...], recalled: frozenset[str]) -> list[Comment | Review]:
    own = {write.marker for write in writes}
    return [item for item, marker in _marked(pr) if marker not in own and item.id not in recalled]


@cached_for_latest
def _marked(pr: PullRequest) -> list[tuple[Comment | Review, str]]:
    dismissals = (reply for thread in pr.threads for reply in thread.comments[1:] if DROPPED in reply.body)
    items: list[Comment | Review] = [*pr.reviews, *pr.comments, *dismissals]
    items.sort(key=lambda item: item.created_at)
    return [(item, marker) for item in items if (marker := marker_of(item, pr))]


def recall(tx: Transaction) -> None:
    items = unknown_words(tx.state)
    tx.watch(recalled=tx.state.watch.recalled | {item.id for item in items})
    reviews = [item for item in items if isinstance(item, Review)]
    commit = tx.state.pr.head
    for item in items:
        commit = item.commit if isinstance(item, Review) and item.commit else commit
        _enter_standings(tx, item)
        _enter_findings(tx, item, commit)
        _enter_dismissal(tx, item)
    if not reviews:
        return
    tx.note(f"Took in {counted(len(reviews), 'review')} that wloop published for you from elsewhere")
    standing = own_standing_review(tx.state.pr)
    if standing and standing.verdict in ("approve", "request_changes"):
        tx.watch(stance=Stance(standing.verdict, standing.commit, marker=marker_of(standing, tx.state.pr) or ""))
    if reviews[-1].commit == tx.state.pr.head:
        _give_way(tx, reviews[-1])


def _give_way(tx: Transaction, review: Review) -> None:
    """The head has its review, so this computer publishes no second one."""
    state, pr = tx.state, tx.state.pr
    said = [item for item, _ in conversation(pr) if not written_by_wloop(item, pr)]
    earlier = frozenset(item.id for item in said if item.created_at <= review.created_at)
    if state.watch.revision and state.is_examined and UNREAD not in review.body and CONTINUES not in review.body:
        tx.watch(reviewed=Reviewed(state.watch.revision, earlier))
    if (active := state.active) and active.kind == "review" and not active.is_published:
        end_round(tx, active, "replaced", ELSEWHERE)
        abandon_drafts(tx, ELSEWHERE, only=active, keeps_own=True)
    has_news = pr.review_request or any(item.author == pr.author and item.id not in earlier for item in said)
    if (planned := state.planned_of("review")) and not (planned.by_person or has_news):
        end_round(tx, planned, "skipped", ELSEWHERE)
    tx.rest(ELSEWHERE, approved=tx.state.watch.approves(state.watch.revision))


def _enter_findings(tx: Transaction, item: Comment | Review, commit: str) -> None:
    pr, own = tx.state.pr, marker_of(item, tx.state.pr) or ""
    for thread in pr.threads:
        first = thread.comments[0]
        theirs = marker_of(first, pr) or ""
        if theirs.startswith(own.removesuffix(" -->") + "/") and (heading := _HEADING.search(first.body)):
            place = {"head": pr.head, "path": thread.path, "line": thread.line, "anchor": "last-line"}
            _add(tx, heading, first.body[heading.end() :], theirs, place)
    text = item.body.rpartition(EARLIER)[0] or item.body
    headings = list(_HEADING.finditer(text))
    for heading, end in zip(headings, [*(later.start() for later in headings[1:]), len(text)], strict=False):
        place = {"head": commit, "path": heading[4], "line": int(heading[5]) if heading[5] else None}
        _add(tx, heading, text[heading.end() : end], own, place)


def _add(tx: Transaction, heading: re.Match[str], body: str, own_marker: str, place: dict[str, Any]) -> None:
    words: dict[str, Any] = {"severity": heading[1].lower(), "first_severity": heading[2], "body": body.strip()}
    title, number = unescaped(heading[3]), len(tx.state.findings) + 1
    tx.add(Finding(number=number, round_id=None, status="open", title=title, marker=own_marker, **words, **place))


def _enter_standings(tx: Transaction, item: Comment | Review) -> None:
    """A thread that is merely resolved stays open here, since the author may have resolved it without a fix."""
    _, has_list, text = item.body.rpartition(EARLIER)
    for standing, is_regraded, graver, title in _STANDING.findall(text) if has_list else ():
        named = [f for f in tx.state.findings if f.marker and _plain(f.title) == _plain(title)]
        if len(named) == 1 and (finding := named[0]).status != "dismissed":
            grades = {"severity": graver, "first_severity": None} if graver else {}
            tx.update(finding, status=_STATUSES[standing], **grades)
            if is_regraded and finding.blocks:
                tx.update(finding, severity="suggestion", first_severity=finding.severity)


def _enter_dismissal(tx: Transaction, item: Comment | Review) -> None:
    words = without_markers(item.body.replace("\r\n", "\n"))
    for finding in tx.state.open_findings:
        thread = tx.state.thread_of(finding)
        is_there = thread is None or item in thread.comments
        if is_there and words.startswith(DROPPED if thread else heading_about(finding) + DROPPED):
            tx.update(finding, status="dismissed")


def _plain(title: str) -> str:
    return title_key(re.sub(r"[`\\]", "", title))
