"""The conductor of `fix`, `loopfix` and `address`: it takes the step that the policy names."""

import contextlib
from dataclasses import replace
from pathlib import Path

from wloop.core.actions import require_open
from wloop.core.change import Change
from wloop.core.errors import NeedsUser, NotFound
from wloop.core.fixing import feedback, progress, questions, records, starting, steps
from wloop.core.fixing.book import save
from wloop.core.fixing.policy import next_step
from wloop.core.fixing.report import finish
from wloop.core.fixing.state import Fixing
from wloop.core.handing import Handed
from wloop.core.intake import Intake, Request, accept_intake
from wloop.core.loop import Loop
from wloop.core.material import Material
from wloop.core.pull_request import Address, Issue, PullRequest
from wloop.core.round import Round, Turn
from wloop.daemon.fixing.changing import LoopEnded, changing
from wloop.daemon.fixing.landing import Landing
from wloop.daemon.fixing.site import Site, require_untouched
from wloop.daemon.fixing.talk import Talk
from wloop.daemon.fixing.turns import Turns
from wloop.daemon.materials import Materials
from wloop.daemon.parts import Parts
from wloop.daemon.reader import Reader
from wloop.daemon.revisions import Revisions
from wloop.daemon.targets import Found, Targets
from wloop.system.git.commits import status
from wloop.system.git.repository import Repository
from wloop.system.sandbox import check_sandbox
from wloop.workspaces.checkouts import first_checkout
from wloop.workspaces.protocol import Say


class FixLoops:
    def __init__(
        self, parts: Parts, targets: Targets, reader: Reader, revisions: Revisions, materials: Materials
    ) -> None:
        self._parts, self._targets = parts, targets
        self._site = site = Site(parts, revisions)
        self._turns, self._landing = Turns(parts, site, materials), Landing(parts, site, reader)
        self._talk = Talk(parts, reader)

    async def request(self, intake: Intake, say: Say) -> None:
        request = intake.request
        found = await self._targets.find(request.target, request.cwd, request.base)
        _require_fit(request, found)
        await check_sandbox(self._parts.environ)
        checkout = await self._checked_out(found)
        seen = await status(checkout) if checkout else None
        state = Fixing(
            pushes=request.push_each_iteration,
            issue=await self._issue(found, request.issue) if request.issue else None,
            checkout=str(checkout.path) if checkout else None,
        )
        if request.push_each_iteration:
            await self._parts.forges.get(found.pr.address.forge).head_remote(found.pr)  # refuses if there is none
        in_use = "state IN ('planned', 'active') AND problem IS NULL AND json_extract(fixing, '$.checkout') = ?"
        neighbours = await self._parts.store.select(Round, in_use, state.checkout)
        async with self._targets.enrol(found) as change:
            require_open(change.loop)
            if any(other.watch_id != change.loop.id for other in neighbours):
                raise NeedsUser(f"Another loop is at work in {state.checkout}.", "Let it finish, or `wloop cancel` it.")
            if checkout and seen and not starting.under_way(change.loop, request.kind, request.guidance, state):
                require_untouched(checkout, seen, found.pr)
            accept_intake(change, intake, *starting.request(change, request.kind, request.guidance, state))

    async def advance(self, loop: Loop, round_: Round) -> None:
        with contextlib.suppress(LoopEnded):
            async with changing(self._parts, loop) as change:
                step = next_step(change.loop, change.loop.round(round_.id), self._parts.config(loop).fix)
            if isinstance(step, steps.OnFiles):
                await self._on_files(change.loop, step)
            else:
                await self._take(change.loop, step)

    def accept(self, change: Change, turn: Turn, handed: Handed, material: Material) -> None:
        records.accept(change, turn, handed)

    async def restore(self, loop: Loop, turn: Turn) -> None:
        await self._site.restore(loop, loop.round(turn.round_id))

    async def _on_files(self, loop: Loop, step: steps.OnFiles) -> None:
        seen = await self._site.look(loop)
        if disturbance := await self._site.disturbance(loop, seen):
            return await self._site.ask_about(loop, disturbance)
        match step:
            case steps.SetUp():
                await self._landing.set_up(loop, step.command)
            case steps.StateCriteria():
                await self._turns.state_criteria(loop)
            case steps.Review():
                await self._turns.review(loop, step.readers, step.reason)
            case steps.Fix():
                await self._turns.fix(loop, seen, step.reason)
            case steps.Verify():
                await self._landing.verify(loop, step.command)
            case steps.MakeCommit():
                await self._landing.make_commit(loop)
            case steps.Pass():
                await self._note(loop, steps.Finish(step.reason, "done"))
        return None

    async def _take(self, loop: Loop, step: steps.Step) -> None:
        match step:
            case steps.Gather():
                await self._talk.gather(loop)
            case steps.Prepare():
                await self._site.prepare(loop)
            case steps.Adopt():
                await self._site.adopt(loop)
            case steps.TakeIn():
                await self._turns.take_in(loop)
            case steps.Land():
                await self._landing.land(loop)
            case steps.Push():
                await self._landing.push(loop)
            case steps.Describe():
                await self._talk.describe(loop)
            case steps.Ask(topic="unchecked") if await self._landing.may_push_unchecked(loop):
                async with changing(self._parts, loop) as change:
                    save(change, may_push_unchecked=True)
            case _:
                await self._note(loop, step)

    async def _note(self, loop: Loop, step: steps.Step) -> None:
        """A step that changes only the store."""
        config = self._parts.config(loop)
        async with changing(self._parts, loop) as change:
            match step:
                case steps.Ask():
                    questions.put(change, step.topic, config.fix, step.finding)
                case steps.Hear():
                    questions.hear(change, config.fix)
                case steps.Resume():
                    progress.resume(change, config.fix)
                case steps.Reply():
                    feedback.reply(change, config.review.signature)
                case steps.Finish():
                    finish(change, step, config.fix)

    async def _checked_out(self, found: Found) -> Repository | None:
        """The checkout where the person stands, if it is on the pull request's branch."""
        pr, environ = found.pr, self._parts.environ
        here = await Repository.containing(found.near, environ) if found.near else None
        if here is None or await here.current_branch() != pr.head_branch:
            return None
        if pr.address.is_local:
            return here
        remote = await self._parts.forges.get(pr.address.forge).remote(pr)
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
            remotes = await self._targets.remotes(Repository(Path(found.pr.address.repo), self._parts.environ))
            places = [replace(found.pr, address=Address(*remote)) for remote in remotes] or places
        try:
            return await self._parts.forges.get(places[0].address.forge).issue(places[0], number)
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
