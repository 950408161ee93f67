"""A review round from its record to its end: hold the draft, or publish it."""

import re
from dataclasses import replace
from datetime import timedelta
from itertools import takewhile
from typing import Literal
from uuid import uuid4

from wloop.core.config.schema import ReviewConfig
from wloop.core.errors import BadRecord, Outdated
from wloop.core.model.draft import Draft
from wloop.core.model.publication import marker
from wloop.core.model.pull_request import Verdict
from wloop.core.model.record import Option
from wloop.core.model.round import Receipt, Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Turn
from wloop.core.model.watch import Reviewed, Stance
from wloop.core.model.write import Write
from wloop.core.review.approval import blockers_after, objections, outlives_blockers, publishable
from wloop.core.review.findings import enter
from wloop.core.review.markdown import finding_marker, signed, tally
from wloop.core.rounds.lifecycle import ask, end_round, plan_round
from wloop.core.sync.conversation import said_meanwhile
from wloop.core.text.globs import matches
from wloop.core.text.wording import VERDICT_LABELS, code, listed, short
from wloop.core.turns.diff_pages import TurnDiff
from wloop.core.turns.records import Handed

OVERTAKEN = "The author has pushed since this was read"
BOT_COMMAND = re.compile(
    r"^[ \t]*(/[a-z][\w-]*(\s|$)|(@[\w\[\]-]+|bors:?) +(r[+=]|(merge|approve|squash|queue)\b))",
    re.IGNORECASE | re.MULTILINE,
)


def new_marker() -> str:
    return marker(uuid4().hex)


def accept(tx: Transaction, turn: Turn, handed: Handed, diffs: TurnDiff, config: ReviewConfig) -> None:
    record = handed.record
    round_, review, question = tx.state.round(turn.round_id), record.review, record.question
    if review or record.state == "done":
        entries = enter(tx, round_, turn.scope.revision.head, review, diffs, handed.texts)
        read, left_out, unread = diffs.account(turn.served, review.not_reviewed if review else ())
        draft = Draft(
            publishable(review.verdict, tx.state.pr, config) if review else "comment",
            review.body.strip() if review else "",
            tuple(entries.findings),
            tuple(entries.updates.values()),
            tuple(unread),
            risky=tuple(path for path in sorted(diffs.whole.paths) if matches(path, config.risky_paths)),
            is_silent=review is None,
            credential=handed.credential,
            version=round_.draft.version + 1 if round_.draft else 1,
        )
        withheld = tuple(dict.fromkeys([*round_.receipt.withheld, *entries.withheld]))
        round_ = tx.update(round_, draft=draft, receipt=Receipt(tuple(read), tuple(left_out), withheld))
    if record.state == "asked" and question:
        if round_.draft is None and any(option.verdict for option in question.options):
            raise BadRecord("an option with a verdict publishes the draft, so the record needs `review`")
        options = [
            option.model_copy(update={"verdict": publishable(option.verdict, tx.state.pr, config)})
            if option.verdict
            else option
            for option in question.options
        ]
        ask(tx, round_, turn, "agent", question.text, options, question.recommend)


def decide(tx: Transaction, round_: Round, draft: Draft, config: ReviewConfig) -> None:
    state = tx.state
    if draft.is_published:
        _finish(tx, round_, draft)
    elif draft.verdict == "approve" and state.is_overtaken(round_):
        end_round(tx, round_, "replaced", f"{OVERTAKEN}, so it is not approved")
        tx.rest(f"{OVERTAKEN}, so it is not approved")
    elif not draft.is_chosen and (held := _hold(state, round_, draft, config)):
        topic, text, verdicts, recommend = held
        allowed = dict.fromkeys(publishable(verdict, state.pr, config) for verdict in verdicts)
        options = [Option(id=verdict, label=VERDICT_LABELS[verdict], verdict=verdict) for verdict in allowed]
        turn = next(iter(state.turns_of(round_)), None)
        ask(tx, round_, turn, topic, text, options, recommend if recommend in allowed else None)
    elif _needs_review(state, round_, draft):
        tx.add(Write(round_id=round_.id, kind="review", marker=new_marker()))
    else:
        published(tx, round_, None, config)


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
    round_ = tx.update(round_, draft=replace(draft, is_published=True))
    if round_.state != "active":
        tx.note("The review had reached the forge before the round was stopped", round_)


