"""Runs Codex headless, ignoring the workspace's own settings."""

import json
import shlex
import tomllib
from collections.abc import AsyncGenerator, Mapping
from functools import partial
from pathlib import Path

from wloop.agents.codex_events import SIGN_IN, CodexReader
from wloop.agents.codex_sandbox import containment
from wloop.agents.environment import TOKEN, agent_environment, key_helper
from wloop.agents.program import Program
from wloop.agents.protocol import TOOL_PATIENCE_SECONDS, AgentEvent, Assignment, Invocation
from wloop.agents.supervision import Json, PreparedRun, supervise
from wloop.core.errors import NeedsUser
from wloop.core.model.agent import AgentChoice
from wloop.core.model.confinement import Confinement
from wloop.system.sandbox.policy import home_of

_OLDEST = (0, 173, 0)
_HEADLESS = ("exec", "--json", "--ignore-user-config", "--ignore-rules", "--skip-git-repo-check")
_PREFERENCES = (
    *("model", "model_reasoning_effort", "model_provider"),
    *("openai_base_url", "chatgpt_base_url", "cli_auth_credentials_store"),
)
# Codex passes over other keys in its file. As arguments they may be refused, and may hold a secret.
_PROVIDER_KEYS = (
    *("name", "base_url", "model_catalog_url", "wire_api", "query_params", "http_headers", "env_http_headers"),
    *("env_key", "env_key_instructions", "experimental_bearer_token", "auth", "aws", "gateway_oauth"),
    *("request_max_retries", "stream_max_retries", "stream_idle_timeout_ms", "websocket_connect_timeout_ms"),
    *("requires_openai_auth", "supports_websockets", "supports_standalone_web_search", "capabilities"),
)
_FEATURES_OFF = (
    *("apps", "plugins", "hooks", "memories", "goals", "multi_agent", "shell_snapshot", "view_image", "browser_use"),
    *("computer_use", "image_generation", "skill_mcp_dependency_install", "unbounded_connection_retries"),
)
_SWITCHES: Json = {
    "web_search": "disabled",
    "check_for_update_on_startup": False,
    "tool_output_token_limit": 125_000,  # or it cuts the middle out of a page of the diff
    "agents.enabled": False,
    "tools.experimental_request_user_input.enabled": False,
    "skills.include_instructions": False,
    "skills.bundled.enabled": False,
    **{f"features.{name}": False for name in _FEATURES_OFF},
}


class Codex:
    def __init__(self, choice: AgentChoice, environ: Mapping[str, str]) -> None:
        self._program = Program("Codex", choice.command or ("codex",), _OLDEST, "npm install -g @openai/codex@latest")
        self._model = choice.model
        self._environ = environ

    def run(self, assignment: Assignment) -> AsyncGenerator[AgentEvent, None]:
        return supervise(self._program, assignment, partial(self._start, assignment))

    async def version(self) -> str:
        return await self._program.version(self._own_setup()[1])

    async def login(self) -> str:
        settings, env = self._own_setup()
        in_command = any(word.startswith("model_provider=") for word in self._program.words)
        if in_command or settings.get("model_provider", "openai") != "openai":
            return "through a model provider of your own"
        if env.get("CODEX_API_KEY"):
            return "with an API key"
        answer = await self._program.ask(*_overrides(settings), "login", "status", env=env)
        if answer.code != 0:
            raise NeedsUser("Codex is not signed in.", fix=SIGN_IN)
        return "with an API key" if "API key" in answer.text + answer.complaint else "with a ChatGPT account"

    def attach(self, session: str, confinement: Confinement) -> Invocation:
        settings, env = self._own_setup()
        return Invocation((*self._command(settings, env, confinement, None), "resume", session), env)

    def _start(self, assignment: Assignment, private: Path) -> PreparedRun:
        settings, env = self._own_setup()
        settings["mcp_servers.wloop"] = {
            "url": assignment.mcp_url,
            "bearer_token_env_var": TOKEN,
            "required": True,
            "tool_timeout_sec": TOOL_PATIENCE_SECONDS,
            "default_tools_approval_mode": "approve",
            # Recent models would have to search for the tools, and call them from a script whose output is cut short.
            "omit_tools_from": ["code_mode", "deferred"],
        }
        resume = ("resume", assignment.session) if assignment.session else ()
        command = (*self._command(settings, env, assignment.confinement, private), *_HEADLESS, *resume, "-")
        reader = CodexReader(assignment, settings.get("model", "default"), _home(env))
        return PreparedRun(Invocation(command, env), assignment.message, reader)

    def _command(
        self, settings: Json, env: dict[str, str], confinement: Confinement, private: Path | None
    ) -> list[str]:
        command = self._program.command(env)
        return [*command, *_overrides(settings | _SWITCHES | containment(confinement, env, command[0], private))]

    def _own_setup(self) -> tuple[Json, dict[str, str]]:
        """Copies the login and model settings from the person's config, but not their MCP servers or trust."""
        env = agent_environment("codex", self._environ)
        home = _home(env)
        own = _read_config(home / "config.toml")
        settings = {key: own[key] for key in _PREFERENCES if key in own}
        if self._model:
            settings["model"] = self._model
        if table := own.get("model_providers", {}).get(own.get("model_provider")):
            provider = {key: table[key] for key in _PROVIDER_KEYS if key in table}
            named = [provider.get("env_key", ""), *provider.get("env_http_headers", {}).values()]
            env |= {name: self._environ[name] for name in named if name in self._environ}
            env |= _move_secrets_out(provider)
            if auth := provider.get("auth"):
                script = key_helper("auth", _auth_script(auth, home), self._environ, env)
                timing = {key: auth[key] for key in ("timeout_ms", "refresh_interval_ms") if key in auth}
                provider["auth"] = timing | {"command": "/bin/sh", "args": ["-c", script], "cwd": "/"}
            settings["model_providers"] = {own["model_provider"]: provider}  # `-c` would split a name at its dots
        return settings, env


def _home(env: Mapping[str, str]) -> Path:
    return Path(env.get("CODEX_HOME") or home_of(env) / ".codex")


def _read_config(file: Path) -> Json:
    try:
        return tomllib.loads(file.read_text("utf-8-sig"))
    except FileNotFoundError:
        return {}
    except (OSError, ValueError) as error:
        raise NeedsUser(f"Cannot read Codex's settings in {file}: {error}.", fix="Correct that file.") from error


def _auth_script(auth: Json, home: Path) -> str:
    """Its folder is relative to the config file's."""
    folder = home / Path(auth.get("cwd", ".")).expanduser()
    return f"cd {shlex.quote(str(folder))} && exec {shlex.join([auth.get('command', ''), *auth.get('args', ())])}"


def _move_secrets_out(provider: Json) -> dict[str, str]:
    """Moves the provider's secrets into variables, since its settings are passed on the command line."""
    variables = {}
    if token := provider.pop("experimental_bearer_token", None):
        variables[provider.setdefault("env_key", "WLOOP_PROVIDER_KEY")] = token
    for number, (header, value) in enumerate(provider.pop("http_headers", {}).items()):
        variables[provider.setdefault("env_http_headers", {}).setdefault(header, f"WLOOP_HEADER_{number}")] = value
    return variables


def _overrides(settings: Json) -> list[str]:
    return [word for key, value in settings.items() for word in ("-c", f"{key}={_toml(value)}")]


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"{_toml(key)}={_toml(inner)}" for key, inner in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)
