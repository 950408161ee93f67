"""The steps of a review that need git or a forge."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from functools import partial
from pathlib import Path

from wloop.agents.protocol import Edited
from wloop.core.errors import NeedsUser
from wloop.core.model.intake import Intake, accept_intake
from wloop.core.model.round import Receipt, Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Turn
from wloop.core.model.workspace import Workspace
from wloop.core.review import starting
from wloop.core.review.history import depth_asked_for
from wloop.core.review.proofs import to_run_again
from wloop.core.review.steps import AskSecondOpinion, CheckDismissal, Judge, RunProofs, TakeInOpinion
from wloop.core.rounds.steps import Prepare, Read, Step, TakeIn
from wloop.daemon.review.experiments import Experiments
from wloop.daemon.review.turns import ReviewTurns, scope_of
from wloop.daemon.rounds.effects import Outcome
from wloop.daemon.services import Services
from wloop.daemon.sync.revisions import Revisions
from wloop.daemon.sync.targets import Targets
from wloop.daemon.turns.diff_cache import DiffCache
from wloop.daemon.turns.sandboxed import Sandboxed
from wloop.system.git.repository import Repository
from wloop.system.sandbox.running import check_sandbox
from wloop.workspaces.protocol import Say

JUST_NOW = timedelta(seconds=2)


class ReviewEffects:
    purpose = "REVIEW"

    def __init__(
        self,
        services: Services,
        targets: Targets,
        revisions: Revisions,
        diff_cache: DiffCache,
        experiments: Experiments,
    ) -> None:
        self._services, self._targets, self._revisions, self._diff_cache = services, targets, revisions, diff_cache
        self._experiments, self._turns = experiments, ReviewTurns(services, diff_cache)
        self.promise_agent: Callable[[PullRequestState], bool] = lambda _: True  # the supervisor's, once there is one

    async def request(self, intake: Intake, say: Say) -> None:
        request = intake.request
        found = await self._targets.to_review(request.target, request.cwd, request.base)
        async with self._targets.enrol(found) as tx:
            round_, outcome = starting.request(tx, request.guidance, request.depth, request.hold)
            accept_intake(tx, intake, round_, outcome)

    async def perform(self, state: PullRequestState, round_: Round, step: Step) -> Outcome:
        match step:
            case Prepare():
                return await self._prepare(state, round_)
            case Read():
                return await self._turns.read(state, round_, step)
            case RunProofs():
                return await self._run_proofs(state, round_)
            case Judge():
                return await self._turns.judge(state, round_)
            case TakeIn():
                return await self._turns.take_in(state, round_)
            case AskSecondOpinion():
                return await self._turns.ask_second_opinion(state, round_)
            case TakeInOpinion():
                return await self._turns.take_in_opinion(state, round_, step.turn)
            case CheckDismissal():
                return partial(_dismissed_with, await self._services.forge(state).dismissal_reason(state.pr), round_)
        raise AssertionError(f"A review has no step {step}")

    async def edited(self, state: PullRequestState, turn: Turn, edited: Edited) -> None:
        """No turn of a review may edit."""

    async def restore(self, state: PullRequestState, turn: Turn) -> None:
        """Also makes sure that the person has neither edited the workspace nor checked out another commit."""
        store, head = self._services.store, turn.scope.revision.head
        async with self._revisions.pool.lock(state.id):  # it may be in the middle of being made or removed
            is_there = bool(turn.folder) and Path(turn.folder, ".git").exists()
            known = (await store.state(state.id)).watch.workspace
        if is_there:
            is_new = turn.kind == "review" and not turn.started_at
            just_prepared = is_new and self._services.clock.now() - turn.created_at < JUST_NOW
            if just_prepared or not known or (known.path, known.purpose) != (turn.folder, self.purpose):
                return
            head = known.head  # another turn may be reading it
        repo = await self._revisions.fetched(state, turn.scope.revision)
        # A stop of the turn must not cut it short, since a workspace that was never stored would never be removed.
        workspace = await self._services.tasks.run(self._revisions.pool.workspace(state, repo, head, self.purpose))
        async with store.transaction(state.id) as tx:
            if not any(other.folder for other in tx.state.turns if other.round_id == turn.round_id):
                tx.note(_whereabouts(workspace), tx.state.round_of(turn))
            tx.update(turn, folder=workspace.path)

    async def _prepare(self, state: PullRequestState, round_: Round) -> Outcome:
        repo, scope = await self._revisions.fetched(state, round_.revision), scope_of(state, round_)
        workspace, moves, _, (may_run, missing) = await asyncio.gather(
            self._workspace_now(state, repo, scope.revision.head),
            self._revisions.moves(state, repo, list(state.findings), scope.revision),
            self._diff_cache.of(repo, scope),  # so that the next step finds it ready
            self.means(state),
        )

        def store(tx: Transaction) -> None:
            for finding, place in moves:
                tx.update(finding, **place)
            if workspace and (round_.by_person or state.watch.workspace is None):
                tx.note(_whereabouts(workspace), round_)
            depth = depth_asked_for(tx.state, tx.state.round(round_.id)) or self._services.config(state).review.depth
            tx.update(round_, phase="prepared", depth=depth, may_run=may_run, receipt=Receipt(missing=missing))

        return store

    async def _workspace_now(self, state: PullRequestState, repo: Repository, head: str) -> Workspace | None:
        """Returns None if the round must queue for an agent. `restore` then makes it, when the agent can start."""
        if state.watch.workspace or self.promise_agent(state):
            return await self._revisions.pool.workspace(state, repo, head, self.purpose)
        return None

    async def means(self, state: PullRequestState) -> tuple[bool, tuple[str, ...]]:
        """Returns whether the readers may run experiments, and what they must do without."""
        pr, setting = state.pr, self._services.config(state).review.run
        if setting == "never":
            return False, ('Experiments, since `review.run` is "never".',)
        if setting == "trusted" and not (pr.is_own or await self._services.forge(state).can_write(pr, pr.author.login)):
            return False, ("Experiments, since the author has no write access.",)
        try:
            await check_sandbox(self._services.environ, afresh=False)  # the first experiment checks again
        except NeedsUser as error:
            return False, (f"Experiments. {error.problem}",)
        if await Sandboxed(self._services).lacks_dependencies(state):
            return True, (
                "The project's dependencies, since your checkout has none installed and `fix.setup` is not set.",
            )
        return True, ()

    async def _run_proofs(self, state: PullRequestState, round_: Round) -> Outcome:
        proven = [(finding, finding.proof) for finding in to_run_again(state, round_) if finding.proof]
        proofs = {proof.id: proof for _, proof in proven}  # one experiment may show several findings
        reruns = {name: await self._experiments.again(state, round_, proof) for name, proof in proofs.items()}
        return lambda tx: [tx.update(finding, rerun=reruns[proof.id]) for finding, proof in proven]


def _whereabouts(workspace: Workspace) -> str:
    return f"Workspace {workspace.name} is at {workspace.path}"


def _dismissed_with(words: str | None, round_: Round, tx: Transaction) -> None:
    draft = tx.state.round(round_.id).draft
    assert draft
    tx.update(round_, draft=replace(draft, dismissal=words or ""))
