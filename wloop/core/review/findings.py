"""Enters a review's findings in the ledger, so that none is published twice and none is dropped silently."""

from dataclasses import dataclass, field
from typing import Any

from wloop.core.errors import BadRecord
from wloop.core.model.draft import Update
from wloop.core.model.finding import Finding
from wloop.core.model.record import DraftedReview, RaisedFinding, at_least
from wloop.core.model.round import Omission, Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.text.wording import one_line
from wloop.core.turns.anchoring import Texts, anchor, excerpt, is_touched
from wloop.core.turns.diff_pages import TurnDiff


@dataclass
class Entries:
    findings: list[int] = field(default_factory=list)
    updates: dict[int, Update] = field(default_factory=dict)
    withheld: list[Omission] = field(default_factory=list)


def problems(state: PullRequestState, round_: Round, review: DraftedReview | None, diffs: TurnDiff) -> list[str]:
    """What keeps the review out of the ledger. No review says that nothing is new, which holds for untouched lines."""
    raised, earlier = (review.findings, review.earlier) if review else ((), ())
    named = [entry.id for entry in earlier] + [finding.same_as for finding in raised if finding.same_as]
    known = {name: state.finding_named(name) for name in named}
    found = [f"{name} is not a finding of this pull request" for name, finding in known.items() if finding is None]
    covered = {finding.number for finding in known.values() if finding}
    found += [
        f"review.earlier must say whether {finding.name} ({finding.title}) is fixed, open or withdrawn"
        for finding in state.open_findings
        if finding.number not in covered and (review or diffs.new is None or is_touched(finding, diffs.new))
    ]
    for index, finding in enumerate(raised):
        if finding.same_as or _same_draft(state, finding):
            continue
        told_apart = {other.number for name in finding.distinct_from if (other := state.finding_named(name))}
        for other in state.findings:
            is_own_draft = other.status == "draft" and other.round_id == round_.id
            if other.is_known and not is_own_draft and other.number not in told_apart and _collides(finding, other):
                found.append(
                    f"review.findings[{index}] is where {other.name} ({other.title}; {other.status}) is: "
                    f'add same_as: "{other.name}" if it is that finding, or distinct_from: ["{other.name}"] if not'
                )
    return found


def enter(
    tx: Transaction, round_: Round, head: str, review: DraftedReview | None, diffs: TurnDiff, texts: Texts
) -> Entries:
    """Drafts of earlier records that this one does not keep are withdrawn, and the receipt says so."""
    if found := problems(tx.state, round_, review, diffs):
        raise BadRecord(*found)
    entries = Entries()
    if review:
        _enter_earlier(tx, review, entries)
        for raised in review.findings:
            _enter_raised(tx, round_, head, raised, diffs, entries)
    for number in entries.findings:
        finding = tx.state.finding(number)
        lines = excerpt(finding, diffs.whole, texts) or finding.excerpt
        tx.update(finding, round_id=round_.id, anchor=anchor(finding, diffs.whole), excerpt=lines)
    for finding in tx.state.findings:
        if finding.status == "draft" and finding.number not in entries.findings:
            _withhold(tx, finding, entries, "the agent did not raise it again")
    return entries


def abandon_drafts(tx: Transaction, why: str, only: Round | None = None) -> None:
    for finding in tx.state.findings:
        if finding.status == "draft" and (only is None or finding.round_id == only.id):
            tx.update(finding, status="withdrawn", note=why)


def _enter_earlier(tx: Transaction, review: DraftedReview, entries: Entries) -> None:
    for entry in review.earlier:
        finding = tx.state.finding_named(entry.id)
        if finding is None:
            continue
        if finding.status == "draft" and entry.status == "open":
            entries.findings += [finding.number] if finding.number not in entries.findings else []
        elif finding.status == "draft":
            tx.update(finding, status=entry.status)
            entries.withheld.append(Omission(_named(finding), f"{entry.status} before it was published"))
        elif finding.status == "open":
            entries.updates[finding.number] = Update(finding.number, entry.status, finding.severity, entry.reply or "")
        elif finding.marker and (finding.status, entry.status) == ("fixed", "open"):
            entries.updates[finding.number] = Update(
                finding.number, "open", finding.severity, entry.reply or "This is back."
            )
        elif finding.marker and entry.reply:  # the author wrote in a thread that is settled
            entries.updates[finding.number] = Update(finding.number, finding.status, finding.severity, entry.reply)


