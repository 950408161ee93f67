"""The conductor of `fix`, `loopfix` and `address`: it takes the step that the policy names."""

import contextlib
from dataclasses import replace
from pathlib import Path

from wloop.core.errors import NeedsUser, NotFound
from wloop.core.fix import feedback, progress, questions, records, starting, steps
from wloop.core.fix.policy import next_step
from wloop.core.fix.report import finish
from wloop.core.fix.updates import save
from wloop.core.model.fix_loop import FixLoop
from wloop.core.model.intake import Intake, Request, accept_intake
from wloop.core.model.pull_request import Address, Issue, PullRequest
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Turn
from wloop.core.planning.user_actions import require_open
from wloop.core.turns.diff_pages import TurnDiff
from wloop.core.turns.records import Handed
from wloop.daemon.fix.changing import LoopEnded, changing
from wloop.daemon.fix.feedback import ForgeFeedback
from wloop.daemon.fix.folder import LoopFolder, require_untouched
from wloop.daemon.fix.landing import Landing
from wloop.daemon.fix.turns import Turns
from wloop.daemon.services import Services
from wloop.daemon.sync.refresh import Refresher
from wloop.daemon.sync.revisions import Revisions
from wloop.daemon.sync.targets import Found, Targets
from wloop.daemon.turns.diff_cache import DiffCache
from wloop.system.git.commits import status
from wloop.system.git.repository import Repository
from wloop.system.sandbox import check_sandbox
from wloop.workspaces.checkouts import first_checkout
from wloop.workspaces.protocol import Say


class FixLoops:
    def __init__(
        self, services: Services, targets: Targets, refresher: Refresher, revisions: Revisions, diff_cache: DiffCache
    ) -> None:
        self._services, self._targets = services, targets
        self._folder = folder = LoopFolder(services, revisions)
        self._turns, self._landing = Turns(services, folder, diff_cache), Landing(services, folder, refresher)
        self._feedback = ForgeFeedback(services, refresher)

    async def request(self, intake: Intake, say: Say) -> None:
        request = intake.request
        found = await self._targets.find(request.target, request.cwd, request.base)
        _require_fit(request, found)
        await check_sandbox(self._services.environ)
        checkout = await self._checked_out(found)
        seen = await status(checkout) if checkout else None
        loop = FixLoop(
            pushes=request.push_each_iteration,
            issue=await self._issue(found, request.issue) if request.issue else None,
            checkout=str(checkout.path) if checkout else None,
        )
        if request.push_each_iteration:
            await self._services.forges.get(found.pr.address.forge).head_remote(found.pr)  # refuses if there is none
        in_use = "state IN ('planned', 'active') AND problem IS NULL AND json_extract(fixing, '$.checkout') = ?"
        neighbours = await self._services.store.select(Round, in_use, loop.checkout)
        async with self._targets.enrol(found) as tx:
            require_open(tx.state)
            if any(other.watch_id != tx.state.id for other in neighbours):
                raise NeedsUser(f"Another loop is at work in {loop.checkout}.", "Let it finish, or `wloop cancel` it.")
            if checkout and seen and not starting.under_way(tx.state, request.kind, request.guidance, loop):
                require_untouched(checkout, seen, found.pr)
            accept_intake(tx, intake, *starting.request(tx, request.kind, request.guidance, loop))

    async def advance(self, state: PullRequestState, round_: Round) -> None:
        with contextlib.suppress(LoopEnded):
            async with changing(self._services, state) as tx:
                step = next_step(tx.state, tx.state.round(round_.id), self._services.config(state).fix)
            if isinstance(step, steps.OnFiles):
                await self._on_files(tx.state, step)
            else:
                await self._take(tx.state, step)

    def accept(self, tx: Transaction, turn: Turn, handed: Handed, diffs: TurnDiff) -> None:
        records.accept(tx, turn, handed)

    async def restore(self, state: PullRequestState, turn: Turn) -> None:
        await self._folder.restore(state, state.round(turn.round_id))

    async def _on_files(self, state: PullRequestState, step: steps.OnFiles) -> None:
        seen = await self._folder.look(state)
        if disturbance := await self._folder.disturbance(state, seen):
            return await self._folder.ask_about(state, disturbance)
        match step:
            case steps.SetUp():
                await self._landing.set_up(state, step.command)
            case steps.StateCriteria():
                await self._turns.state_criteria(state)
            case steps.Read():
                await self._turns.review(state, step.readers, step.reason)
            case steps.Fix():
                await self._turns.fix(state, seen, step.reason)
            case steps.Verify():
                await self._landing.verify(state, step.command)
            case steps.MakeCommit():
                await self._landing.make_commit(state)
            case steps.Pass():
                await self._note(state, steps.Finish(step.reason, "done"))
        return None

    async def _take(self, state: PullRequestState, step: steps.Step) -> None:
        match step:
            case steps.Gather():
                await self._feedback.gather(state)
            case steps.Prepare():
                await self._folder.prepare(state)
            case steps.Adopt():
                await self._folder.adopt(state)
            case steps.TakeIn():
                await self._turns.take_in(state)
            case steps.Land():
                await self._landing.land(state)
            case steps.Push():
                await self._landing.push(state)
            case steps.Describe():
                await self._feedback.describe(state)
            case steps.Ask(topic="unchecked") if await self._landing.may_push_unchecked(state):
                async with changing(self._services, state) as tx:
                    save(tx, may_push_unchecked=True)
            case _:
                await self._note(state, step)

    async def _note(self, state: PullRequestState, step: steps.Step) -> None:
        """A step that changes only the store."""
        config = self._services.config(state)
        async with changing(self._services, state) as tx:
            match step:
                case steps.Ask():
                    questions.put(tx, step.topic, config.fix, step.finding)
                case steps.Hear():
                    questions.hear(tx, config.fix)
                case steps.Resume():
                    progress.resume(tx, config.fix)
                case steps.Reply():
                    feedback.reply(tx, config.review.signature)
                case steps.Finish():
                    finish(tx, step, config.fix)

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


def _require_fit(request: Request, found: Found) -> None:
    pr = found.pr
    if request.kind == "fix":
        found.require_commits()
    if request.kind == "loopfix" and not request.guidance.strip():
        raise NeedsUser("The goal is empty.", "Say what should be true when the loop ends.")
    if request.kind == "address" and pr.address.is_local:
        raise NeedsUser("A local branch has no comments to address.", "Give its pull request's URL or number.")
    if request.kind == "address" and not pr.is_own:
        cause = (
            f"{pr.address} is by {pr.author.login}, and `wloop address` answers reviewers on your own pull requests."
        )
        raise NeedsUser(cause, "`wloop review` or `wloop fix` works on anyone's.")
