"""To keep a command from creating certain files, the agents' sandboxes put empty ones in their place."""

import contextlib
import stat
from collections.abc import Iterator
from pathlib import Path

from wloop.system.sandbox_policy import git_folders

_IN_THE_WORKSPACE = (
    *(".bash_profile", ".bashrc", ".gitconfig", ".gitmodules", ".idea", ".mcp.json", ".profile", ".ripgreprc"),
    *(".vscode", ".zprofile", ".zshrc", ".claude", ".claude/*", ".agents", ".aws", ".codex"),
)
_IN_THE_MAIN_CHECKOUT = (".claude", ".claude/.cc-writes")
_GUARDED_IN_GIT = ("info", "lfs", "lfs/tmp", "objects/info", "objects/info/commit-graphs")
_IN_GIT = (
    *("config.lock", "config.worktree", "NOTES_MERGE_WORKTREE", "glab-cli", "remotes", "branches", "hooks"),
    *("objects/info/alternates", *_GUARDED_IN_GIT, *(f"{folder}/.claude-sandbox-*" for folder in _GUARDED_IN_GIT)),
)


class Leftovers:
    """Notes which files exist before an editing turn, so that `sweep` can remove the placeholders after it."""

    def __init__(self, workspace: Path) -> None:
        self._workspace = workspace.resolve()
        self._before = set(self._candidates())

    def sweep(self) -> None:
        for path in sorted(self._candidates(), reverse=True):
            with contextlib.suppress(OSError):  # a folder that is not empty
                _remove_if_empty(path, is_new=path not in self._before)

    def _candidates(self) -> Iterator[Path]:
        git = [folder.resolve() for folder in git_folders(self._workspace)]
        places = {git[-1].parent: _IN_THE_MAIN_CHECKOUT, self._workspace: _IN_THE_WORKSPACE}
        places |= dict.fromkeys(git, _IN_GIT)
        for folder, patterns in places.items():
            found = (path for pattern in patterns for path in folder.glob(pattern))
            yield from (path for path in found if path.parent.resolve() == path.parent)  # never through a link


def _remove_if_empty(path: Path, *, is_new: bool) -> None:
    status = path.lstat()
    # Git makes no read-only file here, so one is always a placeholder, even if a crashed turn left it. A writable
    # `.lock` file is git's own.
    is_placeholder = not status.st_mode & stat.S_IWUSR or (is_new and path.suffix != ".lock")
    if stat.S_ISREG(status.st_mode) and status.st_size == 0 and is_placeholder:
        path.unlink()
    elif stat.S_ISDIR(status.st_mode) and is_new:
        path.rmdir()
