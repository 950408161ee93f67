"""Orca: worktrees with a card on its board, and a terminal that follows the agent."""

import contextlib
import shlex
import shutil
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel, ValidationError

from wloop.core.config.schema import Config
from wloop.core.errors import NeedsUser
from wloop.core.model.pull_request import PullRequest
from wloop.core.model.workspace import Card, Workspace
from wloop.system.git.fetch import pin, pin_ref
from wloop.system.git.repository import Repository
from wloop.system.processes import run
from wloop.workspaces.worktree import Worktree

_COMMAND = "orca" if sys.platform == "darwin" else "orca-ide"  # on Linux, `orca` is GNOME's screen reader
_TIMEOUT = 15.0
_CHECKOUT_TIMEOUT = 300.0


class _OrcaItem(BaseModel):
    id: str
    path: str


class _Runtime(BaseModel):
    reachable: bool = False
    state: str = ""


class _Result(BaseModel):
    runtime: _Runtime = _Runtime()
    repos: list[_OrcaItem] = []
    repo: _OrcaItem | None = None
    worktrees: list[_OrcaItem] = []
    worktree: _OrcaItem | None = None


class _Error(BaseModel):
    message: str = "no reason given"


class _Reply(BaseModel):
    ok: bool
    result: _Result = _Result()
    error: _Error = _Error()


class OrcaManager:
    def __init__(self, environ: Mapping[str, str], config: Callable[[], Config]) -> None:
        self._environ = environ
        self._config = config

    async def check(self) -> None:
        runtime = (await self._call("status")).runtime
        if not runtime.reachable or runtime.state != "ready":
            raise NeedsUser("Orca is not running.", fix="Start it.")

    async def checkouts(self) -> list[Path]:
        return [Path(repo.path) for repo in (await self._call("repo", "list")).repos]

    async def create(self, repo: Repository, pr: PullRequest, wanted: Workspace) -> Workspace:
        await self.check()
        in_repo, name = ("--repo", f"id:{await self._register(repo)}"), Path(wanted.path).name
        listed = (await self._call("worktree", "list", *in_repo, "--limit", "1000")).worktrees
        if (entry := next((entry for entry in listed if Path(entry.path).name == name), None)) is None:
            # Orca checks out with the person's hooks and filters, so it only ever gets the base.
            await pin(repo, pr, pr.base)
            options = ("--name", name, "--base-branch", pin_ref(pr, pr.base), "--no-parent", "--setup", "skip")
            created = await self._call("worktree", "create", *in_repo, *options, timeout=_CHECKOUT_TIMEOUT)
            entry = _given(created.worktree)
            await Worktree(Path(entry.path), self._environ).adopt()
        workspace = replace(wanted, path=entry.path, manager="orca", handle=entry.id)
        with contextlib.suppress(NeedsUser):  # `show` names it again
            await self._set(workspace)
        return workspace

    async def show(self, workspace: Workspace, card: Card, reason: str, follow_command: Sequence[str]) -> None:
        # The state comes first, which also keeps a reason from passing for an option.
        options = ["--comment", f"{card}: {reason}".replace("\0", "")]
        try:
            await self._set(workspace, *options, "--workspace-status", self._config().orca.columns.get(card, card))
        except NeedsUser:  # the board may lack that column
            await self._set(workspace, *options)
        if card == "needs-me":
            with contextlib.suppress(NeedsUser):  # older builds lack the option
                await self._set(workspace, "--unread")
        worktree = Worktree(Path(workspace.path), self._environ)
        if worktree.is_linked and not (opened := worktree.note("terminal")).exists():
            options = ["--title", "wloop", "--command", shlex.join(follow_command)]
            await self._call("terminal", "create", "--worktree", f"id:{workspace.handle}", *options)
            opened.touch()

    async def release(self, workspace: Workspace) -> None:
        await self._call("terminal", "close", "--worktree", f"id:{workspace.handle}", "--all")
        await self._call("worktree", "rm", "--worktree", f"id:{workspace.handle}", timeout=_CHECKOUT_TIMEOUT)

    async def _register(self, repo: Repository) -> str:
        repos = (await self._call("repo", "list")).repos
        known = next((entry for entry in repos if Path(entry.path).resolve() == repo.path.resolve()), None)
        return (known or _given((await self._call("repo", "add", "--path", str(repo.path))).repo)).id

    async def _set(self, workspace: Workspace, *options: str) -> None:
        await self._call(
            "worktree", "set", "--worktree", f"id:{workspace.handle}", "--display-name", workspace.name, *options
        )

    async def _call(self, *args: str, timeout: float = _TIMEOUT) -> _Result:
        command = self._environ.get("ORCA_CLI_COMMAND") or _COMMAND
        if (program := shutil.which(command, path=self._environ.get("PATH", ""))) is None:
            raise NeedsUser(f"Orca is not installed: there is no {command} on PATH.")
        finished = await run([program, *args, "--json"], env=self._environ, timeout=timeout)
        try:
            reply = _Reply.model_validate_json(finished.stdout)
        except ValidationError:
            said = (finished.complaint or finished.text).strip()[:200]
            raise NeedsUser(f"Orca's answer to `{args[0]}` cannot be read: {said}", fix="Update Orca.") from None
        if not reply.ok:
            raise NeedsUser(f"Orca refused `{' '.join(args[:2])}`: {reply.error.message}")
        return reply.result


def _given(entry: _OrcaItem | None) -> _OrcaItem:
    if entry is None:
        raise NeedsUser("Orca did not say what it made.", fix="Update Orca.")
    return entry
