"""A trial of a past change, and then a fresh turn that grades its findings against the fixes."""

from dataclasses import dataclass

from wloop.core.backtest import grading
from wloop.core.config.schema import RepoConfig, ReviewConfig
from wloop.core.model.record import Record
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Turn
from wloop.core.review.markdown import as_report
from wloop.core.review.policy import TrialPolicy
from wloop.core.review.steps import GiveUp
from wloop.core.rounds.lifecycle import end_round
from wloop.core.rounds.steps import Finish, Step, StoreStep
from wloop.core.turns.diff_pages import TurnDiff


@dataclass(frozen=True)
class AskForGrades(Step):
    """Start the one turn that is shown the fixes."""


class BacktestPolicy(TrialPolicy):
    waits_for_agents_exit = True  # so that the cost is final when the round ends

    def next_step(self, state: PullRequestState, round_: Round, config: RepoConfig) -> Step:
        if round_.phase != "grading":
            return super().next_step(state, round_, config)
        if problem := state.turns_of(round_)[-1].problem:
            return GiveUp(problem.cause, problem)
        return Finish(grading.headline(grading.grades_of(state, round_)), "done")

    def _decide(self, state: PullRequestState, round_: Round, config: ReviewConfig) -> Step:
        return AskForGrades("Preparing the grading")

    def apply(self, tx: Transaction, round_: Round, step: StoreStep, config: RepoConfig) -> None:
        if isinstance(step, Finish):
            report = [grading.as_markdown(tx.state, round_), "## The draft", as_report(tx.state, round_)]
            tx.update(round_, report="\n\n".join(report))
            end_round(tx, round_, "done", step.headline)
        else:
            super().apply(tx, round_, step, config)
        tx.rest(tx.state.round(round_.id).outcome)

    def record_problems(self, state: PullRequestState, turn: Turn, record: Record, diffs: TurnDiff) -> list[str]:
        if turn.kind == "grade":
            return grading.problems(state, state.own_round(turn), record)
        return super().record_problems(state, turn, record, diffs)

    def retry(self, tx: Transaction, round_: Round) -> bool:
        """Its repository is gone by now, and only `wloop backtest` makes it again."""
        return False
