"""What every stored thing has."""

from dataclasses import dataclass
from datetime import UTC, datetime

NEVER = datetime.fromtimestamp(0, UTC)


@dataclass(frozen=True, kw_only=True)
class Stored:
    """`Transaction.add` fills these in."""

    id: int = 0
    watch_id: int = 0
    created_at: datetime = NEVER


@dataclass(frozen=True)
class Process:
    pid: int
    started: float  # tells it apart from a later process with the same pid
    mark: str = ""  # set in its environment, to find children that outlive it


@dataclass(frozen=True, kw_only=True)
class Note(Stored):
    """A line of a pull request's timeline, and a step that a following command prints."""

    text: str
    round_id: int | None = None
    intake_id: int | None = None
    starts_turn: int | None = None
