"""Runs the commands of agents and checks in the sandbox, in a copy of the repository that wloop made."""

import re
from dataclasses import dataclass
from pathlib import Path

from wloop.core.errors import NeedsUser, TryLater
from wloop.core.model.confinement import Confinement
from wloop.core.model.state import PullRequestState
from wloop.core.text.secrets import redact
from wloop.core.text.wording import code, one_line
from wloop.daemon.services import Services
from wloop.system.sandbox import check_sandbox, run_confined
from wloop.workspaces.protocol import Say

_COLOUR = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")


@dataclass(frozen=True)
class CommandResult:
    exit_code: int | None  # None if it was stopped at the timeout
    output: str  # stdout and stderr together, without secrets or colour codes

    @property
    def timed_out(self) -> bool:
        return self.exit_code is None


class Sandboxed:
    """Keeps nothing of its own, so any number of them may be made."""

    def __init__(self, services: Services) -> None:
        self._services = services

    async def prepare(self, state: PullRequestState, folder: Path, say: Say) -> None:
        """Finds or makes the dependencies. It is cheap to repeat. Raises `NeedsUser` if commands cannot run."""
        await check_sandbox(self._services.environ)
        fix = self._services.config(state).fix
        if not fix.setup:
            return
        result = await self.run(state, folder, fix.setup, fix.verify_timeout.total_seconds(), network=True)
        if result.exit_code != 0:
            cause = f"The set-up command {code(fix.setup)} failed: {one_line(result.output)[-500:]}"
            raise NeedsUser(cause, "Correct fix.setup, then retry.")
        await say(f"Set up the workspace with {code(fix.setup)}")

    async def run(
        self, state: PullRequestState, folder: Path, command: str, timeout: float, *, network: bool = False
    ) -> CommandResult:
        home, fix = self._services.home, self._services.config(state).fix
        readable, writable = (tuple(folder / p for p in paths) for paths in (fix.readable_paths, fix.writable_paths))
        confinement = Confinement(folder, True, readable, writable, (home.state_dir, home.config_file), network)
        try:
            finished = await run_confined(command, confinement, self._services.environ, timeout)
        except TryLater:
            return CommandResult(None, "")
        output = _COLOUR.sub("", finished.text + finished.complaint)
        return CommandResult(finished.code, redact(output, await self.secrets(state)))

    async def secrets(self, state: PullRequestState) -> list[str]:
        """wloop's own, and the values in the `.env` files that `fix.readable_paths` names."""
        return self._services.secrets()
