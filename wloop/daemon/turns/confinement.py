"""What an agent, or a command run for it, may touch."""

from pathlib import Path

from wloop.core.model.confinement import Confinement
from wloop.core.model.state import PullRequestState
from wloop.daemon.services import Services
from wloop.system.sandbox_policy import git_folders


def confinement(
    services: Services, state: PullRequestState, folder: Path, *, may_edit: bool, is_blind: bool = False
) -> Confinement:
    hidden = (services.home.state_dir, services.home.config_file)
    if not may_edit:
        # Codex reads through a shell, where `git log` would tell a blind reviewer what has been fixed.
        return Confinement(folder, hidden=(*hidden, *(git_folders(folder) if is_blind else ())))
    fix = services.config(state).fix
    readable, writable = (tuple(folder / path for path in paths) for paths in (fix.readable_paths, fix.writable_paths))
    return Confinement(folder, True, readable, writable, hidden, fix.network)
