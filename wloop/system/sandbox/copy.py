"""Makes room in a copy of the repository for what it borrows, for as long as a command runs."""

import contextlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from wloop.core.model.confinement import Confinement


@contextlib.contextmanager
def borrowing(confinement: Confinement, *, by_links: bool) -> Iterator[dict[str, Path]]:
    """Yields each name that was free, with its source. Where the copy has something of its own, that stays."""
    workspace, found = confinement.workspace.resolve(), confinement.dependencies
    wanted = {name: found.checkout / name for name in found.folders} if found else {}
    for name in found.products if found else ():
        if found and _is_plain(workspace / name) and not os.path.lexists(workspace / name):
            with contextlib.suppress(FileNotFoundError, NotADirectoryError):
                shutil.copy2(found.checkout / name, workspace / name)
    with contextlib.ExitStack() as undo:
        borrowed: dict[str, Path] = {}
        for name, source in sorted((wanted | dict(confinement.lent)).items()):
            if not source.exists() or not _is_plain(workspace / name):
                continue
            is_covered = any(str(parent) in borrowed for parent in Path(name).parents)
            if not is_covered and _make_room(workspace / name, source, undo, by_links=by_links):
                borrowed[name] = source.resolve()
        if not by_links and not os.path.lexists(workspace / ".git"):
            _make_room(workspace / ".git", workspace, undo, by_links=False)
        yield borrowed


def _is_plain(path: Path) -> bool:
    """A link of the pull request's could lead a write or a mount anywhere."""
    return os.path.realpath(path) == str(path)


def _make_room(path: Path, source: Path, undo: contextlib.ExitStack, *, by_links: bool) -> bool:
    if path.exists():
        is_empty = not any(path.iterdir()) if path.is_dir() else not path.stat().st_size
        if not (is_empty and by_links and path.is_dir() and source.is_dir()):
            return is_empty and not by_links and path.is_dir() == source.is_dir()
        path.rmdir()  # a submodule's folder
        undo.callback(path.mkdir, exist_ok=True)
    try:
        for parent in reversed(path.parents):
            if not parent.exists():
                parent.mkdir()
                undo.callback(_remove, parent)
        if by_links:
            path.symlink_to(source.resolve())
        elif source.is_dir():
            path.mkdir()
        else:
            path.touch()
    except NotADirectoryError:
        return False
    undo.callback(_remove, path)
    return True


def _remove(path: Path) -> None:
    with contextlib.suppress(OSError):  # a folder that the command has filled
        if not _is_plain(path.parent):
            return
        if path.is_symlink() or (path.is_file() and not path.stat().st_size):
            path.unlink()
        else:
            path.rmdir()