def _enter_raised(
    tx: Transaction, round_: Round, head: str, raised: RaisedFinding, diffs: TurnDiff, entries: Entries
) -> None:
    state = tx.state
    known = state.finding_named(raised.same_as) if raised.same_as else _same_draft(state, raised)
    touched = diffs.new is None or is_touched(raised, diffs.new)
    if known and known.is_known and known.status != "draft":
        _enter_repeat(known, raised, diffs, entries)
        return
    if known and known.status == "draft":
        finding = tx.update(known, **place_of(raised, head), **({} if known.edited else words_of(raised)))
    else:
        fields = place_of(raised, head) | words_of(raised)
        finding = tx.add(Finding(number=len(state.findings) + 1, round_id=round_.id, **fields))
        if not finding.blocks and not touched:
            _withhold(tx, finding, entries, "a suggestion on code that no push touched")
            return
    if finding.number not in entries.findings:
        entries.findings.append(finding.number)


def _enter_repeat(known: Finding, raised: RaisedFinding, diffs: TurnDiff, entries: Entries) -> None:
    """A known finding stays in its one thread."""
    rewritten = diffs.new is not None and is_touched(raised, diffs.new)
    reply = entries.updates[known.number].reply if known.number in entries.updates else ""
    if known.status == "open":
        # The person's own grading stands.
        graver = at_least(raised.severity, known.severity) and not (known.edited or known.first_severity)
        entries.updates[known.number] = Update(
            known.number, "open", raised.severity if graver else known.severity, reply
        )
        why = f"repeats {known.name}, which is open already"
    elif known.status == "fixed" or (known.status == "withdrawn" and rewritten):
        back = f"This is back, at {raised.path}:{raised.line}." if raised.line else "This is back."
        entries.updates[known.number] = Update(
            known.number, "open", raised.severity, f"{back}\n\n{raised.body}".strip()
        )
        why = f"reopens {known.name} in its own thread"
    else:
        why = f"repeats {known.name}, which {'you dismissed' if known.status == 'dismissed' else 'was withdrawn'}"
    entries.withheld.append(Omission(one_line(raised.title), why))


def _withhold(tx: Transaction, finding: Finding, entries: Entries, why: str) -> None:
    tx.update(finding, status="withdrawn", note=f"Withheld: {why}")
    entries.withheld.append(Omission(_named(finding), why))


def _named(finding: Finding) -> str:
    return f"{finding.name} {finding.title}"


def place_of(raised: RaisedFinding, head: str) -> dict[str, Any]:
    return {"head": head, **raised.model_dump(include={"path", "line", "start_line", "side"})}


def words_of(raised: RaisedFinding) -> dict[str, Any]:
    evidence = raised.evidence if raised.evidence not in raised.body else ""
    deferred = f"This can wait for another change: {raised.deferred}" if raised.deferred else ""
    body = "\n\n".join(filter(None, [raised.body.strip(), evidence, deferred]))
    return {"severity": raised.severity, "title": one_line(raised.title), "body": body, "suggestion": raised.suggestion}


def _has_title_of(raised: RaisedFinding, finding: Finding) -> bool:
    titles = (finding.title, finding.first_title or "")
    return raised.path == finding.path and one_line(raised.title).casefold() in map(str.casefold, titles)


def shares_lines(raised: RaisedFinding, finding: Finding) -> bool:
    if not (raised.line and finding.line) or (raised.path, raised.side) != (finding.path, finding.side):
        return False
    return (raised.start_line or raised.line) <= finding.line and (finding.start_line or finding.line) <= raised.line


def _collides(raised: RaisedFinding, finding: Finding) -> bool:
    return shares_lines(raised, finding) or _has_title_of(raised, finding)


def _same_draft(state: PullRequestState, raised: RaisedFinding) -> Finding | None:
    """A session that sends its draft again need not know the ids."""
    drafts = (finding for finding in state.findings if finding.status == "draft")
    near = (finding for finding in drafts if not raised.line or shares_lines(raised, finding))
    return next((finding for finding in near if _has_title_of(raised, finding)), None)
