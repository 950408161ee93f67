"""The sandbox policy in Codex's terms: a permission profile."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from wloop.agents.environment import agent_policy
from wloop.agents.supervision import Json
from wloop.core.model.confinement import Confinement
from wloop.system.process_tree import MARK
from wloop.system.sandbox.policy import Access, SandboxPolicy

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
    return {
        "approval_policy": "never",
        "default_permissions": "wloop",
        "permissions.wloop": {"filesystem": _files(policy), "network": {"enabled": False}},
        # Its shell may write wherever its patches may. So a turn that edits has none, and uses wloop's `run`.
        "features.shell_tool": not confinement.may_edit,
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
    rules: dict[Path, Access]
    rules = {top: "read" for top in tops if top.name not in ("dev", "proc") and policy.access(top) == "read"}
    rules |= policy.paths
    shown = {str(path): access for path, access in rules.items() if access != "none"}
    denied = {str(path): "deny" for path, access in rules.items() if access == "none" and len(path.parts) > 2}
    return {":minimal": "read"} | shown | denied
