"""The steps of `fix`, `loopfix` and `address` that need git, the sandbox or a forge."""

from dataclasses import replace
from pathlib import Path

from wloop.agents.protocol import Edited
from wloop.core.errors import NeedsUser, NotFound
from wloop.core.fix import only, starting, steps
from wloop.core.fix.new_files import SWEPT, unmatched
from wloop.core.fix.updates import loop_of, round_of, save
from wloop.core.model.fix_loop import FixLoop, Goal
from wloop.core.model.intake import Intake, Request, accept_intake
from wloop.core.model.pull_request import Address, Issue, PullRequest
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.stored import Note
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Turn
from wloop.core.planning.policies import policy_of
from wloop.core.rounds.steps import Finish, Prepare, Read, Step, StoreStep, TakeIn
from wloop.core.sync.tracking import require_open
from wloop.core.text.wording import listed, short
from wloop.core.turns.messages import INTERRUPTED
from wloop.core.turns.prompts import assemble
from wloop.daemon.fix.commands import LoopCommands
from wloop.daemon.fix.delivery import Delivery
from wloop.daemon.fix.feedback import ForgeFeedback
from wloop.daemon.fix.files import LoopFiles
from wloop.daemon.fix.folder import LoopFolder
from wloop.daemon.fix.landing import Landing
from wloop.daemon.fix.showing import show
from wloop.daemon.fix.turns import LoopTurns
from wloop.daemon.review.experiments import Experiments
from wloop.daemon.rounds.effects import Outcome
from wloop.daemon.services import Services
from wloop.daemon.sync.refresh import Refresher
from wloop.daemon.sync.revisions import Revisions
from wloop.daemon.sync.targets import Found, Targets
from wloop.daemon.turns.diff_cache import DiffCache
from wloop.daemon.turns.sandboxed import Sandboxed
from wloop.system.git.commits import Status, status
from wloop.system.git.push import last_seen
from wloop.system.git.repository import Repository
from wloop.system.sandbox.running import check_sandbox
from wloop.workspaces.checkouts import first_checkout
from wloop.workspaces.protocol import Say

# These are taken only if the worktree is as the loop left them.
_ON_FILES = (steps.SetUp, steps.StateCriteria, Read, steps.Fix, steps.Verify, steps.MakeCommit, steps.Pass)


