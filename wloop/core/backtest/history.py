"""Groups commits into the changes that landed, whether they were squashed, merged or rebased."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

MOST_COMMITS = 30  # in one change
REBASE_SECONDS = 2  # between the commits that one rebase writes

_FIX = re.compile(
    r"\b(bug-?fix|hotfix|fix(e[sd]|ing)?|bug|regression|crash(es)?|broken?|incorrect(ly)?|wrong(ly)?)\b"
    r"|^(\S+: )?(correct|repair|prevent|restore)(s|ed)?\b",
    re.I,
)
_NOT_BEHAVIOUR = re.compile(
    r"^\W*(docs?|style|tests?|types|ci|chore|build|refactor|release|revert|bump)\b"
    r"|^fix\((docs?|deps|tests?|ci|types?)\)|\bfix(e[sd])? (\w+ )?(tests?|docs?|ci|build|comments?|types|warnings?)\b"
    r"|\b(typos?|spelling|grammar|docstrings?|documentation|readme|changelog|whitespace|indentation|reformat\w*"
    r"|code (style|format\w*)|lint(s|er|ing)?|eslint|prettier|flake8|pep ?8|ruff|pyupgrade|pre-commit|mypy|pyright"
    r"|typings?|type (hints?|annotations?)|(apply|run|use) black)\b|^(fix(e[sd])? )?(format(ting)?|style)\W*$",
    re.I,
)
_PULL_REQUEST = re.compile(r"^Merge pull request |\(#\d+\)$")
_LONG_LIVED_BRANCH = re.compile(
    r"Merge (tag |(remote-tracking )?branch '(\w+/(?=main|master))?(main|master|stable|dev(elop)?|v?\d+\.[\dx.]+)')"
)


@dataclass(frozen=True)
class PastCommit:
    id: str
    parents: tuple[str, ...]
    author: str
    authored: int
    committed: int
    subject: str
    body: str


@dataclass(frozen=True)
class Change:
    """`commits` are oldest first, and end with the merge if there is one."""

    base: str
    commits: tuple[PastCommit, ...]

    @property
    def head(self) -> PastCommit:
        return self.commits[-1]

    @property
    def title(self) -> str:
        """A forge puts a pull request's title in the merge's subject, or in the first line below it."""
        merge = self.head
        if len(merge.parents) > 1 and not merge.subject.startswith("Merge "):
            return merge.subject
        if len(merge.parents) > 1 and merge.body[:1].isalnum() and not merge.body.startswith("Conflicts:"):
            return merge.body.partition("\n")[0]
        return self.commits[0].subject

    @property
    def message(self) -> str:
        return "\n\n".join(f"{commit.subject}\n\n{commit.body}".strip() for commit in self.commits)

    @property
    def is_about_behaviour(self) -> bool:
        return not _NOT_BEHAVIOUR.search(self.title)

    @property
    def is_fix(self) -> bool:
        return self.is_about_behaviour and any(map(_FIX.search, (self.title, self.commits[0].subject)))


def changes_in(commits: Mapping[str, PastCommit], head: str) -> list[Change]:
    """Oldest first. A commit whose parent is not among `commits` has no diff that could be trusted, and is left out."""
    seen: set[str] = set()
    changes: list[Change] = []
    waiting = list(_first_parents(commits, head, seen))
    while waiting:
        if (commit := waiting.pop()).id in seen:
            continue
        seen.add(commit.id)
        brought = _brought_by(commit, commits, seen)
        if _joins_branches(commit, brought):
            waiting += [each for parent in commit.parents[1:] for each in _first_parents(commits, parent, seen)]
        elif commit.parents and commit.parents[0] in commits:
            seen.update(each.id for each in brought)
            change = Change(commit.parents[0], (*sorted(brought, key=lambda each: each.authored), commit))
            if changes and _was_rebased_with(changes[-1], change):
                earlier = changes.pop()
                change = Change(earlier.base, (*earlier.commits, commit))
            changes.append(change)
    return changes


def _first_parents(commits: Mapping[str, PastCommit], start: str, seen: set[str]) -> Iterator[PastCommit]:
    commit = commits.get(start)
    while commit and commit.id not in seen:
        yield commit
        commit = commits.get(commit.parents[0]) if commit.parents else None


def _brought_by(merge: PastCommit, commits: Mapping[str, PastCommit], seen: set[str]) -> list[PastCommit]:
    """Parents first. It stops counting once they are too many for one change."""
    found: dict[str, PastCommit] = {}
    waiting = list(merge.parents[1:])
    while waiting and len(found) <= MOST_COMMITS:
        if (name := waiting.pop()) in commits and name not in seen and name not in found:
            found[name] = commits[name]
            waiting += commits[name].parents
    return list(reversed(found.values()))


def _joins_branches(merge: PastCommit, brought: list[PastCommit]) -> bool:
    """Such a merge is no change of its own: it brings those of another long-lived branch."""
    if len(merge.parents) < 2:
        return False
    has_pull_requests = any(_PULL_REQUEST.search(commit.subject) for commit in brought)
    return len(brought) > MOST_COMMITS or has_pull_requests or bool(_LONG_LIVED_BRANCH.match(merge.subject))


def _was_rebased_with(earlier: Change, later: Change) -> bool:
    """A rebase keeps each commit's author and time, and commits them all at once. A fix always stands alone."""
    pair = first, second = earlier.head, later.head
    return (
        second.parents == (first.id,)
        and len(first.parents) == 1
        and len(earlier.commits) < MOST_COMMITS
        and first.author == second.author
        and abs(second.committed - first.committed) <= REBASE_SECONDS
        and all(commit.committed > commit.authored + REBASE_SECONDS for commit in pair)
        and not any(_PULL_REQUEST.search(commit.subject) for commit in pair)
        and not (earlier.is_fix or later.is_fix)
    )
