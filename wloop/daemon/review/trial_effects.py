"""`profile try`: a real round on a hidden copy of the watch, which has no way to the outbox or the real ledger."""

from dataclasses import replace

from wloop.core.model.intake import Intake, accept_intake
from wloop.core.rounds.lifecycle import plan_now
from wloop.daemon.review.effects import ReviewEffects
from wloop.workspaces.protocol import Say


class TrialEffects(ReviewEffects):
    purpose = "TRY"

    async def request(self, intake: Intake, say: Say) -> None:
        request = intake.request
        found = await self._targets.to_review(request.target, request.cwd, request.base)
        # A merged pull request, whose faults are known by now, is the best trial of a profile.
        found = replace(found, pr=replace(found.pr, state="open"))
        async with self._targets.enrol(found, key=f"trial {intake.id}") as tx:
            tx.watch(is_trial=True)
            round_ = tx.update(plan_now(tx, "trial", request.guidance), depth=request.depth)
            accept_intake(tx, intake, round_, "Nothing will be published.")
