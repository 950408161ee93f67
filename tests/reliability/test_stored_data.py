"""A filled database of every schema opens whole."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from tests.reliability.make_database import DATABASES
from wloop.core.planning.decisions import Conditions
from wloop.core.planning.planner import plan
from wloop.core.views.detail import detail
from wloop.core.views.row import row_of
from wloop.store import schema, tables
from wloop.store.store import Store

FIXTURES = sorted(DATABASES.glob("*.sql"))
REMAKE = (
    "If this schema is not released yet, run `python -m tests.reliability.make_database`. If it is, add a migration."
)


def now():
    return datetime.now(UTC)


def contents(path):
    """Each table's columns, and its number of rows."""
    with closing(sqlite3.connect(path)) as database:
        names = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        columns = {name: {column[1] for column in database.execute(f"PRAGMA table_info({name})")} for name in names}
        return columns, {name: database.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in names}


def test_every_schema_has_its_fixture():
    assert [int(fixture.stem) for fixture in FIXTURES] == list(range(1, len(schema.MIGRATIONS) + 1)), REMAKE


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda fixture: fixture.stem)
async def test_a_filled_database_opens_whole(fixture, tmp_path):
    path, fresh, loops = tmp_path / "wloop.db", tmp_path / "fresh.db", []
    with closing(sqlite3.connect(path)) as database:
        database.executescript(fixture.read_text())
    counts = contents(path)[1]
    for each in (path, fresh):
        schema.migrate(each)
    assert contents(path)[0] == contents(fresh)[0], REMAKE

    async with Store.open(path, now) as store:
        read = {tables.name(table): len(await store.lookups.all(table)) for table in tables.TABLES}
        await store.each_state(loops.append)
    assert all(counts.values()) and counts.items() <= read.items()
    given = Conditions(now())
    shown = [detail(state, row_of(state, plan(state, given), given), ()) for state in loops]
    assert {each.row.card for each in shown} == {"requested", "reviewing", "reviewed", "needs-me", "completed"}


@pytest.mark.parametrize(("page", "state"), [("pulls/7", "dropped"), ("pulls/pull/7", "done")], ids=["gitea", "github"])
def test_a_resolve_that_gitea_could_not_make_is_not_done(tmp_path, page, state):
    path, url = tmp_path / "wloop.db", f"https://forge.example/acme/{page}"
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(FIXTURES[0].read_text())
        database.execute("UPDATE watch SET pull_request = json_set(pull_request, '$.url', ?)", [url])
        database.execute("UPDATE write SET kind = 'resolve', state = 'done'")
    schema.migrate(path)
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("SELECT DISTINCT state FROM write").fetchall() == [(state,)]
