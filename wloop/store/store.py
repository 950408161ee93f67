"""The one door for writes to the database, and the states that are in use."""

import asyncio
import sqlite3
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import TypeVar

import aiosqlite

from wloop.core.errors import NeedsUser, NotFound, Problem, TryLater
from wloop.core.model.controls import Controls
from wloop.core.model.state import PullRequestState
from wloop.core.model.stored import Stored
from wloop.core.model.transaction import Rows, Transaction
from wloop.core.model.watch import Watch
from wloop.store import schema, tables
from wloop.store.lookups import Lookups

T = TypeVar("T", bound=Stored)

STATES_KEPT = 64
BATCH = 20

Listener = Callable[[PullRequestState | None, Sequence[Stored]], None]


class Store:
    """Only one daemon runs at a time, so the store may count ids and keep the states in use in memory."""

    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection, now: Callable[[], datetime]) -> None:
        self._writer, self._now = writer, now
        self.lookups = Lookups(reader)
        self.controls = Controls()
        self._lock = asyncio.Lock()
        self._last_ids: dict[type[Stored], int] = {}
        self._states: OrderedDict[int, PullRequestState] = OrderedDict()
        self._writing: PullRequestState | None = None  # lookups may see it on the disk before it is in memory
        self._write_problem: Problem | None = None  # why the last commit failed
        self._unreadable: dict[int, Problem] = {}  # by watch
        self.listeners: list[Listener] = []  # told of each commit, before anyone else runs
        self.on_load: Callable[[PullRequestState], None] = lambda _: None  # told of each one that is asked for anew

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path, now: Callable[[], datetime]) -> AsyncIterator["Store"]:
        await asyncio.to_thread(schema.migrate, path)
        async with AsyncExitStack() as stack:
            writer, reader = [
                await stack.enter_async_context(
                    aiosqlite.connect(path, isolation_level=None, detect_types=sqlite3.PARSE_DECLTYPES)
                )
                for _ in range(2)
            ]
            await writer.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL;")
            store = cls(writer, reader, now)
            for table in tables.TABLES:
                store._last_ids[table] = await store.lookups.last_id(table)
            if controls_id := store._last_ids[Controls]:
                # If they cannot be loaded, they may have said to pause.
                store.controls = next(iter(await store.lookups.all(Controls)), Controls(id=controls_id, paused=True))
            yield store
        schema.vouch_for(path)

    @property
    def problems(self) -> list[Problem]:
        return [*filter(None, [self._write_problem]), *self._unreadable.values()]

    async def state(self, watch_id: int) -> PullRequestState:
        if (state := self._states.get(watch_id)) and not (self._writing and self._writing.id == watch_id):
            return state
        async with self._lock:
            return await self._current(watch_id)

    async def each_state(self, visit: Callable[[PullRequestState], None], ids: Sequence[int] | None = None) -> None:
        """Those with these ids, or all. In small batches, so that nothing else waits long."""
        ids = range(1, self._last_ids[Watch] + 1) if ids is None else ids
        for start in range(0, len(ids), BATCH):
            async with self._lock:
                for state in await self._load(ids[start : start + BATCH]):
                    visit(state)

    @asynccontextmanager
    async def transaction(self, watch_id: int) -> AsyncIterator[Transaction]:
        """Nothing else writes meanwhile, so the block must not wait on anything. An exception discards its writes."""
        async with self._lock:
            tx = await self._begin(watch_id)
            yield tx
            await self._finish(tx)

    @asynccontextmanager
    async def transaction_or_add(self, watch: Watch) -> AsyncIterator[Transaction]:
        """A transaction on the stored watch that has this one's key. If there is none, this one is added."""
        async with self._lock:
            watch_id = await self.lookups.watch_id(watch.key)
            if watch_id and not await self._find(watch_id):
                await self._set_aside(watch_id)
                watch_id = None
            if watch_id:
                tx = await self._begin(watch_id)
            else:
                watch_id = self._next_id(Watch)
                watch = replace(watch, id=watch_id, watch_id=watch_id, created_at=self._now())
                tx = Transaction(PullRequestState(watch), self._now(), self._next_id)
                tx.rows[Watch, watch_id] = watch
            yield tx
            await self._finish(tx)

    async def set_aside(self, watch_id: int) -> None:
        """Untracks a damaged pull request. Its rows stay as they are, under a key that nothing looks for."""
        async with self._lock:
            await self._set_aside(watch_id)
            state = await self._current(watch_id)
            for listener in self.listeners:
                listener(state, [state.watch])

    async def update_controls(self, change: Callable[[Controls], Controls]) -> None:
        """`change` gets the latest controls under the lock, so that two changes at once both hold."""
        async with self._lock:
            if (changed := change(self.controls)) != self.controls:
                await self._commit(None, [self._with_id(changed)], {})

    async def save(self, row: T) -> T:
        """Adds or updates a row that is no part of a pull request's state."""
        async with self._lock:
            row = self._with_id(row)
            await self._commit(None, [row], {})
        return row

    async def delete_before(self, table: type[Stored], moment: datetime) -> None:
        """Clears old rows that no live turn needs. The newest stays, so that no id is ever used twice."""
        name = tables.name(table)
        ended = "SELECT id FROM turn WHERE ended_at < ?"
        async with self._lock:
            sql = f"DELETE FROM {name} WHERE turn_id IN ({ended}) AND id < (SELECT max(id) FROM {name})"
            await self._writer.execute(sql, (moment.isoformat(),))

    def _next_id(self, table: type[Stored]) -> int:
        self._last_ids[table] += 1
        return self._last_ids[table]

    def _with_id(self, row: T) -> T:
        return row if row.id else replace(row, id=self._next_id(type(row)), created_at=self._now())

    async def _begin(self, watch_id: int) -> Transaction:
        state = await self._current(watch_id)
        if state.is_damaged and state.problem:
            raise NeedsUser(state.problem.cause, state.problem.fix)
        return Transaction(state, self._now(), self._next_id)

    async def _finish(self, tx: Transaction) -> None:
        """Any write makes a cleared pull request live again, so that a restart cannot overlook it."""
        if tx.rows and tx.state.watch.is_cleared and self._states[tx.state.id].watch.is_cleared:
            tx.watch(is_cleared=False)
        await self._commit(tx.state, list(tx.rows.values()), tx.replaced)

    async def _set_aside(self, watch_id: int) -> None:
        sql = "UPDATE watch SET state = 'untracked', key = key || ' (set aside as ' || id || ')' WHERE id = ?"
        await self._writer.execute(sql, (watch_id,))
        self._states.pop(watch_id, None)
        self._unreadable.pop(watch_id, None)

    async def _current(self, watch_id: int) -> PullRequestState:
        if state := await self._find(watch_id):
            return state
        raise NotFound("wloop does not know that pull request.")

    async def _find(self, watch_id: int) -> PullRequestState | None:
        state = self._states.get(watch_id)
        if state is None and (state := next(iter(await self._load([watch_id])), None)):
            self.on_load(state)
        if state:
            self._keep(state)
        return state

    def _keep(self, state: PullRequestState) -> None:
        self._states[state.id] = state
        self._states.move_to_end(state.id)
        if len(self._states) > STATES_KEPT:
            self._states.popitem(last=False)

    async def _load(self, ids: Sequence[int]) -> list[PullRequestState]:
        states, unreadable = await self.lookups.states(ids)
        self._unreadable |= unreadable
        return states

    async def _commit(self, state: PullRequestState | None, rows: Sequence[Stored], replaced: Rows) -> None:
        if not rows:
            return
        # A cancelled commit may still commit, and memory must then agree with the disk.
        commit = asyncio.ensure_future(self._write(state, rows, replaced))
        try:
            await asyncio.shield(commit)
        except asyncio.CancelledError:
            await asyncio.wait([commit])
            raise

    async def _write(self, state: PullRequestState | None, rows: Sequence[Stored], replaced: Rows) -> None:
        self._writing = state
        try:
            await self._execute(rows, replaced)
        except sqlite3.OperationalError as error:
            cause = f"wloop cannot write its database: {error}."
            self._write_problem = Problem(cause, "Make room; it carries on by itself.")
            raise TryLater(cause) from error
        finally:
            self._writing = None
        self._write_problem = None
        if state:
            self._keep(state)
        elif isinstance(rows[0], Controls):
            self.controls = rows[0]
        for listener in self.listeners:
            listener(state, rows)

    async def _execute(self, rows: Iterable[Stored], replaced: Rows) -> None:
        statements = [tables.statement(row, replaced.get((type(row), row.id))) for row in rows]
        try:
            await self._writer.execute("BEGIN IMMEDIATE")
            for sql, alike in groupby(statements, itemgetter(0)):
                await self._writer.executemany(sql, [values for _, values in alike])
            await self._writer.execute("COMMIT")
        except BaseException:
            await self._writer.rollback()
            raise
