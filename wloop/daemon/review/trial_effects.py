"""`profile try`: a real round on a hidden copy of the watch, which has no way to the outbox or the real ledger."""

from dataclasses import replace

from wloop.core.model.intake import Intake, accept_intake
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Turn
from wloop.core.review.markdown import as_report
from wloop.core.rounds.lifecycle import end_round, plan_now
from wloop.core.turns.diff_pages import TurnDiff
from wloop.core.turns.records import Handed
from wloop.daemon.review.effects import Reviews
from wloop.workspaces.protocol import Say


class Trials(Reviews):
    purpose = "TRY"

    async def request(self, intake: Intake, say: Say) -> None:
        request = intake.request
        found = await self._targets.find(request.target, request.cwd, request.base)
        found.require_commits()
        # A merged pull request, whose faults are known by now, is the best trial of a profile.
        found = replace(found, pr=replace(found.pr, state="open"))
        async with self._targets.enrol(found, key=f"trial {intake.id}") as tx:
            tx.watch(is_trial=True)
            accept_intake(tx, intake, plan_now(tx, "trial", request.guidance), "Nothing will be published.")

    async def advance(self, state: PullRequestState, round_: Round) -> None:
        if not (turns := state.turns_of(round_)):
            return await super().advance(state, round_)
        async with self._services.store.transaction(state.id) as tx:
            end_round(tx, round_, "failed", str(turns[-1].problem))
        return None

    def accept(self, tx: Transaction, turn: Turn, handed: Handed, diffs: TurnDiff) -> None:
        super().accept(tx, turn, handed, diffs)
        round_ = tx.state.round(turn.round_id)
        tx.update(round_, report=as_report(tx.state, round_))
        end_round(tx, round_, "done", handed.record.summary)
