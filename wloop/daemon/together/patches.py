"""A pull request as a patch."""

from base64 import b64encode
from dataclasses import dataclass

from wloop.daemon.sync.revisions import Revisions
from wloop.system.git.diffs import patch, patch_since


@dataclass(frozen=True)
class Patch:
    head: str
    since: str | None  # None: the whole pull request
    base64: str  # a file need not be UTF-8
    conflicted: list[str]  # with the base, so the whole of their change is in it


async def patch_of(revisions: Revisions, watch_id: int, *, new: bool) -> Patch:
    """With `new`, only what has changed since the reviewed head, if there is one."""
    state, repo, revision = await revisions.current(watch_id)
    since = state.watch.reviewed.revision if new and state.watch.reviewed else None
    if since:
        printed, conflicted = await patch_since(repo, since, revision)
    else:
        printed, conflicted = await patch(repo, revision.merge_base, revision.head), frozenset()
    return Patch(revision.head, since.head if since else None, b64encode(printed).decode(), sorted(conflicted))
