"""Turns a draft into the words that are published."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from textwrap import indent

from wloop.core.model.draft import Draft
from wloop.core.model.finding import Finding
from wloop.core.model.publication import FAILED_CLAIMS, InlineComment, Publication
from wloop.core.model.record import SEVERITIES
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.review import proofs
from wloop.core.review.approval import approval_stands_over_blockers, open_after
from wloop.core.review.readers import authors_of
from wloop.core.sync.writes import LONGEST_MESSAGE, signed
from wloop.core.text.markdown import closed, pieces, with_nothing_hidden
from wloop.core.text.quoting import as_text, escaped
from wloop.core.text.wording import code, code_block, counted, listed, one_line, short

SUGGESTIONS_ON_LINES = 5
CONTINUES = "This review goes on in the next comment."
EARLIER = "Since my last review:"
DROPPED = "I'm dropping this: it needs no change."
UNREAD = "I did not read "

LineUrl = Callable[[Finding], str | None]


def heading_about(finding: Finding) -> str:
    """A finding in a review's body has no thread, so a comment names it."""
    return f"On “{escaped(finding.title)}”:\n\n"


def finding_marker(review_marker: str, finding: Finding) -> str:
    return review_marker.replace(" -->", f"/{finding.name} -->")


def compose(
    state: PullRequestState, draft: Draft, commit: str, marker: str, signature: str, line_url: LineUrl
) -> Publication:
    comments, overflow, folded = [], [], further_suggestions(state, draft)
    in_body: list[str] = []
    in_fold: list[str] = []
    for finding in _gravest_first(state, draft):
        if finding in folded or finding.anchor == "body" or not (finding.path and finding.line):
            words = _paragraphs(_title(finding) + _link(finding, line_url), _details(replace(finding, anchor="body")))
            (in_fold if finding in folded else in_body).append(words)
            continue
        text = _paragraphs(_title(finding), _details(finding))
        if len(text) > LONGEST_MESSAGE:  # half a suggestion must not get a commit button
            text, *rest = pieces(
                _paragraphs(_title(finding), _details(replace(finding, anchor="body"))), LONGEST_MESSAGE
            )
            overflow.append(_paragraphs(f"More on “{escaped(finding.title)}”:", *rest))
        start = finding.start_line if finding.anchor == "lines" else None
        body = signed(finding_marker(marker, finding), text, "")
        comments.append(InlineComment(finding.path, body, finding.line, finding.side, start))
    opening = _paragraphs(verdict_sentence(state, draft, commit), with_nothing_hidden(draft.body))
    folds = _folds(counted(len(in_fold), "further suggestion"), in_fold)
    parts = [opening, _failed_claims(draft), *in_body, *folds, _earlier(state, draft), _unread(draft)]
    first, *rest = (piece for group in _packed(parts, LONGEST_MESSAGE) for piece in pieces(group, LONGEST_MESSAGE))
    body = signed(marker, _paragraphs(first, CONTINUES if rest else ""), signature)
    return Publication(commit, draft.verdict, body, tuple(comments), (*rest, *overflow))


def further_suggestions(state: PullRequestState, draft: Draft) -> list[Finding]:
    """Finding more must not bury the author, so all but the first few suggestions share one fold."""
    return [f for f in state.new_findings(draft) if not (f.blocks or f.by_person)][SUGGESTIONS_ON_LINES:]


def as_report(state: PullRequestState, round_: Round) -> str:
    """A draft and its question as one document, for a trial."""
    parts = []
    if round_.draft and round_.revision:
        draft = round_.draft
        findings = [_paragraphs(f"{_title(f)} ({code(f.place)})", _details(f)) for f in _gravest_first(state, draft)]
        parts += [
            verdict_sentence(state, draft, round_.revision.head),
            draft.body,
            _failed_claims(draft),
            *findings,
            _unread(draft),
        ]
        doubts = [
            f"- {'It would block: ' if each.blocks else ''}{one_line(each.text)} {one_line(each.evidence)}".rstrip()
            for each in draft.unsettled
        ]
        parts += [
            f"**For you:** {draft.brief}" if draft.brief else "",
            "\n".join(["**Not settled:**", *doubts]) if doubts else "",
        ]
    for question in filter(None, (turn.unasked_question for turn in authors_of(state, round_))):
        options = [f"- {o.label}" + (" (recommended)" if o.id == question.recommend else "") for o in question.options]
        parts += [f"**It would ask you:** {question.text}", "\n".join(options)]
    return _paragraphs(*parts)


def _gravest_first(state: PullRequestState, draft: Draft) -> list[Finding]:
    return sorted(state.new_findings(draft), key=lambda finding: SEVERITIES.index(finding.severity))


