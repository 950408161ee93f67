"""From a loop's phase and what it remembers: its next step, and why. The three commands share the same steps."""

from collections.abc import Callable
from functools import partial

from wloop.core.config.schema import FixConfig
from wloop.core.fix.checks import broken_checks, commands, may_be_pushed, unraised
from wloop.core.fix.description import lines_to_record
from wloop.core.fix.feedback import to_answer
from wloop.core.fix.goal import all_hold
from wloop.core.fix.only import is_on_branch
from wloop.core.fix.steps import (
    Adopt,
    AnswerReviewers,
    AskPerson,
    Deliver,
    Describe,
    Fix,
    Gather,
    Hear,
    Land,
    MakeCommit,
    Pass,
    PassOn,
    Push,
    RaiseChecks,
    Rejoin,
    Resume,
    Settle,
    SetUp,
    Show,
    StateCriteria,
    TakeInCriteria,
    TakeInEdits,
    Verify,
)
from wloop.core.fix.undoing import undone_commit
from wloop.core.fix.updates import has_unpushed, latest_turns, loop_of
from wloop.core.model.fix_loop import LENS_JOINER, Adopting, Asking, FixLoop, Parked, ReadingKind, Rejoining
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.rounds.steps import Finish, Prepare, Read, Step, TakeIn
from wloop.core.text.wording import code, counted, listed, short

GOAL_LENS = "goal"
OWN_FIXES_LENS = "fixes"
FEWEST_TRIES = 2  # under any cap, a broken check gets one repair, and a push-back a second look

NOT_PUSHED = Finish("The fixes are not pushed, so no reviewer was answered", "failed")

_TAKING_IN = "Reading what the agent handed over"
_STUCK = AskPerson("It does not converge", "stuck")


def fix_step(state: PullRequestState, round_: Round, loop: FixLoop, config: FixConfig) -> Step:
    fixer = partial(Fix, kind="fix", procedures=("fix",))
    if step := _shared_step(state, round_, loop, config, fixer):
        return step
    if round_.phase == "checking":
        return _unrepaired(loop, config)
    if loop.only:
        return _verify(loop, config) or _only_step(state, round_, loop, config, fixer)
    if step := _verify(loop, config) or _push(round_, loop, config):
        return step
    if loop.pushes and not state.pr.address.is_local and lines_to_record(state, loop) != loop.described:
        return Describe("Recording the push-backs in the description")
    if step := _contested(loop) or _review(loop, config.lenses, checks_fixes=True):
        return step
    if not loop.having("waiting") and unraised(loop, config):  # until then, a reviewer's finding may be the cause
        return RaiseChecks("A check fails")
    if loop.having("waiting") and _may_fix(loop, config):
        return fixer(f"Iteration {len(loop.commits) + 1}: fixing")
    if loop.having("waiting") or _rejects(loop) or loop.failing(config.verify):
        return Finish(_unclean(loop, config), "parked")
    if step := _unread(loop, "fix-review"):
        return step
    if shadows := _readers(loop, "shadow", config.lenses):
        return Read(f"A shadow review of {short(loop.head)}", shadows)
    return _unread(loop, "shadow") or Pass(_passed(loop, config))


def goal_step(state: PullRequestState, round_: Round, loop: FixLoop, config: FixConfig) -> Step:
    fixer = partial(Fix, kind="fix", procedures=("fix", "goal"))
    if step := _shared_step(state, round_, loop, config, fixer):
        return step
    if round_.phase == "checking":
        return _STUCK
    if loop.criteria is None:
        return _verify(loop, config) or StateCriteria("Stating the criteria")
    if loop.passes and (step := _verify(loop, config) or _review(loop, (GOAL_LENS,), checks_fixes=False)):
        return step
    if loop.passes and all_hold(loop) and not loop.having("waiting") and not loop.failing(commands(loop, config)):
        reached = f"Goal reached after {len(loop.passes)} iteration(s){_caveats(loop, config)}"
        return _unread(loop, "fix-review") or Pass(reached)
    if len(loop.passes) >= config.max_iterations + loop.extra:
        return _STUCK
    return fixer(f"Iteration {len(loop.passes) + 1}: working on the goal")


