"""Runs Claude Code headless, ignoring the workspace's own settings."""

import asyncio
import json
import secrets
from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from wloop.agents.claude_events import SIGN_IN, ClaudeReader
from wloop.agents.environment import CLOUD_SWITCHES, TOKEN, agent_environment, key_helper
from wloop.agents.program import Program
from wloop.agents.protocol import TOOL_PATIENCE_SECONDS, AgentEvent, Assignment, Ended, Invocation, SessionOpened
from wloop.agents.rehearsal import rehearsal
from wloop.agents.steps import SEE_DOCTOR
from wloop.agents.supervision import Json, PreparedRun, supervise
from wloop.core.errors import NeedsUser
from wloop.core.model.agent import AgentChoice
from wloop.core.model.confinement import Confinement
from wloop.system.sandbox.policy import git_folders, home_of
from wloop.system.sandbox.running import private_folder

_OLDEST = (2, 1, 259)  # the first with --permission-prompts
_HEADLESS = (
    *("-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"),
    *("--include-partial-messages", "--disable-slash-commands", "--permission-prompts", "none"),
)
_READING = ("--permission-mode", "dontAsk", "--allowedTools", "mcp__wloop")
# CLAUDE_CODE_SUBPROCESS_ENV_SCRUB overrides the mode, so edits need a rule too.
_EDITING = ("--permission-mode", "acceptEdits", "--allowedTools", "mcp__wloop,Edit(./**)")
_LOGIN_COMMANDS = ("apiKeyHelper", "awsAuthRefresh", "awsCredentialExport", "gcpAuthRefresh")
_REHEARSAL_SECONDS = 60
_PREFERENCES = ("model", "modelOverrides", "effortLevel")
_SWITCHES = {
    "CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS": "1",  # they list recent commits, which a shadow review must not see
    "CLAUDE_CODE_DISABLE_AUTO_MEMORY": "1",
    "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS": "1",
    "CLAUDE_CODE_MCP_TOOL_IDLE_TIMEOUT": "0",  # a long command is silent until it ends
    "CLAUDE_CODE_STARTUP_FAILURE_RESULTS": "1",
    "DISABLE_AUTOUPDATER": "1",
}


