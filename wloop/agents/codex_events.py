"""Reads the output of `codex exec --json`, which tells of a failure only in prose."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from wloop.agents import steps
from wloop.agents.codex_usage import SessionFile, own_share
from wloop.agents.protocol import AgentEvent, Assignment, Edited, Ended, SessionOpened, Spent, Worked
from wloop.agents.supervision import Json
from wloop.core.errors import Problem

SIGN_IN = "Run `codex login`, or correct the API key and run `wloop stop`. Then retry."
_REFUSED = re.compile(r"status 401|Missing environment variable|(log|sign) in again", re.I)
_PASSING = re.compile(
    r"status:? (5\d\d|429|408)|high demand|at capacity|Connection failed|disconnected|timed out", re.I
)
_RESET = re.compile(r"try again at (?:(\w{3} \d+)\w\w(, \d{4}) )?(\d+:\d\d [AP]M)", re.I)
_VERBS = {"add": "Wrote", "delete": "Deleted"}


class CodexReader:
    def __init__(self, assignment: Assignment, model: str, codex_home: Path) -> None:
        self._assignment = assignment
        self._model, self._home = model, codex_home
        self._file: SessionFile | None = None
        self._ended: Ended | None = None

    def read(self, line: Json) -> Iterator[AgentEvent]:
        if self._file and (saved := self._file.new_total()):
            yield Spent(own_share(saved, self._assignment.session_usage))
        match line:
            case {"type": "thread.started", "thread_id": str(session)}:
                self._file = SessionFile(self._home, session)
                yield SessionOpened(session, self._model)
            case {"type": "item.started", "item": dict(item)}:
                yield from self._begun(item)
            case {"type": "item.completed", "item": {"type": "file_change", "status": "completed", "changes": changes}}:
                yield self._edited(changes)
            case {"type": "item.completed", "item": dict(item)}:
                yield from _completed(item)
            case {"type": "error", "message": str(message)} if message.startswith("Reconnecting"):
                # Codex has already tried to renew the login, so a refusal is final.
                yield _failure(message) if _REFUSED.search(message) else Worked("error", message)
            case {"type": "turn.completed", "usage": dict(total)}:
                self._ended = Ended("finished")
                yield Spent(own_share(total, self._assignment.session_usage))
            case {"type": "turn.failed", "error": {"message": str(message)}}:
                self._ended = _failure(message)

    def _begun(self, item: Json) -> Iterator[Worked]:
        workspace = self._assignment.confinement.workspace
        match item:
            case {"type": "command_execution", "command": str(command)}:
                yield steps.ran(_without_shell(command), workspace)
            case {"type": "mcp_tool_call", "tool": str(tool)}:
                yield steps.called(tool, item.get("arguments"), workspace)
            case {"type": "file_change", "changes": list(changes)}:
                yield from (steps.touched(_VERBS.get(c["kind"], "Edited"), c["path"], workspace) for c in changes)

    def _edited(self, changes: list[Json]) -> Edited:
        """Codex reports a move as an update of the old path."""
        workspace = self._assignment.confinement.workspace
        moves = sum(change["kind"] == "update" and not (workspace / change["path"]).exists() for change in changes)
        return replace(steps.edited([change["path"] for change in changes], workspace), moves=moves)

    def ending(self, complaint: str) -> Ended | None:
        if self._ended is not None:
            return self._ended
        if "no rollout found" in complaint:
            return Ended("session-gone", problem=Problem("Codex no longer has this session."))
        if "required MCP servers failed" in complaint:
            return steps.without_mcp("Codex", "refused" if "HTTP 401" in complaint else "failed")
        return None


def _completed(item: Json) -> Iterator[AgentEvent]:
    match item:
        case {"type": "agent_message", "text": str(text)} if text.strip():
            yield Worked("said", text.strip())
        case {"type": "reasoning"}:
            yield steps.STILL_WORKING
        case {"status": "failed", "aggregated_output": str(output)} if output.startswith("bwrap: "):
            # Codex reads files through its shell, so it would go on to judge code that it cannot see.
            yield Ended("failed", problem=Problem(f"Codex's sandbox does not work: {output.strip()}", steps.SEE_DOCTOR))
        case {"type": "command_execution", "status": "failed"}:
            yield steps.failed(f"Exit code {item['exit_code']}\n{item['aggregated_output']}")
        case {"type": "mcp_tool_call", "error": {"message": reason}} | {
            "status": "failed",
            "result": {"content": reason},
        }:
            yield steps.failed(reason)


def _without_shell(command: str) -> str:
    try:
        _, flag, inner = shlex.split(command)
    except ValueError:
        return command
    return inner if flag == "-c" else command


def _failure(message: str) -> Ended:
    cause = f"Codex stopped: {message}"
    if "usage limit" in message:
        return Ended("usage-limit", problem=Problem(cause), resets_at=_reset(message))
    if _REFUSED.search(message):
        return Ended("failed", problem=Problem(cause, SIGN_IN))
    if _PASSING.search(message):
        return Ended("network", problem=Problem(cause))
    return Ended("failed", problem=Problem(cause, steps.SEE_DOCTOR))


def _reset(message: str) -> datetime | None:
    """Reads when the limit resets. Codex gives local time without seconds, and no date if it is today."""
    if (found := _RESET.search(message)) is None:
        return None
    day = found[1] + found[2] if found[1] else datetime.now().astimezone().strftime("%b %d, %Y")
    return datetime.strptime(f"{day} {found[3]}", "%b %d, %Y %I:%M %p").astimezone(UTC) + timedelta(minutes=1)
