"""How far a case has come under one set of settings."""

from dataclasses import dataclass
from typing import Literal

from wloop.core.backtest.grading import grades_of
from wloop.core.model.backtest import Grade
from wloop.core.model.state import PullRequestState


@dataclass(frozen=True)
class Standing:
    key: str  # names the case together with all that bears on its result
    state: Literal["new", "running", "done", "failed"] = "new"
    id: int | None = None  # of its watch
    grades: tuple[Grade, ...] = ()
    findings: int = 0
    cost_usd: float = 0.0  # with that of attempts that failed
    is_estimate: bool = False
    missing: tuple[str, ...] = ()  # what its readers had to do without
    outcome: str = ""


def has_own_repository(state: PullRequestState) -> bool:
    """Once that is removed, the cockpit reads the change's diff from the person's checkout."""
    return any(round_.backtest for round_ in state.rounds) and state.watch.checkout != state.watch.near


def standing_of(state: PullRequestState) -> Standing:
    """A case runs until its repository has been removed."""
    if state.is_damaged:
        return Standing(state.watch.key, "failed", state.id, outcome=str(state.problem))
    round_ = next(round_ for round_ in reversed(state.rounds) if round_.backtest)
    is_running = state.active or state.planned or has_own_repository(state)
    return Standing(
        state.watch.key,
        "running" if is_running else "done" if round_.state == "done" else "failed",
        state.id,
        grades_of(state, round_),
        len(round_.draft.findings) if round_.draft else 0,
        sum(turn.usage.cost_usd for turn in state.turns),
        any(turn.usage.is_estimate for turn in state.turns),
        round_.receipt.missing,
        round_.outcome,
    )
