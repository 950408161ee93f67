"""A reader's first record is answered with the call to look again. Its second adds to the first."""

import re
from collections.abc import Sequence
from dataclasses import replace

from wloop.core.model.record import SEVERITIES, DraftedReview, EarlierFinding, RaisedFinding, Record
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Turn
from wloop.core.rounds.lifecycle import record_turn
from wloop.core.rounds.new_findings import both_wordings
from wloop.core.rounds.sameness import is_reworded, title_key
from wloop.core.text.wording import one_line
from wloop.core.turns.diff_pages import TurnDiff
from wloop.core.turns.prompts import assemble, quoted, section

MOST_HUNKS = 60
REMINDER = (
    "Your second look ended without `turn_end`, so only your first record has reached anyone. "
    "Call it now, with whatever is new."
)
_SIGN_OFF = re.compile(r"(?:[A-Za-z']+[ ,.!]+){0,5}[A-Za-z']*[.!]?")  # a few plain words, as in "Nothing to add."
_ALARM = re.compile(r"block|broke|bug|crash|fail|fault|found|inject|leak|miss|must|risk|unsafe|wrong|not\b|n't", re.I)


def call_for_second_look(record: Record, diffs: TurnDiff, procedure: str) -> str:
    hunks = [
        f"- {file.path}:{hunk.new_start}-{hunk.end('new') - 1} {hunk.heading}".rstrip()
        for file in diffs.files
        if file.path not in diffs.exempt
        for hunk in file.hunks
        if not any(f.path == file.path and f.line in hunk.span(f.side) for f in record.findings)
    ]
    more = [f"... and {len(hunks) - MOST_HUNKS:,} more"] if len(hunks) > MOST_HUNKS else []
    listing = quoted("\n".join([*hunks[:MOST_HUNKS], *more]))
    return assemble(procedure, section("Hunks without a finding", listing))


def ended_without_record(tx: Transaction, turn: Turn, failure: str, last_words: str) -> None:
    """The first record stands. Words that say more than goodbye may hold a finding, so the agent is asked for it."""
    assert turn.record
    words, was_reminded = one_line(last_words), turn.message == REMINDER
    if failure or was_reminded:
        cut_short = failure or f"It gave no record, even after a reminder. Its last words: {words[:500]}"
        record_turn(tx, turn, replace(turn.record, cut_short=cut_short))
    elif _SIGN_OFF.fullmatch(words) and not _ALARM.search(words):
        record_turn(tx, turn, turn.record)
    else:
        tx.update(turn, message=REMINDER)
        tx.note("The agent's second look ended without a record, and it is reminded", tx.state.round_of(turn))


def with_second_look(first: Record, second: Record) -> Record:
    if second.state == "failed":
        return replace(first, cut_short=second.summary)
    if not (second.review or second.question):
        return first
    review = _merged(first.review, second.review) if first.review and second.review else first.review or second.review
    if first.question and not second.question:  # only the person settles it
        second = replace(second, state="asked", question=first.question)
    return replace(
        second, review=review, notes=second.notes or first.notes, credential=first.credential or second.credential
    )


def _merged(first: DraftedReview, second: DraftedReview) -> DraftedReview:
    """Where both speak of one thing, the second look has the last word."""
    replaced = {title_key(title) for title in second.retracted}
    standing = [finding for finding in first.findings if title_key(finding.title) not in replaced]
    kept = (finding for finding in standing if not any(is_reworded(finding, new) for new in second.findings))
    settled = replaced | {title_key(suspicion.text) for suspicion in second.suspicions}
    return replace(
        second,
        body=second.body or (first.body if first.verdict == second.verdict else ""),
        brief=second.brief or first.brief,
        findings=(*kept, *(_in_place_of(standing, new) for new in second.findings)),
        earlier=_earlier(first, second),
        replies=tuple({reply.thread: reply for reply in (*first.replies, *second.replies)}.values()),
        checklist=tuple({item.claim: item for item in (*first.checklist, *second.checklist)}.values()),
        suspicions=(*(each for each in first.suspicions if title_key(each.text) not in settled), *second.suspicions),
        not_reviewed=tuple(dict.fromkeys([*first.not_reviewed, *second.not_reviewed])),
        retracted=(),
    )


def _earlier(first: DraftedReview, second: DraftedReview) -> tuple[EarlierFinding, ...]:
    """An entry that only repeats a status leaves the first look's reply standing."""
    entries = {entry.id: entry for entry in first.earlier}
    for entry in second.earlier:
        if entry.reply or entry.id not in entries or entries[entry.id].status != entry.status:
            entries[entry.id] = entry
    return tuple(entries.values())


def _in_place_of(earlier: Sequence[RaisedFinding], new: RaisedFinding) -> RaisedFinding:
    """It keeps their proof. With another title or line it may be another fault, so it keeps their words too."""
    for old in (old for old in earlier if is_reworded(old, new)):
        if not new.proof:
            new = replace(new, proof=old.proof, experiment=old.experiment)
        is_the_same = (title_key(old.title), old.line) == (title_key(new.title), new.line)
        if not is_the_same and old.body not in new.body:
            severity = min(new.severity, old.severity, key=SEVERITIES.index)
            new = replace(new, body=both_wordings(new.title, new.body, old.title, old.body), severity=severity)
    return new
