"""What is spent counts when it is spent, however its turn ends."""

import asyncio
from datetime import UTC, timedelta

import pytest

from tests.doubles.model import call, hang
from tests.world import MENDED, PATIENCE, asked, done, earlier
from wloop.core.model.usage import Usage
from wloop.daemon.views.activity import activity

DAY = 86_400


async def figures(world):
    return await activity(world.daemon.services.store, world.clock.now())


async def test_a_cancelled_turn_counts_its_tokens_at_an_estimate_toward_the_budget(world):
    await world.configure({"watch.daily_budget_usd": 0.003})
    pr = world.pull()
    await world.working(pr, call("Read", file_path="db.py"), hang())
    async with asyncio.timeout(PATIENCE):
        while not (await world.show(pr)).usage.output_tokens:
            await asyncio.sleep(0.005)
    await world.act(pr, "cancel")
    assert (await world.show(pr)).usage == Usage(1000, 50, pytest.approx(0.00375), is_estimate=True)
    assert (await figures(world)).days[-1].is_estimate

    pr.push({"db.py": MENDED})
    await world.poll()
    assert "Reached the daily cap" in (await world.row(pr)).reason


async def test_cost_stays_on_its_day_and_a_push_after_a_reply_is_timed(world):
    world.clock.time = world.clock.time.astimezone().replace(hour=12).astimezone(UTC) + timedelta(days=1)
    pr = await world.reviewed(asked())
    await world.jump(DAY)
    world.model.script(asked())
    await world.answer(pr, text="Who calls this?")
    await world.jump(DAY)
    await world.answer(pr, "block")
    assert [day.cost_usd > 0 for day in (await figures(world)).days[-3:]] == [True, True, False]

    pr.reply(pr.threads[0], "On it.")
    await world.advance(30)
    pr.push({"db.py": MENDED})
    await world.follow_up(done("request_changes", earlier=[earlier("open")]))
    assert (await figures(world)).push_to_review == pytest.approx(60, abs=1)
