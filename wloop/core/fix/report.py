"""How a loop ends, and the report that it leaves."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from wloop.core.config.schema import FixConfig
from wloop.core.errors import Problem
from wloop.core.fix.checks import commands, may_be_pushed
from wloop.core.fix.description import lines_to_record
from wloop.core.fix.goal import criteria_lines, outcome_lines
from wloop.core.fix.only import shown
from wloop.core.fix.updates import aside_branch, fate, has_unpushed, loop_of, round_of, save, say
from wloop.core.model.fix_loop import Case, FixLoop, Parked, Reading
from wloop.core.model.record import SEVERITIES, ChecklistItem
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.usage import Usage
from wloop.core.rounds.lifecycle import end_round
from wloop.core.rounds.steps import Finish
from wloop.core.sync.sent import sent_by
from wloop.core.text.wording import code, counted, listed, one_line, short

_RESULTS = {"fail": "Failed", "inconclusive": "Inconclusive, so deferred", "pass": "Passed"}


def finish(tx: Transaction, step: Finish, config: FixConfig) -> None:
    round_ = tx.update(round_of(tx.state), report=report(tx.state, step.headline, config))
    if step.ending == "parked":
        loop = loop_of(tx.state)
        is_unread = not all(reading.is_whole for reading in loop.current("fix-review") + loop.current("shadow"))
        save(tx, interruption=Parked(ran_out=loop.work is None and bool(loop.having("waiting") or not is_unread)))
        fix = "`wloop retry` lets the loop carry on, and `wloop discard` ends it. Its commits stay."
        tx.update(round_, outcome=step.headline, problem=Problem(step.headline, fix))
        say(tx, step.headline)
    else:
        end_round(tx, round_, step.ending, step.headline)
        tx.rest(step.headline)


def halt(tx: Transaction, cause: str, config: FixConfig) -> None:
    """Parks the loop after an agent's failure. A retry then allows no more iterations than before."""
    finish(tx, Finish(cause, "parked"), config)
    save(tx, interruption=Parked(ran_out=False))


def cut_short(tx: Transaction) -> None:
    """The pull request or the branch has ended under the loop, so the person needs to know where the fix is."""
    loop, pr = loop_of(tx.state), tx.state.pr
    is_gone = pr.address.is_local and pr.state == "closed"
    lines = [f"{code(pr.head_branch)} was {'renamed or deleted' if is_gone else pr.state} during the loop."]
    if has_unpushed(round_of(tx.state)):
        lines.append(f"The loop's commits end at {short(loop.head)}, which it has not pushed.")
    if loop.work:
        lines.append(f"What the fixer had edited is in {code(loop.folder)}, uncommitted.")
    tx.update(round_of(tx.state), report=" ".join(lines) + "\n")


def report(state: PullRequestState, headline: str, config: FixConfig) -> str:
    loop = loop_of(state)
    if loop.goal:
        sections = _goal(state, loop)
    else:
        sections = _by_severity(state, loop) | (_reviews(state, loop) if loop.readings else {})
    sections |= {
        "Sent in your name": [
            f"{deed.text}: {deed.words}" if deed.words else deed.text for deed in sent_by(state, round_of(state))
        ],
        "Disclosures": loop.disclosures,
        "Assumptions": loop.assumptions,
        "Checks": _checks(loop, config) if loop.folder else [],
        "Remaining risk": loop.risks or (["None that the lead knows of."] if loop.goal else []),
        "Commits and cost": _commits(state, loop, config),
    }
    listings = {title: "\n".join(f"- {one_line(line)}" for line in lines) for title, lines in sections.items()}
    listings["The fix"] = shown(loop)
    return "\n\n".join([headline, *(f"## {title}\n\n{lines}" for title, lines in listings.items() if lines)]) + "\n"


def _entry(state: PullRequestState, case: Case) -> str:
    finding = state.finding(case.number)
    place = f" ({code(finding.place)})" if finding.path else ""
    return f"{finding.name} {finding.title}{place}: {fate(case)}"


def _is_lesser_shadow(case: Case) -> bool:
    return (case.source, case.standing) == ("shadow", "noted")


def _by_severity(state: PullRequestState, loop: FixLoop) -> dict[str, Iterable[str]]:
    cases = [case for case in loop.cases if case.standing != "noted" or case.source not in ("shadow", "verify")]
    return {
        f"Findings: {severity}": [_entry(state, case) for case in cases if case.severity == severity]
        for severity in SEVERITIES
    }


def _reviews(state: PullRequestState, loop: FixLoop) -> dict[str, Iterable[str]]:
    items = _checklist(loop)
    tally = Counter(item.result for item in items)
    lesser = list(filter(_is_lesser_shadow, loop.cases))
    gaps = [gap for reading in loop.readings for gap in _gaps(reading, loop)]
    completed = Counter(f"{reading.kind} ({reading.lens})" for reading in loop.readings if not reading.failure)
    return {
        "Issue compliance": _compliance(state, loop, items),
        "Reviewers that completed": [f"{reader}: {counted(count, 'time')}" for reader, count in completed.items()],
        "Coverage": [
            *(gaps or ["No gaps."]),
            *([f"{counted(len(lesser), 'lesser shadow finding')}, not fixed:"] if lesser else []),
            *(_entry(state, case) for case in lesser),
        ],
        "Checklist": [
            f"{tally['pass']} passed, {tally['fail']} failed, {tally['inconclusive']} inconclusive",
            *(_item(item) for result in _RESULTS for item in items if item.result == result),
        ],
    }


def _last_review(loop: FixLoop) -> list[Reading]:
    readings = [reading for reading in loop.readings if reading.kind == "fix-review"]
    return [reading for reading in readings if reading.epoch == readings[-1].epoch]


