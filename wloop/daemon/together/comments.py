"""Puts the person's finding on its lines."""

from dataclasses import replace

from wloop.core.errors import NeedsUser, Outdated
from wloop.core.model.diff import Diff
from wloop.core.model.pull_request import Revision
from wloop.core.model.record import RaisedFinding
from wloop.core.model.turn import Scope
from wloop.core.text.wording import code
from wloop.core.together import comments
from wloop.core.together.comments import OwnFinding
from wloop.core.turns import records
from wloop.core.turns.anchoring import Misplaced, Texts, excerpt
from wloop.daemon.services import Services
from wloop.daemon.sync.revisions import Revisions
from wloop.daemon.together.patches import Patch, patch_of
from wloop.daemon.turns.diff_cache import DiffCache
from wloop.daemon.turns.sources import texts_of
from wloop.system.git import diffs
from wloop.system.git.repository import Repository


class Comments:
    def __init__(self, services: Services, revisions: Revisions, diff_cache: DiffCache) -> None:
        self._services, self._revisions, self._diff_cache = services, revisions, diff_cache
        self._printed: dict[int, Revision] = {}  # by watch: the one whose diff the person read last

    async def patch(self, watch_id: int, *, new: bool) -> Patch:
        state, repo, revision = await self._revisions.current(watch_id)
        self._printed[watch_id] = revision
        return await patch_of(state, repo, revision, new=new)

    async def add(self, watch_id: int, wanted: OwnFinding) -> str:
        state, repo, revision = await self._revisions.current(watch_id)
        had_lines = wanted.line is not None
        if wanted.path and wanted.head and wanted.head != revision.head:
            wanted = comments.carried(wanted, await diffs.diff(repo, wanted.head, revision.head))
        moved = " The author has changed those lines since, so it is on none." if had_lines and not wanted.line else ""
        diff = (await self._diff_cache.of(repo, Scope(revision))).whole
        raised = records.with_plain_path(comments.as_raised(state, wanted), str(repo.path), diff)
        texts = await texts_of(repo, revision, [raised], diff)
        try:
            raised = records.placed(raised, diff, texts)
        except Misplaced as error:
            raise NeedsUser(f"{error}.", "Nothing was added.") from error
        if wanted.head is None and (printed := self._printed.get(watch_id)):
            await self._require_same_lines(watch_id, repo, raised, texts, printed, diff)
        async with self._services.store.transaction(watch_id) as tx:
            raised = replace(raised, excerpt=excerpt(raised, diff, texts))
            return comments.add(tx, wanted, raised, revision, diff) + moved

    async def _require_same_lines(
        self, watch_id: int, repo: Repository, raised: RaisedFinding, texts: Texts, printed: Revision, diff: Diff
    ) -> None:
        """Refuses once if those line numbers meant other code in the diff that the person read."""

        def lines_in(files: Texts) -> list[str]:
            file = files.get((raised.path or "", raised.side))
            return list(file.lines[raised.lines.start - 1 : raised.lines.stop - 1]) if file and raised.lines else []

        if (now := lines_in(texts)) != lines_in(await texts_of(repo, printed, [raised], diff)):
            del self._printed[watch_id]
            cause = f"The author has pushed since you read the diff. Line {raised.lines.start} is now {code(now[0])}."
            raise Outdated(cause, "Nothing was added. Read `wloop diff` again, or repeat this if you mean that line.")
