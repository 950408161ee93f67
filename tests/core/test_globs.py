import pytest

from wloop.core.config.schema import ReviewConfig
from wloop.core.text.globs import is_lock_file, matches


@pytest.mark.parametrize(
    ("patterns", "taken", "left"),
    [
        (["migrations/"], "app/migrations/0001.py", "app/migrations.py"),
        (["*.sql"], "db/機能 one.sql", "db/a.sql.md"),
        (["/deploy/"], "deploy/a/b", "app/deploy/a"),
        (["deploy/*"], "deploy/a/b", "deploy.md"),
        (["./deploy"], "deploy/a", "app/deploy/a"),
        (["src/**/*.{js, ts}"], "src/a/b.ts", "src/a/b.tsx"),
        (["*.py", "!tests/"], "app/a.py", "tests/a.py"),
    ],
)
def test_patterns_mean_what_people_expect(patterns, taken, left):
    assert matches(taken, patterns)
    assert not matches(left, patterns)


@pytest.mark.parametrize("path", [".github/workflows/ci.yml", "a/CLAUDE.md", ".github/CODEOWNERS", "a\nb/migrations/1"])
def test_the_default_risky_paths_are_found_at_any_depth_and_under_any_name(path):
    assert matches(path, ReviewConfig().risky_paths)


def test_only_real_lock_files_are_exempt_from_reading():
    paths = ["uv.lock", "web/package-lock.json", "go.sum", "run.lock", "uv.lock/run.py", "my-package-lock.json"]
    assert [path for path in paths if is_lock_file(path)] == paths[:3]
