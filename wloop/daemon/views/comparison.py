"""The diff that the person reads: the whole pull request, or what its author has changed since a review."""

from dataclasses import dataclass

from wloop.core.model.diff import Diff
from wloop.core.model.pull_request import Revision
from wloop.core.model.state import PullRequestState
from wloop.core.model.turn import Scope
from wloop.daemon.turns.diff_cache import DiffCache
from wloop.system.git.repository import Repository


@dataclass(frozen=True)
class Comparison:
    since: str | None  # None: the whole pull request
    revision: Revision
    diff: Diff  # files that conflicted with the base come last
    has_new: bool  # there is an earlier review to compare with
    carried: tuple[str, ...] = ()  # not changed since, but no round has read them


async def compare(
    state: PullRequestState, revision: Revision, repo: Repository, cache: DiffCache, *, whole: bool
) -> Comparison:
    since, unread = _earlier_review(state, revision)
    if whole or since is None:
        files = (await cache.of(repo, Scope(revision))).files
        return Comparison(None, revision, Diff(tuple(files)), has_new=since is not None)
    diffs = await cache.of(repo, Scope(revision, since))
    conflicted = diffs.new.conflicted if diffs.new else frozenset()
    new = Diff(tuple(sorted(diffs.files, key=lambda file: file.path in conflicted)), conflicted)
    carried = tuple(path for path in unread if path in diffs.whole.by_path and path not in new.by_path)
    return Comparison(since.head, revision, new, has_new=True, carried=carried)


def _earlier_review(state: PullRequestState, revision: Revision) -> tuple[Revision | None, tuple[str, ...]]:
    """The reviewed revision and what is unread. With nothing new, the revision that the last round compared with."""
    reviewed = state.watch.reviewed
    if reviewed is None:
        return None, ()
    if reviewed.revision.diff_id != revision.diff_id:
        return reviewed.revision, reviewed.unread
    compared = [turn.scope.since for turn in state.turns if turn.kind == "review"]
    earlier = [since for since in compared if since is None or since.diff_id != revision.diff_id]
    return earlier[-1] if earlier else None, reviewed.unread
