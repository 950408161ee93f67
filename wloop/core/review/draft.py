"""Makes a draft of its readers' records."""

from dataclasses import replace

from wloop.core.config.schema import ReviewConfig
from wloop.core.errors import Outdated
from wloop.core.model.draft import Draft
from wloop.core.model.pull_request import Verdict
from wloop.core.model.record import DraftedReview
from wloop.core.model.round import Receipt, Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.review.approval import publishable
from wloop.core.review.findings import enter
from wloop.core.text.globs import matches
from wloop.core.text.markdown import without_side_effects
from wloop.core.turns.diff_pages import TurnDiff

OVERTAKEN = "The author has pushed since this was read"
_BY_STRICTNESS: tuple[Verdict, ...] = ("approve", "comment", "request_changes")


def take_in(tx: Transaction, round_: Round, diffs: TurnDiff, config: ReviewConfig) -> None:
    """Merges the readers' records into one draft. A record that only asks leaves the draft as it is."""
    tx.update(round_, phase="deciding")
    records = [(turn, turn.record) for turn in tx.state.turns_of(round_) if turn.record and turn.state != "failed"]
    if not (readers := [(turn, record) for turn, record in records if record.review or record.state == "done"]):
        return
    reviews = [_harmless(record.review, tx.state.pr.author.login) for _, record in readers if record.review]
    entries = enter(tx, round_, reviews, diffs)
    read, left_out, unread = diffs.account_together(
        [(turn.served, record.review.not_reviewed if record.review else ()) for turn, record in readers]
    )
    verdicts: list[Verdict] = [review.verdict for review in reviews] or ["comment"]
    draft = Draft(
        publishable(max(verdicts, key=_BY_STRICTNESS.index), tx.state.pr, config),
        "\n\n".join(dict.fromkeys(review.body.strip() for review in reviews if review.body.strip())),
        tuple(entries.findings),
        tuple(entries.updates.values()),
        tuple(unread),
        risky=tuple(path for path in sorted(diffs.whole.paths) if matches(path, config.risky_paths)),
        is_silent=not reviews,
        credential=next((record.credential for _, record in readers if record.credential), None),
        version=round_.draft.version + 1 if round_.draft else 1,
    )
    withheld = tuple(dict.fromkeys([*round_.receipt.withheld, *entries.withheld]))
    tx.update(round_, draft=draft, receipt=Receipt(tuple(read), tuple(left_out), withheld))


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
    return replace(review, body=quiet(review.body), findings=tuple(findings), earlier=tuple(earlier))
