"""The variables that an agent gets. Only listed ones pass, so it has no forge token and no SSH agent."""

import re
from collections.abc import Mapping
from dataclasses import replace

from wloop.core.model.agent import AgentName
from wloop.core.model.confinement import Confinement
from wloop.system.sandbox.policy import SandboxPolicy, git_folders, network_environment, plain_environment, policy_for

TOKEN = "WLOOP_TURN"  # under CLAUDE_CODE_SUBPROCESS_ENV_SCRUB, Claude Code expands no name with TOKEN in it

_FOLDERS = r"TMPDIR|XDG_(CONFIG|DATA|CACHE|STATE)_HOME"
_CLOUDS = r"(AWS|AZURE|CLOUDSDK|VERTEX)_\w+|GOOGLE_(APPLICATION_CREDENTIALS|CLOUD_\w+)|GCLOUD_PROJECT|CLOUD_ML_REGION"
_OWN: dict[AgentName, str] = {
    "claude": r"(ANTHROPIC|CLAUDE|DISABLE)_\w+|API_TIMEOUT_MS|MAX_THINKING_TOKENS",
    # On Linux, Codex can keep its login in the desktop's keyring.
    "codex": r"(OPENAI|CODEX)_\w+|DBUS_SESSION_BUS_ADDRESS|XDG_RUNTIME_DIR",
}
# A daemon started from an agent's shell inherits these, which would tie every turn to that session.
_OF_ANOTHER_SESSION = re.compile(
    r"CLAUDE_(CODE_(SESSION_ID|CHILD_SESSION|ENTRYPOINT|SSE_PORT|MESSAGING_\w+)|PROJECT_DIR|ENV_FILE)"
    r"|CODEX_(THREAD_ID|SANDBOX\w*)"
)
_OF_A_FORGE = re.compile(r"AZURE_DEVOPS_\w+")


def agent_environment(agent: AgentName, environ: Mapping[str, str]) -> dict[str, str]:
    allowed = re.compile(f"{_FOLDERS}|{_CLOUDS}|{_OWN[agent]}")
    own = {
        name: value
        for name, value in environ.items()
        if allowed.fullmatch(name) and not _OF_ANOTHER_SESSION.fullmatch(name) and not _OF_A_FORGE.fullmatch(name)
    }
    env = plain_environment(environ) | network_environment(environ) | own
    if any(name.lower().endswith("_proxy") for name in env):
        # No proxy can reach wloop's MCP server, and none should see the turn's token.
        direct = ",".join(filter(None, [env.get("no_proxy") or env.get("NO_PROXY"), "127.0.0.1"]))
        env |= dict.fromkeys(("no_proxy", "NO_PROXY"), "*" if direct.startswith("*,") else direct)
    return env


def agent_policy(confinement: Confinement, env: Mapping[str, str]) -> SandboxPolicy:
    """An agent gets the history from wloop, which keeps a shadow review from the fixes' messages."""
    workspace = confinement.workspace
    return policy_for(replace(confinement, hidden=(*confinement.hidden, *git_folders(workspace))), env)
