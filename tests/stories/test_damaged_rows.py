"""A stored row that cannot be loaded stops its own pull request, and no other."""

import sqlite3
from contextlib import closing

import pytest

from tests.world import MENDED, done, earlier


async def damaged(world, sql):
    await world.stop()
    with closing(sqlite3.connect(world.home.database)) as database, database:
        database.execute(sql)
    await world.start()
    await world.settle()


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE watch SET state = 'wached' WHERE id = 1",
        "UPDATE round SET draft = '{\"verdict\":' WHERE watch_id = 1",
        "UPDATE finding SET severity = 'grave' WHERE watch_id = 1",
    ],
)
async def test_it_waits_in_needs_me_until_it_is_untracked_and_the_others_carry_on(world, sql):
    hurt, sound = await world.reviewed(), await world.reviewed()
    await damaged(world, sql)
    row = await world.row(hurt)
    assert (row.view, row.actions, "cannot be read" in row.reason) == ("needs-me", ("untrack",), True)

    for pr in (hurt, sound):
        pr.push({"db.py": MENDED})
    await world.follow_up(done("approve", earlier=[earlier("fixed")]))
    assert (len(hurt.reviews), len(sound.reviews)) == (1, 2)

    await world.act(hurt, "untrack")
    await world.restart()
    await world.track(hurt)
    assert (await world.row(hurt)).view == "in-loop"


async def test_one_that_cannot_even_be_listed_is_named_and_can_be_watched_afresh(world):
    pr = await world.reviewed()
    await damaged(world, "UPDATE watch SET pull_request = 'null'")
    (problem,) = world.daemon.queries.overview().problems
    assert "acme/api cannot be read" in problem.cause
    await world.track(pr)
    assert ((await world.row(pr)).view, world.daemon.queries.overview().problems) == ("in-loop", [])


async def test_controls_that_cannot_be_read_count_as_paused(world):
    await world.daemon.commands.pause_all(True)
    await damaged(world, "UPDATE controls SET limit_near = '['")
    assert world.daemon.queries.overview().paused
