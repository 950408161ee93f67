"""The policy of each kind of round."""

from wloop.core.backtest.policy import BacktestPolicy
from wloop.core.config.schema import RepoConfig
from wloop.core.fix.policy import AddressPolicy, FixPolicy, GoalPolicy
from wloop.core.model.question import OpenQuestion
from wloop.core.model.round import Round, RoundKind
from wloop.core.model.state import PullRequestState
from wloop.core.review.policy import ReviewPolicy, TrialPolicy
from wloop.core.rounds.policy import Policy

POLICIES: dict[RoundKind, Policy] = {
    "review": ReviewPolicy(),
    "trial": TrialPolicy(),
    "backtest": BacktestPolicy(),
    "fix": FixPolicy(),
    "loopfix": GoalPolicy(),
    "address": AddressPolicy(),
}


def policy_of(round_: Round) -> Policy:
    return POLICIES[round_.kind]


def open_question(state: PullRequestState, config: RepoConfig) -> OpenQuestion | None:
    question = state.question
    return policy_of(state.round(question.round_id)).as_it_stands(state, question, config) if question else None
