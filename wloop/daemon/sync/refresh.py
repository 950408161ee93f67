"""Brings what a forge shows into the store."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime
from weakref import WeakValueDictionary

from wloop.core.errors import NotFound, Problem
from wloop.core.model.pull_request import PullRequest
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.watch import Watch, key_of
from wloop.core.planning.apply import reopen
from wloop.core.sync.conversation import seen_now
from wloop.core.sync.writes import remove_duplicates
from wloop.daemon.services import Services


class Refresher:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def refresh(self, watch_id: int, *, stamp: bool = False) -> PullRequestState:
        """An unchanged pull request writes nothing, unless `stamp` asks for the time of this read to be kept."""
        # One read at a time, so that a slow old one never overwrites a newer one.
        async with self._locks.setdefault(watch_id, asyncio.Lock()):
            while True:
                state, began = await self._services.store.state(watch_id), self._services.clock.now()
                pr = await self._read(state)
                async with self._services.store.transaction(watch_id) as tx:
                    if stamp or pr != tx.state.pr or tx.state.watch.is_gone:
                        self._store(tx, pr, began)
                if tx.state.pr == pr:  # else a command has stored its own read meanwhile, and either may be older
                    return tx.state

    async def _read(self, state: PullRequestState) -> PullRequest:
        try:
            return await self._services.forge(state).refresh(state.pr)
        except NotFound as error:
            fix = f"{error.problem.fix} If it is gone for good, untrack it.".strip()
            async with self._services.store.transaction(state.id) as tx:
                tx.watch(problem=Problem(error.problem.cause, fix), is_gone=True)
            raise

    @asynccontextmanager
    async def enrol(self, pr: PullRequest, began: datetime, key: str | None = None) -> AsyncIterator[Transaction]:
        """A transaction on the pull request that was read at `began`. One that is new to wloop starts untracked."""
        new = Watch(
            key=key or key_of(pr),
            pull_request=pr,
            read_at=began,
            seen=seen_now(pr, None),
            state="untracked",
            project=pr.address.repo,
            rest_since=began,
        )
        async with self._services.store.transaction_or_add(new) as tx:
            self._store(tx, pr, began)
            yield tx

    def _store(self, tx: Transaction, pr: PullRequest, began: datetime) -> None:
        _take_in(tx, pr, began)
        if not pr.address.is_local:
            self._services.settings.observe(tx.state)
            if (project := self._services.settings.project(tx.state.pr.address.repo)) != tx.state.watch.project:
                tx.watch(project=project)


def _take_in(tx: Transaction, pr: PullRequest, began: datetime) -> None:
    watch, before = tx.state.watch, tx.state.pr
    if began < watch.read_at <= tx.now:  # a command's own read has overtaken this one
        return
    if watch.is_gone or (pr.head, pr.state, pr.address) != (before.head, before.state, before.address):
        tx.watch(problem=None, is_gone=False)  # whatever was wrong with it may have gone with the old head
    if before.state != "open" and pr.state == "open":
        reopen(tx)
    tx.watch(pull_request=pr, read_at=began)
    if watch.login != pr.viewer and (not watch.login or watch.state != "watched") and not tx.state.other_login:
        tx.watch(login=pr.viewer, stance=None)
    if watch.state == "watched" and not tx.state.other_login:
        remove_duplicates(tx)
