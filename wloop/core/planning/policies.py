"""The policy of each kind of round."""

from wloop.core.fix.policy import AddressPolicy, FixPolicy, GoalPolicy
from wloop.core.model.round import Round, RoundKind
from wloop.core.review.policy import ReviewPolicy, TrialPolicy
from wloop.core.rounds.policy import Policy

POLICIES: dict[RoundKind, Policy] = {
    "review": ReviewPolicy(),
    "trial": TrialPolicy(),
    "fix": FixPolicy(),
    "loopfix": GoalPolicy(),
    "address": AddressPolicy(),
}


def policy_of(round_: Round) -> Policy:
    return POLICIES[round_.kind]
