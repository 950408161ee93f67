"""A draft on its way out, and what the store remembers once it is on the forge."""

from dataclasses import replace
from datetime import timedelta
from itertools import takewhile

from wloop.core.config.schema import ReviewConfig
from wloop.core.model.draft import Draft, Update
from wloop.core.model.finding import Finding
from wloop.core.model.publication import Publication
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.stored import NEVER
from wloop.core.model.transaction import Transaction
from wloop.core.model.watch import Reviewed, Stance, Wording
from wloop.core.model.write import Write
from wloop.core.review.approval import approval_stands_over_blockers, blockers_after
from wloop.core.review.history import new_failed_claims
from wloop.core.review.markdown import LineUrl, compose, finding_marker, tally
from wloop.core.rounds.lifecycle import end_round, plan_round
from wloop.core.rounds.new_findings import with_words_of
from wloop.core.sync.conversation import said_meanwhile
from wloop.core.sync.writes import add_message, new_marker
from wloop.core.text.wording import listed, short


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
        published(tx, round_, config)


def needs_review(state: PullRequestState, round_: Round, draft: Draft) -> bool:
    """A follow-up that only answers in threads makes no noise beyond them."""
    if draft.is_chosen:
        return not draft.only_replies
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
    is_first = state.watch.reviewed is None and not state.watch.recalled
    has_news = draft.body or state.new_findings(draft) or new_failed_claims(state, draft)
    return bool(is_first or new_verdict or has_news or homeless)


def outcome(state: PullRequestState, round_: Round) -> str:
    assert round_.revision and round_.draft
    commit = short(round_.revision.head)
    kinds = {write.kind for write in state.writes if write.round_id == round_.id and write.state == "done"}
    if "review" in kinds:
        verb = {"approve": "Approved", "comment": "Commented on", "request_changes": "Requested changes on"}
        text = f"{verb[round_.draft.verdict]} {commit}"
    elif "reply" in kinds:
        text = f"Answered in the threads of {commit}"
    else:
        text = f"Updated the threads of {commit}" if kinds else f"Read {commit}: nothing new to publish"
    if state.open_findings:
        text += f"; open: {tally(state.open_findings)}"
    if approval_stands_over_blockers(state, round_.draft):
        text += ". Your earlier approval still stands on the forge"
    return text


def finish(tx: Transaction, round_: Round, headline: str) -> None:
    state = tx.state
    end_round(tx, round_, "done", headline)
    tx.rest(headline, approved=state.watch.approves(round_.revision))
    if round_.kind in state.watch.follows and (triggers := said_meanwhile(state, round_)):
        plan_round(tx, round_.kind, triggers, timedelta(0))


def publication(state: PullRequestState, write: Write, signature: str, line_url: LineUrl) -> Publication:
    """What goes to the forge. The regrading is tried on a copy, since it holds only once it is published."""
    scratch = Transaction(state, NEVER, lambda _: 0)
    round_ = _regrade(scratch, state.own_round(write))
    assert round_.draft
    commit = commit_of(state, round_, round_.draft)
    return compose(scratch.state, round_.draft, commit, write.marker, signature, line_url)


def submitted(tx: Transaction, write: Write, sent: Publication, config: ReviewConfig) -> None:
    """The review is on the forge."""
    round_ = _regrade(tx, tx.state.own_round(write))
    state, draft, revision = tx.state, round_.draft, round_.revision
    assert draft and revision
    tx.update(write, state="done")
    for finding in state.new_findings(draft):
        tx.update(finding, status="open", marker=finding_marker(write.marker, finding), note="")
    if draft.verdict != "comment":
        tx.watch(stance=Stance(draft.verdict, sent.commit, revision.diff_id, write.marker))
    elif state.watch.is_under_approval and (blockers_after(state, draft) or not state.watch.approves(revision)):
        tx.watch(stance=None)
    for text in sent.overflow:
        add_message(tx, round_, text, config.signature, is_new=False)
    published(tx, round_, config)
    if round_.state != "active":
        tx.note("The review had reached the forge before the round was stopped", round_)


def published(tx: Transaction, round_: Round, config: ReviewConfig) -> None:
    """Its review is out, or it needed none. What it says in threads follows through the outbox."""
    draft, revision = round_.draft, round_.revision
    assert draft and revision
    for update in draft.updates:
        if (finding := tx.state.finding(update.number)).status != "dismissed" or update.status == "dismissed":
            _follow_up(tx, round_, finding, update, config)
    for reply in draft.replies:
        add_message(tx, round_, reply.body, config.signature, reply.thread)
    if not draft.is_own:
        tx.watch(reviewed=Reviewed(revision, round_.conversation, draft.unread, draft.paths))
    tx.watch(wording=Wording())
    tx.update(round_, phase="published")


def _follow_up(tx: Transaction, round_: Round, finding: Finding, update: Update, config: ReviewConfig) -> None:
    was_open, is_open = finding.status == "open", update.status == "open"
    finding = tx.update(finding, status=update.status, severity=update.severity)
    if raised := update.raised:
        body = finding.body if finding.edited else with_words_of(finding, raised)
        proof = raised.experiment or finding.proof
        first_severity = None if finding.blocks else finding.first_severity
        finding = tx.update(finding, body=body, proof=proof, rerun=None, first_severity=first_severity)
    if (thread := tx.state.thread_of(finding)) is None:
        return
    if update.reply:
        add_message(tx, round_, update.reply, config.signature, thread.id)
    # Nobody reads a resolved thread. The author may resolve a suggestion that they leave, but not a blocker.
    is_by_person = any((w.round_id, w.kind, w.thread) == (None, "resolve", thread.id) for w in tx.state.writes)
    if thread.is_resolved and is_open and (update.reply or not was_open or (finding.blocks and not is_by_person)):
        tx.add(Write(round_id=round_.id, kind="unresolve", marker=new_marker(), thread=thread.id))
    elif was_open and not (is_open or thread.is_resolved):
        tx.add(Write(round_id=round_.id, kind="resolve", marker=new_marker(), thread=thread.id))


def _regrade(tx: Transaction, round_: Round) -> Round:
    """The person's approval turns the blockers that it overrides into suggestions."""
    draft = round_.draft
    if not (draft and draft.verdict == "approve" and (blockers := blockers_after(tx.state, draft))):
        return round_
    for finding in blockers:
        tx.update(finding, severity="suggestion", first_severity=finding.severity)
    names, numbers = listed([finding.name for finding in blockers], 10), {finding.number for finding in blockers}
    tx.note(f"Your approval regraded {names} to {'suggestions' if len(blockers) > 1 else 'a suggestion'}", round_)
    updates = tuple(replace(u, severity="suggestion") if u.number in numbers else u for u in draft.updates)
    return tx.update(round_, draft=replace(draft, updates=updates))
