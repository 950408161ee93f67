"""What wloop asks of a workspace manager.

A manager makes and lists worktrees. Only wloop's own git ever checks out a pull request's files.
"""

from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Protocol

from wloop.core.model.pull_request import PullRequest
from wloop.core.model.workspace import Card, Workspace
from wloop.system.git.repository import Repository

Say = Callable[[str], Awaitable[None]]


class Manager(Protocol):
    """Any call may raise `NeedsUser` or `TryLater`."""

    async def checkouts(self) -> list[Path]:
        """The repositories that it knows."""

    async def create(self, repo: Repository, pr: PullRequest, wanted: Workspace) -> Workspace:
        """Give the workspace its place, which need not be the wanted one. Asking twice gives the same place."""

    async def show(self, workspace: Workspace, card: Card, reason: str, follow_command: Sequence[str]) -> None: ...

    async def release(self, workspace: Workspace) -> None:
        """Forget a workspace that holds nothing to lose. It may remove the worktree too."""
