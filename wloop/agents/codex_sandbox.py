"""The sandbox policy in Codex's terms: a permission profile."""

import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from wloop.agents.environment import agent_policy
from wloop.agents.supervision import Json
from wloop.core.model.confinement import Confinement
from wloop.system.process_tree import MARK
from wloop.system.sandbox_policy import SandboxPolicy

# Even from a project it does not trust, Codex loads any skill that the prompt mentions as `$name`.
_SKILLS = (".agents/skills", ".codex/skills")


def containment(confinement: Confinement, env: Mapping[str, str], program: str, private: Path | None) -> Json:
    workspace = confinement.workspace.resolve()
    widened = replace(
        confinement,
        readable=(*confinement.readable, _installation(program)),
        writable=(*confinement.writable, *filter(None, [private])),
        hidden=(*confinement.hidden, *(workspace / folder for folder in _SKILLS)),
    )
    policy = agent_policy(widened, env)
    # With its network off, a command cannot even listen on loopback. Behind a proxy that allows no host, it can.
    proxied = confinement.may_edit and not policy.network
    network = {"enabled": policy.network or proxied, "allow_local_binding": proxied and sys.platform == "darwin"}
    return {
        "approval_policy": "never",
        "default_permissions": "wloop",
        "permissions.wloop": {"filesystem": _files(policy), "network": network},
        "features.network_proxy": proxied,
        "allow_login_shell": False,
        "shell_environment_policy.include_only": [*policy.env, MARK, "TMPDIR"],
        "shell_environment_policy.set": {"TMPDIR": str(private or "/tmp")},
        "projects": {str(workspace): {"trust_level": "untrusted"}},
        "project_doc_max_bytes": 0,
    }


def _installation(program: str) -> Path:
    """Codex starts each command by running itself in the sandbox. From npm, `program` only launches the real one."""
    file = Path(program).resolve()
    packages = [up for up in file.parents if up.name == "node_modules" or (up / "codex-package.json").exists()]
    return packages[-1] if packages else file


def _files(policy: SandboxPolicy) -> dict[str, str]:
    """Lists the readable paths one by one, since Codex cannot nest a denial inside an exception to another."""
    tops = [top for top in Path("/").iterdir() if not top.is_symlink() and top.is_dir()]
    rules = {top: "read" for top in tops if top.name not in ("dev", "proc")} | policy.paths
    shown = {str(path): access for path, access in rules.items() if access != "none"}
    denied = {str(path): "deny" for path, access in rules.items() if access == "none" and path not in tops}
    return {":minimal": "read"} | shown | denied
