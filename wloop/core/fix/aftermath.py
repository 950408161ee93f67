"""What a loop that has ended leaves for the person."""

from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState


def last_loop(state: PullRequestState) -> Round | None:
    """The latest round that started, if it is a loop."""
    started = [round_ for round_ in state.rounds if round_.started_at and round_.state != "skipped"]
    return started[-1] if started and started[-1].loop else None


def left_checks(round_: Round) -> bool:
    cases = round_.loop.cases if round_.loop and (round_.state, round_.phase) == ("failed", "answered") else ()
    return any(case.source == "check" and case.standing != "applied" for case in cases)
