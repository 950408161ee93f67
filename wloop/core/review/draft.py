"""Makes a draft of its readers' records."""

from collections.abc import Sequence
from dataclasses import replace

from wloop.core.config.schema import ReviewConfig
from wloop.core.errors import Outdated
from wloop.core.model.draft import Draft, Opinion
from wloop.core.model.publication import is_in_own_words
from wloop.core.model.pull_request import Verdict
from wloop.core.model.record import ChecklistItem, DraftedReview, RaisedFinding, Record, Suspicion, ThreadReply
from wloop.core.model.round import Omission, Receipt, Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Turn
from wloop.core.review.approval import blockers_after, publishable
from wloop.core.review.doubted_fixes import with_doubt
from wloop.core.review.findings import enter
from wloop.core.review.readers import authors_of, readers_of, records_before_judge, reservations, shortfalls
from wloop.core.review.replaced_blockers import taken_back
from wloop.core.rounds.sameness import likeness, title_key
from wloop.core.text.markdown import without_side_effects
from wloop.core.text.wording import code, listed, one_line
from wloop.core.turns.diff_pages import TurnDiff

OVERTAKEN = "The author has pushed since this was read"
TAKEN_BACK = "the second look took it back as a blocker, though it had a proof"
_BY_STRICTNESS: tuple[Verdict, ...] = ("approve", "comment", "request_changes")


def take_in(tx: Transaction, round_: Round, diffs: TurnDiff, config: ReviewConfig) -> None:
    """Merges the readers' records into one draft. A record that only asks leaves the draft as it is."""
    tx.update(round_, phase="deciding")
    if not (readers := _records(authors_of(tx.state, round_))):
        return
    reviews = [_harmless(record.review, tx.state.pr.author.login) for _, record in readers if record.review]
    entries = enter(tx, round_, reviews, diffs)
    read, left_out, unread = diffs.account_together(
        [
            (turn.served, record.review.not_reviewed if record.review else ())
            for turn, record in _records(readers_of(tx.state, round_)) or readers
        ]
    )
    verdicts: list[Verdict] = [review.verdict for review in reviews] or ["comment"]
    verdict, judged = max(verdicts, key=_BY_STRICTNESS.index), records_before_judge(tx.state, round_)
    bodies = (review.body.strip() for review in reviews if review.verdict == verdict)  # the others would contradict it
    body = "\n\n".join(dict.fromkeys(filter(None, bodies)))
    if (own_body := tx.state.watch.wording.body) is not None and body not in ("", own_body):
        entries.withheld.append(Omission(f"The agent's text: {one_line(body)}", "your own text stands"))
    draft = Draft(
        publishable(verdict, tx.state.pr, config),
        body if own_body is None else own_body,
        tuple(entries.findings),
        tuple(with_doubt(tx.state, round_, update) for update in entries.updates.values()),
        tuple(unread),
        paths=tuple(sorted(diffs.whole.paths)),
        replies=_replies(tx.state, reviews),
        disputed=tuple(entries.disputed),
        brief="\n\n".join(dict.fromkeys(review.brief.strip() for review in reviews if review.brief.strip())),
        suspicions=tuple(dict.fromkeys(suspicion for review in reviews for suspicion in review.suspicions)),
        checklist=_checklist(reviews),
        opinion=round_.draft.opinion if round_.draft else None,  # asking again until it agrees would prove nothing
        shortfalls=shortfalls(tx.state, round_),
        is_silent=not (reviews or entries.findings or own_body),
        credential=next((record.credential for _, record in readers if record.credential), None),
        version=round_.draft.version + 1 if round_.draft else 1,
    )
    overruled = _overruled(tx.state, draft, judged, [record for _, record in readers])
    retracted = taken_back(tx.state, round_, draft)
    draft = replace(draft, overruled=tuple(dict.fromkeys([*overruled, *(finding.title for finding in retracted)])))
    draft = _with_what_was_forgotten(tx.state, round_, draft, reviews)
    left = _left_out(tx.state, judged, overruled)
    left += [Omission(one_line(f"{f.title}: {_in_short(f)}"), TAKEN_BACK) for f in retracted]
    withheld = tuple(dict.fromkeys([*round_.receipt.withheld, *entries.withheld, *left]))
    tx.update(round_, draft=draft, receipt=Receipt(tuple(read), tuple(left_out), withheld, round_.receipt.missing))


def _checklist(reviews: Sequence[DraftedReview]) -> tuple[ChecklistItem, ...]:
    """One item for each claim. It fails if any reader says so."""
    items: dict[str, ChecklistItem] = {}
    for item in (item for review in reviews for item in review.checklist):
        if (known := items.get(title_key(item.claim))) is None or (known.result != "fail" and item.result != "pass"):
            items[title_key(item.claim)] = item
    return tuple(items.values())


def _with_what_was_forgotten(
    state: PullRequestState, round_: Round, draft: Draft, reviews: Sequence[DraftedReview]
) -> Draft:
    """A record that follows an answer replaces the last one. To leave a doubt out of it does not settle that."""
    if (before := round_.draft) is None:
        return draft
    named = {title_key(text) for text in [*(s.text for s in draft.suspicions), *(i.claim for i in draft.checklist)]}
    doubts = [each for each in before.suspicions if each.blocks]
    claims = [item for item in before.checklist if item.result == "fail" and title_key(item.claim) not in named]
    # The answer to an agent's own question may well be what took a blocker away.
    if draft.verdict == "approve" and state.questions and state.questions[-1].topic == "draft":
        spoken_of = [state.finding_named(entry.id) for review in reviews for entry in review.earlier]
        doubts += [
            Suspicion(text=f.title, outcome="unsettled", would_block=True, evidence=f"It was {f.name}. {f.body}")
            for f in map(state.finding, before.findings)
            if f.blocks and f.status == "withdrawn" and f not in spoken_of
        ]
    forgotten = (each for each in doubts if title_key(each.text) not in named)
    return replace(draft, suspicions=(*draft.suspicions, *forgotten), checklist=(*draft.checklist, *claims))