class Claude:
    def __init__(self, choice: AgentChoice, environ: Mapping[str, str]) -> None:
        install = "npm install -g @anthropic-ai/claude-code@latest"
        self._program = Program("Claude Code", choice.command or ("claude",), _OLDEST, install)
        self._model = choice.model
        self._environ = environ

    async def run(self, assignment: Assignment) -> AsyncGenerator[AgentEvent, None]:
        """Under CLAUDE_CODE_SUBPROCESS_ENV_SCRUB it first makes empty files, such as `.env`. They are removed."""
        workspace = assignment.confinement.workspace
        before = _empty_files(workspace)
        async with aclosing(supervise(self._program, assignment, partial(self._start, assignment))) as events:
            async for event in events:
                if isinstance(event, SessionOpened):
                    for placeholder in _empty_files(workspace) - before:
                        placeholder.unlink(missing_ok=True)
                yield event

    async def version(self) -> str:
        return await self._program.version(self._own_setup()[1])

    async def login(self) -> str:
        _, env = self._own_setup()
        answer = await self._program.ask("auth", "status", env=env)
        if answer.code != 0:
            raise NeedsUser("Claude Code is not signed in.", fix=SIGN_IN)
        status = json.loads(answer.stdout)
        if status.get("apiProvider", "firstParty") != "firstParty":
            return f"through {status['apiProvider']}"
        return "with an API key" if status["authMethod"].startswith("api_key") else "with a Claude account"

    async def rehearse(self) -> None:
        """Runs a turn with the person's settings against a scripted model. Raises `NeedsUser` if it fails."""
        with rehearsal(secrets.token_urlsafe(32)) as server:
            try:
                async with private_folder() as folder, asyncio.timeout(_REHEARSAL_SECONDS):
                    turn = Assignment("Call turn_end.", Confinement(folder), f"{server.url}/mcp", server.token)
                    prepare = partial(self._start_rehearsal, turn, server.url)
                    ended = [event async for event in supervise(self._program, turn, prepare)][-1]
            except TimeoutError:
                cause = f"A test turn of Claude Code did not end within {_REHEARSAL_SECONDS} s."
                raise NeedsUser(cause, "Check that `claude -p hello` answers, and asks you nothing.") from None
        if isinstance(ended, Ended) and (problem := ended.problem):
            fix = "Check its settings." if problem.fix == SEE_DOCTOR else problem.fix
            raise NeedsUser(f"A test turn failed. {problem.cause}", fix)
        if not server.has_record:
            raise NeedsUser("In a test turn, Claude Code did not call wloop's tool.", "Check its managed settings.")
        if not server.has_key:
            raise NeedsUser("In a test turn, Claude Code sent no key.", "Check that your `apiKeyHelper` prints one.")

    def _start_rehearsal(self, assignment: Assignment, model_url: str, private: Path) -> PreparedRun:
        start = self._start(assignment, private)
        env = {name: value for name, value in start.invocation.env.items() if not CLOUD_SWITCHES.fullmatch(name)}
        if env != start.invocation.env:  # a cloud's login cannot be tried here
            env["ANTHROPIC_API_KEY"] = "none"
        env |= {"ANTHROPIC_BASE_URL": model_url, "CLAUDE_CODE_MAX_RETRIES": "0"}
        if "WLOOP_APIKEYHELPER" not in env:  # its logs go there, but so may a helper's login
            env["XDG_CACHE_HOME"] = str(private)
        return replace(start, invocation=Invocation((*start.invocation.command, "--no-session-persistence"), env))

    def attach(self, session: str, confinement: Confinement) -> Invocation:
        return self._invocation((), session, confinement)

    def _start(self, assignment: Assignment, private: Path) -> PreparedRun:
        server: Json = {"type": "http", "url": assignment.mcp_url, "alwaysLoad": True}
        server["timeout"] = TOOL_PATIENCE_SECONDS * 1000
        server["headers"] = {"Authorization": f"Bearer ${{{TOKEN}}}"}  # which Claude Code fills in
        flags = (
            *_HEADLESS,
            *(_EDITING if assignment.confinement.may_edit else _READING),
            *("--mcp-config", json.dumps({"mcpServers": {"wloop": server}})),
        )
        invocation = self._invocation(flags, assignment.session, assignment.confinement)
        # Its usual temporary folder is shared with the person's own sessions.
        invocation.env["CLAUDE_CODE_TMPDIR"] = str(private)
        # `client_composed` keeps an answer such as "/clear" or "@file" from being taken as a command.
        message = {"type": "user", "message": {"role": "user", "content": assignment.message}, "client_composed": True}
        return PreparedRun(invocation, f"{json.dumps(message)}\n", ClaudeReader(assignment))

    def _invocation(self, flags: tuple[str, ...], session: str | None, confinement: Confinement) -> Invocation:
        settings, env = self._own_setup()
        settings["permissions"] = {"deny": _denials(confinement)}
        command = (
            *self._program.command(env),
            *flags,
            *("--restricted", "--strict-mcp-config", "--settings", json.dumps(settings)),
            *("--tools", "Read,Grep,Glob,Edit,Write" if confinement.may_edit else "Read,Grep,Glob"),
            *((f"--model={self._model}",) if self._model else ()),
            *((f"--resume={session}",) if session else ()),
        )
        return Invocation(command, env)

    def _own_setup(self) -> tuple[Json, dict[str, str]]:
        """Copies the login and model settings from the person's own, since `--restricted` ignores that file."""
        own = _read_settings(Path(self._environ.get("CLAUDE_CONFIG_DIR") or home_of(self._environ) / ".claude"))
        environ = {**self._environ, **{name: str(value) for name, value in own.get("env", {}).items()}}
        env = agent_environment("claude", environ) | _SWITCHES
        settings = {key: own[key] for key in _PREFERENCES if key in own}
        for key in filter(own.get, _LOGIN_COMMANDS):
            settings[key] = key_helper(key, own[key], environ, env)
        return settings, env


def _empty_files(folder: Path) -> set[Path]:
    found = set()
    for path in folder.glob("*"):
        with suppress(OSError):
            if path.is_file() and path.stat().st_size == 0:
                found.add(path)
    return found


def _denials(confinement: Confinement) -> list[str]:
    """`--restricted` keeps the file tools in the workspace. These rules cover what is hidden inside it."""
    workspace = confinement.workspace.resolve()
    hidden = {path.resolve() for path in (*confinement.hidden, *git_folders(workspace))}
    inside = sorted(path for path in hidden if path.is_relative_to(workspace))
    return [f"{tool}(/{path})" for path in inside for tool in ("Read", "Edit")]


def _read_settings(folder: Path) -> Json:
    file = folder / "settings.json"
    try:
        settings: Json = json.loads(file.read_bytes().strip() or b"{}")
    except FileNotFoundError:
        return {}
    except (OSError, ValueError) as error:
        raise NeedsUser(f"Cannot read Claude Code's settings in {file}: {error}.", fix="Correct that file.") from error
    return settings
