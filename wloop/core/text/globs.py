"""Which paths a pattern means. Patterns are those of `.gitignore`, with `{a,b}` added."""

import re
from collections.abc import Iterable
from functools import lru_cache

from pathspec import PathSpec
from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

# Named one by one: a lock file need not be read, so `*.lock` would let any file pass unread.
_LOCK_FILES = frozenset(
    """
    package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml bun.lock bun.lockb deno.lock
    poetry.lock uv.lock pdm.lock Pipfile.lock pylock.toml pixi.lock conda-lock.yml
    Cargo.lock go.sum go.work.sum Gopkg.lock Gemfile.lock composer.lock mix.lock rebar.lock pubspec.lock
    Podfile.lock Package.resolved Cartfile.resolved packages.lock.json paket.lock gradle.lockfile conan.lock
    flake.lock stack.yaml.lock cabal.project.freeze renv.lock Chart.lock MODULE.bazel.lock .terraform.lock.hcl
    """.split()  # noqa: SIM905
)


def matches(path: str, patterns: Iterable[str]) -> bool:
    """Whether the patterns take `path`, which is relative to the repository. The last one that fits decides."""
    # A pattern's `.` stops at a newline, which would let an oddly named file slip out of `migrations/`.
    return _compiled(tuple(patterns)).match_file(path.replace("\n", " "))


def check_patterns(patterns: tuple[str, ...]) -> tuple[str, ...]:
    """The same patterns, or a ValueError that names the one that is malformed."""
    for pattern in patterns:
        try:
            _compiled((pattern,))
        except (ValueError, re.error):
            raise ValueError(f"Correct the pattern {pattern!r}; patterns are written as in .gitignore.") from None
    return patterns


def is_lock_file(path: str) -> bool:
    return path.rpartition("/")[2] in _LOCK_FILES


@lru_cache(maxsize=512)
def _compiled(patterns: tuple[str, ...]) -> PathSpec[GitIgnoreSpecPattern]:
    rooted = (re.sub(r"^(!?)\./", r"\1/", pattern.strip()) for pattern in patterns)
    lines = [line for pattern in rooted for line in _alternatives(pattern)]
    # Not GitIgnoreSpec, which keeps git's quirk that `!tests/` takes nothing back from `*.py`.
    return PathSpec.from_lines(GitIgnoreSpecPattern, lines, backend="simple")


def _alternatives(pattern: str) -> list[str]:
    braces = re.search(r"\{([^{},]*,[^{}]*)\}", pattern)
    if braces is None:
        return [pattern]
    before, after = pattern[: braces.start()], pattern[braces.end() :]
    return [line for choice in braces[1].split(",") for line in _alternatives(before + choice.strip() + after)]
