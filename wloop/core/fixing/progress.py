"""Enters what each step came to: reviews, the fixer's pass, checks, commits."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from wloop.core.change import Change
from wloop.core.config import FixConfig
from wloop.core.fixing.book import WORDS, fate, round_of, save, save_case, save_work, say, state_of
from wloop.core.fixing.goal import outcome_lines
from wloop.core.fixing.policy import next_step
from wloop.core.fixing.records import adopt_criteria
from wloop.core.fixing.state import DECLINED, Case, CheckRun, Commit, Edits, Reading, ReadingKind, Standing, Work
from wloop.core.fixing.triage import LEAST_CONFIDENCE, Triage, case_named
from wloop.core.loop import Loop
from wloop.core.material import Material
from wloop.core.publication import COMMIT_TRAILER
from wloop.core.pull_request import Revision
from wloop.core.record import DraftedReview, FixDecision, Record
from wloop.core.round import Turn
from wloop.core.rounds import add_turn
from wloop.core.wording import code, counted, listed, short

LONGEST_SUBJECT = 72
PERSONS_OWN_EDITS = "Take in changes made during the loop"


def start_turn(change: Change, turn: Turn, instructions: str) -> None:
    turn = add_turn(change, turn, instructions)
    save(change, turns=(*state_of(change.loop).turns, turn.id))


def start_work(change: Change, foreign: Sequence[str]) -> None:
    work = state_of(change.loop).work or Work()
    own = set(work.edits.paths if work.edits else ())
    save(change, work=replace(work, foreign=tuple(path for path in foreign if path not in own)))


def latest_turns(loop: Loop) -> list[Turn]:
    """Of the turns that were started together, each reviewer's last try."""
    return list({(turn.kind, turn.label): turn for turn in map(loop.turn, state_of(loop).turns)}.values())


def to_retry(loop: Loop) -> list[Turn]:
    tries = [(turn.kind, turn.label) for turn in map(loop.turn, state_of(loop).turns)]
    return [turn for turn in latest_turns(loop) if turn.state == "failed" and tries.count((turn.kind, turn.label)) < 2]


def take_in_reviews(change: Change, config: FixConfig, material: Material) -> None:
    turns, triage = latest_turns(change.loop), Triage(change, config, material.whole)
    readings = [_reading(change, turn, triage, material) for turn in turns]
    state = save(change, turns=(), readings=(*state_of(change.loop).readings, *readings))
    for reading in readings:
        if reading.failure:
            say(change, f"Coverage gap: the {reading.kind} ({reading.lens}) failed twice")
    if all(reading.failure for reading in readings if reading.kind != "fix-check") and readings[0].kind != "shadow":
        save(change, halt=f"No reviewer completed. {readings[0].failure}", epoch=state.epoch + 1)
        return
    cases = [case for case in state.cases if case.number in triage.raised]
    verdict = "REJECT" if any(case.rejects and case.standing in ("waiting", "postponed") for case in cases) else ""
    found = ", ".join(filter(None, [verdict, counted(len(cases), "finding")]))
    say(change, f"The {'shadow review' if readings[0].kind == 'shadow' else 'review'} of {short(state.head)}: {found}")
    for case in cases:
        say(change, f"{_named(change.loop, case)} ({case.severity}, {WORDS[case.standing]})")
    if triage.uncounted:
        say(change, f"Not counted, with a confidence under {LEAST_CONFIDENCE}: {counted(triage.uncounted, 'finding')}")


def _reading(change: Change, turn: Turn, triage: Triage, material: Material) -> Reading:
    state = state_of(change.loop)
    reading = Reading(cast(ReadingKind, turn.kind), turn.label, state.head, state.epoch)
    if turn.state != "done" or turn.record is None:
        return replace(reading, failure=turn.summary or "It did not finish.")
    review = turn.record.review or DraftedReview(verdict="comment")
    unread = review.not_reviewed if turn.scope.since else material.account(turn.served, review.not_reviewed)[2]
    rejects = triage.enter(reading.kind, reading.lens, review)
    return replace(reading, summary=turn.summary, rejects=rejects, checklist=review.checklist, unread=tuple(unread))


def take_in_criteria(change: Change, turn: Turn) -> None:
    save(change, turns=())
    if turn.state == "done" and turn.record and turn.record.criteria:
        adopt_criteria(change, turn.record.criteria)
    else:
        save(change, halt=f"No criteria were stated. {turn.summary}")


def take_in_fix(change: Change, turn: Turn, edits: Edits | None, config: FixConfig) -> None:
    state = save(change, turns=())
    assert state.work
    if turn.state != "done" or turn.record is None:
        save_work(change, edits=edits, summary="")
        save(change, halt=f"The fixer did not finish. {turn.summary}")
        return
    if not state.work.attempts:
        save(change, passes=(*state.passes, turn.summary))
    save_work(change, edits=edits, summary=state.work.summary or turn.summary, attempts=state.work.attempts + 1)
    decided = _enter_record(change, turn.record)
    if edits is None:
        _drop_work(change)
    _forget_failures(change)  # it may have mended something that git ignores
    cases = [case for case in state_of(change.loop).cases if case.number in decided]
    if state.criteria:
        _tell_pass(change, cases, config)
    else:
        for case in cases:
            say(change, f"{_named(change.loop, case)}: {'applied' if case.standing == 'applied' else fate(case)}")


