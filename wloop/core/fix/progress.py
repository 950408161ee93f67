"""Enters what each step came to: reviews, the fixer's pass, checks, commits."""

from dataclasses import replace
from typing import cast

from wloop.core.config.schema import FixConfig
from wloop.core.errors import Problem
from wloop.core.fix.goal import adopt_criteria, outcome_lines, settle_proposal
from wloop.core.fix.guidance import hand_over
from wloop.core.fix.next_steps import goal_step
from wloop.core.fix.placing import drop_work, move_to
from wloop.core.fix.report import halt
from wloop.core.fix.triage import LEAST_CONFIDENCE, Triage, case_named
from wloop.core.fix.updates import (
    WORDS,
    enter_phase,
    fate,
    latest_turns,
    loop_of,
    round_of,
    save,
    save_case,
    save_goal,
    save_work,
    say,
)
from wloop.core.model.fix_loop import (
    DECLINED,
    Case,
    CheckRun,
    Commit,
    Edits,
    Parked,
    Reading,
    ReadingKind,
    Standing,
    Work,
)
from wloop.core.model.record import DraftedReview, FixDecision, Record
from wloop.core.model.round import Phase
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Turn
from wloop.core.rounds.lifecycle import add_turn, heading, resume_turn
from wloop.core.text.wording import code, counted, listed, short
from wloop.core.turns.diff_pages import TurnDiff


def start_turn(tx: Transaction, phase: Phase, turn: Turn, instructions: str, abridged: str = "") -> None:
    """A session that goes on gets the `abridged` instructions. The whole ones serve if that session is gone."""
    turn, loop = add_turn(tx, turn, instructions), loop_of(tx.state)
    if abridged:
        tx.update(turn, message=heading(turn) + abridged)
    save(tx, turns=(*loop.turns, turn.id))
    hand_over(tx)
    enter_phase(tx, phase)


def _end_turns(tx: Transaction, then: Phase) -> list[Turn]:
    """Returns the turns that are taken in now."""
    turns = latest_turns(tx.state)
    for turn in turns:
        if turn.state == "recorded":
            tx.update(turn, state="done", ended_at=tx.now)
    save(tx, turns=())
    enter_phase(tx, then)
    return turns


def start_work(tx: Transaction) -> None:
    save(tx, work=loop_of(tx.state).work or Work())


def take_in_reviews(tx: Transaction, config: FixConfig, diffs: TurnDiff) -> None:
    turns, triage = _end_turns(tx, "assessing"), Triage(tx, config)
    readings = [_reading(tx, turn, triage, diffs) for turn in turns]
    loop = save(tx, readings=(*loop_of(tx.state).readings, *readings))
    for reading in readings:
        if reading.failure:
            say(tx, f"Coverage gap: the {reading.kind} ({reading.lens}) did not complete")
    if (reviews := loop.current("fix-review")) and all(reading.failure for reading in reviews):
        halt(tx, f"No reviewer completed. {readings[0].failure}", config)
        return
    cases = [case for case in loop.cases if case.number in triage.raised]
    verdict = "REJECT" if any(case.rejects and case.standing in ("waiting", "postponed") for case in cases) else ""
    found = ", ".join(filter(None, [verdict, counted(len(cases), "finding")]))
    say(tx, f"The {'shadow review' if readings[0].kind == 'shadow' else 'review'} of {short(loop.head)}: {found}")
    for case in cases:
        say(tx, f"{_named(tx.state, case)} ({case.severity}, {WORDS[case.standing]})")
    if triage.uncounted:
        say(tx, f"Not counted, with a confidence under {LEAST_CONFIDENCE}: {counted(triage.uncounted, 'finding')}")