def address_step(state: PullRequestState, round_: Round, loop: FixLoop, config: FixConfig) -> Step:
    fixer = partial(Fix, kind="address", procedures=("fix", "address"))
    if round_.phase == "starting":
        return Gather("Reading the comments and the checks")
    if not loop.cases:
        return Finish("Nothing to address", "done" if round_.by_person else "skipped")
    if step := _shared_step(state, round_, loop, config, fixer):
        return step
    if round_.phase == "checking":
        return _unrepaired(loop, config)
    if round_.phase == "answered":
        return _addressed(loop, config)
    if step := _verify(loop, config) or _contested(loop):
        return step
    if waiting := loop.having("waiting"):
        unclean = Finish(f"Not converged: {len(waiting)} open", "parked")
        return fixer(f"Addressing {counted(len(waiting), 'finding')}") if _may_fix(loop, config) else unclean
    if step := _unseen_reply(state, loop) or _push(round_, loop, config):
        return step
    if has_unpushed(round_):
        return NOT_PUSHED
    return _doubtful_reply(loop) or AnswerReviewers("Answering the reviewers")


def stopped(loop: FixLoop) -> Finish:
    verdict = "REJECT: stopped" if _rejects(loop) else "Stopped"
    return Finish(f"{verdict} at your word, with {len(loop.having('waiting', 'contested'))} open", "failed")


def _shared_step(
    state: PullRequestState, round_: Round, loop: FixLoop, config: FixConfig, fixer: Callable[[str], Fix]
) -> Step | None:
    """Returns None where the commands differ: between iterations, and when the fixer cannot repair a check."""
    match loop.interruption:
        case Parked():
            return Resume("Carrying on")
        case Asking():
            return Hear("Reading your answer")
        case Adopting():
            return Adopt("Carrying on from the files as they are")
        case Rejoining():
            return Rejoin("Carrying on from your branch as it is")
    if asking := next((turn for turn in map(state.turn, loop.turns) if turn.unasked_question), None):
        return PassOn("Preparing a question", asking)
    match round_.phase:
        case "starting" | "gathered":
            may_run = state.pr.is_own or state.pr.address.is_local or loop.consent == state.pr.head
            return (
                Prepare("Preparing the workspace")
                if may_run
                else AskPerson("It is another author's pull request", "consent")
            )
        case "stating":
            return TakeInCriteria(_TAKING_IN)
        case "reading":
            return _read_again(state) or TakeIn()
        case "fixing":
            return TakeInEdits(_TAKING_IN)
        case "landing":
            return Land("Committing")
        case _ if not loop.is_set_up:
            return SetUp("Setting up the dependencies")
        case "assessing" if loop.is_delivery_due:
            return Deliver(f"Putting {short(loop.head)} on {state.pr.head_branch}")
        case "to-fix":
            return fixer("Fixing")
        case "checking":
            return _toward_commit(loop, config, fixer)
    return None


def _only_step(
    state: PullRequestState, round_: Round, loop: FixLoop, config: FixConfig, fixer: Callable[[str], Fix]
) -> Step:
    if waiting := loop.having("waiting"):
        unclean = Finish(f"Not fixed: {len(waiting)} open", "parked")
        return fixer(f"Fixing {counted(len(waiting), 'finding')}") if _may_fix(loop, config) else unclean
    if not loop.commits:
        return Finish("Nothing was fixed", "failed")
    if loop.showing is None or loop.showing.commit != loop.head:
        return Show("Running the proofs")
    if unproven := [f"F{number}" for number, result in loop.showing.proofs.items() if result == "still fails"]:
        return Finish(f"Not fixed: the proof of {listed(unproven)} still fails, so nothing is pushed", "failed")
    if not loop.is_offered and may_be_pushed(loop, config):
        return AskPerson("The fix is ready", "offer")
    if step := _push(round_, loop, config):
        return step
    if is_on_branch(state, loop) and round_.phase != "answered":
        return Settle("Closing the findings")
    fixed, kept = len(loop.having("applied")), "" if state.pr.address.is_local or loop.pushed else "; not pushed"
    headline = f"Fixed {fixed} of {counted(len(loop.only), 'finding')}{_caveats(loop, config)}{kept}"
    return Finish(headline, "done" if fixed == len(loop.only) else "failed")


def _read_again(state: PullRequestState) -> Step | None:
    """Each reviewer that fails gets one more try."""
    tries = [(turn.kind, turn.label) for turn in map(state.turn, loop_of(state).turns)]
    failed = [(turn.kind, turn.label) for turn in latest_turns(state) if turn.state == "failed"]
    again = tuple(reader for reader in failed if tries.count(reader) < 2)
    return Read("A reviewer that failed tries again", again) if again else None


def _toward_commit(loop: FixLoop, config: FixConfig, fixer: Callable[[str], Fix]) -> Step | None:
    """Returns None if the fixer cannot repair what it broke."""
    assert loop.work
    if step := _verify(loop, config):
        return step
    if broken := broken_checks(loop, config):
        may_repair = loop.work.attempts < max(config.max_iterations, FEWEST_TRIES)
        return fixer(f"Repairing {code(broken[0])}") if may_repair else None
    if undone_commit(loop) and not loop.work.may_undo:
        return AskPerson("The fixes undo each other", "undoing")
    return MakeCommit("Committing")


