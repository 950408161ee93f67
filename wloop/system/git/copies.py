"""A throwaway copy of a commit's files. Its index lies beside it, so no command can read or spoil git's data."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from wloop.core.errors import NeedsUser
from wloop.system.git.names import is_tree_path
from wloop.system.git.repository import GitFailed, Repository
from wloop.system.processes import run

_SETTINGS = {"checkout.workers": "0", "core.sparseCheckout": "false", "core.splitIndex": "false"}.items()
_LONG = 900.0


class Copy:
    def __init__(self, repo: Repository, commit: str, folder: Path) -> None:
        self._commit, self._folder = commit, folder
        self.path = folder / "files"
        self._git = replace(repo, _scratch=self.path)

    async def reset(self) -> None:
        """Makes it, or puts back whatever a command changed."""
        try:
            await self._reset()
        except (GitFailed, OSError):  # such as a folder that a command made unreadable
            await self.remove()
            await self._reset()

    def write(self, files: Mapping[str, str]) -> None:
        """A pull request may hold links, and none of them leads a write out of the copy."""
        for name, text in files.items():
            file = self.path / name
            if not (is_tree_path(name) and file.parent.resolve().is_relative_to(self.path.resolve())):
                raise NeedsUser(
                    f"{name!r} is not a path inside the repository.", "Give it from the top, as in probe.py."
                )
            try:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.unlink(missing_ok=True)
                file.write_text(text, "utf-8")
            except OSError as error:
                raise NeedsUser(f"{name!r} cannot be written: {error.strerror}.") from error

    async def remove(self) -> None:
        await remove_tree(self._folder)

    async def _reset(self) -> None:
        self.path.mkdir(parents=True, exist_ok=True)
        if (self.path / ".git").exists():  # git's own cleaning passes over this name
            raise OSError("A command made a repository in the copy.")
        await self._git.run(
            "read-tree", "-u", "--reset", "--no-recurse-submodules", self._commit, settings=_SETTINGS, timeout=_LONG
        )
        await self._git.run("clean", "-ffdxq", settings=_SETTINGS, timeout=_LONG)


async def remove_tree(folder: Path) -> None:
    """Also where a command has taken away the right to write. Unlike a thread, these end when the daemon stops."""
    for command in (["rm", "-rf"], ["chmod", "-R", "u+rwx"], ["rm", "-rf"]):
        if folder.exists():
            await run([*command, str(folder.absolute())], env={"PATH": os.defpath}, timeout=_LONG)
