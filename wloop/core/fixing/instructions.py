"""The instructions of a loop's turns. `briefing` is the procedure, the profile and the project's rules."""

from collections.abc import Sequence
from dataclasses import replace

from wloop.core.config import FixConfig
from wloop.core.fixing.book import WORDS, fate, round_of, state_of
from wloop.core.fixing.description import blinded
from wloop.core.fixing.goal import criteria_lines, outcome_lines
from wloop.core.fixing.policy import broken_checks, commands
from wloop.core.fixing.state import DECLINED, Case, Fixing
from wloop.core.instructions import (
    assemble,
    diff_section,
    finding_line,
    guidance_section,
    pull_request_section,
    quoted,
    section,
)
from wloop.core.loop import Loop
from wloop.core.material import Material
from wloop.core.round import Turn
from wloop.core.wording import code, short


def reader_instructions(loop: Loop, turn: Turn, material: Material, briefing: Sequence[str]) -> str:
    state, since = state_of(loop), turn.scope.since
    return assemble(
        *briefing,
        _subject(loop, turn),
        _goal(loop),
        "" if turn.is_blind else _earlier_findings(loop, state),
        diff_section(material, turn.scope, f"The edits to check, made since {short(since.head)}" if since else ""),
    )


def criteria_instructions(
    loop: Loop, turn: Turn, material: Material, briefing: Sequence[str], config: FixConfig
) -> str:
    own = "\n".join(f"- {code(command)}" for command in config.verify)
    return assemble(
        *briefing,
        _subject(loop, turn),
        section("The repository's own checks, which run after yours", own),
        diff_section(material, turn.scope, "The work so far"),
        _goal(loop),
    )


def fixer_instructions(loop: Loop, turn: Turn, material: Material, briefing: Sequence[str], config: FixConfig) -> str:
    state, round_ = state_of(loop), round_of(loop)
    waiting = state.having("waiting")
    remarks = [case for case in waiting if case.source == "remark"]
    fixed = [(case.commit, _line(loop, case)) for case in state.having("applied")]
    return assemble(
        *briefing,
        _subject(loop, turn),
        _goal(loop),
        section("The outcomes, as you last stated them", "\n".join(outcome_lines(state) if state.passes else ())),
        diff_section(material, turn.scope, "The change so far, up to the last commit"),
        section("Fixed in earlier iterations: keep them fixed", "\n".join(line for commit, line in fixed if commit)),
        _uncommitted(state, [line for commit, line in fixed if not commit]),
        _checks(state, config),
        section("Findings to decide", *(_entry(loop, case) for case in waiting if case not in remarks)),
        section("Remarks: decide only those that ask for something", *(_entry(loop, case) for case in remarks)),
        guidance_section("\n\n".join(filter(None, ["" if state.criteria else round_.guidance, *state.guidance]))),
    )


def _subject(loop: Loop, turn: Turn) -> str:
    pr, issue = blinded(loop.pr) if turn.is_blind else loop.pr, state_of(loop).issue
    return pull_request_section(replace(pr, issues=(issue,)) if issue else pr, turn.scope)


def _goal(loop: Loop) -> str:
    round_, criteria = round_of(loop), state_of(loop).criteria
    if round_.kind != "loopfix":
        return ""
    stated = "\n".join(f"- {line}" for line in criteria_lines(criteria)) if criteria else ""
    return assemble(section("The goal, in the person's own words", round_.guidance), section("The criteria", stated))


def _line(loop: Loop, case: Case) -> str:
    return finding_line(loop.finding(case.number), WORDS[case.standing])


def _entry(loop: Loop, case: Case) -> str:
    finding, remarks = loop.finding(case.number), []
    if case.rejects:
        remarks.append("It rejects the change.")
    if case.decision and case.decision.decision != "applied":
        remarks.append("It was declined before, and is back.")
    elif case.decision:
        remarks.append("An earlier fix did not settle it." if case.returns else "Your last turn changed no file.")
    body = finding.body if case.origin else quoted(finding.body)  # that of a comment or a log is in fences already
    suggestion = f"Suggested:\n{quoted(finding.suggestion)}" if finding.suggestion else ""
    return "\n".join(filter(None, [_line(loop, case), " ".join(remarks), body, suggestion]))


def _earlier_findings(loop: Loop, state: Fixing) -> str:
    declined = state.having(*DECLINED)
    due = [case for case in declined if case.is_unsettled or case.rejects]
    settled = [case for case in state.having(*DECLINED, "dismissed", "advisory", "postponed") if case not in due]
    groups = {
        "Said to be fixed. Raise one again only if the fault is still there:": state.having("applied"),
        "Declined. Check each against the code as it is now, and raise it again if it holds:": due,
        "Settled. Do not raise these again:": settled,
    }
    listings = {
        title: "\n".join(_line(loop, case) + f"\n  {fate(case)}" * (case in declined) for case in cases)
        for title, cases in groups.items()
    }
    return section("Known findings", *(f"{title}\n{lines}" for title, lines in listings.items() if lines))


def _uncommitted(state: Fixing, fixed: list[str]) -> str:
    if state.edits is None:
        return ""
    intro = "This iteration has edited these files already, and they are not committed. Carry on from there."
    return section("Work in progress", intro, quoted("\n".join(state.edits.paths)), "\n".join(fixed))


def _checks(state: Fixing, config: FixConfig) -> str:
    broken, parts = broken_checks(state, config), []
    for command in commands(state, config):
        if (run := state.check(command, state.files)) is None or run.passed:
            parts.append(f"{code(command)} {'passes' if run else 'has not run yet'}.")
        else:
            why = "fails, and must pass" if command in broken else "failed before the first fix, and still does"
            parts.append(f"{code(command)} {why}:\n{quoted(run.output)}")
    return section("The checks that wloop runs after your turn", *parts)
