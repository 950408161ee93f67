"""From what a loop remembers: its next step, and why. Each command is a few lines over the same steps."""

from wloop.core.config import FixConfig
from wloop.core.fixing.description import lines_to_record
from wloop.core.fixing.state import Fixing, ReadingKind
from wloop.core.fixing.steps import (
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
    Reply,
    Resume,
    Review,
    SetUp,
    StateCriteria,
    Step,
    TakeIn,
    Verify,
)
from wloop.core.fixing.undoing import undone_commit
from wloop.core.loop import Loop
from wloop.core.round import Round
from wloop.core.wording import code, counted, listed, short

GOAL_LENS = "goal"
OWN_FIXES_LENS = "fixes"
FEWEST_TRIES = 2  # under any cap, a broken check gets one repair, and a push-back a second look


def next_step(loop: Loop, round_: Round, config: FixConfig) -> Step:
    state = round_.fixing or Fixing()
    if step := _unfinished(state):
        return step
    if not (loop.pr.is_own or loop.pr.address.is_local or state.folder or state.consent == loop.pr.head):
        return Ask("It is another author's pull request", "consent")
    if round_.kind == "address":
        return _address(state, config, round_.by_person)
    if step := _workspace(state, config):
        return step
    return _loopfix(state, config) if round_.kind == "loopfix" else _fix(loop, state, config)


def commands(state: Fixing, config: FixConfig) -> tuple[str, ...]:
    """A goal's own come first, since the lead lists the smallest first."""
    return tuple(dict.fromkeys([*(state.criteria.verification if state.criteria else ()), *config.verify]))


def _unfinished(state: Fixing) -> Step | None:
    if state.is_parked:
        return Resume("Carrying on")
    if state.asking:
        return Hear("Reading your answer")
    if state.is_stopped:
        verdict = "REJECT: stopped" if _rejects(state) else "Stopped"
        return Finish(f"{verdict} at your word, with {len(state.having('waiting', 'contested'))} open", "failed")
    if state.adopts:
        return Adopt("Carrying on from the files as they are")
    if state.turns:
        return TakeIn("Reading what the agent handed over")
    if state.halt:
        return Finish(state.halt, "parked")
    return Land("Committing") if state.work and state.work.commit else None


def _workspace(state: Fixing, config: FixConfig) -> Step | None:
    if not state.folder:
        return Prepare("Preparing the workspace")
    needs_setup = not (state.checkout or state.is_set_up)  # the person's own checkout has its environment
    return SetUp(f"Running {code(config.setup)}", config.setup) if config.setup and needs_setup else None


def _fix(loop: Loop, state: Fixing, config: FixConfig) -> Step:
    if state.work:
        return _iteration(state, config) or _unrepaired(state, config)
    if step := _push(state, config):
        return step
    if state.pushes and not loop.pr.address.is_local and lines_to_record(loop, state) != state.described:
        return Describe("Recording the push-backs in the description")
    if step := _contested(state) or _review(state, config.lenses, checks_fixes=True) or _verify(state, config):
        return step
    if state.having("waiting") and _may_fix(state, config):
        return Fix(f"Iteration {len(state.commits) + 1}: fixing")
    if state.having("waiting") or _rejects(state) or state.failing(config.verify):
        return Finish(_unclean(state, config), "parked")
    if not state.current("shadow"):
        return Review(f"A shadow review of {short(state.head)}", _readers("shadow", config.lenses))
    return Pass(_passed(state, config))


def _loopfix(state: Fixing, config: FixConfig) -> Step:
    if state.criteria is None:
        return StateCriteria("Stating the criteria")
    stuck = Ask("It does not converge", "stuck")
    if state.work:
        return _iteration(state, config) or stuck
    if state.passes and (step := _verify(state, config) or _review(state, (GOAL_LENS,), checks_fixes=False)):
        return step
    holds = all(status.holds for status in state.criteria_status)
    if state.passes and holds and not state.having("waiting") and not state.failing(commands(state, config)):
        return Pass(f"Goal reached after {len(state.passes)} iteration(s){_caveats(state, config)}")
    if len(state.passes) >= config.max_iterations + state.extra:
        return stuck
    return Fix(f"Iteration {len(state.passes) + 1}: working on the goal")


def _address(state: Fixing, config: FixConfig, by_person: bool) -> Step:
    if not state.is_gathered:
        return Gather("Reading the comments and the checks")
    if not state.cases:
        return Finish("Nothing to address", "done" if by_person else "skipped")
    if step := _workspace(state, config):
        return step
    if state.work:
        return _iteration(state, config) or _unrepaired(state, config)
    if step := _contested(state):
        return step
    if waiting := state.having("waiting"):
        unclean = Finish(f"Not converged: {len(waiting)} open", "parked")
        return Fix(f"Addressing {counted(len(waiting), 'finding')}") if _may_fix(state, config) else unclean
    if step := _push(state, config):
        return step
    if state.has_unpushed:
        return Finish("The fixes are not pushed, so no reviewer was answered", "failed")
    if not state.has_replied:
        return Reply("Answering the reviewers")
    cases = [case for case in state.cases if case.standing != "noted"]
    fixed = f"{len(state.having('applied'))} of {counted(len(cases), 'finding')} fixed{_caveats(state, config)}"
    if left := sum(case.source == "check" and case.standing != "applied" for case in cases):
        return Finish(f"{counted(left, 'failing check')} left for you; {fixed}", "failed")
    return Finish(f"Addressed: {fixed}", "done")