def _checklist(loop: FixLoop) -> list[ChecklistItem]:
    """The last review's items, each at its worst, and any that no review has been able to settle."""
    last = [item for reading in _last_review(loop) for item in reading.checklist]
    latest = {item.claim: item for reading in loop.readings for item in reading.checklist}
    unsettled = {claim: item for claim, item in latest.items() if item.result == "inconclusive"}
    worst = {item.claim: item for result in reversed(_RESULTS) for item in last if item.result == result}
    return list((unsettled | worst).values())


def _item(item: ChecklistItem) -> str:
    return f"{_RESULTS[item.result]}: {item.claim}" + (f" ({item.evidence})" if item.evidence else "")


def _compliance(state: PullRequestState, loop: FixLoop, items: list[ChecklistItem]) -> list[str]:
    results = {item.result for item in items}
    if "fail" in results:
        standing = "the checklist has failed items"
    elif results == {"pass"}:
        standing = "every item of the checklist passed"
    else:
        standing = "not established, since the checklist is " + ("partly inconclusive" if items else "empty")
    issues = (loop.issue,) if loop.issue else state.pr.issues
    return [f"#{issue.number} {issue.title}: {standing}" for issue in issues] or ["No issue is linked."]


def _gaps(reading: Reading, loop: FixLoop) -> list[str]:
    reader = f"Coverage gap: the {reading.kind} ({reading.lens}) of {short(reading.commit)}"
    if reading.failure:
        return [f"{reader} did not complete. {reading.failure}"]
    unread = listed([code(path) for path in reading.unread], 10)
    return [f"{reader} left {unread} unread."] if unread and reading.epoch == loop.epoch else []


def _goal(state: PullRequestState, loop: FixLoop) -> dict[str, Iterable[str]]:
    reviews = [f"Last review, of {short(r.commit)}: {r.failure or r.summary}" for r in _last_review(loop)]
    stated = criteria_lines(replace(loop.criteria, outcomes=())) if loop.criteria else []
    return {
        "Loop": [counted(len(loop.passes), "iteration"), *reviews],
        "Criteria": [*stated, *outcome_lines(loop)],
        "Fixes": [*loop.passes, *(_entry(state, case) for case in loop.having("applied"))],
        "Still open": [_entry(state, case) for case in loop.having("waiting")],
        "Rejected": [_entry(state, case) for case in loop.having("pushed_back", "calibrated", "dismissed")],
        "Deferred to the final audit": [_entry(state, c) for c in loop.having("deferred", "postponed")] or ["Nothing."],
    }


def _checks(loop: FixLoop, config: FixConfig) -> list[str]:
    lines = []
    for command in commands(loop, config):
        run = loop.check(command, loop.files)
        result = "not run" if run is None else "passed" if run.passed else "failed"
        first = loop.check(command, loop.commits[0].parent_tree if loop.commits else loop.tree)
        lines.append(
            f"{code(command)}: {result}" + (" (it failed before the first fix)" if first and not first.passed else "")
        )
    return lines or ["No checks ran: `fix.verify` is not set."]


def _place(state: PullRequestState, loop: FixLoop) -> str:
    if loop.checkout and loop.set_aside:
        return f"on {code(aside_branch(round_of(state), loop.set_aside))}, not on {code(state.pr.head_branch)}"
    if loop.is_taken_off:
        return f"no longer all on {code(state.pr.head_branch)} (`git log {short(loop.head)}` shows them)"
    if loop.checkout and (loop.delivered == loop.head or loop.is_in_checkout):
        return f"on {code(state.pr.head_branch)} in your checkout, {code(loop.checkout)}"
    return f"in the loop's own worktree, {code(loop.folder)}"


def _commits(state: PullRequestState, loop: FixLoop, config: FixConfig) -> list[str]:
    round_ = round_of(state)
    lines = [f"{short(commit.id)} {commit.subject}" for commit in loop.commits] or ["No commits."]
    if loop.commits:
        pushed = f"pushed up to {short(loop.pushed)}" if loop.pushed else "not pushed"
        lines.append(f"The commits are {_place(state, loop)}, and are {pushed}.")
    elif loop.pushed:
        lines.append(f"{code(state.pr.head_branch)} is pushed up to {short(loop.pushed)}.")
    if loop.pushes and has_unpushed(round_) and not may_be_pushed(loop, config):
        lines.append("A commit is pushed only once a check has passed on it.")
    if loop.pushed and not config.verify:
        lines.append("They were pushed without checks, as you allowed. `wloop permissions` can take that back.")
    if loop.edits:
        lines.append(f"Left uncommitted in {code(loop.folder)}: {listed([code(p) for p in loop.edits.paths], 10)}.")
    if loop.dropped:
        lines.append(f"Made by the fixer, and not committed: {listed([code(path) for path in loop.dropped], 10)}.")
    if loop.kept:
        lines.append(f"Not the fixer's, so moved to {code(loop.kept_in)}: {listed([code(p) for p in loop.kept], 10)}.")
    writes = [write for write in state.writes if (write.round_id, write.kind) == (round_.id, "describe")]
    if round_.kind == "fix" and lines_to_record(state, loop) and loop.pushes and not loop.only:
        is_recorded = loop.described and all(write.state == "done" for write in writes[-1:])
        where = "recorded in the description" if is_recorded else "only in this report: the description was not written"
        lines.append(f"The push-backs and disclosures are {where}.")
    turns = state.turns_of(round_)
    usage = sum((turn.usage for turn in turns), Usage())
    tokens = counted(usage.input_tokens + usage.output_tokens, "token")
    title = "Estimated cost" if usage.is_estimate else "Cost"
    return [*lines, f"{title}: ${usage.cost_usd:.2f}, for {counted(len(turns), 'turn')} and {tokens}."]