class LoopEffects:
    def __init__(
        self,
        services: Services,
        targets: Targets,
        folder: LoopFolder,
        files: LoopFiles,
        commands: LoopCommands,
        turns: LoopTurns,
        landing: Landing,
        experiments: Experiments,
    ) -> None:
        self._files, self._experiments = files, experiments
        self._services, self._targets, self._folder = services, targets, folder
        self.commands, self._turns, self._landing = commands, turns, landing
        self._feedback, self._delivery = ForgeFeedback(services), Delivery(services, folder)

    @classmethod
    def wired(
        cls,
        services: Services,
        targets: Targets,
        refresher: Refresher,
        revisions: Revisions,
        diff_cache: DiffCache,
        experiments: Experiments,
    ) -> "LoopEffects":
        folder, sandboxed = LoopFolder(services, revisions, diff_cache), Sandboxed(services)
        files = LoopFiles(services, folder)
        commands, turns = (
            LoopCommands(services, folder, files, sandboxed),
            LoopTurns(services, folder, files, diff_cache),
        )
        landing = Landing(services, folder, refresher, sandboxed)
        return cls(services, targets, folder, files, commands, turns, landing, experiments)

    async def request(self, intake: Intake, say: Say) -> None:
        request = intake.request
        found = await self._targets.find(request.target, request.cwd, request.base)
        _require_fit(request, found)
        await check_sandbox(self._services.environ)
        checkout = await self._checked_out(found)
        seen = await status(checkout) if checkout else None
        local = found.pr.address.repo if found.pr.address.is_local else None
        loop = FixLoop(
            pushes=request.push_each_iteration,
            issue=await self._issue(found, request.issue) if request.issue else None,
            goal=Goal(request.plan) if request.kind == "loopfix" else None,
            checkout=str(checkout.path) if checkout else local,
        )
        if request.push_each_iteration:
            remote = await self._services.forges.get(found.pr.address.forge).head_remote(found.pr)  # or it refuses
            if local:
                loop = replace(
                    loop, remote_tip=await last_seen(Repository(Path(local), self._services.environ), remote)
                )
        async with self._targets.enrol(found) as tx:
            require_open(tx.state)
            if request.only:
                loop = only.with_findings(tx.state, loop, request.only)
            if checkout and seen and not starting.under_way(tx.state, request.kind, request.guidance, loop):
                _require_same_commit(checkout, seen, found.pr)
            accept_intake(tx, intake, *starting.request(tx, request.kind, request.guidance, loop))
            if seen and (uncommitted := [*seen.edited, *seen.untracked]):
                tx.add(
                    Note(
                        text=f"Your uncommitted work is not part of the loop: {listed(uncommitted)}",
                        intake_id=intake.id,
                    )
                )

    async def perform(self, state: PullRequestState, round_: Round, step: Step) -> Outcome:
        if isinstance(step, steps.LookFirst):
            return await self._look_first(state, round_, step.step)
        if self._folder.is_missing(state):
            await self._folder.restore(state, round_.id)
            return lambda _: None  # the policy decides again
        if isinstance(step, _ON_FILES):
            return await self._on_files(state, step)
        match step:
            case steps.Gather():
                return await self._feedback.gather(state)
            case Prepare():
                return await self._folder.prepare(state)
            case steps.Adopt():
                return await self._folder.adopt(state)
            case TakeIn():
                return await self._turns.take_in_reviews(state)
            case steps.TakeInEdits():
                return await self._turns.take_in_edits(state)
            case steps.Land():
                return await self._landing.land(state)
            case steps.Deliver():
                return await self._delivery.deliver(state)
            case steps.Rejoin():
                return await self._delivery.rejoin(state)
            case steps.Show():
                return await show(self._services, self._experiments, state)
            case steps.Push():
                return await self._landing.push(state)
            case steps.AnswerReviewers():
                return await self._landing.reply(state)
        raise AssertionError(f"A fix loop has no step {step}")

    async def restore(self, state: PullRequestState, turn: Turn) -> None:
        await self._folder.restore(state, state.own_round(turn).id)
        state = await self._services.store.state(state.id)
        if turn.id not in (loop_of(state).turns if state.active else ()):
            return
        if await self._files.sweep(state) and turn.may_edit and turn.started_at:
            async with self._services.store.transaction(state.id) as tx:
                tx.update(turn, message=assemble(tx.state.turn(turn.id).message or INTERRUPTED, SWEPT))

    async def edited(self, state: PullRequestState, turn: Turn, edited: Edited) -> None:
        if state.own_round(turn).state == "active":
            await self._files.credit_edit(state, edited)

    async def _on_files(self, state: PullRequestState, step: Step) -> Outcome:
        seen = await self._folder.look(state)
        if disturbance := await self._folder.disturbance(state, seen):
            return self._folder.ask_about(state, disturbance)
        await self._tidy(state, seen, step)
        match step:
            case steps.SetUp():
                return await self.commands.set_up(state)
            case steps.StateCriteria():
                return await self._turns.state_criteria(state)
            case Read():
                return await self._turns.read(state, step)
            case steps.Fix():
                return await self._turns.fix(state, step)
            case steps.Verify():
                return await self.commands.verify(state, step.command)
            case steps.MakeCommit():
                return await self._landing.make_commit(state)
        assert isinstance(step, steps.Pass)
        ending = Finish(step.headline + await self._delivery.caveat(state), "done")
        return await self._look_first(state, round_of(state), ending)

    async def _tidy(self, state: PullRequestState, seen: Status, step: Step) -> None:
        """A check could pass on a file that no commit has, and a check's log could show a turn a secret."""
        loop = loop_of(state)
        if isinstance(step, (steps.SetUp, steps.MakeCommit, steps.Pass)):
            return
        await self._files.set_aside(state, seen.loose)
        if _needs_clean_files(loop, step) and (left := unmatched(seen.loose, loop.edited)):
            await self._files.clear(state, left)
            async with self._services.store.transaction(state.id) as tx:
                if tx.state.round(round_of(state).id).state == "active":
                    save(tx, made=())

    async def _look_first(self, state: PullRequestState, round_: Round, step: StoreStep) -> Outcome:
        is_taken_off = await self._delivery.is_taken_off(state)

        def store(tx: Transaction) -> None:
            if tx.state == state:  # otherwise the planner decides again, on what has changed
                save(tx, is_taken_off=is_taken_off)
                policy_of(round_).apply(tx, round_of(tx.state), step, self._services.config(state))

        return store

    async def _checked_out(self, found: Found) -> Repository | None:
        """The checkout where the person stands, if it is on the pull request's branch."""
        pr, environ = found.pr, self._services.environ
        here = await Repository.containing(found.near, environ) if found.near else None
        if here is None or await here.current_branch() != pr.head_branch:
            return None
        if pr.address.is_local:
            return here
        remote = await self._services.forges.get(pr.address.forge).remote(pr)
        is_from_fork = (pr.head_repo or "").lower() != pr.address.repo.lower()
        if await here.resolve("HEAD") == pr.head:
            return here
        # A fork's `main`, or another project's branch, only shares the name.
        is_namesake = (is_from_fork and not pr.is_own) or not await first_checkout(
            [here.path], pr.address, remote, environ
        )
        return None if is_namesake else here

    async def _issue(self, found: Found, number: int) -> Issue:
        """A local branch's issues are on the forge of its remote."""
        places: list[PullRequest] = [found.pr]
        if found.pr.address.is_local:
            remotes = await self._targets.remotes(Repository(Path(found.pr.address.repo), self._services.environ))
            places = [replace(found.pr, address=Address(*remote)) for remote in remotes] or places
        try:
            return await self._services.forges.get(places[0].address.forge).issue(places[0], number)
        except NotFound as error:
            raise NotFound(f"Issue {number} cannot be read. {error.problem.cause}", error.problem.fix) from error


