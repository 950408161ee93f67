"""A trial in a repository of its own, which ends at the change, so that no tool can lead to anything later."""

import asyncio
from dataclasses import replace

from wloop.core.backtest import grading
from wloop.core.backtest.policy import AskForGrades
from wloop.core.errors import NeedsUser, Outdated
from wloop.core.model.intake import Intake, accept_intake
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Scope
from wloop.core.model.workspace import Workspace
from wloop.core.rounds.lifecycle import add_turn, new_turn, plan_now
from wloop.core.rounds.steps import Step
from wloop.core.text.secrets import redact
from wloop.daemon.backtest.cases import Cases, project_of
from wloop.daemon.review.experiments import Experiments
from wloop.daemon.review.trial_effects import TrialEffects
from wloop.daemon.rounds.effects import Outcome
from wloop.daemon.services import Services
from wloop.daemon.sync.revisions import Revisions
from wloop.daemon.sync.targets import Targets
from wloop.daemon.turns.diff_cache import DiffCache
from wloop.profile.loading import procedure
from wloop.system.git.copies import remove_tree
from wloop.system.git.past_fixes import BASE_BRANCH, history_until
from wloop.workspaces.protocol import Say


class BacktestEffects(TrialEffects):
    purpose = "BACKTEST"

    def __init__(
        self,
        services: Services,
        targets: Targets,
        revisions: Revisions,
        diff_cache: DiffCache,
        experiments: Experiments,
    ) -> None:
        super().__init__(services, targets, revisions, diff_cache, experiments)
        self._cases, self._one_request = Cases(services), asyncio.Lock()

    async def request(self, intake: Intake, say: Say) -> None:
        """Its target is the case's key, as the person agreed to it. One that runs or is done is only joined."""
        key = intake.request.target
        async with self._one_request:
            standing = await self._cases.standing(key)
            if standing.id and standing.state in ("running", "done"):
                async with self._services.store.transaction(standing.id) as tx:
                    accept_intake(tx, intake, tx.state.rounds[-1], "It was started already.")
            else:
                await self._start(intake, key)

    async def perform(self, state: PullRequestState, round_: Round, step: Step) -> Outcome:
        if not isinstance(step, AskForGrades):
            return await super().perform(state, round_, step)
        assert round_.revision and state.watch.workspace
        scope, agents = Scope(round_.revision), self._services.config(state).agent
        diffs = await self._diff_cache.of(self._services.repository(state), scope)
        turn = new_turn(round_, "grade", "", scope, state.watch.workspace.path, agents, diffs)
        instructions = redact(
            grading.instructions(state, round_, scope, diffs, procedure("grade")), self._services.secrets()
        )

        def start(tx: Transaction) -> None:
            add_turn(tx, turn, instructions)
            tx.update(round_, phase="grading")

        return start

    async def _start(self, intake: Intake, key: str) -> None:
        request, case = intake.request, intake.request.backtest
        if case is None or not case.faults or request.depth is None:
            raise NeedsUser("A backtest needs a case and a depth.", "`wloop backtest` finds the cases.")
        source = await self._cases.checkout(request.cwd)
        project = await project_of(source)
        if key != self._cases.key(project, case, request.depth):
            raise Outdated("The profile or the settings changed during the backtest.", "Run `wloop backtest` again.")
        folder = self._cases.folder(key)
        own = folder / "history" / source.path.name
        try:
            found = await self._targets.find(await history_until(source, case, own), str(own), BASE_BRANCH)
        except Exception:
            await remove_tree(folder)
            raise
        found = replace(found, project=project, cwd=str(source.path), pr=replace(found.pr, title=case.title))
        # With a workspace named beforehand, no manager is asked for one, so none gets a card.
        workspace = Workspace("", str(folder / "workspace"), str(own), case.head, purpose=self.purpose)
        async with self._targets.enrol(found, key=key) as tx:
            tx.watch(is_trial=True, checkout=str(own), workspace=workspace, kept="")
            if tx.state.rounds and (last := tx.state.rounds[-1]).phase in ("deciding", "grading"):
                # The review is paid for, so only the grading is done again.
                round_ = tx.update(last, state="active", phase="deciding", problem=None, ended_at=None)
            else:
                round_ = tx.update(plan_now(tx, "backtest"), depth=request.depth, backtest=case)
            accept_intake(tx, intake, round_, "Nothing will be published.")
