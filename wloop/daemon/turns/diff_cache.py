"""Computes the diffs that a turn reads, and keeps the last few."""

import asyncio
import ctypes
import gc
from collections import OrderedDict
from dataclasses import dataclass, replace
from time import monotonic

from wloop.core.model.state import PullRequestState
from wloop.core.model.turn import Scope
from wloop.core.text.globs import is_lock_file
from wloop.core.turns.diff_pages import TurnDiff
from wloop.system.git.diffs import change_since, diff
from wloop.system.git.history import generated_paths
from wloop.system.git.repository import Repository

KEPT = 8
LARGE = 2_000_000  # characters
LARGE_KEPT_FOR = 30.0  # seconds without use


@dataclass
class _Entry:
    diffs: TurnDiff
    is_large: bool
    used_at: float = 0


class DiffCache:
    def __init__(self) -> None:
        self._kept: OrderedDict[Scope, _Entry] = OrderedDict()
        self._has_dropped_large = False

    async def of(self, repo: Repository, scope: Scope) -> TurnDiff:
        if scope.share:
            return replace(await self.of(repo, replace(scope, share=())), share=frozenset(scope.share))
        # A revision gets its `diff_id` only after its diff has been compared.
        key = replace(scope, revision=replace(scope.revision, diff_id=""))
        self._kept[key] = entry = self._kept.pop(key, None) or await _compute(repo, scope)
        entry.used_at = monotonic()
        if len(self._kept) > KEPT:
            self._drop(next(iter(self._kept)))
        return entry.diffs

    def observe(self, state: PullRequestState) -> None:
        if state.watch.is_cleared:
            for key in [key for key in self._kept if key.revision.head == state.pr.head]:
                self._drop(key)

    def rest(self) -> None:
        """Called while no agent works. A large diff takes several times its size in memory."""
        for key, entry in list(self._kept.items()):
            if entry.is_large and monotonic() > entry.used_at + LARGE_KEPT_FOR:
                self._drop(key)
        if self._has_dropped_large:
            self._has_dropped_large = False
            _return_memory()

    def _drop(self, key: Scope) -> None:
        self._has_dropped_large |= self._kept.pop(key).is_large


def _return_memory() -> None:
    """The GNU C library keeps freed memory for the process until it is told not to."""
    gc.collect()
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


async def _compute(repo: Repository, scope: Scope) -> _Entry:
    revision, new = scope.revision, None
    if scope.since:
        whole, new = await asyncio.gather(
            diff(repo, revision.merge_base, revision.head), change_since(repo, scope.since, revision)
        )
        renamed = {file.path for path in scope.carried if (file := new.by_old_path.get(path))}
        carried = {path: whole.by_path[path] for path in (*scope.carried, *renamed) if path in whole.by_path}
        new = replace(new, files=tuple((new.by_path | carried).values()))
    else:
        whole = await diff(repo, revision.merge_base, revision.head)
    paths = {*whole.by_path, *(new.by_path if new else ())}
    exempt = await generated_paths(repo, revision.base, paths) | set(filter(is_lock_file, paths))
    exempt -= {file.path for file in whole.files if file.is_submodule}
    return await asyncio.to_thread(_laid_out, TurnDiff(whole, new, frozenset(exempt)))


def _laid_out(diffs: TurnDiff) -> _Entry:
    """For a thread, since laying out a large diff would stall the event loop."""
    _ = diffs.inline
    files = (*diffs.whole.files, *(diffs.new.files if diffs.new else ()))
    return _Entry(diffs, sum(sum(map(len, hunk.lines)) for file in files for hunk in file.hunks) > LARGE)
