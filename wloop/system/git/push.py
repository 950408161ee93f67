"""Pushing, which is never forced."""

import re

from wloop.core.errors import NeedsUser
from wloop.core.model.pull_request import Remote
from wloop.system.git.commits import uses_lfs
from wloop.system.git.network import transfer
from wloop.system.git.repository import GitFailed, Repository

_BEHIND = re.compile(r"\((fetch first|non-fast-forward)\)")
_NO_WORKFLOW_RIGHT = re.compile(r"`workflows?` (scope|permission)")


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
