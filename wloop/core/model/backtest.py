"""A past change, with the faults that later commits had to fix."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated, Literal

from pydantic import StringConstraints

CommitId = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{40,64}$")]
Outcome = Literal["caught", "missed", "unrelated"]


@dataclass(frozen=True)
class Fault:
    """It is known only by its fix."""

    commit: CommitId
    title: str
    day: date
    message: str
    patch: str  # of the source files alone
    places: tuple[str, ...]  # where the change wrote the lines that the fix touched, as in `db.py:17`


@dataclass(frozen=True)
class PastCase:
    base: CommitId
    head: CommitId
    title: str
    author: str
    day: date
    paths: tuple[str, ...]
    changed_lines: int
    faults: tuple[Fault, ...]  # oldest first, and numbered from 1


@dataclass(frozen=True, kw_only=True)
class Grade:
    fault: int
    outcome: Outcome
    finding: str | None = None
    reason: str
