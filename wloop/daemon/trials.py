"""`profile try`: a real round on a hidden copy of the watch, which has no way to the outbox or the real ledger."""

from dataclasses import replace

from wloop.core.change import Change
from wloop.core.composing import as_report
from wloop.core.handing import Handed
from wloop.core.intake import Intake, accept_intake
from wloop.core.loop import Loop
from wloop.core.material import Material
from wloop.core.round import Round, Turn
from wloop.core.rounds import end_round, plan_now
from wloop.daemon.reviews import Reviews
from wloop.workspaces.protocol import Say


class Trials(Reviews):
    purpose = "TRY"

    async def request(self, intake: Intake, say: Say) -> None:
        request = intake.request
        found = await self._targets.find(request.target, request.cwd, request.base)
        found.require_commits()
        # A merged pull request, whose faults are known by now, is the best trial of a profile.
        found = replace(found, pr=replace(found.pr, state="open"))
        async with self._targets.enrol(found, key=f"trial {intake.id}") as change:
            change.watch(is_trial=True)
            accept_intake(change, intake, plan_now(change, "trial", request.guidance), "Nothing will be published.")

    async def advance(self, loop: Loop, round_: Round) -> None:
        if not (turns := loop.turns_of(round_)):
            return await super().advance(loop, round_)
        async with self._parts.store.change(loop.id) as change:
            end_round(change, round_, "failed", str(turns[-1].problem))
        return None

    def accept(self, change: Change, turn: Turn, handed: Handed, material: Material) -> None:
        super().accept(change, turn, handed, material)
        round_ = change.loop.round(turn.round_id)
        change.update(round_, report=as_report(change.loop, round_))
        end_round(change, round_, "done", handed.record.summary)
