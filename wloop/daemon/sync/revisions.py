"""Keeps the checkout in step with a pull request: fetches each head, and follows findings to it."""

import asyncio
import contextlib
from dataclasses import replace
from pathlib import Path

from wloop.core.model.finding import Finding
from wloop.core.model.pull_request import Remote, Revision
from wloop.core.model.state import PullRequestState
from wloop.core.model.turn import Scope
from wloop.core.text.wording import short
from wloop.core.turns.anchoring import followed
from wloop.daemon.services import Services
from wloop.daemon.sync.downloads import Downloads
from wloop.daemon.sync.workspace_pool import WorkspacePool
from wloop.daemon.turns.diff_cache import DiffCache
from wloop.system.git.diffs import diff
from wloop.system.git.fetch import fetch_revision, pin
from wloop.system.git.names import is_tree_path
from wloop.system.git.repository import GitFailed, Repository

FETCHES_AT_ONCE = 8

Moves = list[tuple[Finding, dict[str, object]]]


class Revisions:
    def __init__(self, services: Services, diff_cache: DiffCache) -> None:
        self._services, self._diff_cache = services, diff_cache
        self._fetches = asyncio.Semaphore(FETCHES_AT_ONCE)
        self.downloads, self.pool = Downloads(services.store), WorkspacePool(services)

    async def examine(self, state: PullRequestState) -> None:
        asked_for = state.planned and state.planned.by_person
        async with self.downloads.while_wanted(state):
            remote = await self._services.forge(state).remote(state.pr)
            repo = await self._checkout(state, remote)
            async with contextlib.nullcontext() if asked_for else self._fetches:
                revision = await fetch_revision(repo, remote, state.pr)
                revision = replace(revision, diff_id=await self._diff_id(state, repo, revision))
                published = [finding for finding in state.findings if finding.status != "draft"]
                moves = await self.moves(state, repo, published, revision)
        async with self._services.store.transaction(state.id) as tx:
            tx.watch(checkout=str(repo.path), revision=revision)
            for finding, place in moves:
                tx.update(finding, **place)
            if asked_for:
                tx.note(f"Fetched {short(revision.head)} into {repo.path}", state.planned)

    async def current(self, watch_id: int) -> tuple[PullRequestState, Repository, Revision]:
        """The head as it was last read, fetched now if it was not yet."""
        state = await self._services.store.state(watch_id)
        if not state.is_examined:
            await self.examine(state)
            state = await self._services.store.state(watch_id)
        revision = state.watch.revision
        assert revision
        repo = await self.fetched(state, revision)
        return await self._services.store.state(watch_id), repo, revision

    async def fetched(self, state: PullRequestState, wanted: Revision | None = None) -> Repository:
        """The checkout with that revision or the head in it, though the person has moved, deleted or replaced it."""
        pr = replace(state.pr, head=wanted.head, base=wanted.base) if wanted else state.pr
        is_finished = state.watch.state == "untracked" or state.pr.state != "open"
        if state.watch.checkout and Path(state.watch.checkout).is_dir():
            repo = self._services.repository(state)
            if is_finished and not state.active and await repo.resolve(pr.head):
                return repo
            with contextlib.suppress(GitFailed):  # a commit is missing
                await pin(repo, pr, pr.head, (wanted or state.watch.revision or pr).base)  # it may have been cleared
                return repo
        async with self.downloads.while_wanted(state):
            remote = await self._services.forge(state).remote(state.pr)
            repo = await self._checkout(state, remote)
            await fetch_revision(repo, remote, pr)
        async with self._services.store.transaction(state.id) as tx:
            tx.watch(checkout=str(repo.path), is_cleared=False)
        return repo

    async def moves(self, state: PullRequestState, repo: Repository, findings: list[Finding], to: Revision) -> Moves:
        """Where those findings' lines are in another revision."""
        behind = [f for f in findings if f.is_known and f.path and is_tree_path(f.path) and f.head != to.head]
        moves: Moves = []
        for head in {finding.head for finding in behind}:
            if await repo.resolve(head):
                between = await diff(repo, head, to.head, {finding.path or "" for finding in behind})
                if any(file.status == "deleted" for file in between.files):  # only the whole diff shows a rename
                    between = await diff(repo, head, to.head)
                moves += [(f, {"head": to.head, **followed(f, between)}) for f in behind if f.head == head]
        return moves

    async def _checkout(self, state: PullRequestState, remote: Remote) -> Repository:
        watch = state.watch
        if watch.checkout and Path(watch.checkout).is_dir():
            return self._services.repository(state)
        near = Path(watch.near) if watch.near else None
        return await self._services.workspaces.locate(state.pr.address, remote, near, self._services.narrator(state))

    async def _diff_id(self, state: PullRequestState, repo: Repository, new: Revision) -> str:
        """That of an earlier revision with the same diff, or else a new one."""
        watch, active = state.watch, state.active
        earlier = [
            watch.reviewed.revision if watch.reviewed else None,
            active.revision if active else None,
            watch.revision,
        ]
        for old in {old.diff_id: old for old in reversed(earlier) if old}.values():
            if old.base_branch == new.base_branch and not (await self._diff_cache.of(repo, Scope(new, old))).files:
                return old.diff_id
        return f"{new.base_branch} {new.merge_base} {new.head}"
