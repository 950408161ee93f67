"""Which of the new files in a folder are the agent's work."""

from collections.abc import Iterable
from pathlib import PurePosixPath

from wloop.core.text.globs import matches

# What running the project leaves behind, where the project does not ignore it.
_LEFTOVERS = (
    *("__pycache__/", "*.pyc", ".pytest_cache/", ".mypy_cache/", ".ruff_cache/", ".hypothesis/", ".tox/", ".venv/"),
    *("*.egg-info/", ".coverage", "node_modules/", ".eslintcache", ".nyc_output/", ".DS_Store", "/.claude/"),
)


def made_by_agent(untracked: Iterable[str], foreign: Iterable[str]) -> list[str]:
    """Leaves out the `foreign` paths, which existed before the turn, even if the agent has changed what git ignores."""
    before = {PurePosixPath(path) for path in foreign}
    files = {
        path: PurePosixPath(path) for path in untracked if not path.endswith("/")
    }  # a folder here is a nested repository
    new = (path for path, file in files.items() if before.isdisjoint([file, *file.parents]))
    return [path for path in new if not matches(path, _LEFTOVERS)]
