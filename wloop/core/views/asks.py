"""The person's conversation with the agent."""

from dataclasses import dataclass
from datetime import datetime

from wloop.core.errors import Problem
from wloop.core.model.state import PullRequestState
from wloop.core.model.turn import TurnState


@dataclass(frozen=True)
class AskView:
    turn: int
    at: datetime
    head: str
    about: str  # a finding or some lines. Empty if it is about the whole
    question: str
    state: TurnState
    is_waiting: bool
    answer: str  # Markdown
    problem: Problem | None


def asks_of(state: PullRequestState) -> tuple[AskView, ...]:
    return tuple(
        AskView(
            turn=turn.id,
            at=turn.created_at,
            head=turn.scope.revision.head,
            about=turn.ask.finding or turn.ask.label,
            question=turn.ask.text,
            state=turn.state,
            is_waiting=turn.is_live,
            answer=turn.record.answer if turn.record else "",
            problem=turn.problem and Problem(turn.problem.cause, "Ask again once that is put right."),
        )
        for turn in state.turns
        if turn.ask
    )
