"""The forge is the truth: after a lost store, on a second computer, and under another account."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from tests.world import HEAD, MENDED, World, asked, done, earlier, finding
from wloop.core.together.messages import Dismissal

OUTSIDE = finding(title="List<T> of __init__ leaks", severity="critical", line=1, quote="import sqlite3")


async def lose_the_store(world):
    await world.stop()
    for file in world.home.database.parent.glob(f"{world.home.database.name}*"):
        file.unlink()
    await world.start()


@asynccontextmanager
async def second_computer(world):
    (world.folder / "second").mkdir()
    other = World(world.folder / "second", world.github, world.model)
    await other.start()
    try:
        yield other
    finally:
        await other.stop()


def states(pr):
    return [review.state for review in pr.reviews]


@pytest.mark.parametrize("is_resolved", [False, True])
async def test_after_a_lost_store_the_findings_come_back_from_the_forge(world, is_resolved):
    pr = await world.reviewed(done("request_changes", [finding(severity="critical"), OUTSIDE]))
    pr.threads[0].resolved = is_resolved
    pr.push({"NEWS": "More"})
    await lose_the_store(world)
    await world.review(pr, done("approve"), done("approve", earlier=[earlier("open"), earlier("open", "F2")]))
    assert "- F1 SQL injection (open, critical, db.py:17)\n  A quote in `name`" in world.prompt
    assert "- F2 List<T> of __init__ leaks (open, critical, db.py:1)" in world.prompt
    assert "must say whether F1" in world.refusals[0]
    assert (states(pr), len(pr.threads)) == (["CHANGES_REQUESTED"], 1)
    assert (await world.row(pr)).question.cautions == ("Still open: F1 (critical) and F2 (critical).",)


async def test_what_was_fixed_stays_fixed_and_the_change_request_is_known_to_stand(world):
    pr = await world.reviewed(done("request_changes", [finding(), OUTSIDE]))
    pr.push({"db.py": MENDED})
    await world.follow_up(done("request_changes", body="Half way.", earlier=[earlier("fixed"), earlier("open", "F2")]))
    await lose_the_store(world)
    await world.review(pr, done("comment", earlier=[earlier("fixed", "F2")]))
    assert await world.findings(pr) == {"F1": "fixed", "F2": "open"}
    assert "your request for changes still stands" in (await world.row(pr)).question.text


async def test_two_computers_publish_one_review_and_one_reply_between_them(world):
    pr = await world.reviewed()
    async with second_computer(world) as other:

        async def both(*steps):
            world.model.script(*steps, *steps)
            for _ in range(16):
                await asyncio.gather(world.poll(), other.poll())

        await other.track(pr)
        pr.push({"db.py": HEAD + "x = 1\n"})
        await both(done("request_changes", body="Still there.", earlier=[earlier("open")]))
        assert (states(pr), len(pr.threads), pr.pending) == (["CHANGES_REQUESTED"] * 2, 1, [])
        for each in (world, other):
            row = await each.row(pr)
            assert (row.view, row.open_findings) == ("in-loop", 1)

        pr.reply(pr.threads[0], "Why?")
        await both(done("comment", earlier=[earlier("open", reply="Because.")]))
        assert [said.author for said in pr.threads[0].comments] == ["me", "alice", "me"]


async def test_a_computer_that_slept_does_not_review_what_the_other_has(world):
    pr = await world.reviewed()
    async with second_computer(world) as other:
        await other.track(pr)
        pr.push({"db.py": MENDED})
        await world.follow_up(done("approve", earlier=[earlier("fixed")]))
        await other.advance(70)
        assert (await other.turns(pr), await other.findings(pr), (await other.row(pr)).view) == (
            [],
            {"F1": "fixed"},
            "done",
        )


async def test_under_another_login_nothing_is_written_until_the_first_is_back(world):
    pr = await world.reviewed()
    world.github.viewer = "bob"
    await world.restart()
    pr.push({"db.py": MENDED})
    writes = len(world.github.writes)
    await world.advance(70)
    row = await world.row(pr)
    assert (len(world.github.writes), row.view) == (writes, "needs-me")
    assert "started as me, but wloop is now signed in as bob" in row.reason
    assert "signed in as bob" in (await world.review(pr)).problem.cause

    world.github.viewer = "me"
    await world.restart()
    await world.follow_up(done("approve", earlier=[earlier("fixed")]))
    assert [(review.author, review.state) for review in pr.reviews] == [("me", "CHANGES_REQUESTED"), ("me", "APPROVED")]


async def test_an_unsent_review_does_not_go_out_under_another_login(world):
    pr = world.pull()
    world.github.throttle("POST .*/reviews$")
    await world.review(pr, done("approve"))
    world.github.viewer = "bob"
    await world.restart()
    await world.advance(70)
    assert (pr.all_reviews, (await world.row(pr)).view) == ([], "needs-me")
    await world.act(pr, "untrack")


async def test_after_a_lost_store_a_mere_reply_gets_no_review_around_it(world):
    pr = await world.reviewed()
    await lose_the_store(world)
    await world.track(pr)
    pr.reply(pr.threads[0], "Why?")
    await world.follow_up(done("comment", earlier=[earlier("open", reply="Because.")]))
    assert (len(pr.reviews), len(pr.threads[0].comments)) == (1, 3)


async def test_a_change_request_and_a_failed_claim_hold_on_another_computer_too(world):
    pr = await world.reviewed(asked(findings=[], checklist=[{"claim": "It escapes names", "result": "fail"}]))
    await world.answer(pr, "block")
    async with second_computer(world) as other:
        await other.review(pr, done("approve"))
        text = (await other.row(pr)).question.text
    assert len(pr.reviews) == 1 and "overturn your request" in text and "`It escapes names`" in text


async def test_what_the_person_dismissed_stays_dismissed_after_a_lost_store(world):
    pr = await world.reviewed(done("comment", [finding(), OUTSIDE, finding(title="Other", line=16, quote=None)]))
    for name in ("F1", "F2"):
        await world.do(pr, "dismiss", Dismissal(name, "It is internal."))
    await lose_the_store(world)
    await world.track(pr)
    found = {finding.title: finding.status for finding in (await world.show(pr)).findings}
    assert found == {"SQL injection": "dismissed", OUTSIDE["title"]: "dismissed", "Other": "open"}


@pytest.mark.parametrize("status", ["withdrawn", "fixed"])
async def test_after_a_lost_store_no_agent_takes_back_what_may_be_the_persons_finding(world, status):
    pr = await world.reviewed()
    await lose_the_store(world)
    await world.review(pr, done("approve", earlier=[earlier(status, reply="Never mind.")]))
    assert (states(pr), len(pr.threads[0].comments)) == (["CHANGES_REQUESTED"], 1)
    assert "Only you can take back F1" in (await world.row(pr)).question.text
