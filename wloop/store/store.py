"""The one door to the database."""

import asyncio
import sqlite3
from collections import OrderedDict, defaultdict
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from wloop.core.errors import NotFound, Problem, TryLater
from wloop.core.model.state import PullRequestState
from wloop.core.model.stored import Stored
from wloop.core.model.transaction import PARTS, Transaction
from wloop.core.model.watch import Watch
from wloop.store import schema, tables

T = TypeVar("T", bound=Stored)

STATES_KEPT = 64

Listener = Callable[[PullRequestState | None, Sequence[Stored]], None]


class Store:
    """Only one daemon runs at a time, so the store may count ids and keep the loops in use in memory."""

    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection, now: Callable[[], datetime]) -> None:
        self._writer, self._reader, self._now = writer, reader, now
        self._lock = asyncio.Lock()
        self._last_ids: dict[type[Stored], int] = {}
        self._states: OrderedDict[int, PullRequestState] = OrderedDict()
        self.problem: Problem | None = None  # why the last commit failed
        self.listeners: list[Listener] = []  # told of each commit, before anyone else runs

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
            reader.row_factory = sqlite3.Row
            await writer.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL;")
            store = cls(writer, reader, now)
            for table in tables.TABLES:
                store._last_ids[table] = (await store.query(f"SELECT max(id) FROM {tables.name(table)}"))[0][0] or 0
            yield store

    async def query(self, sql: str, *parameters: Any) -> list[sqlite3.Row]:
        return list(await self._reader.execute_fetchall(sql, parameters))

    async def select(self, table: type[T], where: str = "1", *parameters: Any) -> list[T]:
        rows = await self.query(f"SELECT * FROM {tables.name(table)} WHERE {where} ORDER BY id", *parameters)
        return [tables.from_row(table, row) for row in rows]

    async def get(self, table: type[T], row_id: int) -> T:
        if found := await self.select(table, "id = ?", min(row_id, 2**63 - 1)):
            return found[0]
        raise NotFound(f"There is no {tables.name(table)} {row_id}.", "Check the number.")

    async def state(self, watch_id: int) -> PullRequestState:
        if state := self._states.get(watch_id):
            return state
        async with self._lock:
            return await self._current(watch_id)

    async def each_state(self, visit: Callable[[PullRequestState], None], batch: int = 20) -> None:
        """In small batches, so that nothing else waits long."""
        ids = [row[0] for row in await self.query("SELECT id FROM watch")]
        for start in range(0, len(ids), batch):
            async with self._lock:
                for state in await self._load(ids[start : start + batch]):
                    visit(state)

    @asynccontextmanager
    async def transaction(self, watch_id: int) -> AsyncIterator[Transaction]:
        """Nothing else writes meanwhile, so the block must not wait on anything. An exception discards its writes."""
        async with self._lock:
            tx = Transaction(await self._current(watch_id), self._now(), self._next_id)
            yield tx
            await self._commit(tx.state, list(tx.rows.values()))

    @asynccontextmanager
    async def transaction_or_add(self, watch: Watch) -> AsyncIterator[Transaction]:
        """A change to the stored watch with this one's key, or else to this one."""
        async with self._lock:
            if stored := await self.query("SELECT id FROM watch WHERE key = ?", watch.key):
                tx = Transaction(await self._current(stored[0][0]), self._now(), self._next_id)
            else:
                watch_id = self._next_id(Watch)
                watch = replace(watch, id=watch_id, watch_id=watch_id, created_at=self._now())
                tx = Transaction(PullRequestState(watch), self._now(), self._next_id)
                tx.rows[Watch, watch_id] = watch
            yield tx
            await self._commit(tx.state, list(tx.rows.values()))

    async def save(self, row: T) -> T:
        """Adds or updates a row that is no part of a loop."""
        async with self._lock:
            row = row if row.id else replace(row, id=self._next_id(type(row)), created_at=self._now())
            await self._commit(None, [row])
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

    async def _current(self, watch_id: int) -> PullRequestState:
        found = [self._states[watch_id]] if watch_id in self._states else await self._load([watch_id])
        if not found:
            raise NotFound("wloop does not know that pull request.")
        self._keep(found[0])
        return found[0]

    def _keep(self, state: PullRequestState) -> None:
        self._states[state.id] = state
        self._states.move_to_end(state.id)
        if len(self._states) > STATES_KEPT:
            self._states.popitem(last=False)

    async def _load(self, ids: Sequence[int]) -> list[PullRequestState]:
        among = f"IN ({', '.join('?' * len(ids))})"
        parts: dict[int, dict[str, Any]] = defaultdict(dict)
        for table, part in PARTS.items():
            for row in await self.select(table, f"watch_id {among}", *ids):
                parts[row.watch_id][part] = (*parts[row.watch_id].get(part, ()), row)
        return [PullRequestState(watch, **parts[watch.id]) for watch in await self.select(Watch, f"id {among}", *ids)]

    async def _commit(self, state: PullRequestState | None, rows: Sequence[Stored]) -> None:
        if not rows:
            return
        # A cancelled commit may still commit, and memory must then agree with the disk.
        commit = asyncio.ensure_future(self._write(state, rows))
        try:
            await asyncio.shield(commit)
        except asyncio.CancelledError:
            await asyncio.wait([commit])
            raise

    async def _write(self, state: PullRequestState | None, rows: Sequence[Stored]) -> None:
        try:
            await self._execute(rows)
        except sqlite3.OperationalError as error:
            self.problem = Problem(f"wloop cannot write its database: {error}.", "Make room; it carries on by itself.")
            raise TryLater(self.problem.cause) from error
        self.problem = None
        if state:
            self._keep(state)
        for listener in self.listeners:
            listener(state, rows)

    async def _execute(self, rows: Iterable[Stored]) -> None:
        try:
            await self._writer.execute("BEGIN IMMEDIATE")
            for table, alike in groupby(rows, type):
                await self._writer.executemany(tables.upsert(table), [tables.to_row(row) for row in alike])
            await self._writer.execute("COMMIT")
        except BaseException:
            await self._writer.rollback()
            raise