def _iteration(state: Fixing, config: FixConfig) -> Step | None:
    """From the fixer's edits to their commit. None: it cannot repair what it broke."""
    assert state.work
    if not state.work.summary:
        return Fix("Fixing")
    if step := _verify(state, config):
        return step
    if broken := broken_checks(state, config):
        may_repair = state.work.attempts < max(config.max_iterations, FEWEST_TRIES)
        return Fix(f"Repairing {code(broken[0])}") if may_repair else None
    if undone_commit(state) and not state.work.may_undo:
        return Ask("The fixes undo each other", "undoing")
    return MakeCommit("Committing")


def broken_checks(state: Fixing, config: FixConfig) -> list[str]:
    """Those that keep the edits from being committed. A goal's checks are to pass, whatever they did before."""
    failing = [run.command for run in state.failing(commands(state, config))]
    return [command for command in failing if state.criteria or not state.failed_before(command)]


def _unrepaired(state: Fixing, config: FixConfig) -> Step:
    broken = listed([code(command) for command in broken_checks(state, config)])
    return Finish(f"Not converged: {broken} fails after the fix, which is not committed", "parked")


def _verify(state: Fixing, config: FixConfig) -> Step | None:
    for command in commands(state, config):
        if (run := state.check(command, state.files)) is None:
            return Verify(f"Running {code(command)}", command)
        if state.criteria and not run.passed:
            break  # the larger checks would only say the same, later
    return None


def _review(state: Fixing, lenses: tuple[str, ...], *, checks_fixes: bool) -> Step | None:
    if state.current("fix-review"):
        return None
    is_checked = any((reading.kind, reading.commit) == ("fix-check", state.head) for reading in state.readings)
    is_new_fix = checks_fixes and state.commits and state.commits[-1].id == state.head and not is_checked
    own_fixes = _readers("fix-check", (OWN_FIXES_LENS,) if is_new_fix else ())
    return Review(f"Reviewing {short(state.head)}", (*_readers("fix-review", lenses), *own_fixes))


def _readers(kind: ReadingKind, lenses: tuple[str, ...]) -> tuple[tuple[ReadingKind, str], ...]:
    return tuple((kind, lens) for lens in dict.fromkeys(lenses))


def _push(state: Fixing, config: FixConfig) -> Step | None:
    if not (state.pushes and state.has_unpushed):
        return None
    if not config.verify and not state.may_push_unchecked:
        return Ask("No checks ran", "unchecked")
    return Push(f"Pushing {short(state.head)}")


def _contested(state: Fixing) -> Step | None:
    return next(
        (Ask(f"F{case.number} needs you", "contested", case.number) for case in state.having("contested")), None
    )


def _may_fix(state: Fixing, config: FixConfig) -> bool:
    """The cap counts commits. Passes that commit nothing get as many again, so that they end too."""
    cap, idle = config.max_iterations, len(state.passes) - len(state.commits)
    return len(state.commits) < cap + state.extra and idle < max(cap, FEWEST_TRIES) + state.extra


def _rejects(state: Fixing) -> bool:
    return any(case.rejects for case in state.having("waiting", "contested", "postponed"))


def _unclean(state: Fixing, config: FixConfig) -> str:
    open_ = [case for case in state.having("waiting", "postponed") if case.rejects or case.standing == "waiting"]
    after = f"after {len(state.commits)} iteration(s){_caveats(state, config)}"
    if _rejects(state):
        return f"REJECT: {len(open_)} open {after}"
    if open_ and all(case.source == "shadow" for case in open_):
        return f"Review approved with unresolved shadow findings: {len(open_)} open {after}"
    return f"Not converged: {len(open_)} open {after}"


def _passed(state: Fixing, config: FixConfig) -> str:
    agreed = not any(reading.failure or reading.rejects for reading in state.current("shadow"))
    shadow = "shadow agreed" if agreed else "shadow agreement not verified"
    advisory = counted(len(state.having("advisory")), "advisory finding")
    return f"Review passed after {len(state.commits)} iteration(s) ({shadow}), with {advisory}{_caveats(state, config)}"


def _caveats(state: Fixing, config: FixConfig) -> str:
    caveats = [
        f"{code(run.command)} fails" + ", as it did before the first fix" * state.failed_before(run.command)
        for run in state.failing(commands(state, config))
    ]
    if not commands(state, config):
        caveats.append("no checks ran")
    if gaps := sum(bool(reading.failure) for reading in state.current("fix-review") + state.current("fix-check")):
        caveats.append(counted(gaps, "coverage gap"))
    return "".join(f"; {caveat}" for caveat in caveats)