def _enter_record(change: Change, record: Record) -> set[int]:
    state, decided = state_of(change.loop), set()
    save(
        change,
        criteria_status=record.criteria_status,
        disclosures=tuple(dict.fromkeys([*state.disclosures, *record.disclosures])),
        assumptions=tuple(dict.fromkeys([*state.assumptions, *record.assumptions])),
        risks=tuple(dict.fromkeys([*state.risks, *record.risks])),
    )
    for decision in record.decisions:
        case = case_named(change.loop, decision.id)
        # A repair may take back a fix that is not committed yet.
        if case and (case.standing == "waiting" or (case.standing == "applied" and not case.commit)):
            _decide(change, case, decision)
            decided.add(case.number)
    for case in state_of(change.loop).having("waiting"):
        if case.source == "remark":
            save_case(change, case, standing="noted")
    return decided


def _decide(change: Change, case: Case, decision: FixDecision) -> None:
    state = state_of(change.loop)
    case = replace(case, standing=decision.decision, decision=decision, decided_in=len(state.passes))
    if decision.decision == "calibrated" and decision.severity:
        case = replace(case, severity=decision.severity)
    if decision.decision != "applied":
        case = replace(case, declines=case.declines + 1)
        if (case.rejects and case.declines > 1) or (case.origin and case.origin.is_human):
            case = replace(case, standing="contested")
        elif case.rejects:  # the fixer's word alone never lifts a REJECT: the reviewers look again
            save(change, epoch=state.epoch + 1)
    save_case(change, case)


def _drop_work(change: Change) -> None:
    for case in save(change, work=None).having("applied"):
        if not case.commit:
            save_case(change, case, standing="waiting")
            say(change, f"F{case.number} was said to be applied, but no file has changed")


def _tell_pass(change: Change, cases: list[Case], config: FixConfig) -> None:
    def named(*standings: Standing) -> str:
        return "; ".join(_named(change.loop, case) for case in cases if case.standing in standings)

    state = state_of(change.loop)
    say(change, f"Criteria: {'; '.join(outcome_lines(state))}")
    say(change, f"Fixing now: {named('applied') or (state.work.summary if state.work else 'nothing')}")
    say(change, f"Rejecting: {named('pushed_back', 'calibrated') or 'nothing'}")
    say(change, f"Deferring: {named('deferred') or 'nothing'}")
    say(change, f"Next: {next_step(change.loop, round_of(change.loop), config).reason}")


def checked(change: Change, run: CheckRun) -> None:
    state = save(change, checks=(*state_of(change.loop).checks, run))
    before = " (before any fix)" if not (state.commits or state.edits) else ""
    say(change, f"{code(run.command)} {'passed' if run.passed else 'failed'}{before}")


def commit_message(loop: Loop) -> str:
    state = state_of(loop)
    assert state.work
    summary = state.work.summary.removesuffix(".")
    is_long = len(summary) > LONGEST_SUBJECT
    subject = summary[: LONGEST_SUBJECT - 3].rsplit(" ", 1)[0] + "..." if is_long else summary
    fixed = "\n".join(f"- {loop.finding(case.number).title}" for case in state.having("applied") if not case.commit)
    return "\n\n".join(filter(None, [subject, state.work.summary * is_long, fixed, COMMIT_TRAILER])) + "\n"


def landed(change: Change) -> None:
    state = state_of(change.loop)
    assert state.work and state.edits and state.revision
    subject = commit_message(change.loop).partition("\n")[0]
    commit = Commit(state.work.commit, state.revision, state.tree, subject, state.edits)
    _move(change, replace(state.revision, head=commit.id), commit.edits.tree)
    save(change, work=None, commits=(*state.commits, commit))
    for case in state.cases:
        is_edited = change.loop.finding(case.number).path in commit.edits.paths
        if case.standing == "applied" and not case.commit:
            save_case(change, case, commit=commit.id)
        elif case.standing in DECLINED and is_edited and case.decided_in < len(state.passes):
            save_case(change, case, is_unsettled=True)
    say(change, f"Iteration {len(state.commits) + 1} is {short(commit.id)}: {subject} ({listed(commit.edits.paths)})")


def adopted(change: Change, revision: Revision, tree: str, edits: Edits | None) -> None:
    state = save(change, adopts=False)
    if revision.head != state.head:
        _move(change, revision, tree)
    if edits:
        save(change, work=replace(state.work or Work(summary=PERSONS_OWN_EDITS), edits=edits, commit=""))
    elif not state.turns:
        for case in state.having("applied") if revision.head != state.head else ():
            save_case(change, case, commit=case.commit or revision.head)  # the next review will tell
        _drop_work(change)
    say(change, f"Carrying on from {short(revision.head)}")


def _move(change: Change, revision: Revision, tree: str) -> None:
    save(change, revision=revision, tree=tree, epoch=state_of(change.loop).epoch + 1)


def resume(change: Change, config: FixConfig) -> None:
    """A retry runs the failed checks again, and after a cap allows as many iterations again."""
    state = state_of(change.loop)
    extra = state.extra if state.halt or state.work else state.extra + config.max_iterations
    save(change, is_parked=False, halt="", extra=extra)
    _forget_failures(change)
    if state.work:
        save_work(change, attempts=min(state.work.attempts, 1))
    change.update(round_of(change.loop), report="")


def _forget_failures(change: Change) -> None:
    state = state_of(change.loop)
    save(change, checks=tuple(run for run in state.checks if run.passed or run.tree != state.files))


def heed_dismissals(change: Change) -> None:
    """The person may dismiss a finding at any time."""
    for case in state_of(change.loop).cases:
        if change.loop.finding(case.number).status == "dismissed" != case.standing:
            save_case(change, case, standing="dismissed")


def _named(loop: Loop, case: Case) -> str:
    return f"F{case.number} {loop.finding(case.number).title}"
