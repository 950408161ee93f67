"""What `fix --only` shows the person: each finding's proof on the new commit, and the diff."""

from dataclasses import replace
from typing import Literal

from wloop.core.fix.updates import loop_of, round_of, save
from wloop.core.model.experiment import Proof
from wloop.core.model.fix_loop import Showing
from wloop.core.model.state import PullRequestState
from wloop.core.text.secrets import redact
from wloop.core.text.wording import short
from wloop.daemon.review.experiments import Experiments
from wloop.daemon.rounds.effects import Outcome
from wloop.daemon.services import Services
from wloop.system.git.diffs import patch

LONGEST_PATCH = 30_000


async def show(services: Services, experiments: Experiments, state: PullRequestState) -> Outcome:
    loop = loop_of(state)
    start = loop.commits[0].parent.head
    printed = (await patch(services.repository(state), start, loop.head)).decode(errors="replace")
    text = redact(printed, services.secrets())
    if len(text) > LONGEST_PATCH:
        text = f"{text[:LONGEST_PATCH]}\n[`git diff {short(start)} {short(loop.head)}` in {loop.folder} has the rest]"
    fixed = (state.finding(case.number) for case in loop.having("applied"))
    proofs = {f.number: await _result(experiments, state, f.proof) for f in fixed if f.proof and f.proof.head}
    return lambda tx: save(tx, showing=Showing(loop.head, text, proofs))


async def _result(
    experiments: Experiments, state: PullRequestState, proof: Proof
) -> Literal["passes", "still fails", "could not be run"]:
    rerun = await experiments.again(state, replace(round_of(state), revision=loop_of(state).revision), proof)
    if rerun.result is None or proof.head is None:
        return "could not be run"
    return "still fails" if rerun.result.repeats(proof.head) or rerun.result.exit != 0 else "passes"
