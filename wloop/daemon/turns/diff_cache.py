"""Computes the diffs that a turn reads, and keeps the last few."""

import asyncio
from collections import OrderedDict
from dataclasses import replace

from wloop.core.model.turn import Scope
from wloop.core.text.globs import is_lock_file
from wloop.core.turns.diff_pages import TurnDiff
from wloop.system.git.diffs import change_since, diff
from wloop.system.git.history import generated_paths
from wloop.system.git.repository import Repository

KEPT = 8


class DiffCache:
    def __init__(self) -> None:
        self._kept: OrderedDict[Scope, TurnDiff] = OrderedDict()

    async def of(self, repo: Repository, scope: Scope) -> TurnDiff:
        if scope.share:
            return replace(await self.of(repo, replace(scope, share=())), share=frozenset(scope.share))
        # A revision gets its `diff_id` only after its diff has been compared.
        key = replace(scope, revision=replace(scope.revision, diff_id=""))
        diffs = self._kept.pop(key, None) or await _compute(repo, scope)
        self._kept[key] = diffs
        if len(self._kept) > KEPT:
            self._kept.popitem(last=False)
        return diffs


async def _compute(repo: Repository, scope: Scope) -> TurnDiff:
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
    diffs = TurnDiff(whole, new, frozenset(exempt))
    await asyncio.to_thread(lambda: diffs.inline)  # laying out a large diff would stall the event loop
    return diffs
