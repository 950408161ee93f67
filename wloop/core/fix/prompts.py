"""The instructions of a loop's turns. `briefing` is the procedure, the profile and the project's rules."""

from collections.abc import Sequence
from dataclasses import replace

from wloop.core.config.schema import FixConfig
from wloop.core.fix import guidance
from wloop.core.fix.checks import broken_checks, commands
from wloop.core.fix.description import blinded
from wloop.core.fix.goal import criteria_lines, outcome_lines
from wloop.core.fix.updates import WORDS, fate, loop_of, round_of
from wloop.core.model.fix_loop import DECLINED, Case, FixLoop
from wloop.core.model.state import PullRequestState
from wloop.core.model.turn import Turn
from wloop.core.text.wording import code, code_block, short
from wloop.core.turns.diff_pages import TurnDiff
from wloop.core.turns.prompts import (
    assemble,
    diff_section,
    finding_line,
    pull_request_section,
    quoted,
    section,
)


def reader_instructions(
    state: PullRequestState, turn: Turn, diffs: TurnDiff, briefing: Sequence[str], config: FixConfig
) -> str:
    loop, since = loop_of(state), turn.scope.since
    return assemble(
        *briefing,
        _subject(state, turn),
        *_wish(state),
        _criteria(loop),
        "" if turn.is_blind else _earlier_findings(state, loop),
        _results(loop, config),
        diff_section(diffs, turn.scope, f"The edits to check, made since {short(since.head)}" if since else ""),
        *guidance.sections(state, turn),
    )


def criteria_instructions(
    state: PullRequestState, turn: Turn, diffs: TurnDiff, briefing: Sequence[str], config: FixConfig
) -> str:
    own = "\n".join(f"- {code(command)}" for command in config.verify)
    return assemble(
        *briefing,
        _subject(state, turn),
        section("The repository's own checks, which run after yours", own),
        diff_section(diffs, turn.scope, "The work so far"),
        *_wish(state),
        *guidance.sections(state, turn),
    )


def fixer_instructions(
    state: PullRequestState, turn: Turn, diffs: TurnDiff, briefing: Sequence[str], config: FixConfig, known: str = ""
) -> str:
    """`known` is what its session has been told already, of which the unchanging parts are left out."""
    loop = loop_of(state)
    waiting = loop.having("waiting")
    remarks = [case for case in waiting if case.source == "remark"]
    fixed = [(case.commit, _line(state, case)) for case in loop.having("applied")]
    return assemble(
        *(part for part in [*briefing, _subject(state, turn), *_wish(state)] if part.strip() not in known),
        _criteria(loop),
        section("The outcomes, as you last stated them", "\n".join(outcome_lines(loop) if loop.passes else ())),
        diff_section(diffs, turn.scope, "The change so far, up to the last commit"),
        section("Fixed in earlier iterations: keep them fixed", "\n".join(line for commit, line in fixed if commit)),
        _uncommitted(loop, [line for commit, line in fixed if not commit]),
        _checks(loop, config),
        section("Findings to decide", *(_entry(state, case) for case in waiting if case not in remarks)),
        section("Remarks: decide only those that ask for something", *(_entry(state, case) for case in remarks)),
        *guidance.sections(state, turn),
    )


def _subject(state: PullRequestState, turn: Turn) -> str:
    pr, issue = blinded(state.pr) if turn.is_blind else state.pr, loop_of(state).issue
    return pull_request_section(replace(pr, issues=(issue,)) if issue else pr, turn.scope)


def _wish(state: PullRequestState) -> list[str]:
    if (goal := loop_of(state).goal) is None:
        return []
    plan = code_block(goal.plan) if goal.plan else ""
    return [
        section("The goal, in the person's own words", round_of(state).guidance),
        section("The person's plan", plan),
    ]


def _criteria(loop: FixLoop) -> str:
    return section(
        "The criteria", "\n".join(f"- {line}" for line in criteria_lines(loop.criteria)) if loop.criteria else ""
    )


def _line(state: PullRequestState, case: Case) -> str:
    return finding_line(state.finding(case.number), WORDS[case.standing])


def _entry(state: PullRequestState, case: Case) -> str:
    finding, remarks = state.finding(case.number), []
    if case.rejects:
        remarks.append("It rejects the change.")
    if case.decision and case.decision.decision != "applied":
        remarks.append("It was declined before, and is back.")
    elif case.decision:
        remarks.append("An earlier fix did not settle it." if case.returns else "Your last turn changed no file.")
    body = finding.body if case.origin else quoted(finding.body)  # that of a comment or a log is in fences already
    body = "Its latest output is above." if case.source == "verify" else body
    suggestion = f"Suggested:\n{quoted(finding.suggestion)}" if finding.suggestion else ""
    return "\n".join(filter(None, [_line(state, case), " ".join(remarks), body, suggestion]))


def _earlier_findings(state: PullRequestState, loop: FixLoop) -> str:
    declined = loop.having(*DECLINED)
    due = [case for case in declined if case.is_unsettled or case.rejects]
    settled = [case for case in loop.having(*DECLINED, "dismissed", "advisory", "postponed") if case not in due]
    groups = {
        "Said to be fixed. Raise one again only if the fault is still there:": loop.having("applied"),
        "Declined. Check each against the code as it is now, and raise it again if it holds:": due,
        "Settled. Do not raise these again:": settled,
    }
    listings = {
        title: "\n".join(_line(state, case) + (f"\n  {fate(case)}" if case in declined else "") for case in cases)
        for title, cases in groups.items()
    }
    return section("Known findings", *(f"{title}\n{lines}" for title, lines in listings.items() if lines))


def _uncommitted(loop: FixLoop, fixed: list[str]) -> str:
    if loop.edits is None:
        return ""
    intro = "This iteration has edited these files already, and they are not committed. Carry on from there."
    return section("Work in progress", intro, quoted("\n".join(loop.edits.paths)), "\n".join(fixed))


def _checks(loop: FixLoop, config: FixConfig) -> str:
    broken, parts = broken_checks(loop, config), []
    for command in commands(loop, config):
        if (run := loop.check(command, loop.files)) is None or run.passed:
            parts.append(f"{code(command)} {'passes' if run else 'has not run yet'}.")
        else:
            why = "fails, and must pass" if command in broken else "failed before the first fix, and still does"
            parts.append(f"{code(command)} {why}:\n{quoted(run.output)}")
    return section("The checks that wloop runs after your turn", *parts)


def _results(loop: FixLoop, config: FixConfig) -> str:
    runs = filter(None, (loop.check(command, loop.tree) for command in commands(loop, config)))
    lines = [
        f"{code(run.command)} passes." if run.passed else f"{code(run.command)} fails:\n{quoted(run.output)}"
        for run in runs
    ]
    return section("The checks that wloop ran on this commit", *lines)
