"""Finds past changes that a later commit had to fix, and gives one a repository that ends with it."""

import asyncio
import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path

from wloop.core.backtest import blaming
from wloop.core.backtest.blaming import Blame, BlamedLine
from wloop.core.backtest.history import Change, PastCommit, changes_in
from wloop.core.errors import NeedsUser
from wloop.core.model.backtest import Fault, PastCase
from wloop.core.text.wording import short
from wloop.system.git.copies import remove_tree
from wloop.system.git.diffs import diff
from wloop.system.git.names import path_argument
from wloop.system.git.repository import Repository

COMMITS_READ = 20_000
FIXES_AT_A_TIME = 150  # all are blamed before any is chosen, so asking for more cases keeps the first ones
MOST_FIXES = 1_500
LARGEST_CHANGE = 1_500  # changed lines
MOST_CHANGED_FILES = 40
BASE_BRANCH = "base"
_LONG = 900.0
_BLAMED_LINE = re.compile(
    r"^([0-9a-f]{40,64}) (\d+) \d+.*\n(?:.*\n)*?(boundary\n)?(?:previous .*\n)?filename (.*)\n", re.M
)


@dataclass(frozen=True)
class Search:
    cases: list[PastCase]
    commits: int  # that were read
    fixes: int  # that were blamed
    is_shallow: bool


async def find_cases(repo: Repository, wanted: int, progress: Callable[[int], None]) -> Search:
    """Only reads. `progress` is told how many fixes have been blamed."""
    await _refuse_partial_clone(repo)
    head = await repo.resolve("HEAD") or ""
    commits = await _commits(repo, head) if head else {}
    changes = changes_in(commits, head)
    change_of = {commit.id: change for change in changes for commit in change.commits}
    fixes = sorted((one for one in changes if one.is_fix), key=lambda one: -one.head.committed)[:MOST_FIXES]
    slots, blamed = asyncio.Semaphore(min(os.cpu_count() or 1, 8) + 1), 0

    async def blame(fix: Change) -> Blame | None:
        nonlocal blamed
        async with slots:
            found = await _blame(repo, fix, change_of)
        progress(blamed := blamed + 1)
        return found

    blames: list[Blame] = []
    cases: dict[str, PastCase | None] = {}
    while blamed < len(fixes) and sum(map(bool, cases.values())) < wanted:
        blames += filter(None, await asyncio.gather(*map(blame, fixes[blamed : blamed + FIXES_AT_A_TIME])))
        for own in blaming.by_change(blames, commits[head].committed):
            if own[0].change.head.id in cases or sum(map(bool, cases.values())) < wanted:
                cases[own[0].change.head.id] = await _case(repo, own)
    is_shallow = await repo.git("rev-parse", "--is-shallow-repository") == "true"
    return Search([case for case in cases.values() if case], len(commits), blamed, is_shallow)


async def history_until(repo: Repository, case: PastCase, folder: Path) -> str:
    """Makes a repository that holds no object from after the change, and returns the change's branch in it."""
    if await repo.resolve(case.head) is None:
        raise NeedsUser(f"{repo.path} no longer has the commit {short(case.head)}.", "Run `wloop backtest` again.")
    await remove_tree(folder)
    folder.mkdir(parents=True)
    copy, branch = Repository(folder, repo.environ), f"change-{short(case.head)}"
    hashes = await repo.git("rev-parse", "--show-object-format")
    await copy.git("init", "--quiet", "--template=", "--initial-branch=none", f"--object-format={hashes}")
    options = ["--quiet", "--no-tags", "--no-write-fetch-head", "--update-shallow", "--keep"]
    refspecs = [f"{case.head}:refs/heads/{branch}", f"{case.base}:refs/heads/{BASE_BRANCH}"]
    # Only the second protocol serves a commit that is no branch's tip. Old commits often fail git's strict checks.
    settings = {"protocol.version": "2", "protocol.file.allow": "always", "fetch.fsckObjects": "false"}.items()
    await copy.git("fetch", *options, "--", str(repo.common_dir), *refspecs, settings=settings, timeout=_LONG)
    return branch


async def _refuse_partial_clone(repo: Repository) -> None:
    found = await repo.run(
        "config", "--get-regexp", r"^remote\..*\.promisor$|^extensions\.partialclone$", accept=(0, 1)
    )
    if found.stdout:
        cause = f"{repo.path} is a partial clone, so reading its history would download old files one by one."
        raise NeedsUser(cause, "Run the backtest in a clone that was made without --filter.")


async def _commits(repo: Repository, head: str) -> dict[str, PastCommit]:
    options = ["-z", f"--max-count={COMMITS_READ}", "--format=%H%x00%P%x00%an%x00%at%x00%ct%x00%s%x00%b"]
    fields = (await repo.git("log", *options, head, "--")).split("\0")[:-1]
    rows = zip(*(fields[start::7] for start in range(7)), strict=True)
    return {
        name: PastCommit(name, tuple(parents.split()), author, int(authored or 0), int(committed or 0), subject, body)
        for name, parents, author, authored, committed, subject, body in rows
    }


async def _blame(repo: Repository, fix: Change, change_of: Mapping[str, Change]) -> Blame | None:
    if await _size(repo, fix) is None:
        return None
    whole, lines = await diff(repo, fix.base, fix.head.id), []
    for path, numbers in blaming.lines_to_blame(blaming.fixed_files(whole)).items():
        # Git stops at the first commit that is too old, and marks its lines as a boundary.
        options = [f"--max-age={max(fix.head.committed - blaming.LONGEST_WAIT, 0)}", *(f"-L{n},{n}" for n in numbers)]
        plain = ["--line-porcelain", "-w", "-M", "--no-ignore-revs-file"]
        printed = await repo.git("blame", *plain, *options, fix.base, "--", path_argument(path))
        for commit, number, is_too_old, name in _BLAMED_LINE.findall(printed):
            lines.append(BlamedLine("" if is_too_old else commit, name, int(number)))
    return blaming.blame_for(fix, whole, lines, change_of)


async def _size(repo: Repository, change: Change) -> int | None:
    """Returns its changed lines, or None if it is too large for a case."""
    printed = await repo.git("diff-tree", "-r", "-M", "--shortstat", change.base, change.head.id)
    files, *lines = [int(number) for number in re.findall(r"\d+", printed)] or [0]
    return sum(lines) if files <= MOST_CHANGED_FILES and sum(lines) <= LARGEST_CHANGE else None


async def _case(repo: Repository, blames: Sequence[Blame]) -> PastCase | None:
    change = blames[0].change
    if not (size := await _size(repo, change)):
        return None
    paths = tuple(sorted((await diff(repo, change.base, change.head.id)).paths))
    faults = tuple(
        Fault(
            b.fix.head.id,
            b.fix.title,
            _day(b.fix),
            b.fix.message,
            blaming.patch_of(b.files),
            blaming.places_of(b.lines),
        )
        for b in blames
    )
    return PastCase(
        change.base, change.head.id, change.title, change.commits[0].author, _day(change), paths, size, faults
    )


def _day(change: Change) -> date:
    return datetime.fromtimestamp(change.head.committed, UTC).date()
