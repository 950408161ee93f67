import pytest

from tests.doubles.model import hang, turn_end
from tests.world import HEAD, MENDED, asked, done, earlier, finding
from wloop.core.errors import NeedsUser
from wloop.core.rounds.lifecycle import joined
from wloop.core.together.comments import OwnFinding

MINE = OwnFinding(text="Name the columns\nA new one would leak.", path="db.py", line=17, severity="important")


async def test_a_comment_starts_a_draft_and_no_agent_can_reword_or_withdraw_it(world):
    pr = world.pull()
    await world.daemon.commands.enrol(pr.url, None)
    with pytest.raises(NeedsUser, match="only 17 lines"):
        await world.do(pr, "comment", OwnFinding(text="Here", path="db.py", line=99))
    await world.do(pr, "comment", MINE)
    assert (await world.row(pr)).question.recommend == "request_changes"
    assert "No agent has read this diff." in str((await world.row(pr)).question)
    await world.answer(pr, "request_changes")
    assert "**Important: Name the columns**\n\nA new one would leak." in pr.threads[0].comments[0].body
    assert not world.model.requests

    pr.reply(pr.threads[0], "It is fine.")
    await world.follow_up(done("approve", earlier=[earlier("withdrawn", reply="You are right.")]))
    assert "+def find" in world.prompt.replace("+ ", "+")
    shown = await world.show(pr)
    assert shown.row.question.warnings == ("Only you can take back F1, and the agent would.",)
    assert (shown.findings[0].status, shown.findings[0].note) == (
        "open",
        "The agent calls it withdrawn. You are right.",
    )
    assert len(pr.threads[0].comments) == 2


async def test_what_the_person_wrote_survives_an_undo_a_typed_answer_a_push_and_a_retry(world):
    doubt = {"text": "It may scan the table", "outcome": "unsettled", "would_block": True}
    pr = await world.reviewed(asked(suspicions=[doubt]))
    await world.edit(pr, body="My own text.")
    await world.edit(pr, "F1", title="My own title")
    await world.do(pr, "comment", OwnFinding(suspicion=1))
    assert (await world.show(pr)).draft.unsettled == ()

    before = await world.show(pr)
    for action in ("discard", "untrack"):
        await world.act(pr, action)
        assert (await world.row(pr)).undo == action
        await world.do(pr, "undo")
        after = await world.show(pr)
        assert (after.draft, after.row.question, after.row.undo) == (before.draft, before.row.question, None)

    world.model.script(asked(findings=[finding(title="Reworded", same_as="F2")]))
    await world.answer(pr, text="Look again.")
    pr.push({"db.py": f"# Users\n{HEAD}"})
    await world.follow_up(turn_end(state="failed", summary="No disk."))
    world.model.script(done("request_changes", body="The agent's text."))
    await world.act(pr, "retry")

    [review], [thread] = pr.reviews, pr.threads
    assert "My own text." in review.body and "The agent's" not in review.body
    assert "**Important: It may scan the table**" in review.body
    assert "My own title" in thread.comments[0].body and thread.line == 18
    assert (await world.show(pr)).rounds[-1].withheld[0].what == "The agent's text: The agent's text."


def test_guidance_that_is_part_of_an_earlier_one_is_kept():
    assert joined(joined("do not approve", "approve"), "approve") == "do not approve\n\napprove"


async def test_a_push_neither_misplaces_the_persons_suggestion_nor_takes_its_code(world):
    pr = world.pull()
    await world.track(pr)
    await world.api.post("/api/pull-requests/1/diff", json={})
    pr.push({"db.py": "# a\n# b\n# c\n# d\n" + HEAD})
    await world.poll()
    await world.act(pr, "skip")
    with pytest.raises(NeedsUser, match=r"pushed since you read the diff. Line 17 is now .*row\[0\]"):
        await world.do(pr, "comment", OwnFinding(text="Bind it", path="db.py", line=17, suggestion="    bound()"))
    await world.do(
        pr, "comment", OwnFinding(text="Bind it", path="db.py", start_line=20, line=21, suggestion="bound()")
    )
    pr.push({"db.py": "# a\n# b\n# c\n# d\n" + HEAD.replace("name):\n", "name):\n    # new\n")})
    await world.follow_up(done("comment"))
    await world.answer(pr, "comment")
    said = pr.threads[0].comments[0].body
    assert "```\nbound()\n```" in said and "```suggestion" not in said


async def test_the_persons_finding_outlasts_a_closing(world):
    pr = world.pull()
    await world.track(pr)
    await world.do(pr, "comment", MINE)
    pr.close()
    await world.poll()
    pr.reopen()
    world.model.script(done("comment"))
    await world.advance(130)
    await world.answer(pr, "comment")
    assert "A new one would leak." in pr.threads[0].comments[0].body


async def test_a_comment_that_was_begun_before_a_push_follows_its_lines_or_names_them(world):
    pr = world.pull()
    await world.track(pr)
    begun = {"path": "db.py", "head": pr.head, "suggestion": "mine()"}
    pr.push({"db.py": "# a\n" + MENDED})
    await world.poll()
    await world.do(pr, "comment", OwnFinding(text="Rename it", line=16, **begun))
    assert "changed those lines" in await world.do(pr, "comment", OwnFinding(text="Bind it", line=17, **begun))
    moved, loose = (await world.show(pr)).findings
    assert (moved.line, moved.suggestion, loose.line) == (17, "mine()", None)
    assert "`db.py:17` as it was" in loose.body and "mine()" in loose.body


async def test_the_persons_text_goes_out_under_no_other_verdict_unasked(world):
    pr = await world.reviewed(asked())
    await world.edit(pr, body="This cannot ship.")
    pr.push({"db.py": MENDED})
    await world.follow_up(done("approve", earlier=[earlier("fixed")]))
    assert pr.reviews == [] and "The verdict has changed since you wrote" in (await world.row(pr)).question.text


async def test_a_comment_outlasts_the_round_that_is_cancelled_and_can_go_out_alone(world):
    pr = world.pull()
    await world.working(pr, hang())
    await world.daemon.commands.comment(await world.id(pr), MINE)
    assert "Your own draft, with F1, waits" in await world.act(pr, "cancel")
    with pytest.raises(NeedsUser, match="needs a verdict"):
        await world.answer(pr, text="send")
    await world.answer(pr, "comment")
    assert "Name the columns" in pr.threads[0].comments[0].body