def _hold(
    state: PullRequestState, round_: Round, draft: Draft, config: ReviewConfig
) -> tuple[str, str, list[Verdict], Verdict | None] | None:
    """Why the person must see the draft first: a topic, the question, its verdicts and the one recommended."""
    every: list[Verdict] = ["approve", "comment", "request_changes"]
    if draft.credential:
        text = f"The draft held {draft.credential}. It is cut out, but read the rest before you publish it."
        return "credential", text, every, None
    if command := _bot_command(state, draft):
        text = f"A bot may take this line of the draft as your command: {code(command)}. Publish it?"
        return "command", text, every, None
    if draft.verdict == "approve" and (reasons := objections(state, draft, config)):
        who = "The diff is the one that you approved" if round_.has_trigger("dismissal") else "The agent would approve"
        text = f"{who}, but this one needs you.\n\n" + "\n".join(f"- {reason}" for reason in reasons)
        return "approval", text, ["approve", "comment"], "comment" if blockers_after(state, draft) else "approve"
    if draft.verdict != "approve" and _leaves_author_blocked(state, draft):
        remedy = "Only you can lift it, on the forge." if config.approve == "never" else "Approve now?"
        text = f"Nothing blocks any more, but your request for changes still stands. {remedy}"
        return "approval", text, ["approve", "comment"], "approve"
    says_something = _needs_review(state, round_, draft) or any(u.reply or u.status != "open" for u in draft.updates)
    if config.publish == "ask" and says_something:
        return "draft", "The draft is ready. Publish it?", every, draft.verdict
    return None


def _bot_command(state: PullRequestState, draft: Draft) -> str | None:
    """Where a bot merges on `/lgtm`, a mere comment in the person's name is an approval."""
    texts = [draft.body, *(update.reply for update in draft.updates)]
    texts += [text for finding in state.new_findings(draft) for text in (finding.body, finding.suggestion or "")]
    found = BOT_COMMAND.search("\n".join(texts))
    return found[0].strip() if found else None


def _leaves_author_blocked(state: PullRequestState, draft: Draft) -> bool:
    stance = state.watch.stance
    if not (stance and stance.verdict == "request_changes" and stance.marker) or blockers_after(state, draft):
        return False
    return draft.verdict == "comment" or any(finding.blocks for finding in state.open_findings)


def _needs_review(state: PullRequestState, round_: Round, draft: Draft) -> bool:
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


def _finish(tx: Transaction, round_: Round, draft: Draft) -> None:
    state = tx.state
    assert round_.revision
    commit = short(round_.revision.head)
    kinds = {write.kind for write in state.writes if write.round_id == round_.id and write.state == "done"}
    if "review" in kinds:
        verb = {"approve": "Approved", "comment": "Commented on", "request_changes": "Requested changes on"}
        outcome = f"{verb[draft.verdict]} {commit}"
    else:
        outcome = f"Answered in the threads of {commit}" if kinds else f"Read {commit}: nothing new to publish"
    if state.open_findings:
        outcome += f"; open: {tally(state.open_findings)}"
    if outlives_blockers(state, draft):
        outcome += ". Your earlier approval still stands on the forge"
    end_round(tx, round_, "done", outcome)
    tx.rest(outcome, approved=state.watch.approves(round_.revision))
    if "review" in state.watch.follows and (triggers := said_meanwhile(state, round_)):
        plan_round(tx, "review", triggers, timedelta(0))
