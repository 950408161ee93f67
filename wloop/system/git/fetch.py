"""Getting a pull request's commits, and keeping them."""

import asyncio
import hashlib
import re
from collections.abc import Collection

from wloop.core.errors import NeedsUser, TryLater
from wloop.core.model.pull_request import PullRequest, Remote, Revision
from wloop.system.git.network import ABSENT, PROMISOR, transfer, with_token
from wloop.system.git.repository import OFFLINE, GitFailed, Repository

PINS = "refs/wloop"
_WAITS_FOR_PULL_REF = (0, 0.3, 1.0)
_DEEPER = ("--deepen=200", "--unshallow")
_QUIETLY = ("--quiet", "--no-tags", "--no-write-fetch-head", "--no-prune", "--no-recurse-submodules", "--refmap=")
_RACED = re.compile(
    r"cannot lock ref|\.lock': File exists|shallow file has changed|on a complete repository"
    r"|bad object (worktrees|refs/wloop)/|/commondir"  # a worktree or a pin is just being made or dropped
)


async def fetch_revision(repo: Repository, remote: Remote, pr: PullRequest) -> Revision:
    """The pull request's head, with its base and merge base. All three stay until `unpin`."""
    base = pr.base
    merge_base = await _merge_base(repo, pr.head, base)
    if merge_base:
        await pin(repo, pr, pr.head, base)  # the merge base is an ancestor of both
    elif not pr.address.is_local:
        base, merge_base = await _download(repo, remote, pr)
    if merge_base is None:
        shallow = _is_shallow(repo)
        raise NeedsUser(
            f"{pr.head_branch} and {pr.base_branch} have no history in common in {repo.path}.",
            fix="Run `git fetch --unshallow` there." if shallow else "Choose the base that the branch started from.",
        )
    if not pr.address.is_local:
        await _fetch_files(repo, remote, pr.head, base, merge_base)
    return Revision(pr.head, base, merge_base, pr.base_branch)


async def pin(repo: Repository, pr: PullRequest, *commits: str) -> None:
    """Keep commits from garbage collection, whatever is force-pushed over them."""
    updates = "".join(f"update {pin_ref(pr, commit)}\0{commit}\0\0" for commit in sorted(set(commits)))
    await repo.git("update-ref", "--stdin", "-z", stdin=updates.encode(), env=OFFLINE)


async def unpin(repo: Repository, pr: PullRequest, but: Collection[str] = ()) -> None:
    listed = await repo.git("for-each-ref", "--format=%(refname) %(objectname)", pin_ref(pr, ""))
    deletions = (f"delete {ref}\n" for ref, commit in map(str.split, listed.splitlines()) if commit not in but)
    await repo.git("update-ref", "--stdin", stdin="".join(deletions).encode())


def pin_ref(pr: PullRequest, name: str) -> str:
    # A forge's id survives a renamed repository, but may hold anything.
    key = hashlib.sha256(f"{pr.address.forge} {pr.id}".encode()).hexdigest()[:16]
    return f"{PINS}/{key}/{name}"


async def _download(repo: Repository, remote: Remote, pr: PullRequest) -> tuple[str, str | None]:
    """The base and the merge base, pinned. Asking for the commits themselves cannot lag, but some servers refuse."""
    base = pr.base
    refspecs = [f"+{commit}:{pin_ref(pr, commit)}" for commit in {pr.head, base}]
    if not await _fetch(repo, remote, refspecs):
        refspecs = [f"+{remote.head_ref}:{pin_ref(pr, 'head')}", f"+{remote.base_ref}:{pin_ref(pr, 'base')}"]
        base = await _fetch_refs(repo, remote, pr, refspecs)
        await pin(repo, pr, pr.head, base)
    merge_base = await _merge_base(repo, pr.head, base)
    for deeper in _DEEPER:
        if merge_base is None and _is_shallow(repo):
            fetched = await _fetch(repo, remote, refspecs, deeper)
            merge_base = await _merge_base(repo, pr.head, base)
            if merge_base is None and not fetched:
                raise TryLater(f"Another fetch is deepening {repo.path}.")
    return base, merge_base


async def _fetch_files(repo: Repository, remote: Remote, *commits: str) -> None:
    """A partial clone lacks files. Git would fetch each when it is first read, but without the token."""
    if not repo.is_partial:
        return
    listed = await repo.git("rev-list", "--objects", "--no-walk", "--quiet", "--missing=print", *commits, "--")
    if missing := listed.replace("?", ""):
        whole = [("fetch.negotiationAlgorithm", "noop")]  # or the server leaves out what our commits refer to
        await transfer(
            repo, remote, "fetch", *_QUIETLY, "--stdin", "--", remote.url, stdin=missing.encode(), extra=whole
        )


async def _fetch_refs(repo: Repository, remote: Remote, pr: PullRequest, refspecs: list[str]) -> str:
    """Waits for the head to show. Returns the base: the branch's tip, if the forge's is force-pushed away."""
    for wait in _WAITS_FOR_PULL_REF:
        await asyncio.sleep(wait)
        await _fetch(repo, remote, refspecs)
        base = await repo.resolve(pr.base) or await repo.resolve(pin_ref(pr, "base"))
        if base and await repo.resolve(pr.head):
            return base
    raise TryLater(f"{remote.url} does not serve commit {pr.head[:12]} of {pr.address} yet.")


async def _fetch(repo: Repository, remote: Remote, refspecs: list[str], *options: str) -> bool:
    """False when the server lacks what was asked for, or another fetch was in the way."""
    # A partial clone accepts commits that refer to files it lacks only from a remote that promises those.
    into, source = (with_token(repo, remote), PROMISOR) if repo.is_partial else (repo, remote.url)
    try:
        await transfer(into, remote, "fetch", *_QUIETLY, *options, "--", source, *refspecs)
    except GitFailed as error:
        if ABSENT.search(error.complaint) or _RACED.search(error.complaint):
            return False
        raise
    return True


async def _merge_base(repo: Repository, head: str, base: str) -> str | None:
    """None when a commit is missing, or a shallow history may hide the answer."""
    found = await repo.run("merge-base", "--end-of-options", head, base, env=OFFLINE, accept=(0, 1, 128))
    if found.code:
        return None
    merge_base = found.text.strip()
    if _is_shallow(repo) and await repo.git("rev-list", "--max-parents=0", head, base, f"^{merge_base}", "--"):
        return None
    return merge_base


def _is_shallow(repo: Repository) -> bool:
    return (repo.common_dir / "shallow").exists()
