"""What the grader is given, what it must hand over, and how that is told."""

from collections.abc import Sequence

from wloop.core.model.backtest import Fault, Grade
from wloop.core.model.finding import Finding
from wloop.core.model.record import Record
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.turn import Scope
from wloop.core.text.wording import code, counted, one_line, sentence, short
from wloop.core.turns import budget
from wloop.core.turns.diff_pages import TurnDiff
from wloop.core.turns.prompts import IN_THE_TOOL, assemble, diff_section, finding_entry, quoted, section


def instructions(state: PullRequestState, round_: Round, scope: Scope, diffs: TurnDiff, procedure: str) -> str:
    """No profile is in them, so that the measure stays the same while the profile is tuned."""
    faults, findings = _faults(round_), _findings(state, round_)
    room = budget.READERS // (2 * len(faults))
    entries = (
        f"## Fault {number}\n\nBlame leads from its fix to {', '.join(map(code, fault.places))}.\n\n"
        f"The fix's message:\n{quoted(fault.message, room)}\n\nIts patch:\n{quoted(fault.patch, room)}"
        for number, fault in enumerate(faults, 1)
    )
    found = quoted("\n".join(map(finding_entry, findings)), budget.READERS, IN_THE_TOOL)
    return assemble(
        procedure,
        section("The faults", *entries),
        section("The review's findings", found or "It has none."),
        diff_section(diffs, scope, "The change that was reviewed"),
    )


def problems(state: PullRequestState, round_: Round, record: Record) -> list[str]:
    count, names = len(_faults(round_)), [finding.name for finding in _findings(state, round_)]
    wrong = [] if record.state == "done" else ["nobody can be asked: end as done, with `grades`"]
    if sorted(grade.fault for grade in record.grades) != list(range(1, count + 1)):
        wrong.append(f"`grades` needs exactly one entry for each fault, from 1 to {count}")
    return wrong + [
        f"grades[{index}]: a fault is caught only by one of the review's findings ({', '.join(names) or 'it has none'})"
        for index, grade in enumerate(record.grades)
        if grade.outcome == "caught" and grade.finding not in names
    ]


def grades_of(state: PullRequestState, round_: Round) -> tuple[Grade, ...]:
    """In the order of the faults."""
    records = (turn.record for turn in state.turns_of(round_) if turn.record and turn.state != "failed")
    return tuple(sorted((grade for record in records for grade in record.grades), key=lambda grade: grade.fault))


def headline(grades: Sequence[Grade]) -> str:
    outcomes = [grade.outcome for grade in grades if grade.outcome != "unrelated"]
    if not outcomes:
        return "No fix was for a fault of this change"
    return f"Caught {outcomes.count('caught')} of {counted(len(outcomes), 'fault')}"


def as_markdown(state: PullRequestState, round_: Round) -> str:
    grades = grades_of(state, round_)
    entries = (
        f"- **{sentence(grade.outcome)}:** {code(fault.title)} ({short(fault.commit)}). {one_line(grade.reason)}"
        for fault, grade in zip(_faults(round_), grades, strict=True)
    )
    return "\n".join([f"{headline(grades)}.", "", *entries])


def _faults(round_: Round) -> tuple[Fault, ...]:
    assert round_.backtest
    return round_.backtest.faults


def _findings(state: PullRequestState, round_: Round) -> list[Finding]:
    return state.new_findings(round_.draft) if round_.draft else []
