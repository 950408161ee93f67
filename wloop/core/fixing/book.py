"""Writes to the active loop's state, and keeps its findings' rows in step."""

from dataclasses import replace
from typing import Any

from wloop.core.change import Change
from wloop.core.finding import FindingStatus
from wloop.core.fixing.description import grounds
from wloop.core.fixing.state import Case, Fixing, Standing
from wloop.core.loop import Loop
from wloop.core.round import Round
from wloop.core.wording import short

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


def round_of(loop: Loop) -> Round:
    assert loop.active
    return loop.active


def state_of(loop: Loop) -> Fixing:
    return round_of(loop).fixing or Fixing()


def save(change: Change, **changes: Any) -> Fixing:
    state = replace(state_of(change.loop), **changes)
    change.update(round_of(change.loop), fixing=state)
    return state


def save_work(change: Change, **changes: Any) -> None:
    work = state_of(change.loop).work
    assert work
    save(change, work=replace(work, **changes))


def save_case(change: Change, case: Case, **changes: Any) -> Case:
    case = replace(case, **changes)
    cases = {other.number: other for other in state_of(change.loop).cases} | {case.number: case}
    save(change, cases=tuple(cases.values()))
    note = "" if case.standing == "waiting" else fate(case)
    change.update(change.loop.finding(case.number), status=_status(case), severity=case.severity, note=note)
    return case


def say(change: Change, text: str) -> None:
    change.note(text, round_of(change.loop))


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
    if case.standing == "pushed_back" or (case.standing, case.source) == ("noted", "remark"):
        return "withdrawn"
    return "dismissed" if case.standing == "dismissed" else "open"
