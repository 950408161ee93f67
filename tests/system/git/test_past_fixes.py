"""Which past changes become a backtest's cases."""

from datetime import UTC, datetime, timedelta

import pytest

from wloop.core.errors import NeedsUser
from wloop.system.git.past_fixes import find_cases

TOTAL = "def total(numbers):\n    return sum(numbers[1:])\n"
MEAN = "\n\ndef mean(numbers):\n    return total(numbers) // len(numbers)\n"
RIGHT_TOTAL = TOTAL.replace("[1:]", "")


async def cases(checkout, wanted=5):
    return (await find_cases(checkout.repo, wanted, lambda count: None)).cases


async def told(checkout, wanted=5):
    return {case.title: [fault.title for fault in case.faults] for case in await cases(checkout, wanted)}


def on_day(checkout, committed, authored=None):
    for role, day in (("COMMITTER", committed), ("AUTHOR", authored or committed)):
        checkout.environ[f"GIT_{role}_DATE"] = (datetime(2030, 1, 1, tzinfo=UTC) + timedelta(day)).isoformat()


def merge(checkout, branch, title, into="main"):
    checkout.on(into).git("merge", "--no-ff", "-m", f"Merge pull request #1 from a/{branch}\n\n{title}", branch)


async def test_several_fixes_of_one_change_are_one_case_even_after_a_rename(project):
    base = project.git("rev-parse", "HEAD")
    head = project.commit({"calc.py": TOTAL + MEAN}, "Add sums (#1)")
    project.commit({"calc.py": RIGHT_TOTAL + MEAN}, "Fix the total (#2)")
    project.commit({"calc.py": None, "sums.py": RIGHT_TOTAL + MEAN}, "Rename (#3)")
    project.commit({"sums.py": RIGHT_TOTAL + MEAN.replace("//", "/")}, "The mean was wrong (#4)")

    [case] = await cases(project)
    assert (case.base, case.head, case.paths) == (base, head, ("calc.py",))
    assert [fault.places for fault in case.faults] == [("calc.py:2",), ("calc.py:6",)]
    assert "+    return sum(numbers)" in case.faults[0].patch


async def test_a_merged_branch_is_one_change_and_its_own_fixes_are_no_case(project):
    project.branch("stable")
    project.branch("sums", {"calc.py": TOTAL + MEAN}, "Add sums")
    project.commit({"calc.py": TOTAL + MEAN.replace("//", "/")}, "Fix the mean")
    merge(project, "sums", "Sums and means", into="stable")
    assert await told(project) == {}

    project.branch("first", {"calc.py": RIGHT_TOTAL + MEAN.replace("//", "/")}, "Count from zero")
    merge(project, "first", "Fix the total", into="stable")
    project.on("main").git("merge", "--no-ff", "-m", "Merge branch 'stable'", "stable")
    assert await told(project) == {"Sums and means": ["Fix the total"]}


async def test_a_fix_that_was_made_on_two_branches_is_one_fault(project):
    project.commit({"calc.py": TOTAL}, "Add total")
    project.branch("stable", {"calc.py": RIGHT_TOTAL}, "Backport the fix")
    project.on("main").commit({"calc.py": RIGHT_TOTAL}, "Fix the total")
    project.git("merge", "-m", "Merge branch 'stable'", "stable")
    assert [len(case.faults) for case in await cases(project)] == [1]


async def test_commits_that_were_rebased_together_are_one_change(project):
    base = project.git("rev-parse", "HEAD")
    on_day(project, 3, authored=1)
    project.commit({"calc.py": TOTAL}, "Add total")
    on_day(project, 3, authored=2)
    head = project.commit({"calc.py": TOTAL + MEAN}, "Add mean")
    on_day(project, 4)
    project.commit({"calc.py": RIGHT_TOTAL + MEAN}, "Fix the total")
    assert [(case.base, case.head) for case in await cases(project)] == [(base, head)]


@pytest.mark.parametrize(
    ("path", "mended", "subject"),
    [
        ("calc.py", RIGHT_TOTAL, "Count from zero, as a new feature"),
        ("calc.py", RIGHT_TOTAL, "Fix a typo"),
        ("calc.py", TOTAL.replace("sum(numbers[1:])", "sum(\n        numbers[1:],\n    )"), "Fix the total"),
        ("calc.py", TOTAL.replace("    return", "    # Skips one.\n    return"), "Fix the total"),
        ("calc.py", RIGHT_TOTAL + "x = 1\n" * 100, "Fix the total"),
        ("tests/calc.py", RIGHT_TOTAL, "Fix the total"),
        ("calc.test.js", RIGHT_TOTAL, "Fix the total"),
        ("calc.md", RIGHT_TOTAL, "Fix the total"),
    ],
)
async def test_only_a_small_fix_of_the_sources_behaviour_counts(project, path, mended, subject):
    project.commit({path: TOTAL}, "Add total")
    project.commit({path: mended}, subject)
    assert await told(project) == {}


async def test_a_huge_change_is_no_case(project):
    project.commit({"calc.py": TOTAL, "table.py": "x = 1\n" * 2_000}, "Add everything")
    project.commit({"calc.py": RIGHT_TOTAL}, "Fix the total")
    assert await told(project) == {}


async def test_an_ancient_line_is_not_blamed_on_the_oldest_commit_that_git_looked_at(project):
    on_day(project, 1)
    project.commit({"calc.py": TOTAL}, "Add total")
    on_day(project, 2)
    project.branch("mean", {"calc.py": TOTAL + MEAN}, "Add mean")
    on_day(project, 400)
    merge(project, "mean", "Means")
    project.commit({"calc.py": RIGHT_TOTAL + MEAN}, "Fix the total")
    assert await told(project) == {}


async def test_a_fix_with_a_test_comes_before_one_that_only_adds_a_guard(project):
    project.commit({"calc.py": TOTAL}, "Add total")
    project.commit({"mean.py": MEAN}, "Add mean")
    project.commit({"calc.py": RIGHT_TOTAL, "test_calc.py": "assert total([1]) == 1\n"}, "Fix the total")
    project.commit({"mean.py": MEAN.replace(":\n", ":\n    if not numbers:\n        return 0\n")}, "Fix a crash")
    assert list(await told(project)) == ["Add total", "Add mean"]
    assert list(await told(project, 1)) == ["Add total"]


async def test_a_partial_clone_is_refused_before_it_downloads_anything(project, tmp_path):
    project.git("config", "uploadpack.allowFilter", "true")
    with pytest.raises(NeedsUser, match="partial clone"):
        await cases(project.clone(tmp_path / "partial", "--filter=blob:none"))
