"""A draft from its readers' records until it is published."""

from dataclasses import replace
from datetime import timedelta
from itertools import takewhile
from typing import Literal
from uuid import uuid4

from wloop.core.config.schema import ReviewConfig
from wloop.core.errors import Outdated
from wloop.core.model.draft import Draft
from wloop.core.model.publication import marker
from wloop.core.model.pull_request import Verdict
from wloop.core.model.round import Receipt, Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.watch import Reviewed, Stance
from wloop.core.model.write import Write
from wloop.core.review.approval import blockers_after, outlives_blockers, publishable
from wloop.core.review.findings import enter
from wloop.core.review.markdown import finding_marker, signed, tally
from wloop.core.rounds.lifecycle import end_round, plan_round
from wloop.core.sync.conversation import said_meanwhile
from wloop.core.text.globs import matches
from wloop.core.text.wording import listed, short
from wloop.core.turns.diff_pages import TurnDiff

OVERTAKEN = "The author has pushed since this was read"
_BY_STRICTNESS: tuple[Verdict, ...] = ("approve", "comment", "request_changes")


def new_marker() -> str:
    return marker(uuid4().hex)


def take_in(tx: Transaction, round_: Round, diffs: TurnDiff, config: ReviewConfig) -> None:
    """Merges the readers' records into one draft. A record that only asks leaves the draft as it is."""
    tx.update(round_, phase="deciding")
    records = [(turn, turn.record) for turn in tx.state.turns_of(round_) if turn.record and turn.state != "failed"]
    if not (readers := [(turn, record) for turn, record in records if record.review or record.state == "done"]):
        return
    reviews = [record.review for _, record in readers if record.review]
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


def choose(tx: Transaction, round_: Round, verdict: Verdict, config: ReviewConfig) -> None:
    """The person's click. It overrides every objection but a diff that nobody has read."""
    state, draft = tx.state, round_.draft
    if draft is None or state.is_overtaken(round_):
        raise Outdated(
            f"{OVERTAKEN}, so its verdict cannot be published.", "Start the next round, or discard this one."
        )
    draft = replace(draft, verdict=publishable(verdict, state.pr, config), is_chosen=True, is_silent=False)
    if draft.verdict == "approve":
        blockers = {finding.number: finding for finding in blockers_after(state, draft)}
        for finding in blockers.values():
            tx.update(finding, severity="suggestion", first_severity=finding.severity)
        updates = [replace(u, severity="suggestion") if u.number in blockers else u for u in draft.updates]
        draft = replace(draft, updates=tuple(updates))
        if blockers:
            names = listed([finding.name for finding in blockers.values()], 10)
            tx.note(
                f"Your approval regraded {names} to {'suggestions' if len(blockers) > 1 else 'a suggestion'}", round_
            )
    tx.update(round_, draft=draft)


def commit_of(state: PullRequestState, round_: Round, draft: Draft) -> str:
    """The commit that was read. After a pure rebase an approval goes to the new head, where the forge counts it."""
    assert round_.revision
    has_comments = any(finding.anchor != "body" for finding in state.new_findings(draft))
    moves = draft.verdict == "approve" and not has_comments and not state.is_overtaken(round_)
    return state.pr.head if moves else round_.revision.head


def publish(tx: Transaction, round_: Round, config: ReviewConfig) -> None:
    assert round_.draft
    if needs_review(tx.state, round_, round_.draft):
        tx.add(Write(round_id=round_.id, kind="review", marker=new_marker()))
    else:
        published(tx, round_, None, config)


def published(tx: Transaction, round_: Round, write: Write | None, config: ReviewConfig, commit: str = "") -> None:
    """The review is on the forge, or none was needed. Its replies follow through the outbox."""
    state, draft, revision = tx.state, round_.draft, round_.revision
    assert draft and revision
    if write:
        tx.update(write, state="done")
        for finding in state.new_findings(draft):
            tx.update(finding, status="open", marker=finding_marker(write.marker, finding), note="")
        if draft.verdict != "comment":
            tx.watch(stance=Stance(draft.verdict, commit or revision.head, revision.diff_id, write.marker))
        elif state.watch.is_under_approval and (
            blockers_after(state, draft) or not state.watch.approves(round_.revision)
        ):
            tx.watch(stance=None)
    for update in draft.updates:
        finding = state.finding(update.number)
        if finding.status == "dismissed":
            continue
        tx.update(finding, status=update.status, severity=update.severity)
        if thread := state.thread_of(finding):
            if update.reply:
                own = new_marker()
                body = signed(own, update.reply, config.signature)
                tx.add(Write(round_id=round_.id, kind="reply", marker=own, thread=thread.id, body=body))
            is_open = update.status == "open"
            if is_open != (finding.status == "open") and is_open == thread.is_resolved:
                kind: Literal["resolve", "unresolve"] = "unresolve" if is_open else "resolve"
                tx.add(Write(round_id=round_.id, kind=kind, marker=new_marker(), thread=thread.id))
    tx.watch(reviewed=Reviewed(revision, round_.conversation, draft.unread, draft.risky))
    round_ = tx.update(round_, phase="published")
    if round_.state != "active":
        tx.note("The review had reached the forge before the round was stopped", round_)


def needs_review(state: PullRequestState, round_: Round, draft: Draft) -> bool:
    """A follow-up that only answers in threads makes no noise beyond them."""
    before = (earlier for earlier in reversed(state.rounds) if earlier.id < round_.id)
    unfinished = takewhile(lambda earlier: earlier.state in ("replaced", "failed"), before)
    if any(each.has_trigger("request") for each in (round_, *unfinished)):
        return True
    if draft.is_silent:
        return False
    stance = state.watch.stance
    standing = stance.verdict if stance else None
    new_verdict = (
        not state.watch.approves(round_.revision)
        if draft.verdict == "approve"
        else draft.verdict not in ("comment", standing)
    )
    homeless = any(update.reply and not state.thread_of(state.finding(update.number)) for update in draft.updates)
    return bool(state.watch.reviewed is None or new_verdict or draft.body or state.new_findings(draft) or homeless)


def outcome(state: PullRequestState, round_: Round) -> str:
    assert round_.revision and round_.draft
    commit = short(round_.revision.head)
    kinds = {write.kind for write in state.writes if write.round_id == round_.id and write.state == "done"}
    if "review" in kinds:
        verb = {"approve": "Approved", "comment": "Commented on", "request_changes": "Requested changes on"}
        text = f"{verb[round_.draft.verdict]} {commit}"
    else:
        text = f"Answered in the threads of {commit}" if kinds else f"Read {commit}: nothing new to publish"
    if state.open_findings:
        text += f"; open: {tally(state.open_findings)}"
    if outlives_blockers(state, round_.draft):
        text += ". Your earlier approval still stands on the forge"
    return text


def finish(tx: Transaction, round_: Round, headline: str) -> None:
    state = tx.state
    end_round(tx, round_, "done", headline)
    tx.rest(headline, approved=state.watch.approves(round_.revision))
    if round_.kind in state.watch.follows and (triggers := said_meanwhile(state, round_)):
        plan_round(tx, round_.kind, triggers, timedelta(0))
