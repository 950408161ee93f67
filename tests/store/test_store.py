import asyncio
import sqlite3
from contextlib import closing
from dataclasses import fields, replace

import pytest

from tests.core.states import NOW, add_finding, changing
from wloop.core.errors import NeedsUser, TryLater
from wloop.core.model.round import Round
from wloop.core.model.watch import Stance
from wloop.store import schema, tables
from wloop.store.store import Store


@pytest.fixture
def path(tmp_path):
    return tmp_path / "wloop.db"


async def fill(path):
    async with Store.open(path, lambda: NOW) as store, store.transaction_or_add(changing().state.watch) as tx:
        round_ = tx.add(Round(kind="review", triggers=()))
        add_finding(tx, round_id=round_.id, title="'); DROP TABLE finding; -- 機能\0")
    return tx.state


async def reopened(path):
    async with Store.open(path, lambda: NOW) as store:
        return await store.state(1)


async def test_every_field_has_its_column_and_comes_back_as_it_went_in(path):
    assert await fill(path) == await reopened(path)
    with closing(sqlite3.connect(path)) as database:
        for table in tables.TABLES:
            columns = {row[1] for row in database.execute(f"PRAGMA table_info({tables.name(table)})")}
            assert columns == {field.name for field in fields(table)}


async def test_only_what_differs_is_written_and_all_of_it_comes_back(path):
    await fill(path)
    async with Store.open(path, lambda: NOW) as store:
        run = []
        await store._writer.set_trace_callback(run.append)
        async with store.transaction(1) as tx:
            tx.watch(paused=True, pull_request=replace(tx.state.pr))
            tx.watch(guidance="Mind the cache.")
            title = tx.state.finding(1).title
            tx.update(tx.update(tx.state.finding(1), title="Another"), title=title)
            tx.update(add_finding(tx, round_id=1), title="Added, and then changed")
    assert "UPDATE watch SET paused = 1, guidance = 'Mind the cache.' WHERE id = 1" in run
    assert await reopened(path) == tx.state


async def test_a_change_is_stored_whole_or_not_at_all(path):
    before = await fill(path)
    async with Store.open(path, lambda: NOW) as store:
        with pytest.raises(sqlite3.IntegrityError):
            async with store.transaction(1) as tx:
                tx.watch(paused=True)
                tx.add(Round(kind="review", triggers=()))  # a second planned round
        assert await store.state(1) == before
    assert await reopened(path) == before


async def test_memory_agrees_with_the_disk_when_a_commit_is_cancelled(path):
    await fill(path)
    async with Store.open(path, lambda: NOW) as store:

        async def pause():
            async with store.transaction(1) as tx:
                tx.watch(paused=True)
                asyncio.current_task().cancel()

        await asyncio.wait([asyncio.create_task(pause())])
        in_memory = await store.state(1)
    assert in_memory == await reopened(path)
    assert in_memory.watch.paused


async def test_a_full_disk_loses_nothing_and_says_so(path):
    before = await fill(path)
    async with Store.open(path, lambda: NOW) as store:
        await store._writer.execute("PRAGMA max_page_count = 1")
        with pytest.raises(TryLater, match="disk is full"):
            async with store.transaction(1) as tx:
                tx.watch(guidance="x" * 100_000)
        assert await store.state(1) == before


async def test_a_migration_backs_up_first_and_a_failed_one_changes_nothing(path, tmp_path):
    before = await fill(path)
    step, known = tmp_path / "next.sql", len(schema.MIGRATIONS)
    step.write_text("DELETE FROM finding; ALTER TABLE nothing ADD COLUMN x")
    with pytest.raises(sqlite3.OperationalError):
        schema.migrate(path, [*schema.MIGRATIONS, step])
    assert await reopened(path) == before

    step.write_text("DELETE FROM finding")
    schema.migrate(path, [*schema.MIGRATIONS, step])
    assert await reopened(path.with_name(f"wloop.db.before-{known + 1}")) == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"not a database" * 100, "is damaged"),
        (lambda data: data[:4096] + b"\xff" * (len(data) - 4096), "is damaged"),
        (lambda data: data[: len(data) // 2], "is damaged"),
        (lambda data: data[:60] + (99).to_bytes(4) + data[64:], "newer wloop"),
    ],
)
async def test_a_damaged_or_newer_database_is_refused_untouched(path, spoil, cause):
    await fill(path)
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    with pytest.raises(NeedsUser, match=cause):
        await reopened(path)
    assert path.read_bytes() == spoilt


@pytest.mark.parametrize(
    "changes",
    [{"state": "wached"}, {"paused": None}, {"follows": frozenset({"reveiw"})}, {"stance": Stance("ok", "a")}],
)
async def test_a_write_that_would_not_load_again_fails_and_stores_nothing(path, changes):
    before = await fill(path)
    async with Store.open(path, lambda: NOW) as store:
        with pytest.raises(tables.BadWrite, match=next(iter(changes))):
            async with store.transaction(1) as tx:
                tx.watch(guidance="Look twice", **changes)
        assert await store.state(1) == before
    assert await reopened(path) == before


async def test_a_pause_and_a_usage_limit_at_the_same_moment_both_hold(path):
    async with Store.open(path, lambda: NOW) as store:
        await asyncio.gather(
            store.update_controls(lambda controls: replace(controls, paused=True)),
            store.update_controls(lambda controls: replace(controls, limit_near={"claude": NOW})),
        )
    async with Store.open(path, lambda: NOW) as store:
        assert (store.controls.paused, store.controls.limit_near) == (True, {"claude": NOW})


async def test_a_state_is_never_older_than_what_a_lookup_has_seen(path):
    await fill(path)
    async with Store.open(path, lambda: NOW) as store:
        execute, on_disk = store._execute, asyncio.Event()

        async def slow_to_return(*arguments):
            await execute(*arguments)
            on_disk.set()
            await asyncio.sleep(0.01)

        async def pause():
            async with store.transaction(1) as tx:
                tx.watch(paused=True)

        store._execute = slow_to_return
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(pause())
            await on_disk.wait()
            assert (await store.state(1)).watch.paused
