"""Turns a draft into the words that are published."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from wloop.core.model.draft import Draft
from wloop.core.model.finding import Finding
from wloop.core.model.publication import InlineComment, Publication, without_markers
from wloop.core.model.record import SEVERITIES
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.review.approval import open_after, outlives_blockers
from wloop.core.text.wording import code, code_block, counted, listed, short

MAX_BODY = 60_000
_FENCE = re.compile(r"^ {0,3}(`{3,}(?=[^`\n]*$)|~{3,})(.*)$", re.MULTILINE)

LineUrl = Callable[[Finding], str | None]


def finding_marker(review_marker: str, finding: Finding) -> str:
    return review_marker.replace(" -->", f"/{finding.name} -->")


def signed(marker: str, text: str, signature: str) -> str:
    return _paragraphs(marker, without_markers(text), signature)


def compose(
    state: PullRequestState, draft: Draft, commit: str, marker: str, signature: str, line_url: LineUrl
) -> Publication:
    findings = _gravest_first(state, draft)
    comments = [
        InlineComment(
            finding.path,
            signed(finding_marker(marker, finding), _paragraphs(_title(finding), _details(finding)), ""),
            finding.line,
            finding.side,
            finding.start_line if finding.anchor == "lines" else None,
        )
        for finding in findings
        if finding.anchor != "body" and finding.path and finding.line
    ]
    opening = _paragraphs(verdict_sentence(state, draft, commit), draft.body)
    closing = _paragraphs(_earlier(state, draft), _unread(draft))
    room = MAX_BODY - len(marker + opening + closing + signature) - 100
    in_body = _in_body([finding for finding in findings if finding.anchor == "body"], line_url, room)
    body = signed(marker, _paragraphs(opening, in_body, closing), signature)
    return Publication(commit, draft.verdict, body, tuple(comments))


def as_report(state: PullRequestState, round_: Round) -> str:
    """A draft and its question as one document, for a trial."""
    parts = []
    if round_.draft and round_.revision:
        draft = round_.draft
        findings = [_paragraphs(f"{_title(f)} ({code(f.place)})", _details(f)) for f in _gravest_first(state, draft)]
        parts += [verdict_sentence(state, draft, round_.revision.head), draft.body, *findings, _unread(draft)]
    for question in filter(None, (turn.unasked_question for turn in state.turns_of(round_))):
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
        caveat = " My earlier approval does not cover this." if outlives_blockers(state, draft) else ""
        return f"I read {short(commit)} and have {tally(new)}.{caveat}"
    if draft.body:
        return f"I read {short(commit)}."
    return f"I read {short(commit)} and found {'nothing new' if still_open else 'nothing'} to raise."


def tally(findings: Sequence[Finding]) -> str:
    counts = Counter(finding.severity for finding in findings)
    nouns = {"critical": "critical finding", "important": "important finding", "suggestion": "suggestion"}
    return listed([counted(counts[severity], nouns[severity]) for severity in SEVERITIES if counts[severity]])


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(_closed(part.strip("\n")) for part in parts if part.strip())


def _closed(text: str) -> str:
    """A code fence that is left open would swallow all that follows it."""
    opening = ""
    for fence, rest in _FENCE.findall(text):
        if not opening:
            opening = fence
        elif fence.startswith(opening) and not rest.strip():
            opening = ""
    return f"{text}\n{opening}" if opening else text


def _title(finding: Finding) -> str:
    regraded = f" (regraded from {finding.first_severity})" if finding.first_severity else ""
    return f"**{finding.severity.capitalize()}{regraded}: {finding.title}**"


def _details(finding: Finding) -> str:
    if finding.suggestion is None:
        return finding.body
    # A suggestion block replaces exactly the lines that the comment sits on.
    if finding.anchor == "lines" and finding.side == "new":
        return _paragraphs(finding.body, code_block(finding.suggestion, "suggestion"))
    lines = f" for lines {finding.start_line} to {finding.line}" if finding.start_line else ""
    return _paragraphs(finding.body, f"Suggested{lines}:", code_block(finding.suggestion))


def _in_body(findings: Sequence[Finding], line_url: LineUrl, room: int) -> str:
    sections = []
    for finding in findings:
        url = line_url(finding) if finding.path else None
        place = f" in [{code(finding.place)}]({url})" if url else f" in {code(finding.place)}" if finding.path else ""
        sections.append((_title(finding) + place, _details(finding)))
    whole = _paragraphs(*(_paragraphs(*section) for section in sections))
    if len(whole) <= room or not sections:
        return whole
    cut = "\n\n(Shortened to fit.)"
    share = max(room // len(sections) - len(cut) - 2, 0)
    texts = (_paragraphs(*section) for section in sections)
    return _paragraphs(*(text[:share] + cut if len(text) > share else text for text in texts))


def _earlier(state: PullRequestState, draft: Draft) -> str:
    lines = []
    for update in draft.updates:
        finding = state.finding(update.number)
        # A finding with no thread has nowhere else for its reply.
        reply = f"\n  {' '.join(update.reply.split())}" if update.reply and not state.thread_of(finding) else ""
        stays_settled = finding.status == update.status and finding.status != "open"
        if finding.status == "dismissed" or (stays_settled and not reply):
            continue
        standing = "Still open" if update.status == "open" else update.status.capitalize()
        if update.status == "open" and finding.first_severity:
            standing += f", regraded from {finding.first_severity} to a suggestion"
        lines.append(f"- {standing}: {finding.title}{reply}")
    return "\n".join(["Since my last review:", *lines]) if lines else ""


def _unread(draft: Draft) -> str:
    return f"I did not read {listed([code(path) for path in draft.unread], 20)}." if draft.unread else ""