def _reading(tx: Transaction, turn: Turn, triage: Triage, diffs: TurnDiff) -> Reading:
    loop = loop_of(tx.state)
    commit = turn.scope.revision.head  # the person may have moved the worktree since
    reading = Reading(cast(ReadingKind, turn.kind), turn.label, commit, loop.epoch if commit == loop.head else -1)
    if turn.state == "failed" or turn.record is None:
        return replace(reading, failure=turn.summary or "It did not finish.")
    review = turn.record.review or DraftedReview(verdict="comment")
    unread = review.not_reviewed if turn.scope.since else diffs.account(turn.served, review.not_reviewed)[2]
    rejects = triage.enter(reading.kind, reading.lens, review)
    readable = set() if turn.scope.since else _readable(diffs)
    if readable and review.not_reviewed and readable.issubset(unread):
        return replace(reading, failure=f"It says that it read none of the change: {turn.summary}")
    reading = replace(reading, unread=tuple(unread), missed=tuple(path for path in unread if path in readable))
    return replace(reading, summary=turn.summary, rejects=rejects, checklist=review.checklist)


def _readable(diffs: TurnDiff) -> set[str]:
    """What a reader that fetches every page has read."""
    everything = frozenset(part.key for parts in diffs.pages.by_path.values() for part in parts)
    return set(diffs.account(everything, ())[0]) - diffs.exempt


def take_in_criteria(tx: Transaction, config: FixConfig) -> None:
    (turn,) = _end_turns(tx, "assessing")
    if turn.state != "failed" and turn.record and turn.record.criteria:
        adopt_criteria(tx, turn.record.criteria)
    else:
        halt(tx, f"No criteria were stated. {turn.summary}", config)


def send_back(tx: Transaction, turn: Turn, message: str) -> None:
    save_work(tx, is_warned=True)
    resume_turn(tx, tx.update(turn, ended_at=None), message)
    say(tx, "Asking the fixer about files of its own that would not be committed")


def take_in_fix(tx: Transaction, edits: Edits | None, lacking: tuple[str, ...], config: FixConfig) -> None:
    """`lacking` are the fixer's files that its fixes may need, and that the commit does not get."""
    (turn,), loop = _end_turns(tx, "checking"), loop_of(tx.state)
    assert loop.work
    if turn.state == "failed" or turn.record is None:
        save_work(tx, edits=edits, summary="")
        enter_phase(tx, "to-fix")
        halt(tx, f"The fixer did not finish. {turn.summary}", config)
        return
    settle_proposal(tx, turn.record)
    if not loop.work.attempts:
        save(tx, passes=(*loop.passes, turn.summary))
    save_work(tx, edits=edits, summary=loop.work.summary or turn.summary, attempts=loop.work.attempts + 1)
    decided = _enter_record(tx, turn.record)
    for case in loop_of(tx.state).cases:
        if case.number in decided:
            save_case(tx, case, lacks=lacking if case.standing == "applied" else (), is_overwritten=False)
    if edits is None:
        drop_work(tx)
    _forget_failures(tx)
    cases = [case for case in loop_of(tx.state).cases if case.number in decided]
    if loop.criteria:
        _tell_pass(tx, cases, config)
    else:
        for case in cases:
            say(tx, f"{_named(tx.state, case)}: {'applied' if case.standing == 'applied' else fate(case)}")


def _enter_record(tx: Transaction, record: Record) -> set[int]:
    loop, decided = loop_of(tx.state), set()
    save(
        tx,
        disclosures=tuple(dict.fromkeys([*loop.disclosures, *record.disclosures])),
        assumptions=tuple(dict.fromkeys([*loop.assumptions, *record.assumptions])),
        risks=tuple(dict.fromkeys([*loop.risks, *record.risks])),
    )
    save_goal(tx, status=record.criteria_status)
    for decision in record.decisions:
        case = case_named(tx.state, decision.id)
        # A repair may take back a fix that is not committed yet.
        if case and (case.standing == "waiting" or (case.standing == "applied" and not case.commit)):
            _decide(tx, case, decision)
            decided.add(case.number)
    for case in loop_of(tx.state).having("waiting"):
        if case.source == "remark":
            save_case(tx, case, standing="noted")
        elif case.source == "verify":  # the check itself will tell
            save_case(tx, case, standing="applied")
    return decided


def _decide(tx: Transaction, case: Case, decision: FixDecision) -> None:
    loop = loop_of(tx.state)
    case = replace(case, standing=decision.decision, decision=decision, decided_in=len(loop.passes), reply="unseen")
    if decision.decision == "calibrated" and decision.severity:
        case = replace(case, severity=decision.severity)
    if decision.decision != "applied":
        case = replace(case, declines=case.declines + 1)
        if (case.rejects and case.declines > 1) or (case.origin and case.origin.is_human):
            case = replace(case, standing="contested")
        elif case.rejects:  # the fixer's word alone never lifts a REJECT: the reviewers look again
            save(tx, epoch=loop.epoch + 1)
    save_case(tx, case)