def verdict_sentence(state: PullRequestState, draft: Draft, commit: str) -> str:
    new, still_open = state.new_findings(draft), open_after(state, draft)
    if draft.verdict == "approve":
        return f"I approve {short(commit)}" + (f", with {tally(new)} to take or leave." if new else ".")
    if draft.verdict == "request_changes":
        return f"I'm requesting changes on {short(commit)}" + (f": {tally(still_open)}." if still_open else ".")
    if new:
        caveat = " My earlier approval does not cover this." if approval_stands_over_blockers(state, draft) else ""
        return f"I read {short(commit)} and have {tally(new)}.{caveat}"
    if draft.body or draft.has_reservations:
        return f"I read {short(commit)}."
    return f"I read {short(commit)} and found {'nothing new' if still_open else 'nothing'} to raise."


def tally(findings: Sequence[Finding]) -> str:
    counts = Counter(finding.severity for finding in findings)
    nouns = {"critical": "critical finding", "important": "important finding", "suggestion": "suggestion"}
    return listed([counted(counts[severity], nouns[severity]) for severity in SEVERITIES if counts[severity]])


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(closed(part.strip("\n")) for part in parts if part.strip())


def _title(finding: Finding) -> str:
    regraded = f" (regraded from {finding.first_severity})" if finding.first_severity else ""
    return f"**{finding.severity.capitalize()}{regraded}: {escaped(finding.title)}**"


def _link(finding: Finding, line_url: LineUrl) -> str:
    if finding.path is None:
        return ""
    return f" in [{code(finding.place)}]({url})" if (url := line_url(finding)) else f" in {code(finding.place)}"


def _fold(summary: str, *parts: str) -> str:
    return _paragraphs(f"<details><summary>{summary}</summary>", *parts, "</details>")


def _folds(summary: str, parts: Sequence[str]) -> list[str]:
    """One, unless that would have to go on in another comment."""
    groups = _packed(parts, LONGEST_MESSAGE // 2)
    return [_fold(f"{summary}, continued" if index else summary, group) for index, group in enumerate(groups)]


def _packed(parts: Sequence[str], room: int) -> list[str]:
    """Joins the parts into texts of at most that size, and splits none of them."""
    groups: list[str] = []
    for part in filter(None, map(_paragraphs, parts)):
        if groups and len(groups[-1]) + len(part) + 2 <= room:
            groups[-1] += f"\n\n{part}"
        else:
            groups.append(part)
    return groups


def _failed_claims(draft: Draft) -> str:
    failed = [item for item in draft.checklist if item.result == "fail"]
    lines = [": ".join(filter(None, map(as_text, [item.claim.rstrip("."), item.evidence]))) for item in failed]
    return "\n".join([FAILED_CLAIMS, *(f"- {line}" for line in lines)]) if failed else ""


def _details(finding: Finding) -> str:
    if finding.proof:
        return _paragraphs(_advice(finding), _fold("What I ran", proofs.as_markdown(finding.proof)))
    return _advice(finding)


def _advice(finding: Finding) -> str:
    body = with_nothing_hidden(finding.body)
    if finding.suggestion is None:
        return body
    # A suggestion block replaces exactly the lines that the comment sits on.
    if finding.anchor == "lines" and finding.side == "new":
        return _paragraphs(body, code_block(finding.suggestion, "suggestion"))
    lines = f" for lines {finding.start_line} to {finding.line}" if finding.start_line else ""
    return _paragraphs(body, f"Suggested{lines}:", code_block(finding.suggestion))


def _earlier(state: PullRequestState, draft: Draft) -> str:
    lines: list[str] = []
    for update in draft.updates:
        finding = state.finding(update.number)
        # A finding with no thread has nowhere else for its reply.
        reply = "" if state.thread_of(finding) else indent(closed(with_nothing_hidden(update.reply)), "  ")
        stays_settled = finding.status == update.status and finding.status != "open"
        if finding.status == "dismissed" or (stays_settled and not reply):
            continue
        standing = "Still open" if update.status == "open" else update.status.capitalize()
        if (update.status, update.severity) == ("open", "suggestion") and finding.first_severity:
            standing += f", regraded from {finding.first_severity} to a suggestion"
        elif update.raised and update.severity != finding.severity:
            standing += f", now {update.severity}"
        lines += filter(None, [f"- {standing}: {escaped(finding.title)}", reply])
    return "\n".join([EARLIER, *lines]) if lines else ""


def _unread(draft: Draft) -> str:
    return f"{UNREAD}{listed([code(path) for path in draft.unread], 20)}." if draft.unread else ""