def _replies(state: PullRequestState, reviews: Sequence[DraftedReview]) -> tuple[ThreadReply, ...]:
    drafted = {reply.thread: reply.body.strip() for review in reviews for reply in review.replies}
    answered = {thread.id for thread in state.pr.threads if is_in_own_words(thread.comments[-1], state.pr)}
    replies = {thread: body for thread, body in drafted.items() if thread not in answered} | state.watch.wording.replies
    return tuple(ThreadReply(thread=thread, body=body) for thread, body in replies.items() if body)


def _overruled(
    state: PullRequestState, draft: Draft, judged: Sequence[Record], judges: Sequence[Record]
) -> tuple[str, ...]:
    """What the readers held against the change, and the judge does not."""
    if not judged:
        return ()
    blockers = blockers_after(state, draft)
    blockers += [finding for finding in state.findings if finding.status == "dismissed"]  # the person's word stands
    upheld = {text for record in judges for text in reservations(record)} | {kept.title for kept in blockers}
    upheld |= {f.title for record in judged for f in record.findings if any(likeness(f, kept) for kept in blockers)}
    held = (text for record in judged for text in _held_against(state, record, draft.verdict))
    return tuple(dict.fromkeys(text for text in held if text not in upheld))


def _held_against(state: PullRequestState, record: Record, verdict: Verdict) -> list[str]:
    review = record.review or DraftedReview(verdict="comment")
    kept_open = (state.finding_named(entry.id) for entry in review.earlier if entry.status == "open")
    held = [*reservations(record), *(finding.title for finding in kept_open if finding and finding.blocks)]
    is_reversed = (review.verdict, verdict) == ("request_changes", "approve")
    return held or ([record.summary] if is_reversed else [])


def _left_out(state: PullRequestState, judged: Sequence[Record], overruled: Sequence[str]) -> list[Omission]:
    kept = [finding for finding in state.findings if finding.is_known]
    raised = (finding for record in judged for finding in record.findings)
    missing = {f.title: _in_short(f) for f in raised if not any(likeness(f, other) for other in kept)}
    return [
        Omission(one_line(f"{title}: {body}" if body else title), "the judge dropped it, or merged it into another")
        for title, body in (dict.fromkeys(overruled, "") | missing).items()
    ]


def _in_short(finding: RaisedFinding) -> str:
    place = ":".join(map(str, filter(None, [finding.path, finding.line])))
    return f"{', '.join(filter(None, [finding.severity, place]))}. {finding.body}"


def take_in_opinion(tx: Transaction, round_: Round, turn: Turn, diffs: TurnDiff) -> None:
    assert round_.draft
    opinion = _opinion(turn, diffs)
    tx.update(round_, phase="deciding", draft=replace(round_.draft, opinion=opinion))
    tx.note(opinion.objection or "A second reader agrees with the approval", round_)


def _opinion(turn: Turn, diffs: TurnDiff) -> Opinion:
    if turn.state == "failed" or turn.record is None or (review := turn.record.review) is None:
        return Opinion(f"No second opinion could be had: {code(turn.summary)}")
    blockers = [code(text) for text in reservations(turn.record)]
    if blockers or review.verdict != "approve":
        why = one_line(review.body)[:500] or turn.summary
        objection = f"A second reader, who saw only the code, objects: {listed(blockers) or code(why)}."
        return Opinion(objection, review.findings, is_against=True)
    unread = diffs.account(turn.served, review.not_reviewed)[2]
    objection = f"The second reader left unread: {listed([code(path) for path in unread])}." if unread else ""
    return Opinion(objection, review.findings)


def _records(turns: Sequence[Turn]) -> list[tuple[Turn, Record]]:
    """Leaves out a record that only asks."""
    records = [(turn, turn.record) for turn in turns if turn.record and turn.state != "failed"]
    return [(turn, record) for turn, record in records if record.review or record.state == "done"]


def as_seen(round_: Round, version: int | None) -> Draft:
    """Returns the draft, if it is still the version that the person saw."""
    if round_.draft is None:
        raise Outdated("This question has no draft.")
    if version not in (None, round_.draft.version):
        raise Outdated("The draft has changed since you saw it.", "Read it again; nothing was changed or published.")
    return round_.draft


def is_stale(state: PullRequestState, round_: Round) -> bool:
    """Whether a push keeps the draft from going out.

    A review that is published as soon as it is written still helps the author. An approval never covers a later
    diff, and a draft that has waited may ask for what the push has done.
    """
    is_approval = round_.draft is not None and round_.draft.verdict == "approve"
    return (is_approval or round_.has_waited) and state.is_overtaken(round_)


def _harmless(review: DraftedReview, author: str) -> DraftedReview:
    def quiet(text: str) -> str:
        return without_side_effects(text, author)

    findings = (
        replace(f, body=quiet(f.body), evidence=quiet(f.evidence), deferred=f.deferred and quiet(f.deferred))
        for f in review.findings
    )
    earlier = (replace(entry, reply=entry.reply and quiet(entry.reply)) for entry in review.earlier)
    replies = tuple(replace(reply, body=quiet(reply.body)) for reply in review.replies)
    return replace(review, body=quiet(review.body), findings=tuple(findings), earlier=tuple(earlier), replies=replies)
