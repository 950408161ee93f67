"""Brings what a forge shows into the store."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime
from weakref import WeakValueDictionary

from wloop.core.change import Change
from wloop.core.loop import Loop
from wloop.core.pull_request import PullRequest
from wloop.core.triggers import seen_now
from wloop.core.watch import Watch, key_of
from wloop.daemon.parts import Parts


class Reader:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def refresh(self, watch_id: int, *, stamp: bool = False) -> Loop:
        """An unchanged pull request writes nothing, unless `stamp` asks for the time of this read to be kept."""
        # One read at a time, so that a slow old one never overwrites a newer one.
        async with self._locks.setdefault(watch_id, asyncio.Lock()):
            loop, began = await self._parts.store.loop(watch_id), self._parts.clock.now()
            pr = await self._parts.forge(loop).refresh(loop.pr)
            async with self._parts.store.change(watch_id) as change:
                if change.loop.pr == loop.pr and (stamp or pr != loop.pr):
                    _store(change, pr, began)
                elif change.loop.pr != loop.pr:
                    _store_unless_overtaken(change, pr, began)
            return change.loop

    @asynccontextmanager
    async def enrol(self, pr: PullRequest, began: datetime, key: str | None = None) -> AsyncIterator[Change]:
        """A change to the loop of a pull request whose read `began` then. A new one starts untracked."""
        new = Watch(
            key=key or key_of(pr),
            pull_request=pr,
            read_at=began,
            seen=seen_now(pr, None),
            state="untracked",
            project=pr.address.repo,
            rest_since=began,
        )
        async with self._parts.store.change_or_add(new) as change:
            _store_unless_overtaken(change, pr, began)
            yield change


def _store_unless_overtaken(change: Change, pr: PullRequest, began: datetime) -> None:
    if not began < change.loop.watch.read_at <= change.now:
        _store(change, pr, began)


def _store(change: Change, pr: PullRequest, began: datetime) -> None:
    before = change.loop.pr
    if (pr.head, pr.state, pr.address) != (before.head, before.state, before.address):
        change.watch(problem=None)  # whatever was wrong with it may have gone with the old head
    if before.state != "open" == pr.state:
        change.rest("Reopened")
    project = change.loop.watch.project if pr.address.is_local else pr.address.repo
    change.watch(pull_request=pr, read_at=began, project=project)
