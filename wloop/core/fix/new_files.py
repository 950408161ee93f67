"""Which of the untracked files in a loop's worktree are committed."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import PurePosixPath

from wloop.core.model.fix_loop import FixLoop
from wloop.core.text.globs import matches
from wloop.core.text.wording import listed
from wloop.core.turns.prompts import assemble, quoted

# A folder that the record names may hold these.
_CACHES = ("__pycache__/", "*.pyc", ".pytest_cache/", ".mypy_cache/", ".ruff_cache/", "node_modules/", ".DS_Store")
_SCRATCH = ("*.log", "*.tmp", "*.bak", "*.orig", "*.out", ".coverage", "tmp/")
_MOST_LISTED = 40

# It names no file, since they may be the person's.
SWEPT = "wloop has undone changes in this folder that it had not seen you make. Check that your latest edits are there."


def strangers(loose: Iterable[str], loop: FixLoop) -> list[str]:
    """Those that neither the fixer nor a check is known to have made."""
    unknown = unmatched(loose, [*loop.edited, *loop.made])
    return sorted(set(unknown).difference(among(unknown, loop.made)))


def to_commit(untracked: Iterable[str], named: Collection[str]) -> list[str]:
    """What the record names. A named folder stands for its files."""
    files = [path for path in untracked if not path.endswith("/")]  # a folder here is a nested repository
    return [path for path in among(files, named) if path in named or not matches(path, _CACHES)]


def among(paths: Iterable[str], names: Iterable[str]) -> list[str]:
    """The paths that have one of these names, or lie in a folder that has."""
    known = _as_paths(names)
    return [name for name in paths if not known.isdisjoint(_with_folders(PurePosixPath(name)))]


def without_caches(paths: Iterable[str]) -> list[str]:
    return [path for path in paths if not matches(path, _CACHES)]


def without_scratch(paths: Iterable[str]) -> tuple[str, ...]:
    return tuple(path for path in paths if not matches(path, _SCRATCH))


def warning(unnamed: Sequence[str], ignored: Sequence[str]) -> str:
    """For the fixer, whose change may depend on files that no commit would get."""
    groups = {
        "Your commands made these, and `new_files` does not name them. Name any that belong to the change:": unnamed,
        "Git ignores these, even if you name them. Move any that the change needs to a path that it tracks:": ignored,
    }
    return assemble(
        "Your record is not taken in yet. Some files are about to be removed, before the checks and the commit.",
        *(f"{title}\n{quoted(listed(paths, _MOST_LISTED))}" for title, paths in groups.items() if paths),
        "Then call `turn_end` again with the whole record, unchanged if none of them is needed.",
    )


def plain_names(named: Iterable[str], folders: Collection[str]) -> list[str]:
    """The names as git has them, however the agent spelt them."""

    def plain(path: PurePosixPath) -> PurePosixPath:
        return next((path.relative_to(folder) for folder in folders if path.is_relative_to(folder)), path)

    return [str(plain(PurePosixPath(name))) for name in named]


def unmatched(named: Iterable[str], known: Iterable[str]) -> list[str]:
    present = {part for path in _as_paths(known) for part in _with_folders(path)}
    return [name for name in named if PurePosixPath(name) not in present]


def _with_folders(path: PurePosixPath) -> list[PurePosixPath]:
    return [path, *path.parents[:-1]]


def _as_paths(names: Iterable[str]) -> set[PurePosixPath]:
    return set(map(PurePosixPath, names))
