"""What an agent, or a command run for it, may touch."""

from pathlib import Path

from wloop.core.confinement import Confinement
from wloop.core.loop import Loop
from wloop.daemon.parts import Parts
from wloop.system.sandbox_policy import git_folders


def confinement(parts: Parts, loop: Loop, folder: Path, *, may_edit: bool, is_blind: bool = False) -> Confinement:
    hidden = (parts.home.state_dir, parts.home.config_file)
    if not may_edit:
        # Codex reads through a shell, where `git log` would tell a blind reviewer what has been fixed.
        return Confinement(folder, hidden=(*hidden, *(git_folders(folder) if is_blind else ())))
    fix = parts.config(loop).fix
    readable, writable = (tuple(folder / path for path in paths) for paths in (fix.readable_paths, fix.writable_paths))
    return Confinement(folder, True, readable, writable, hidden, fix.network)
