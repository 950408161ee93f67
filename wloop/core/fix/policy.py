"""From what a loop remembers: its next step, and why. Each command is a few lines over the same steps."""

from wloop.core.config.schema import FixConfig
from wloop.core.fix.description import lines_to_record
from wloop.core.fix.steps import (
    Adopt,
    Ask,
    Describe,
    Finish,
    Fix,
    Gather,
    Hear,
    Land,
    MakeCommit,
    Pass,
    Prepare,
    Push,
    Read,
    Reply,
    Resume,
    SetUp,
    StateCriteria,
    Step,
    TakeIn,
    Verify,
)
from wloop.core.fix.undoing import undone_commit
from wloop.core.model.fix_loop import FixLoop, ReadingKind
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.text.wording import code, counted, listed, short

GOAL_LENS = "goal"
OWN_FIXES_LENS = "fixes"
FEWEST_TRIES = 2  # under any cap, a broken check gets one repair, and a push-back a second look


def next_step(state: PullRequestState, round_: Round, config: FixConfig) -> Step:
    loop = round_.fixing or FixLoop()
    if step := _unfinished(loop):
        return step
    if not (state.pr.is_own or state.pr.address.is_local or loop.folder or loop.consent == state.pr.head):
        return Ask("It is another author's pull request", "consent")
    if round_.kind == "address":
        return _address(loop, config, round_.by_person)
    if step := _workspace(loop, config):
        return step
    return _loopfix(loop, config) if round_.kind == "loopfix" else _fix(state, loop, config)


def commands(loop: FixLoop, config: FixConfig) -> tuple[str, ...]:
    """A goal's own come first, since the lead lists the smallest first."""
    return tuple(dict.fromkeys([*(loop.criteria.verification if loop.criteria else ()), *config.verify]))


def _unfinished(loop: FixLoop) -> Step | None:
    if loop.is_parked:
        return Resume("Carrying on")
    if loop.asking:
        return Hear("Reading your answer")
    if loop.is_stopped:
        verdict = "REJECT: stopped" if _rejects(loop) else "Stopped"
        return Finish(f"{verdict} at your word, with {len(loop.having('waiting', 'contested'))} open", "failed")
    if loop.adopts:
        return Adopt("Carrying on from the files as they are")
    if loop.turns:
        return TakeIn("Reading what the agent handed over")
    if loop.halt:
        return Finish(loop.halt, "parked")
    return Land("Committing") if loop.work and loop.work.commit else None


def _workspace(loop: FixLoop, config: FixConfig) -> Step | None:
    if not loop.folder:
        return Prepare("Preparing the workspace")
    needs_setup = not (loop.checkout or loop.is_set_up)  # the person's own checkout has its environment
    return SetUp(f"Running {code(config.setup)}", config.setup) if config.setup and needs_setup else None


def _fix(state: PullRequestState, loop: FixLoop, config: FixConfig) -> Step:
    if loop.work:
        return _iteration(loop, config) or _unrepaired(loop, config)
    if step := _push(loop, config):
        return step
    if loop.pushes and not state.pr.address.is_local and lines_to_record(state, loop) != loop.described:
        return Describe("Recording the push-backs in the description")
    if step := _contested(loop) or _review(loop, config.lenses, checks_fixes=True) or _verify(loop, config):
        return step
    if loop.having("waiting") and _may_fix(loop, config):
        return Fix(f"Iteration {len(loop.commits) + 1}: fixing")
    if loop.having("waiting") or _rejects(loop) or loop.failing(config.verify):
        return Finish(_unclean(loop, config), "parked")
    if not loop.current("shadow"):
        return Read(f"A shadow review of {short(loop.head)}", _readers("shadow", config.lenses))
    return Pass(_passed(loop, config))


def _loopfix(loop: FixLoop, config: FixConfig) -> Step:
    if loop.criteria is None:
        return StateCriteria("Stating the criteria")
    stuck = Ask("It does not converge", "stuck")
    if loop.work:
        return _iteration(loop, config) or stuck
    if loop.passes and (step := _verify(loop, config) or _review(loop, (GOAL_LENS,), checks_fixes=False)):
        return step
    holds = all(status.holds for status in loop.criteria_status)
    if loop.passes and holds and not loop.having("waiting") and not loop.failing(commands(loop, config)):
        return Pass(f"Goal reached after {len(loop.passes)} iteration(s){_caveats(loop, config)}")
    if len(loop.passes) >= config.max_iterations + loop.extra:
        return stuck
    return Fix(f"Iteration {len(loop.passes) + 1}: working on the goal")


def _address(loop: FixLoop, config: FixConfig, by_person: bool) -> Step:
    if not loop.is_gathered:
        return Gather("Reading the comments and the checks")
    if not loop.cases:
        return Finish("Nothing to address", "done" if by_person else "skipped")
    if step := _workspace(loop, config):
        return step
    if loop.work:
        return _iteration(loop, config) or _unrepaired(loop, config)
    if step := _contested(loop):
        return step
    if waiting := loop.having("waiting"):
        unclean = Finish(f"Not converged: {len(waiting)} open", "parked")
        return Fix(f"Addressing {counted(len(waiting), 'finding')}") if _may_fix(loop, config) else unclean
    if step := _push(loop, config):
        return step
    if loop.has_unpushed:
        return Finish("The fixes are not pushed, so no reviewer was answered", "failed")
    if not loop.has_replied:
        return Reply("Answering the reviewers")
    cases = [case for case in loop.cases if case.standing != "noted"]
    fixed = f"{len(loop.having('applied'))} of {counted(len(cases), 'finding')} fixed{_caveats(loop, config)}"
    if left := sum(case.source == "check" and case.standing != "applied" for case in cases):
        return Finish(f"{counted(left, 'failing check')} left for you; {fixed}", "failed")
    return Finish(f"Addressed: {fixed}", "done")


