"""The manager that is always there: plain worktrees in wloop's data folder, and no board."""

from collections.abc import Sequence
from pathlib import Path

from wloop.core.model.pull_request import PullRequest
from wloop.core.model.workspace import Card, Workspace
from wloop.system.git.repository import Repository


class GitManager:
    async def checkouts(self) -> list[Path]:
        return []

    async def create(self, repo: Repository, pr: PullRequest, wanted: Workspace) -> Workspace:
        return wanted

    async def show(self, workspace: Workspace, card: Card, reason: str, follow_command: Sequence[str]) -> None: ...

    async def release(self, workspace: Workspace) -> None: ...
