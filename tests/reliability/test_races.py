"""Two things at once, in the one order that hurts."""

import asyncio
import threading
from datetime import timedelta
from pathlib import Path

import pytest

from tests.reliability.reviewer import FILE
from tests.reliability.rig import code
from tests.reliability.stories import finish
from tests.world import MENDED, done


async def test_a_slow_command_does_not_hide_a_push_from_the_last_look_before_an_approval(world):
    pr, looking, enrolled = world.pull(), threading.Event(), threading.Event()
    stale = await world.daemon.targets.find(pr.url, None)
    world.github.after("POST .*/reviews$", lambda: pr.push({"db.py": MENDED}))
    world.github.before("Refresh", lambda: (looking.set(), enrolled.wait(60)))
    review = asyncio.create_task(world.review(pr, done("approve")))
    await world.until(looking.is_set)
    world.clock.time += timedelta(seconds=1)
    async with world.daemon.targets.enrol(stale):
        pass
    enrolled.set()
    await review

    assert (pr.reviews, pr.pending) == ([], [])


def test_a_reply_that_arrives_before_the_instructions_are_written_is_answered_once(rig):
    pr = rig.reviewed("leak")
    edited = Path(rig.row(pr)["workspace"]["path"], FILE)
    original = edited.read_text()
    edited.write_text("an experiment, which holds the round up")
    pr.push(code("leak", version=1))
    rig.until(lambda: rig.row(pr)["problem"])
    rig.act(pr, "pause")
    pr.reply(pr.threads[0], "reply-1")
    rig.jump(5)
    edited.write_text(original)
    rig.act(pr, "retry")
    rig.act(pr, "resume")
    rig.until(lambda: rig.row(pr)["card"] == "reviewed")

    assert [said.author for said in pr.threads[0].comments] == ["me", "alice", "me"]


@pytest.mark.parametrize("step", ["POST .*/reviews$", "/events$"])
def test_a_review_that_lands_only_after_wloop_has_looked_for_it_is_published_once(rig, step):
    pr, github = rig.pull(code("leak")), rig.github
    github.fail(step, 504)
    github.before(step, lambda: github._serve(next(late for late in github.requests if late.status == 504)))
    rig.review(pr)
    finish(rig, pr, 1)

    assert (rig.row(pr)["card"], len(pr.reviews), len(pr.threads), pr.pending) == ("reviewed", 1, 1, [])