def _addressed(loop: FixLoop, config: FixConfig) -> Step:
    cases = [case for case in loop.cases if case.standing != "noted"]
    fixed = f"{len(loop.having('applied'))} of {counted(len(cases), 'finding')} fixed{_caveats(loop, config)}"
    if left := sum(case.source == "check" and case.standing != "applied" for case in cases):
        return Finish(f"{counted(left, 'failing check')} left for you; {fixed}", "failed")
    if taken_back := loop.having("waiting"):
        return Finish(f"{counted(len(taken_back), 'finding')} open again; {fixed}", "failed")
    return Finish(f"Addressed: {fixed}", "failed" if loop.failing(config.verify) else "done")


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
    if not (readers := _readers(loop, "fix-review", lenses)):
        return None
    is_checked = any((reading.kind, reading.commit) == ("fix-check", loop.head) for reading in loop.readings)
    is_new_fix = checks_fixes and loop.commits and loop.commits[-1].id == loop.head and not is_checked
    own_fixes = _readers(loop, "fix-check", (OWN_FIXES_LENS,) if is_new_fix else ())
    return Read(f"Reviewing {short(loop.head)}", (*readers, *own_fixes))


def _readers(loop: FixLoop, kind: ReadingKind, lenses: tuple[str, ...]) -> tuple[tuple[ReadingKind, str], ...]:
    """For the lenses that have not had their turn at this commit. A small change needs only one reader."""
    tried = {lens for reading in loop.current(kind) for lens in reading.lenses}
    due = [lens for lens in dict.fromkeys(lenses) if not tried.issuperset(lens.split(LENS_JOINER))]
    return tuple((kind, label) for label in ([LENS_JOINER.join(due)] if loop.is_small and due else due))


def _unread(loop: FixLoop, kind: ReadingKind) -> Step | None:
    """A retry runs just the readers that failed."""
    if not (failed := [reading for reading in loop.current(kind) if not reading.is_whole]):
        return None
    readers = f"the {kind} ({', '.join(reading.lens for reading in failed)})"
    why = failed[0].failure or f"It left {listed([code(path) for path in failed[0].missed])} unread."
    return Finish(f"Not verified: {readers} did not read {short(loop.head)}. {why}", "parked")


def _push(round_: Round, loop: FixLoop, config: FixConfig) -> Step | None:
    is_due = loop.pushes and has_unpushed(round_) and may_be_pushed(loop, config)
    return Push(f"Pushing {short(loop.head)}") if is_due else None


def _unseen_reply(state: PullRequestState, loop: FixLoop) -> Step | None:
    """It comes before the push: an outsider's words have steered that commit too, or the person's have not."""
    replies = (case for case, origin in to_answer(loop) if origin.is_outsider or state.watch.guidance)
    unseen = [case for case in replies if case.reply == "unseen"]
    return AskPerson(f"F{unseen[0].number} needs you", "outsider", unseen[0].number) if unseen else None


def _doubtful_reply(loop: FixLoop) -> Step | None:
    doubtful = [case for case, _ in to_answer(loop) if (case.lacks or case.is_overwritten) and case.reply == "unseen"]
    return AskPerson(f"F{doubtful[0].number} needs you", "doubtful", doubtful[0].number) if doubtful else None


def _contested(loop: FixLoop) -> Step | None:
    return next(
        (AskPerson(f"F{case.number} needs you", "contested", case.number) for case in loop.having("contested")), None
    )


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
    return f"Not converged: {len(open_)} open {after}" if open_ else f"Not converged {after}"


def _passed(loop: FixLoop, config: FixConfig) -> str:
    agreed = not any(reading.rejects for reading in loop.current("shadow"))
    shadow = "shadow agreed" if agreed else "shadow agreement not verified"
    advisory = counted(len(loop.having("advisory")), "advisory finding")
    return f"Review passed after {len(loop.commits)} iteration(s) ({shadow}), with {advisory}{_caveats(loop, config)}"


def _caveats(loop: FixLoop, config: FixConfig) -> str:
    caveats = [
        f"{code(run.command)} fails" + (", as it did before the first fix" if loop.failed_before(run.command) else "")
        for run in loop.failing(commands(loop, config))
    ]
    if not commands(loop, config):
        caveats.append("no checks ran")
    readings = [reading for reading in loop.readings if reading.epoch == loop.epoch]
    if gaps := sum(bool(reading.failure or reading.unread) for reading in readings):
        caveats.append(counted(gaps, "coverage gap"))
    return "".join(f"; {caveat}" for caveat in caveats)
