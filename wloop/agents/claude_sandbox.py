"""The sandbox policy in Claude Code's terms."""

from collections.abc import Mapping
from pathlib import Path

from wloop.agents.environment import TOKEN, agent_policy
from wloop.agents.supervision import Json
from wloop.core.model.confinement import Confinement


def containment(confinement: Confinement, env: Mapping[str, str]) -> Json:
    """The file tools stay in the workspace by `--restricted`. The shell is held by the sandbox."""
    policy, workspace = agent_policy(confinement, env), confinement.workspace.resolve()
    hidden = [path for path in policy.having("none") if Path(path).is_relative_to(workspace)]
    permissions = {"deny": [f"{tool}(/{path})" for path in hidden for tool in ("Read", "Edit")]}
    if not confinement.may_edit:
        return {"permissions": permissions}
    writable = policy.having("write")
    # A denial of writing covers everything below it, whatever else is allowed there.
    frozen = [path for path in policy.having("read") if not any(Path(w).is_relative_to(path) for w in writable)]
    sandbox = {
        "enabled": True,
        "failIfUnavailable": True,
        "allowUnsandboxedCommands": False,
        "autoAllowBashIfSandboxed": True,
        "filesystem": {
            "denyRead": policy.having("none"),
            "allowRead": policy.having("read") + writable,
            "allowWrite": writable,
            "denyWrite": frozen,
        },
        "network": {
            "allowedDomains": ["*"] if policy.network else [],
            "strictAllowlist": True,
            "allowLocalBinding": True,
        },
        "credentials": {"envVars": [{"name": n, "mode": "deny"} for n in sorted({TOKEN, *env} - {*policy.env})]},
    }
    # Bash is allowed here and not by a flag, so that if these settings are rejected, there is no shell at all.
    return {"permissions": permissions | {"allow": ["Bash"]}, "sandbox": sandbox}
