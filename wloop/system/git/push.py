"""Pushing, which is never forced."""

import re

from wloop.core.model.pull_request import Remote
from wloop.system.git.commits import uses_lfs
from wloop.system.git.network import transfer
from wloop.system.git.repository import GitFailed, Repository

_BEHIND = re.compile(r"\((fetch first|non-fast-forward)\)")


async def push(repo: Repository, remote: Remote, commit: str) -> bool:
    """Pushes the commit, and is safe to repeat. Returns False if the branch has commits that this one lacks."""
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
        raise
    return True


async def contains(repo: Repository, head: str, commit: str) -> bool:
    return not (await repo.run("merge-base", "--is-ancestor", commit, head, accept=(0, 1, 128))).code
