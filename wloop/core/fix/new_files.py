"""Which of the untracked files in a loop's worktree are committed."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from wloop.core.model.fix_loop import Work
from wloop.core.text.globs import matches
from wloop.core.text.wording import listed
from wloop.core.turns.prompts import assemble, quoted

# A folder that the record names may hold these.
_CACHES = ("__pycache__/", "*.pyc", ".pytest_cache/", ".mypy_cache/", ".ruff_cache/", "node_modules/", ".DS_Store")
_MOST_LISTED = 40


def to_commit(untracked: Iterable[str], work: Work, named: Collection[str]) -> list[str]:
    """What the edit tools made, and what the record names. A named folder stands for its files."""
    unwritten, names = _as_paths([*work.foreign, *work.made]), _as_paths(named)
    files = [path for path in untracked if not path.endswith("/")]  # a folder here is a nested repository
    return [
        path
        for path in files
        if path in named or not (matches(path, _CACHES) or (_is_among(path, unwritten) and not _is_among(path, names)))
    ]


def after_command(work: Work, untracked: Iterable[str]) -> Work:
    """What has appeared since the command began is its doing. A file that is gone may be written anew."""
    if work.before_command is None:
        return work
    others = set(work.before_command).difference(work.made)
    return replace(work, made=tuple(path for path in untracked if path not in others), before_command=None)


def without_caches(paths: Iterable[str]) -> list[str]:
    return [path for path in paths if not matches(path, _CACHES)]


def warning(unnamed: Sequence[str], ignored: Sequence[str]) -> str:
    """For the fixer, whose change may depend on files that no commit would get."""
    groups = {
        "Your commands made these, and `new_files` does not name them. Name any that belong to the change:": unnamed,
        "Git ignores these, even if you name them. Move any that the change needs to a path that it tracks:": ignored,
    }
    return assemble(
        "Your record is not taken in yet. Some files are about to be deleted, before the checks and the commit.",
        *(f"{title}\n{quoted(listed(paths, _MOST_LISTED))}" for title, paths in groups.items() if paths),
        "Then call `turn_end` again with the whole record, unchanged if none of them is needed.",
    )


def plain_names(named: Iterable[str], folders: Collection[str]) -> list[str]:
    """The names as git has them, however the agent spelt them."""

    def plain(path: PurePosixPath) -> PurePosixPath:
        return next((path.relative_to(folder) for folder in folders if path.is_relative_to(folder)), path)

    return [str(plain(PurePosixPath(name))) for name in named]


def unmatched(named: Iterable[str], known: Iterable[str]) -> list[str]:
    present = {part for path in _as_paths(known) for part in (path, *path.parents[:-1])}
    return [name for name in named if PurePosixPath(name) not in present]


def _as_paths(names: Iterable[str]) -> set[PurePosixPath]:
    return set(map(PurePosixPath, names))


def _is_among(name: str, paths: set[PurePosixPath]) -> bool:
    path = PurePosixPath(name)
    return not paths.isdisjoint([path, *path.parents[:-1]])
