"""Enters a review's findings in the ledger, so that none is published twice and none is dropped silently."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from wloop.core.model.draft import Update
from wloop.core.model.experiment import Proof
from wloop.core.model.finding import Finding
from wloop.core.model.record import DraftedReview, EarlierFinding, RaisedFinding, at_least
from wloop.core.model.round import Omission, Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.watch import Wording
from wloop.core.review.history import private_doubts, since_approval
from wloop.core.review.proofs import as_markdown, is_still_shown, was_last_shown
from wloop.core.rounds.new_findings import merged, place_of, words_of
from wloop.core.rounds.sameness import Likeness, likeness, match_findings, title_key, without_repeats
from wloop.core.text.markdown import closed
from wloop.core.text.quoting import escaped
from wloop.core.text.wording import code_block, one_line
from wloop.core.turns.anchoring import anchor, excerpt, is_touched
from wloop.core.turns.diff_pages import TurnDiff


@dataclass
class Entries:
    findings: list[int] = field(default_factory=list)
    updates: dict[int, Update] = field(default_factory=dict)
    withheld: list[Omission] = field(default_factory=list)
    disputed: list[int] = field(default_factory=list)


def problems(state: PullRequestState, round_: Round, review: DraftedReview | None, diffs: TurnDiff) -> list[str]:
    """Returns why the review cannot be entered. With no review, only findings on touched lines need an answer."""
    raised, earlier = (review.findings, review.earlier) if review else ((), ())
    named = [entry.id for entry in earlier] + [finding.same_as for finding in raised if finding.same_as]
    known = {name: state.finding_named(name) for name in named}
    found = [f"{name} is not a finding of this pull request" for name, finding in known.items() if finding is None]
    covered = {finding.number for finding in known.values() if finding}
    found += [
        f"review.earlier must say whether {finding.name} ({finding.title}) is fixed, open or withdrawn"
        for finding in state.open_findings
        if finding.number not in covered
        and (review or diffs.new is None or is_touched(finding, diffs.new))
        and (diffs.share is None or finding.path in diffs.share)
    ]
    found += [
        f"{entry.id} is called fixed, but its proof still shows the fault on this head: say why in `reply`"
        for entry in earlier
        if entry.status == "fixed" and not entry.reply and (same := known[entry.id])
        if same.status in ("open", "draft") and is_still_shown(same, round_)
    ]
    if review and review.checklist and (private := private_doubts(state)):
        found += [
            f"review.checklist[{index}] is a suspicion, which the author must not see: give it in `suspicions`"
            for index, item in enumerate(review.checklist)
            if title_key(item.claim) in private
        ]
    drafts = [finding for finding in state.findings if finding.status == "draft"]
    # One of this round's own drafts may be replaced without a word, unless its proof would be lost.
    others = [f for f in state.findings if f.is_known and (f.proof or (f.status, f.round_id) != ("draft", round_.id))]
    for index, finding in enumerate(raised):
        # A session that sends its draft again need not know the ids. Any other likeness is the agent's to settle.
        if not (finding.same_as or any(likeness(finding, draft).is_certain for draft in drafts)):
            found += [
                f"review.findings[{index}] is where {other.name} ({other.title}; {other.status}) is: "
                f'add same_as: "{other.name}" if it is that finding, or distinct_from: ["{other.name}"] if not'
                for other in others
                if likeness(finding, other)
            ]
    return found


def reply_problems(state: PullRequestState, review: DraftedReview | None) -> list[str]:
    if not (review and review.replies):
        return []
    ours = {thread.id for finding in state.findings if (thread := state.thread_of(finding))}
    others = {thread.id for thread in state.pr.threads} - ours
    return [
        f"review.replies[{index}]: {reply.thread} is "
        + ("a finding's thread, so its reply goes in review.earlier" if reply.thread in ours else "no thread's id")
        for index, reply in enumerate(review.replies)
        if reply.thread not in others
    ]


def enter(tx: Transaction, round_: Round, reviews: Sequence[DraftedReview], diffs: TurnDiff) -> Entries:
    """Earlier drafts that none of the reviews keeps are withdrawn, and the receipt says so. The person's stay."""
    assert round_.revision
    entries = Entries()
    for entry in _most_cautious(tx.state, reviews):
        _enter_earlier(tx, entry, entries)
    fellows: set[int] = set()
    for review in reviews:
        raised = without_repeats(review.findings)
        known = [finding for finding in tx.state.findings if finding.is_known]
        pairs = zip(raised, match_findings(raised, known, fellows), strict=True)
        entered = {_enter_raised(tx, round_, one, number, fellows, diffs, entries) for one, number in pairs}
        fellows |= entered.intersection(entries.findings)
    entries.findings += [f.number for f in tx.state.findings if _is_kept(f) and f.number not in entries.findings]
    for number in entries.findings:
        finding = tx.state.finding(number)
        if finding.head != round_.revision.head:  # the person wrote it on a later head, so these are not its lines
            tx.update(finding, round_id=round_.id, anchor="body")
            continue
        lines = excerpt(finding, diffs.whole, {}) or finding.excerpt
        tx.update(finding, round_id=round_.id, anchor=anchor(finding, diffs.whole), excerpt=lines)
    for finding in tx.state.findings:
        if finding.status == "draft" and finding.number not in entries.findings:
            _withhold(tx, finding, entries, "the agent did not raise it again")
    return entries