def _iteration(loop: FixLoop, config: FixConfig) -> Step | None:
    """From the fixer's edits to their commit. None: it cannot repair what it broke."""
    assert loop.work
    if not loop.work.summary:
        return Fix("Fixing")
    if step := _verify(loop, config):
        return step
    if broken := broken_checks(loop, config):
        may_repair = loop.work.attempts < max(config.max_iterations, FEWEST_TRIES)
        return Fix(f"Repairing {code(broken[0])}") if may_repair else None
    if undone_commit(loop) and not loop.work.may_undo:
        return Ask("The fixes undo each other", "undoing")
    return MakeCommit("Committing")


def broken_checks(loop: FixLoop, config: FixConfig) -> list[str]:
    """Those that keep the edits from being committed. A goal's checks are to pass, whatever they did before."""
    failing = [run.command for run in loop.failing(commands(loop, config))]
    return [command for command in failing if loop.criteria or not loop.failed_before(command)]


def _unrepaired(loop: FixLoop, config: FixConfig) -> Step:
    broken = listed([code(command) for command in broken_checks(loop, config)])
    return Finish(f"Not converged: {broken} fails after the fix, which is not committed", "parked")


def _verify(loop: FixLoop, config: FixConfig) -> Step | None:
    for command in commands(loop, config):
        if (run := loop.check(command, loop.files)) is None:
            return Verify(f"Running {code(command)}", command)
        if loop.criteria and not run.passed:
            break  # the larger checks would only say the same, later
    return None


def _review(loop: FixLoop, lenses: tuple[str, ...], *, checks_fixes: bool) -> Step | None:
    if loop.current("fix-review"):
        return None
    is_checked = any((reading.kind, reading.commit) == ("fix-check", loop.head) for reading in loop.readings)
    is_new_fix = checks_fixes and loop.commits and loop.commits[-1].id == loop.head and not is_checked
    own_fixes = _readers("fix-check", (OWN_FIXES_LENS,) if is_new_fix else ())
    return Read(f"Reviewing {short(loop.head)}", (*_readers("fix-review", lenses), *own_fixes))


def _readers(kind: ReadingKind, lenses: tuple[str, ...]) -> tuple[tuple[ReadingKind, str], ...]:
    return tuple((kind, lens) for lens in dict.fromkeys(lenses))


def _push(loop: FixLoop, config: FixConfig) -> Step | None:
    if not (loop.pushes and loop.has_unpushed):
        return None
    if not config.verify and not loop.may_push_unchecked:
        return Ask("No checks ran", "unchecked")
    return Push(f"Pushing {short(loop.head)}")


def _contested(loop: FixLoop) -> Step | None:
    return next((Ask(f"F{case.number} needs you", "contested", case.number) for case in loop.having("contested")), None)


def _may_fix(loop: FixLoop, config: FixConfig) -> bool:
    """The cap counts commits. Passes that commit nothing get as many again, so that they end too."""
    cap, idle = config.max_iterations, len(loop.passes) - len(loop.commits)
    return len(loop.commits) < cap + loop.extra and idle < max(cap, FEWEST_TRIES) + loop.extra


def _rejects(loop: FixLoop) -> bool:
    return any(case.rejects for case in loop.having("waiting", "contested", "postponed"))


def _unclean(loop: FixLoop, config: FixConfig) -> str:
    open_ = [case for case in loop.having("waiting", "postponed") if case.rejects or case.standing == "waiting"]
    after = f"after {len(loop.commits)} iteration(s){_caveats(loop, config)}"
    if _rejects(loop):
        return f"REJECT: {len(open_)} open {after}"
    if open_ and all(case.source == "shadow" for case in open_):
        return f"Review approved with unresolved shadow findings: {len(open_)} open {after}"
    return f"Not converged: {len(open_)} open {after}"


def _passed(loop: FixLoop, config: FixConfig) -> str:
    agreed = not any(reading.failure or reading.rejects for reading in loop.current("shadow"))
    shadow = "shadow agreed" if agreed else "shadow agreement not verified"
    advisory = counted(len(loop.having("advisory")), "advisory finding")
    return f"Review passed after {len(loop.commits)} iteration(s) ({shadow}), with {advisory}{_caveats(loop, config)}"


def _caveats(loop: FixLoop, config: FixConfig) -> str:
    caveats = [
        f"{code(run.command)} fails" + ", as it did before the first fix" * loop.failed_before(run.command)
        for run in loop.failing(commands(loop, config))
    ]
    if not commands(loop, config):
        caveats.append("no checks ran")
    if gaps := sum(bool(reading.failure) for reading in loop.current("fix-review") + loop.current("fix-check")):
        caveats.append(counted(gaps, "coverage gap"))
    return "".join(f"; {caveat}" for caveat in caveats)
