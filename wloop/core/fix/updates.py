"""Writes to the active loop's state, and keeps its findings' rows in step."""

from dataclasses import replace
from typing import Any

from wloop.core.fix.description import grounds
from wloop.core.model.finding import Finding, FindingStatus
from wloop.core.model.fix_loop import Case, FixLoop, Standing
from wloop.core.model.record import RaisedFinding
from wloop.core.model.round import Phase, Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Turn
from wloop.core.rounds.sameness import match_findings
from wloop.core.text.wording import short

WORDS: dict[Standing, str] = {
    "waiting": "open",
    "advisory": "advisory",
    "noted": "not fixed",
    "postponed": "deferred by the review",
    "applied": "applied",
    "pushed_back": "pushed back",
    "deferred": "deferred",
    "calibrated": "severity calibrated",
    "contested": "declined, and not settled",
    "dismissed": "dismissed by you",
}


def round_of(state: PullRequestState) -> Round:
    assert state.active
    return state.active


def loop_of(state: PullRequestState) -> FixLoop:
    return round_of(state).loop or FixLoop()


def has_unpushed(round_: Round) -> bool:
    """Whoever made the commits: the person may have taken the fix over into one of their own."""
    loop, start = round_.loop, round_.revision
    return bool(loop and loop.head and start and loop.head not in (start.head, loop.pushed))


def aside_branch(round_: Round, commit: str) -> str:
    return f"wloop/{round_.kind}-{short(commit)}"


def latest_turns(state: PullRequestState) -> list[Turn]:
    """Of the turns that were started together, each reviewer's last try."""
    return list({(turn.kind, turn.label): turn for turn in map(state.turn, loop_of(state).turns)}.values())


def enter_phase(tx: Transaction, phase: Phase) -> None:
    tx.update(round_of(tx.state), phase=phase)


def save(tx: Transaction, **changes: Any) -> FixLoop:
    loop = replace(loop_of(tx.state), **changes)
    tx.update(round_of(tx.state), loop=loop)
    return loop


def save_work(tx: Transaction, **changes: Any) -> None:
    work = loop_of(tx.state).work
    assert work
    save(tx, work=replace(work, **changes))


def save_goal(tx: Transaction, **changes: Any) -> None:
    if goal := loop_of(tx.state).goal:
        save(tx, goal=replace(goal, **changes))


def save_case(tx: Transaction, case: Case, **changes: Any) -> Case:
    case = replace(case, **changes)
    cases = {other.number: other for other in loop_of(tx.state).cases} | {case.number: case}
    save(tx, cases=tuple(cases.values()))
    if not tx.state.finding(case.number).in_fix_loop:
        return case  # a review's finding stays as the author knows it, until the fix is on their branch
    note = "" if case.standing == "waiting" else fate(case)
    tx.update(tx.state.finding(case.number), status=_status(case), severity=case.severity, note=note)
    return case


def add_finding(tx: Transaction, **fields: Any) -> int:
    """Returns its number. It takes the place of the same one of an earlier loop, which would stay open for ever."""
    findings, round_id = tx.state.findings, round_of(tx.state).id
    new = tx.add(Finding(number=len(findings) + 1, round_id=round_id, in_fix_loop=True, **fields))
    left = [old for old in findings if old.in_fix_loop and old.status == "open" and old.round_id != round_id]
    raised = RaisedFinding(severity=new.severity, title=new.title, body=new.body, path=new.path, line=new.line)
    if number := match_findings([raised], left, ())[0]:
        tx.update(tx.state.finding(number), status="withdrawn", note=f"Raised again as {new.name}")
    return new.number


def say(tx: Transaction, text: str) -> None:
    tx.note(text, round_of(tx.state))


def fate(case: Case) -> str:
    """The decision on it, with its grounds."""
    words = WORDS[case.standing].capitalize()
    if case.standing == "applied":
        return f"{words} in {short(case.commit)}" if case.commit else f"{words}, and not committed yet"
    if case.standing == "pushed_back" and case.decision is None:
        return f"{words} in an earlier run"
    is_declined = case.decision and case.decision.decision != "applied" and case.standing != "waiting"
    return f"{words}. {grounds(case.decision)}" if case.decision and is_declined else words


def _status(case: Case) -> FindingStatus:
    if case.standing == "applied" and case.commit:
        return "fixed"
    if case.standing == "pushed_back" or (case.standing == "noted" and case.source in ("remark", "verify")):
        return "withdrawn"
    return "dismissed" if case.standing == "dismissed" else "open"