def abandon_drafts(tx: Transaction, why: str, only: Round | None = None, *, keeps_own: bool = False) -> None:
    """A round that ends before it has a draft leaves the person's words for the next.

    With `keeps_own`, so does one that has a draft: something other than the person has ended it.
    """
    spares = keeps_own or (only is not None and only.draft is None)
    for finding in tx.state.findings:
        is_abandoned = finding.status == "draft" and (only is None or finding.round_id == only.id)
        if is_abandoned and not (spares and finding.edited):
            tx.update(finding, status="withdrawn", note=why)
    if not spares:
        tx.watch(wording=Wording())


def _takes_back(state: PullRequestState, finding: Finding, entry: EarlierFinding) -> bool:
    """To call it fixed when nothing was pushed is to withdraw it."""
    if finding.round_id is None:
        own_marker = finding.marker.removesuffix(" -->").partition("/")[0]
        is_unchanged = any(own_marker in each.body and each.commit == state.pr.head for each in state.pr.reviews)
    else:
        is_unchanged = not state.is_overtaken(state.round(finding.round_id))
    return entry.status == "withdrawn" or (entry.status == "fixed" and is_unchanged)


def _is_kept(finding: Finding) -> bool:
    return finding.status == "draft" and finding.edited


def _most_cautious(state: PullRequestState, reviews: Sequence[DraftedReview]) -> list[EarlierFinding]:
    """One entry for each finding. It stays open if any reader says so."""
    entries: dict[int, EarlierFinding] = {}
    for entry in (entry for review in reviews for entry in review.earlier):
        finding = state.finding_named(entry.id)
        if finding and (finding.number not in entries or entries[finding.number].status != "open"):
            entries[finding.number] = entry
    return list(entries.values())


def _enter_earlier(tx: Transaction, entry: EarlierFinding, entries: Entries) -> None:
    finding = tx.state.finding_named(entry.id)
    assert finding
    number, reply = finding.number, entry.reply or ""
    may_be_theirs = finding.by_person or finding.round_id is None  # the forge does not say who wrote it
    is_withdrawn = may_be_theirs and finding.status == "open" and _takes_back(tx.state, finding, entry)
    if is_withdrawn or (_is_kept(finding) and entry.status != "open"):
        entries.disputed.append(number)
        tx.update(finding, note=one_line(f"The agent calls it {entry.status}. {reply}"))
        if is_withdrawn:
            entries.updates[number] = Update(number, "open", finding.severity)
    elif finding.status == "draft" and entry.status == "open":
        entries.findings.append(number)
    elif finding.status == "draft":
        tx.update(finding, status=entry.status)
        entries.withheld.append(Omission(_named(finding), f"called {entry.status} before it was published"))
    elif finding.status == "open":
        entries.updates[number] = Update(number, entry.status, finding.severity, reply)
    elif finding.marker and (finding.status, entry.status) == ("fixed", "open"):
        entries.updates[number] = Update(number, "open", finding.severity, reply or "This is back.")
    elif finding.status == "dismissed" and entry.status == "open":
        return  # the person has told the author otherwise
    elif finding.marker and reply:  # the author wrote in a thread that is settled
        entries.updates[number] = Update(number, finding.status, finding.severity, reply)


