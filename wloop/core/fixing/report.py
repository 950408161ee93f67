"""How a loop ends, and the report that it leaves."""

from collections import Counter
from collections.abc import Iterable

from wloop.core.change import Change
from wloop.core.config import FixConfig
from wloop.core.errors import Problem
from wloop.core.fixing.book import fate, round_of, save, say, state_of
from wloop.core.fixing.description import lines_to_record
from wloop.core.fixing.goal import criteria_lines, outcome_lines
from wloop.core.fixing.policy import commands
from wloop.core.fixing.state import Case, Fixing, Reading
from wloop.core.fixing.steps import Finish
from wloop.core.loop import Loop
from wloop.core.record import SEVERITIES, ChecklistItem
from wloop.core.rounds import end_round
from wloop.core.usage import Usage
from wloop.core.wording import code, counted, listed, one_line, short

_RESULTS = {"fail": "Failed", "inconclusive": "Inconclusive, so deferred", "pass": "Passed"}


def finish(change: Change, step: Finish, config: FixConfig) -> None:
    round_ = change.update(round_of(change.loop), report=report(change.loop, step.reason, config))
    if step.ending == "parked":
        save(change, is_parked=True)
        fix = "`wloop retry` lets the loop carry on, and `wloop discard` ends it. Its commits stay."
        change.update(round_, outcome=step.reason, problem=Problem(step.reason, fix))
        say(change, step.reason)
    else:
        end_round(change, round_, step.ending, step.reason)
        change.rest(step.reason)


def report(loop: Loop, headline: str, config: FixConfig) -> str:
    state, kind = state_of(loop), round_of(loop).kind
    if kind == "loopfix":
        sections = _goal(loop, state)
    else:
        sections = _by_severity(loop, state) | (_reviews(loop, state) if kind == "fix" and state.readings else {})
    sections |= {
        "Disclosures": state.disclosures,
        "Assumptions": state.assumptions,
        "Checks": _checks(state, config) if state.folder else [],
        "Remaining risk": state.risks or ["None that the lead knows of."] * (kind == "loopfix"),
        "Commits and cost": _commits(loop, state),
    }
    listings = {title: "\n".join(f"- {one_line(line)}" for line in lines) for title, lines in sections.items()}
    return "\n\n".join([headline, *(f"## {title}\n\n{lines}" for title, lines in listings.items() if lines)]) + "\n"


def _entry(loop: Loop, case: Case) -> str:
    finding = loop.finding(case.number)
    place = f" ({code(finding.place)})" if finding.path else ""
    return f"{finding.name} {finding.title}{place}: {fate(case)}"


def _is_lesser_shadow(case: Case) -> bool:
    return (case.source, case.standing) == ("shadow", "noted")


def _by_severity(loop: Loop, state: Fixing) -> dict[str, Iterable[str]]:
    cases = [case for case in state.cases if not _is_lesser_shadow(case)]
    return {
        f"Findings: {severity}": [_entry(loop, case) for case in cases if case.severity == severity]
        for severity in SEVERITIES
    }


def _reviews(loop: Loop, state: Fixing) -> dict[str, Iterable[str]]:
    items = _checklist(state)
    tally = Counter(item.result for item in items)
    lesser = list(filter(_is_lesser_shadow, state.cases))
    gaps = [gap for reading in state.readings for gap in _gaps(reading, state)]
    completed = Counter(f"{reading.kind} ({reading.lens})" for reading in state.readings if not reading.failure)
    return {
        "Issue compliance": _compliance(loop, state, items),
        "Reviewers that completed": [f"{reader}: {counted(count, 'time')}" for reader, count in completed.items()],
        "Coverage": [
            *(gaps or ["No gaps."]),
            *([f"{counted(len(lesser), 'lesser shadow finding')}, not fixed:"] if lesser else []),
            *(_entry(loop, case) for case in lesser),
        ],
        "Checklist": [
            f"{tally['pass']} passed, {tally['fail']} failed, {tally['inconclusive']} inconclusive",
            *(_item(item) for result in _RESULTS for item in items if item.result == result),
        ],
    }


def _last_review(state: Fixing) -> list[Reading]:
    readings = [reading for reading in state.readings if reading.kind == "fix-review"]
    return [reading for reading in readings if reading.epoch == readings[-1].epoch]


