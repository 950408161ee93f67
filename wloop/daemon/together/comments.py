"""Puts the person's finding on its lines."""

from dataclasses import replace

from wloop.core.errors import NeedsUser, Outdated
from wloop.core.model.turn import Scope
from wloop.core.together import comments
from wloop.core.together.comments import OwnFinding
from wloop.core.turns import records
from wloop.core.turns.anchoring import Misplaced, excerpt
from wloop.daemon.services import Services
from wloop.daemon.sync.revisions import Revisions
from wloop.daemon.turns.diff_cache import DiffCache
from wloop.daemon.turns.sources import texts_of


class Comments:
    def __init__(self, services: Services, revisions: Revisions, diff_cache: DiffCache) -> None:
        self._services, self._revisions, self._diff_cache = services, revisions, diff_cache

    async def add(self, watch_id: int, wanted: OwnFinding) -> str:
        state, repo, revision = await self._revisions.current(watch_id)
        if wanted.path and wanted.head not in (None, revision.head):
            raise Outdated("The author has pushed since you saw those lines.", "Choose them again; nothing was added.")
        diff = (await self._diff_cache.of(repo, Scope(revision))).whole
        raised = records.with_plain_path(comments.as_raised(state, wanted), str(repo.path), diff)
        texts = await texts_of(repo, revision, [raised], diff)
        try:
            raised = records.placed(raised, diff, texts)
        except Misplaced as error:
            raise NeedsUser(f"{error}.", "Nothing was added.") from error
        async with self._services.store.transaction(watch_id) as tx:
            return comments.add(tx, wanted, replace(raised, excerpt=excerpt(raised, diff, texts)), revision, diff)
