"""Keeps the checkout in step with a pull request: fetches each head, follows findings to it, and clears up."""

import asyncio
import contextlib
from dataclasses import replace
from pathlib import Path

from wloop.core.anchoring import followed
from wloop.core.errors import NeedsUser
from wloop.core.finding import Finding
from wloop.core.loop import Loop
from wloop.core.pull_request import Remote, Revision
from wloop.core.round import Scope
from wloop.core.wording import short
from wloop.core.workspace import Workspace
from wloop.daemon.materials import Materials
from wloop.daemon.parts import Parts
from wloop.system.git.diffs import diff
from wloop.system.git.fetch import fetch_revision, unpin
from wloop.system.git.names import is_tree_path
from wloop.system.git.repository import Repository

FETCHES_AT_ONCE = 8

Moves = list[tuple[Finding, dict[str, object]]]


class Revisions:
    def __init__(self, parts: Parts, materials: Materials) -> None:
        self._parts, self._materials = parts, materials
        self._fetches = asyncio.Semaphore(FETCHES_AT_ONCE)

    async def examine(self, loop: Loop) -> None:
        remote = await self._parts.forge(loop).remote(loop.pr)
        repo = await self._checkout(loop, remote)
        asked_for = loop.planned and loop.planned.by_person
        async with contextlib.nullcontext() if asked_for else self._fetches:
            revision = await fetch_revision(repo, remote, loop.pr)
            revision = replace(revision, diff_id=await self._diff_id(loop, repo, revision))
            published = [finding for finding in loop.findings if finding.status != "draft"]
            moves = await self.moves(loop, repo, published, revision)
        async with self._parts.store.change(loop.id) as change:
            change.watch(checkout=str(repo.path), revision=revision)
            for finding, place in moves:
                change.update(finding, **place)
            if asked_for:
                change.note(f"Fetched {short(revision.head)} into {repo.path}", loop.planned)

    async def fetched(self, loop: Loop, wanted: Revision | None = None) -> Repository:
        """The checkout with that revision or the head in it, though the person has moved, deleted or replaced it."""
        pr = replace(loop.pr, head=wanted.head, base=wanted.base) if wanted else loop.pr
        is_there = loop.watch.checkout and Path(loop.watch.checkout).is_dir()
        if is_there and await self._parts.repository(loop).resolve(pr.head):
            return self._parts.repository(loop)
        remote = await self._parts.forge(loop).remote(loop.pr)
        repo = await self._checkout(loop, remote)
        await fetch_revision(repo, remote, pr)
        async with self._parts.store.change(loop.id) as change:
            change.watch(checkout=str(repo.path))
        return repo

    async def workspace(self, loop: Loop, repo: Repository, head: str, purpose: str) -> Workspace:
        """A pull request has one at a time, so one for another purpose goes first, if nothing would be lost."""
        existing, say = loop.watch.workspace, self._parts.narrator(loop)
        if existing and not existing.name.startswith(f"{purpose} "):
            if kept := await self._parts.workspaces.remove(existing):
                await say(f"Kept the workspace: {kept}")
            existing = None
        workspace = await self._parts.workspaces.prepare(repo, loop.pr, head, existing, say, purpose)
        async with self._parts.store.change(loop.id) as change:
            change.watch(workspace=workspace)
        return workspace

    async def moves(self, loop: Loop, repo: Repository, findings: list[Finding], to: Revision) -> Moves:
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

    async def tidy(self, loop: Loop) -> None:
        workspace = loop.watch.workspace
        kept = await self._parts.workspaces.remove(workspace) if workspace else None
        if loop.pr.state == "merged" and not kept:
            with contextlib.suppress(NeedsUser):
                await unpin(self._parts.repository(loop), loop.pr)
        async with self._parts.store.change(loop.id) as change:
            change.watch(kept=kept or "", workspace=workspace if kept else None)
            change.note(f"Kept the workspace: {kept}" if kept else "Removed the workspace")

    async def _checkout(self, loop: Loop, remote: Remote) -> Repository:
        watch = loop.watch
        if watch.checkout and Path(watch.checkout).is_dir():
            return self._parts.repository(loop)
        near = Path(watch.near) if watch.near else None
        return await self._parts.workspaces.locate(loop.pr.address, remote, near, self._parts.narrator(loop))

    async def _diff_id(self, loop: Loop, repo: Repository, new: Revision) -> str:
        """That of an earlier revision with the same diff, or else a new one."""
        watch, active = loop.watch, loop.active
        earlier = [
            watch.reviewed.revision if watch.reviewed else None,
            active.revision if active else None,
            watch.revision,
        ]
        for old in {old.diff_id: old for old in reversed(earlier) if old}.values():
            if old.base_branch == new.base_branch and not (await self._materials.of(repo, Scope(new, old))).files:
                return old.diff_id
        return f"{new.base_branch} {new.merge_base} {new.head}"
