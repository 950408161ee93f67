"""Pushing, which is never forced."""

import re
from collections.abc import Iterable

from wloop.core.errors import NeedsUser
from wloop.core.model.pull_request import Remote
from wloop.core.sync.remote_url import parse_remote_url
from wloop.system.git.commits import uses_lfs
from wloop.system.git.network import transfer
from wloop.system.git.repository import GitFailed, Repository

_BEHIND = re.compile(r"\((fetch first|non-fast-forward)\)")
_NO_WORKFLOW_RIGHT = re.compile(r"`workflows?` (scope|permission)")


async def push(repo: Repository, remote: Remote, commit: str, published: Iterable[str] = ()) -> bool:
    """Pushes the commit, and is safe to repeat. `published` are commits that the branch is known to have had.

    Returns False if the branch has commits that this one lacks, or the push would bring back what was taken off it.
    """
    tracking = await _tracking_refs(repo, remote)
    tip = await remote_tip(repo, remote)
    if tip and await contains(repo, tip, commit):
        await _note_pushed(repo, tracking, tip)
        return True
    for earlier in {*published, *filter(None, [await repo.resolve(ref) for ref in tracking])}:
        shared = await repo.run("merge-base", earlier, commit, accept=(0, 1, 128))
        if not (tip and (shared.code or await contains(repo, tip, shared.text.strip()))):
            return False
    if is_sent := await _send(repo, remote, commit):
        await _note_pushed(repo, tracking, commit)
    return is_sent


async def remote_tip(repo: Repository, remote: Remote) -> str | None:
    listed = await transfer(repo, remote, "ls-remote", "--", remote.url, remote.head_ref)
    return next((commit for commit, ref in map(str.split, listed.splitlines()) if ref == remote.head_ref), None)


async def last_seen(repo: Repository, remote: Remote) -> str:
    """Where the branch was on the remote, as far as the checkout knows."""
    return next(filter(None, [await repo.resolve(ref) for ref in await _tracking_refs(repo, remote)]), "")


async def _tracking_refs(repo: Repository, remote: Remote) -> list[str]:
    """Such as `origin/<branch>`. Git keeps them up to date only when it pushes to a remote by its name."""
    urls = re.findall(r"^(.+?)\t(.+) \(push\)", await repo.git("remote", "--verbose"), re.MULTILINE)
    names = {name for name, url in urls if remote.url == name or _place(url) == _place(remote.url)}
    return [f"refs/remotes/{name}/{remote.head_ref.removeprefix('refs/heads/')}" for name in sorted(names)]


def _place(url: str) -> str:
    """The same for a repository's HTTPS and SSH addresses."""
    return "/".join(parsed).lower() if (parsed := parse_remote_url(url)) else url


async def _note_pushed(repo: Repository, refs: Iterable[str], commit: str) -> None:
    for ref in refs:  # a stale ref can be in the way, and the push has succeeded all the same
        await repo.run("update-ref", "-m", "update by push", ref, commit, accept=(0, 1, 128))


async def _send(repo: Repository, remote: Remote, commit: str) -> bool:
    if uses_lfs(repo):  # a hook usually pushes LFS files, but we run no hooks
        url = f"file://{remote.url}" if remote.url.startswith("/") else remote.url
        with repo.without_files() as history:  # an agent can leave an `.lfsconfig` that names another server
            await transfer(history, remote, "lfs", "push", "--", url, commit)
    try:
        await transfer(
            repo, remote, "push", "--quiet", "--no-follow-tags", "--", remote.url, f"{commit}:{remote.head_ref}"
        )
    except GitFailed as error:
        if _BEHIND.search(error.complaint):
            return False
        if _NO_WORKFLOW_RIGHT.search(error.complaint):
            raise NeedsUser(
                "GitHub refused the push: it changes a workflow file, and the token lacks the `workflow` scope.",
                fix="Run `gh auth refresh --scopes workflow`, or give the token Workflows: write. Then run "
                "`wloop stop`, and retry.",
            ) from error
        raise
    return True


async def contains(repo: Repository, head: str, commit: str) -> bool:
    return not (await repo.run("merge-base", "--is-ancestor", commit, head, accept=(0, 1, 128))).code
