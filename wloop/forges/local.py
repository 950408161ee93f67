"""The forge that is plain git: a branch against its base, with its reviews kept in wloop."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote

from wloop.core.errors import NeedsUser, NotFound, TryLater
from wloop.core.model.publication import COMMIT_TRAILER, Publication
from wloop.core.model.pull_request import (
    Address,
    Author,
    Check,
    Comment,
    Issue,
    PullRequest,
    Remote,
    Review,
    Side,
    Thread,
)
from wloop.forges.protocol import OwnReview, Quota, ReviewRequest
from wloop.system.git.repository import Repository

VIEWER = "you"
_DESCRIBED_COMMITS = 50


class LocalForge:
    quota: Quota | None = None
    secrets: tuple[str, ...] = ()
    has_pending_reviews = True

    def __init__(self, environ: Mapping[str, str]) -> None:
        self._environ = environ

    def _repository(self, address: Address) -> Repository:
        return Repository(Path(address.repo), self._environ)

    def poll_spacing(self, wanted: float) -> tuple[float, str]:
        return wanted, ""

    async def viewer(self) -> str:
        return VIEWER

    async def login(self) -> str:
        return VIEWER

    async def find(self, address: Address, base: str | None = None) -> PullRequest:
        repo = self._repository(address)
        base = base or await _default_base(repo)
        tips = await _tips(repo, [address.branch, base])
        if (head := tips.get(f"refs/heads/{address.branch}")) is None:
            raise NotFound(f"There is no branch {address.branch} in {repo.path}.", fix="`git branch` lists them.")
        if base == address.branch:
            base = head  # work on the base itself is measured from where it stands now
        if (base_tip := _branch_tip(tips, base) or await repo.resolve(base)) is None:
            raise NotFound(f"There is no {base} in {repo.path}.", fix="Give --base a branch, a tag or a commit.")
        pr, _ = await _read(repo, address, head, base, base_tip)
        return pr

    async def refresh(self, pr: PullRequest) -> PullRequest:
        repo = self._repository(pr.address)
        head, base = _ends(pr, await _tips(repo, [pr.head_branch, pr.base_branch]))
        if _pulse(head, base) == pr.pulse:
            return pr
        if head is None and (pr.state != "open" or not await repo.resolve(pr.head)):
            return replace(pr, state="merged" if pr.state == "merged" else "closed", pulse=_pulse(head, base))
        # Until the branch itself moves, the head may be a commit of uncommitted work on top of it.
        has_moved = head is not None and not pr.pulse.endswith(head)
        now, has_commits = await _read(repo, pr.address, head if head and has_moved else pr.head, pr.base_branch, base)
        if not has_commits and (pr.state == "merged" or await _had_commits(repo, pr)):
            return replace(pr, state="merged", head=now.head, pulse=_pulse(head, base))
        return replace(now if head else replace(pr, state="closed"), pulse=_pulse(head, base))

    async def pulse(self, prs: Sequence[PullRequest]) -> dict[str, str]:
        by_repo = defaultdict(list)
        for pr in prs:
            by_repo[self._repository(pr.address)].append(pr)
        pulses: dict[str, str] = {}
        for repo, group in by_repo.items():
            with contextlib.suppress(NeedsUser, TryLater):
                tips = await _tips(repo, {name for pr in group for name in (pr.head_branch, pr.base_branch)})
                pulses |= {pr.id: _pulse(*_ends(pr, tips)) for pr in group}
        return pulses

    async def review_requests(self) -> list[ReviewRequest]:
        return []

    async def can_write(self, pr: PullRequest, login: str) -> bool:
        return True

    async def issue(self, pr: PullRequest, number: int) -> Issue:
        raise NotFound(f"A local branch has no issue {number}.", fix="Name the pull request on its forge instead.")

    async def check_log(self, pr: PullRequest, check: Check) -> str:
        return ""

    async def remote(self, pr: PullRequest) -> Remote:
        return Remote(pr.address.repo, f"refs/heads/{pr.head_branch}", pr.base_branch)

    async def head_remote(self, pr: PullRequest) -> Remote:
        repo, ref = self._repository(pr.address), f"refs/heads/{pr.head_branch}"
        name = await repo.git("for-each-ref", "--format=%(push:remotename)", ref)
        name = "origin" if name in ("", ".") else name
        if name not in await repo.remotes():
            fix = "Add one with `git remote add origin <url>`."
            raise NeedsUser(f"{pr.head_branch} has no remote to push to.", fix=fix)
        url = await repo.git("remote", "get-url", "--push", "--", name)
        # Git finds a URL that holds a password by the remote's name.
        return Remote(name if re.match(r"https?://[^/]*@", url) else url, ref, pr.base_branch)

    def line_url(self, pr: PullRequest, commit: str, path: str, line: int | None) -> str | None:
        return None

    async def own_review(self, pr: PullRequest, marker: str) -> OwnReview | None:
        return None

    async def commentable_lines(self, pr: PullRequest) -> dict[tuple[str, Side], list[range]]:
        return {}

    # Writes go nowhere: the store already holds what they say.

    async def begin_review(self, pr: PullRequest, publication: Publication) -> str:
        return pr.head

    async def submit_review(self, pr: PullRequest, review: str, publication: Publication) -> None: ...

    async def drop_review(self, pr: PullRequest, review: str) -> None: ...

    async def reply(self, pr: PullRequest, thread: Thread, body: str) -> None: ...

    async def resolve(self, pr: PullRequest, thread: Thread, resolved: bool = True) -> None: ...

    async def dismissal_reason(self, pr: PullRequest) -> str | None:
        return None

    async def comment(self, pr: PullRequest, body: str) -> None: ...

    async def remove(self, pr: PullRequest, item: Comment | Review, thread: Thread | None) -> None: ...

    async def describe(self, pr: PullRequest, description: str) -> None: ...

    async def request_reviews(self, pr: PullRequest, logins: Sequence[str]) -> None: ...

    async def close(self) -> None: ...


async def _default_base(repo: Repository) -> str:
    candidates = ("refs/remotes/origin/HEAD", "refs/heads/main", "refs/heads/master")
    listed = await repo.git("for-each-ref", "--format=%(refname) %(symref)", *candidates)
    targets = {ref: target or ref for ref, _, target in (line.partition(" ") for line in listed.split("\n"))}
    for ref in candidates:
        if ref in targets:
            return targets[ref].split("/", 2)[2]
    raise NeedsUser(f"{repo.path} has no default branch on origin, no main and no master.", fix="Name one with --base.")


async def _tips(repo: Repository, branches: Iterable[str]) -> dict[str, str]:
    """The commits of local and remote-tracking branches with these names, by ref."""
    refs = [f"refs/{kind}/{branch}" for branch in branches for kind in ("heads", "remotes")]
    listed = await repo.git("for-each-ref", "--format=%(refname) %(objectname)", *refs)
    return {ref: commit for ref, _, commit in (line.partition(" ") for line in listed.split("\n"))}


def _branch_tip(tips: Mapping[str, str], branch: str) -> str | None:
    return tips.get(f"refs/heads/{branch}") or tips.get(f"refs/remotes/{branch}")


def _ends(pr: PullRequest, tips: Mapping[str, str]) -> tuple[str | None, str]:
    """The head and the base now. A base that is no branch, or no longer one, stays where it was."""
    return tips.get(f"refs/heads/{pr.head_branch}"), _branch_tip(tips, pr.base_branch) or pr.base


def _pulse(head: str | None, base: str) -> str:
    return f"{base}..{head}" if head else "deleted"


async def _had_commits(repo: Repository, pr: PullRequest) -> bool:
    return bool(await repo.git("rev-list", "--max-count=1", "--ignore-missing", pr.head, f"^{pr.base}", "--"))


async def _read(repo: Repository, address: Address, head: str, base: str, base_tip: str) -> tuple[PullRequest, bool]:
    """The pull request, and whether it has commits of its own."""
    listed = await repo.git("log", "-z", "--reverse", "--format=%an%x00%ct%x00%s%x00%b", head, f"^{base_tip}", "--")
    fields = listed.split("\0")[:-1]
    authors, times, subjects, bodies = (fields[start::4] for start in range(4))
    # Leave out a fix loop's commit messages: the author did not write them, and blind reviewers must not see them.
    own = [index for index, body in enumerate(bodies) if not body.rstrip().endswith(COMMIT_TRAILER)]
    subjects, bodies = [subjects[index] for index in own], [bodies[index] for index in own]
    messages = [f"{subject}\n\n{body}".strip() for subject, body in zip(subjects, bodies, strict=True)]
    description = bodies[0].strip() if len(bodies) == 1 else "\n\n".join(map(_bullet, messages[:_DESCRIBED_COMMITS]))
    pr = PullRequest(
        id=f"{address.repo}#{address.branch}",
        address=address,
        url=f"file://{quote(address.repo)}#{quote(address.branch)}",
        title=next(filter(None, subjects), address.branch),
        description=description,
        author=Author(next(iter(authors), VIEWER), is_insider=True),
        viewer=VIEWER,
        head=head,
        head_branch=address.branch,
        base=base_tip,
        base_branch=base,
        pulse=_pulse(head, base_tip),
        updated_at=datetime.fromtimestamp(int(times[-1]), UTC) if times else datetime.now(UTC),
    )
    return pr, bool(fields)


def _bullet(message: str) -> str:
    return "- " + re.sub(r"\n(?=.)", "\n  ", message)
