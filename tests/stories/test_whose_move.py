"""The move is the author's only while they have something to do."""

import pytest

from tests.doubles.model import turn_end
from tests.world import MENDED, done, earlier
from wloop.core.together.messages import Reply

NOTHING = turn_end(state="done", summary="Nothing to say.")


async def assert_yours(world, pr, why):
    row = await world.row(pr)
    assert (row.move, why in row.reason) == ("you", True), row.reason


async def test_a_request_that_the_forge_still_holds(world):
    tracked, skipped = world.pull(), await world.reviewed()
    for pr in (tracked, skipped):
        pr.request_review()
    await world.track(tracked)
    await world.poll()
    await world.act(skipped, "skip")
    for pr in (tracked, skipped):
        await assert_yours(world, pr, "Your review is requested")


async def test_an_approval_that_a_push_dismissed_and_a_round_that_had_nothing_to_say(world):
    pr = await world.reviewed(done("approve"))
    pr.push({"db.py": MENDED})
    pr.dismiss(pr.reviews[0], "")
    await world.follow_up(NOTHING)
    assert "last verdict was dismissed" in world.prompt
    await assert_yours(world, pr, "Your review was dismissed")


async def test_a_change_request_by_hand_that_the_author_has_answered(world):
    pr = world.pull()
    pr.review("REQUEST_CHANGES", comments=[{"path": "db.py", "line": 17, "body": "Bind it."}])
    await world.track(pr)
    assert (await world.row(pr)).move == "author"
    pr.push({"db.py": MENDED})
    await world.follow_up(NOTHING)
    assert "a request for changes, and still stands" in world.prompt
    await assert_yours(world, pr, "@alice has pushed since your last review")


async def test_what_the_author_did_before_it_was_tracked(world):
    pushed, replied = world.pull(), world.pull()
    for pr in (pushed, replied):
        pr.review("REQUEST_CHANGES", comments=[{"path": "db.py", "line": 17, "body": "Bind it."}])
    pushed.push({"db.py": MENDED})
    replied.reply(replied.threads[0], "It is our own table.")
    await world.track(pushed, replied)
    await assert_yours(world, pushed, f"Nobody has read {pushed.head[:7]}")
    await assert_yours(world, replied, "@alice waits for an answer")


async def test_a_question_that_a_round_left_unanswered(world):
    pr = await world.reviewed()
    pr.reply(pr.threads[0], "Will do.")
    await world.follow_up(done("request_changes", earlier=[earlier("open")]))
    assert (await world.row(pr)).move == "author"
    pr.reply(pr.threads[0], "With which placeholder?")
    await world.follow_up(done("request_changes", earlier=[earlier("open")]))
    await assert_yours(world, pr, "@alice waits for an answer")


async def test_nobody_elses_words_answer_the_authors_question(world):
    pr = world.pull()
    pr.review("REQUEST_CHANGES", comments=[{"path": "db.py", "line": 17, "body": "Bind it."}])
    for author, words in (("alice", "How?"), ("alice", "No hurry."), ("bob", "I wonder too."), ("lint[bot]", "Noted.")):
        pr.reply(pr.threads[0], words, author=author)
    await world.track(pr)
    await assert_yours(world, pr, "@alice asks in your thread")
    await world.do(pr, "reply", Reply("db.py:17", "With a placeholder."))
    assert (await world.row(pr)).move == "author"


async def test_a_mention_after_an_approval_whose_round_was_skipped(world):
    pr = await world.reviewed(done("approve"))
    pr.comment("@me may I merge on Friday?")
    await world.poll()
    await world.act(pr, "skip")
    await assert_yours(world, pr, "@alice waits for an answer")
    pr.comment("You may.", author="me")
    await world.poll()
    assert (await world.row(pr)).view == "done"


@pytest.mark.parametrize("event", ["REQUEST_CHANGES", "COMMENT"])
async def test_a_review_of_the_persons_own_work_that_has_no_thread_until_they_push(world, event):
    pr = world.pull(author="me")
    pr.review(event, "Please split this.", author="bob")
    await world.track(pr)
    assert (await world.row(pr)).move == "you"
    pr.push({"db.py": MENDED})
    await world.follow_up(done())
    assert (await world.row(pr)).move == "reviewers"


async def test_a_question_in_a_colleagues_thread_that_the_person_joined(world):
    pr = world.pull()
    pr.review("COMMENT", author="bob", comments=[{"path": "db.py", "line": 17, "body": "Is this safe?"}])
    pr.comment("Who can review this?")
    await world.track(pr)
    assert (await world.row(pr)).move == "author"
    await world.do(pr, "reply", Reply("db.py:17", "Use the driver's binding."))
    pr.reply(pr.threads[0], "Which driver?")
    await world.poll()
    await world.act(pr, "skip")
    await assert_yours(world, pr, "@alice asks in your thread")


async def test_a_change_request_that_somebody_dismissed(world):
    pr = await world.reviewed()
    pr.dismiss(pr.reviews[0], "Please look again.")
    await world.poll()
    await assert_yours(world, pr, "Your review was dismissed")
