"""Brings what a forge shows into the store."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime
from weakref import WeakValueDictionary

from wloop.core.bookkeeping import reopen
from wloop.core.change import Change
from wloop.core.errors import NotFound, Problem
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
            while True:
                loop, began = await self._parts.store.loop(watch_id), self._parts.clock.now()
                pr = await self._read(loop)
                async with self._parts.store.change(watch_id) as change:
                    if stamp or pr != change.loop.pr or change.loop.watch.is_gone:
                        _store(change, pr, began)
                if change.loop.pr == pr:  # else a command has stored its own read meanwhile, and either may be older
                    return change.loop

    async def _read(self, loop: Loop) -> PullRequest:
        try:
            return await self._parts.forge(loop).refresh(loop.pr)
        except NotFound as error:
            fix = f"{error.problem.fix} If it is gone for good, untrack it.".strip()
            async with self._parts.store.change(loop.id) as change:
                change.watch(problem=Problem(error.problem.cause, fix), is_gone=True)
            raise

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
            _store(change, pr, began)
            yield change


def _store(change: Change, pr: PullRequest, began: datetime) -> None:
    watch, before = change.loop.watch, change.loop.pr
    if began < watch.read_at <= change.now:  # a command's own read has overtaken this one
        return
    if watch.is_gone or (pr.head, pr.state, pr.address) != (before.head, before.state, before.address):
        change.watch(problem=None, is_gone=False)  # whatever was wrong with it may have gone with the old head
    if before.state != "open" == pr.state:
        reopen(change)
    change.watch(pull_request=pr, read_at=began, project=watch.project if pr.address.is_local else pr.address.repo)