def _enter_raised(
    tx: Transaction,
    round_: Round,
    raised: RaisedFinding,
    number: int | None,
    fellows: set[int],
    diffs: TurnDiff,
    entries: Entries,
) -> int:
    """`number` is the known finding that it repeats, and `fellows` are the drafts of the readers before this one."""
    assert round_.revision
    known, place = tx.state.finding(number) if number else None, place_of(raised, round_.revision.head)
    if known is None or known.status == "draft":
        raised = replace(raised, experiment=raised.experiment or _unpublished_proof(tx.state, raised, known))
    if known is None:
        finding = tx.add(Finding(number=len(tx.state.findings) + 1, round_id=round_.id, **place, **words_of(raised)))
        if not (finding.blocks or diffs.new is None or is_touched(raised, diffs.new)):
            _withhold(tx, finding, entries, "a suggestion on code that no push touched")
            return finding.number
    elif known.status != "draft":
        _enter_repeat(tx.state, known, raised, diffs, entries)
        return known.number
    elif known.by_person:
        finding = known
    elif known.edited:
        finding = tx.update(known, **place)
    elif known.number in fellows:
        finding = tx.update(known, **merged(known, raised))
    else:
        is_lowered = raised.severity == "suggestion" and was_last_shown(known)
        first_severity = (known.severity if known.blocks else known.first_severity) if is_lowered else None
        finding = tx.update(known, **place, **words_of(raised), first_severity=first_severity)
    if finding.number not in entries.findings:
        entries.findings.append(finding.number)
    return finding.number


def _unpublished_proof(state: PullRequestState, raised: RaisedFinding, known: Finding | None) -> Proof | None:
    """An agent that words a finding anew often forgets to cite its proof again."""
    dropped = (
        finding
        for finding in reversed(state.findings)
        if not (finding.is_known or finding.in_fix_loop) and likeness(raised, finding) >= Likeness.TITLE
    )
    earlier = known or next(dropped, None)
    return earlier.proof if earlier and was_last_shown(earlier) else None


def _enter_repeat(
    state: PullRequestState, known: Finding, raised: RaisedFinding, diffs: TurnDiff, entries: Entries
) -> None:
    """A known finding stays in its one thread, where the author is told what is new about it."""
    is_rewritten = diffs.new is not None and is_touched(raised, diffs.new)
    reply = entries.updates[known.number].reply if known.number in entries.updates else ""
    is_approved_over = all(known.round_id != each.id for each in since_approval(state))
    weighed = (is_approved_over and known.first_severity) or known.severity  # what the person has let pass is no news
    if known.status == "open" and not (at_least(weighed, raised.severity) or known.edited):
        entries.updates[known.number] = _with_news(known, raised, reply, f"This is {raised.severity} now")
        why = f"makes {known.name} {raised.severity}, which the author is told"
    elif known.status == "open":
        entries.updates[known.number] = Update(known.number, "open", known.severity, reply)
        why = f"repeats {known.name}, which is open already"
    elif known.status == "fixed" or (known.status == "withdrawn" and is_rewritten):
        entries.updates[known.number] = _with_news(known, raised, "", "This is back")
        why = f"reopens {known.name} in its own thread"
    else:
        why = f"repeats {known.name}, which {'you dismissed' if known.status == 'dismissed' else 'was withdrawn'}"
    entries.withheld.append(Omission(one_line(raised.title), why))


def _with_news(known: Finding, raised: RaisedFinding, reply: str, news: str) -> Update:
    where = f", at {raised.path}:{raised.line}" if raised.line else ""
    title = "" if title_key(raised.title) == title_key(known.title) else f" {escaped(one_line(raised.title))}"
    suggested = f"Suggested:\n\n{code_block(raised.suggestion)}" if raised.suggestion else ""
    proof = f"What I ran:\n\n{as_markdown(raised.experiment)}" if raised.experiment else ""
    parts = [closed(reply), f"{news}{where}.{title}", words_of(raised)["body"], suggested, proof]
    return Update(known.number, "open", raised.severity, "\n\n".join(filter(None, parts)), raised)


def _withhold(tx: Transaction, finding: Finding, entries: Entries, why: str) -> None:
    tx.update(finding, status="withdrawn", note=f"Withheld: {why}")
    entries.withheld.append(Omission(_named(finding), why))


def _named(finding: Finding) -> str:
    return f"{finding.name} {finding.title}"