def _checklist(state: Fixing) -> list[ChecklistItem]:
    """The last review's items, each at its worst, and any that no review has been able to settle."""
    last = [item for reading in _last_review(state) for item in reading.checklist]
    latest = {item.claim: item for reading in state.readings for item in reading.checklist}
    unsettled = {claim: item for claim, item in latest.items() if item.result == "inconclusive"}
    worst = {item.claim: item for result in reversed(_RESULTS) for item in last if item.result == result}
    return list((unsettled | worst).values())


def _item(item: ChecklistItem) -> str:
    return f"{_RESULTS[item.result]}: {item.claim}" + (f" ({item.evidence})" if item.evidence else "")


def _compliance(loop: Loop, state: Fixing, items: list[ChecklistItem]) -> list[str]:
    results = {item.result for item in items}
    if "fail" in results:
        standing = "the checklist has failed items"
    elif results == {"pass"}:
        standing = "every item of the checklist passed"
    else:
        standing = "not established, since the checklist is " + ("partly inconclusive" if items else "empty")
    issues = (state.issue,) if state.issue else loop.pr.issues
    return [f"#{issue.number} {issue.title}: {standing}" for issue in issues] or ["No issue is linked."]


def _gaps(reading: Reading, state: Fixing) -> list[str]:
    reader = f"Coverage gap: the {reading.kind} ({reading.lens}) of {short(reading.commit)}"
    if reading.failure:
        return [f"{reader} failed twice. {reading.failure}"]
    unread = listed([code(path) for path in reading.unread], 10)
    return [f"{reader} left {unread} unread."] if unread and reading.epoch == state.epoch else []


def _goal(loop: Loop, state: Fixing) -> dict[str, Iterable[str]]:
    reviews = [f"Last review, of {short(r.commit)}: {r.failure or r.summary}" for r in _last_review(state)]
    stated = criteria_lines(state.criteria) if state.criteria else []
    return {
        "Loop": [counted(len(state.passes), "iteration"), *reviews],
        "Criteria": [*(line for line in stated if not line.startswith("Outcome")), *outcome_lines(state)],
        "Fixes": [*state.passes, *(_entry(loop, case) for case in state.having("applied"))],
        "Still open": [_entry(loop, case) for case in state.having("waiting")],
        "Rejected": [_entry(loop, case) for case in state.having("pushed_back", "calibrated", "dismissed")],
        "Deferred to the final audit": [_entry(loop, c) for c in state.having("deferred", "postponed")] or ["Nothing."],
    }


def _checks(state: Fixing, config: FixConfig) -> list[str]:
    lines = []
    for command in commands(state, config):
        run = state.check(command, state.files)
        result = "not run" if run is None else "passed" if run.passed else "failed"
        first = state.check(command, state.commits[0].parent_tree if state.commits else state.tree)
        lines.append(
            f"{code(command)}: {result}" + " (it failed before the first fix)" * bool(first and not first.passed)
        )
    return lines or ["No checks ran: `fix.verify` is not set."]


def _commits(loop: Loop, state: Fixing) -> list[str]:
    round_, branch = round_of(loop), code(loop.pr.head_branch)
    lines = [f"{short(commit.id)} {commit.subject}" for commit in state.commits] or ["No commits."]
    if state.commits:
        place = f"on {branch} in your checkout" if state.checkout else "in the loop's own worktree"
        pushed = f"pushed up to {short(state.pushed)}" if state.pushed else "not pushed"
        lines.append(f"The commits are {place}, {code(state.folder)}, and are {pushed}.")
    if state.edits:
        lines.append(f"Left uncommitted in {code(state.folder)}: {listed([code(p) for p in state.edits.paths], 10)}.")
    writes = [write for write in loop.writes if (write.round_id, write.kind) == (round_.id, "describe")]
    if round_.kind == "fix" and lines_to_record(loop, state) and state.pushes:
        is_recorded = state.described and all(write.state == "done" for write in writes[-1:])
        where = "recorded in the description" if is_recorded else "only in this report: the description was not written"
        lines.append(f"The push-backs and disclosures are {where}.")
    turns = loop.turns_of(round_)
    usage = sum((turn.usage for turn in turns), Usage())
    tokens = counted(usage.input_tokens + usage.output_tokens, "token")
    return [*lines, f"Cost: ${usage.cost_usd:.2f}, for {counted(len(turns), 'turn')} and {tokens}."]
