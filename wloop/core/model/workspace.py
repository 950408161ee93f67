"""The worktree of one pull request, and the card that shows where it stands."""

from dataclasses import dataclass
from typing import Literal

Card = Literal["requested", "reviewing", "reviewed", "needs-me", "completed"]


@dataclass(frozen=True)
class Workspace:
    name: str
    path: str
    checkout: str  # the repository that the worktree belongs to
    head: str  # where wloop left it: any other commit there is somebody's work
    manager: str = "git"
    handle: str = ""  # the manager's own id for it
    purpose: str = "REVIEW"  # the first word of its name
