"""What every stored thing has."""

from dataclasses import dataclass
from datetime import UTC, datetime

NEVER = datetime.fromtimestamp(0, UTC)


@dataclass(frozen=True, kw_only=True)
class Stored:
    """`Change.add` fills these in."""

    id: int = 0
    watch_id: int = 0
    created_at: datetime = NEVER


@dataclass(frozen=True)
class Process:
    pid: int
    started: float  # tells it from a later process of the same number
    mark: str = ""  # in the environment of all that it starts, which may outlive it


@dataclass(frozen=True, kw_only=True)
class Note(Stored):
    """A line of a pull request's timeline, and a step that a following command prints."""

    text: str
    round_id: int | None = None
    intake_id: int | None = None