def _needs_clean_files(loop: FixLoop, step: Step) -> bool:
    """Each turn does, and the first check of a series. The later ones may need what the first has built."""
    if isinstance(step, steps.Verify):
        return not any(run.tree == loop.files for run in loop.checks)
    return isinstance(step, (steps.StateCriteria, Read, steps.Fix))


def _require_fit(request: Request, found: Found) -> None:
    pr = found.pr
    if request.kind == "fix":
        found.require_commits()
    if request.kind == "loopfix" and not (request.guidance + request.plan).strip():
        raise NeedsUser("The goal is empty.", "Say what should be true when the loop ends.")
    if request.kind == "address" and pr.address.is_local:
        raise NeedsUser("A local branch has no comments to address.", "Give its pull request's URL or number.")
    if request.kind == "address" and not pr.is_own:
        cause = (
            f"{pr.address} is by {pr.author.login}, and `wloop address` answers reviewers on your own pull requests."
        )
        raise NeedsUser(cause, "`wloop review` or `wloop fix` works on anyone's.")


def _require_same_commit(checkout: Repository, seen: Status, pr: PullRequest) -> None:
    if seen.head != pr.head:
        cause = (
            f"{pr.head_branch} is at {short(seen.head)} in {checkout.path}, but {pr.address} is at {short(pr.head)}."
        )
        raise NeedsUser(cause, "Pull or push until they agree; nothing was changed.")
