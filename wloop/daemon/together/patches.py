"""A pull request as a patch."""

from base64 import b64encode
from dataclasses import dataclass

from wloop.core.model.pull_request import Revision
from wloop.core.model.state import PullRequestState
from wloop.system.git.diffs import patch, patch_since
from wloop.system.git.repository import Repository


@dataclass(frozen=True)
class Patch:
    head: str
    since: str | None  # None: the whole pull request
    base64: str  # a file need not be UTF-8
    conflicted: list[str]  # with the base, so the whole of their change is in it


async def patch_of(state: PullRequestState, repo: Repository, revision: Revision, *, new: bool) -> Patch:
    """With `new`, only what has changed since the reviewed head, if there is one."""
    since = state.watch.reviewed.revision if new and state.watch.reviewed else None
    if since:
        printed, conflicted = await patch_since(repo, since, revision)
    else:
        printed, conflicted = await patch(repo, revision.merge_base, revision.head), frozenset()
    return Patch(revision.head, since.head if since else None, b64encode(printed).decode(), sorted(conflicted))
