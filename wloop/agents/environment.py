"""The variables that an agent gets. Only listed ones pass, so it has no forge token and no SSH agent."""

import re
import shlex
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
_OF_A_FORGE = re.compile(r"AZURE_DEVOPS_\w+|(GH|GITHUB|GITEA|FORGEJO|GITLAB)_\w*TOKEN")
# A cloud's SDK runs its own key helper, such as AWS's `credential_process`, with the agent's variables.
_KEY_STORES = r"(VAULT|OP|BW|PASSWORD_STORE)_\w+|GNUPGHOME|DBUS_SESSION_BUS_ADDRESS|XDG_RUNTIME_DIR"
CLOUD_SWITCHES = re.compile(r"CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE|ANTHROPIC_AWS)")
# All but those that a shell owns.
_EXPORTABLE = re.compile(r"(?!(PWD|OLDPWD|SHELLOPTS|BASHOPTS|UID|EUID|PPID)$)[A-Za-z]\w*", re.ASCII)


def agent_environment(agent: AgentName, environ: Mapping[str, str]) -> dict[str, str]:
    stores = [_KEY_STORES] if agent == "claude" and any(map(CLOUD_SWITCHES.fullmatch, environ)) else []
    allowed = re.compile("|".join([_FOLDERS, _CLOUDS, _OWN[agent], *stores]))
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


def key_helper(name: str, script: str, environ: Mapping[str, str], env: dict[str, str]) -> str:
    """Returns a shell command that runs the person's script with their variables, and adds what it needs to `env`.

    The script may spell out a key, so it stays out of the arguments. It must not start in the workspace, where a
    relative path is the pull request's. The variables travel under other names, so that only the script heeds them.
    """
    dropped = [
        variable
        for variable in environ
        if variable not in env and _EXPORTABLE.fullmatch(variable) and not _OF_A_FORGE.fullmatch(variable)
    ]
    env |= {f"WLOOP_KEPT_{variable}": environ[variable] for variable in dropped}
    exports = "".join(f'export {variable}="$WLOOP_KEPT_{variable}"; ' for variable in dropped)
    path = f"export PATH={shlex.quote(environ['PATH'])}; " if "PATH" in environ else ""
    env[f"WLOOP_{name.upper()}"] = exports + path + script
    return f'cd && eval "$WLOOP_{name.upper()}"'


def agent_policy(confinement: Confinement, env: Mapping[str, str]) -> SandboxPolicy:
    """An agent gets the history from wloop, which keeps a shadow review from the fixes' messages."""
    workspace = confinement.workspace
    return policy_for(replace(confinement, hidden=(*confinement.hidden, *git_folders(workspace))), env)
