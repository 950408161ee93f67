"""Takes files out of a worktree, by the names that `git status` gives. A folder's name ends in a slash."""

import itertools
import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from wloop.system.git.names import path_argument


def move(folder: Path, names: Iterable[str], place: Path, *, may_replace: bool) -> list[str]:
    """Returns the names that were there. Where one is taken in `place`, the file goes into a numbered folder."""
    moved, folder, place = [], folder.resolve(), place.resolve()
    for name in names:
        source = folder / path_argument(name)
        if _is_there(source):
            places = itertools.chain([place], (place / f"({number})" for number in itertools.count(2)))
            targets = (each / path_argument(name) for each in places)
            target = next(each for each in targets if _is_free(each, may_replace=may_replace and not source.is_dir()))
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(source, target)
            moved.append(name)
    return moved


def delete(folder: Path, names: Iterable[str]) -> None:
    for name in names:
        if name.endswith("/"):  # a nested repository, or an ignored folder
            shutil.rmtree(folder / path_argument(name), ignore_errors=True)
        else:
            (folder / path_argument(name)).unlink(missing_ok=True)


def newest_first(folder: Path, names: Iterable[str]) -> list[str]:
    files = {name: file for name in names if (file := folder / path_argument(name)).is_file()}
    return sorted(files, key=lambda name: -files[name].stat().st_mtime_ns)


def _is_there(path: Path) -> bool:
    """A name whose folder has become a link would lead out of the worktree."""
    if not os.path.lexists(path) or path.parent.resolve() != path.parent:
        return False
    return path.is_symlink() or not path.is_dir() or any(path.iterdir())


def _is_free(path: Path, *, may_replace: bool) -> bool:
    if any(parent.is_symlink() or parent.is_file() for parent in path.parents):
        return False
    return not os.path.lexists(path) or (may_replace and path.is_file() and not path.is_symlink())