def _tell_pass(tx: Transaction, cases: list[Case], config: FixConfig) -> None:
    def named(*standings: Standing) -> str:
        return "; ".join(_named(tx.state, case) for case in cases if case.standing in standings)

    loop = loop_of(tx.state)
    say(tx, f"Criteria: {'; '.join(outcome_lines(loop))}")
    say(tx, f"Fixing now: {named('applied') or (loop.work.summary if loop.work else 'nothing')}")
    say(tx, f"Rejecting: {named('pushed_back', 'calibrated') or 'nothing'}")
    say(tx, f"Deferring: {named('deferred') or 'nothing'}")
    say(tx, f"Next: {goal_step(tx.state, round_of(tx.state), loop, config).reason}")


def checked(tx: Transaction, run: CheckRun) -> None:
    loop = save(tx, checks=(*loop_of(tx.state).checks, run))
    before = " (before any fix)" if not (loop.commits or loop.edits or loop.having("applied")) else ""
    say(tx, f"{code(run.command)} {'passed' if run.passed else 'failed'}{before}")


def cannot_check(tx: Transaction, problem: Problem) -> None:
    """A retry looks for the dependencies again, since the person may have installed them."""
    save(tx, is_set_up=False)
    tx.update(round_of(tx.state), problem=problem)
    say(tx, problem.cause)


def committed(tx: Transaction, commit: str) -> None:
    save_work(tx, commit=commit)
    enter_phase(tx, "landing")


def not_landed(tx: Transaction) -> None:
    """The next step finds out what has moved, and asks."""
    save_work(tx, commit="")
    enter_phase(tx, "checking")


def landed(tx: Transaction, subject: str) -> None:
    loop = loop_of(tx.state)
    assert loop.work and loop.edits and loop.revision
    commit = Commit(loop.work.commit, loop.revision, loop.tree, subject, loop.edits)
    move_to(tx, replace(loop.revision, head=commit.id), commit.edits.tree)
    save(tx, work=None, commits=(*loop.commits, commit))
    enter_phase(tx, "assessing")
    for case in loop.cases:
        is_edited = tx.state.finding(case.number).path in commit.edits.paths
        if case.standing == "applied" and not case.commit:
            save_case(tx, case, commit=commit.id)
        elif case.standing in DECLINED and is_edited and case.decided_in < len(loop.passes):
            save_case(tx, case, is_unsettled=True)
    say(tx, f"Iteration {len(loop.commits) + 1} is {short(commit.id)}: {subject} ({listed(commit.edits.paths)})")


def pushed(tx: Transaction) -> None:
    loop = save(tx, pushed=loop_of(tx.state).head)
    say(tx, f"Pushed {short(loop.head)} to {tx.state.pr.head_branch}")


def resume(tx: Transaction, config: FixConfig) -> None:
    """A retry runs the failed checks and readers again, and after a cap allows as many iterations again."""
    loop = loop_of(tx.state)
    for case in loop.having("waiting", *DECLINED):
        if case.source == "verify" and not loop.work:
            save_case(tx, case, standing="noted")
    save(tx, readings=tuple(each for each in loop.readings if each.is_whole or each.epoch != loop.epoch))
    more = config.max_iterations if loop.interruption == Parked(ran_out=True) else 0
    save(tx, interruption=None, extra=loop.extra + more)
    _forget_failures(tx)
    if loop.work:
        save_work(tx, attempts=min(loop.work.attempts, 1))
    tx.update(round_of(tx.state), report="", outcome="")


def _forget_failures(tx: Transaction) -> None:
    """The whole series runs again, since a check may need what an earlier one builds."""
    loop = loop_of(tx.state)
    if any(run.tree == loop.files and not run.passed for run in loop.checks):
        save(tx, checks=tuple(run for run in loop.checks if run.tree != loop.files))


def _named(state: PullRequestState, case: Case) -> str:
    return f"F{case.number} {state.finding(case.number).title}"
