import shutil
from pathlib import Path

import pytest

from tests.doubles.model import turn_end
from tests.system.git.checkout import Checkout
from tests.world import MENDED, asked, done, earlier, finding
from wloop.core.errors import NeedsUser, Outdated


async def test_a_question_publishes_nothing_until_a_verdict_is_chosen(world):
    pr = await world.reviewed(asked())
    row = await world.row(pr)
    assert (row.card, row.question.verdict, row.question.recommend) == ("needs-me", "request_changes", "block")
    assert world.github.writes == []
    assert (await world.turns(pr), await world.findings(pr)) == (["asked"], {"F1": "draft"})
    assert world.daemon.supervisor.working == 0
    calls = len(world.model.requests)

    await world.restart()
    await world.answer(pr, "block", question=row.question.id)

    assert [review.state for review in pr.reviews] == ["CHANGES_REQUESTED"]
    assert len(world.model.requests) == calls
    assert (await world.turns(pr), await world.findings(pr)) == (["done"], {"F1": "open"})
    with pytest.raises(Outdated, match="answered already"):
        await world.answer(pr, "pass", question=row.question.id)


async def test_typed_text_resumes_the_same_session_and_findings_keep_their_ids(world):
    second = finding(title="No index", line=16, quote="def find", severity="suggestion")
    pr = await world.reviewed(asked(findings=[finding(), second]))
    world.model.script(done("request_changes", [finding(body="Two callers pass user input.")]))
    await world.answer(pr, text="/clear check the callers")

    assert len({request.session for request in world.model.requests}) == 1
    assert "/clear check the callers" in world.model.requests[-1].message
    assert await world.turns(pr) == ["done"]
    assert await world.findings(pr) == {"F1": "open", "F2": "withdrawn"}
    assert "Two callers pass user input." in pr.threads[0].comments[0].body
    assert [(o.what, o.why) for o in (await world.show(pr)).rounds[0].withheld] == [
        ("F2 No index", "the agent did not raise it again")
    ]


async def test_a_new_session_takes_over_from_one_that_is_gone(world):
    pr = await world.reviewed(asked(notes="Callers are in api.py."))
    shutil.rmtree(world.folder / "home" / ".claude" / "projects")
    shutil.rmtree((await world.row(pr)).workspace.path)
    world.model.script(done(findings=[finding()]))
    await world.answer(pr, "dig")

    assert len({request.session for request in world.model.requests}) == 2
    assert world.prompt.startswith("wloop turn 1: review\n")
    for expected in ("Does this block?", "SQL injection", "Callers are in api.py.", "Look at the callers first"):
        assert expected in world.prompt
    assert await world.turns(pr) == ["done"]
    assert len(pr.reviews) == 1


async def test_a_push_disables_the_verdicts_and_the_next_round_replaces_the_question(world):
    pr = await world.reviewed(asked())
    old = (await world.row(pr)).question.id
    pr.push({"other.py": "x = 1\n"})
    await world.poll()

    row = await world.row(pr)
    assert (row.card, row.question.overtaken, row.planned is not None) == ("needs-me", True, True)
    with pytest.raises(Outdated, match="pushed"):
        await world.answer(pr, "block")

    await world.follow_up(asked("Still blocking?", findings=[], earlier=[earlier("open")]))
    assert await world.turns(pr) == ["replaced", "asked"]
    assert "It asked: Does this block?\nA push replaced it" in world.prompt
    assert "- F1 SQL injection (draft" in world.prompt
    assert "def find" in world.prompt  # nothing was published, so the whole pull request is read
    with pytest.raises(Outdated, match="replaced"):
        await world.answer(pr, "block", question=old)

    await world.answer(pr, "block")
    assert [(review.commit, len(review.comments)) for review in pr.reviews] == [(pr.head, 1)]
    assert await world.findings(pr) == {"F1": "open"}


async def test_a_push_while_the_daemon_is_down_replaces_the_question(world):
    pr = await world.reviewed(asked())
    await world.stop()
    pr.push({"db.py": MENDED})
    await world.start()
    await world.follow_up(done(earlier=[earlier("fixed")]))

    assert await world.turns(pr) == ["replaced", "done"]
    assert [len(review.comments) for review in pr.reviews] == [0]


async def test_a_reply_waits_for_the_answer_and_a_rebase_leaves_the_question_valid(world):
    pr = await world.reviewed(asked())
    pr.comment("@me any news?")
    world.repo.commit({"unrelated.py": "x = 1\n"})
    pr.rebase()
    await world.advance(120)

    row = await world.row(pr)
    assert (row.question.overtaken, row.planned) == (False, None)
    assert await world.turns(pr) == ["asked"]

    await world.answer(pr, "block")
    assert len(pr.reviews) == 1
    await world.follow_up(done(earlier=[earlier("open")]))
    assert "@me any news?" in world.prompt
    assert await world.turns(pr) == ["done", "done"]


async def test_the_persons_own_review_closes_the_question_but_their_reply_does_not(world):
    pr = world.pull()
    pr.review("COMMENT", "Hm.", author="bob", comments=[{"path": "db.py", "line": 17, "body": "Safe?"}])
    await world.review(pr, asked())
    pr.reply(pr.threads[0], "I wonder too.", author="me")
    await world.poll()
    assert (await world.row(pr)).question

    pr.review("APPROVE", "Fine by me.")
    await world.poll()
    row = await world.row(pr)
    assert (row.question, row.card, row.reason) == (None, "completed", "You reviewed it yourself")
    assert world.github.writes == []


async def test_discarding_publishes_nothing_and_does_not_advance_the_reviewed_head(world):
    pr = await world.reviewed(asked())
    await world.act(pr, "discard")

    shown = await world.show(pr)
    assert (shown.row.card, shown.row.reason, shown.reviewed_head) == ("reviewed", "Discarded", None)
    assert world.github.writes == []
    await world.review(pr, done(findings=[finding()]))
    assert world.refusals == []
    assert len(pr.threads) == 1


async def test_what_is_published_is_the_edited_draft_and_a_dropped_finding_stays_dropped(world):
    await world.configure({"review.publish": "ask"})
    nit = finding(title="Name it find_user", line=16, quote="def find")
    pr = await world.reviewed(done("request_changes", [finding(), nit], "Hm."))
    seen = (await world.row(pr)).question.version

    await world.edit(pr, "F1", title="Unescaped name", body="Use a parameter.\r\nAlways.", severity="critical")
    await world.edit(pr, "F2", dropped=True)
    await world.edit(pr, body="Thanks for this.")
    with pytest.raises(NeedsUser, match="one of your tokens"):
        await world.edit(pr, body=world.github.token)
    with pytest.raises(Outdated, match="draft has changed"):
        await world.answer(pr, "request_changes", version=seen)
    await world.answer(pr, "request_changes", version=seen + 3)

    (review,) = pr.reviews
    assert "Thanks for this." in review.body
    assert [c.body.partition("\n\n")[2] for c in review.comments] == [
        "**Critical: Unescaped name**\n\nUse a parameter.\nAlways."
    ]

    pr.push({"db.py": pr.file("db.py").replace("def find(db, name):", "def find(db, name):  # by name")})
    await world.follow_up(done(findings=[nit | {"same_as": "F2"}], earlier=[earlier("open")], body="Again."))
    await world.answer(pr, "comment")
    assert len(pr.threads) == 1
    assert await world.findings(pr) == {"F1": "open", "F2": "dismissed"}


async def test_a_question_needs_no_draft_but_a_verdict_does(world):
    question = {"text": "Which branch is this meant for?"}
    with_verdict = question | {"options": [{"id": "ok", "label": "Fine", "verdict": "approve"}]}
    pr = await world.reviewed(
        turn_end(state="asked", summary="?", question=with_verdict),
        turn_end(state="asked", summary="?", question=question),
    )

    assert "needs `review`" in world.refusals[0]
    assert (await world.row(pr)).question.verdict is None
    with pytest.raises(NeedsUser, match="empty"):
        await world.answer(pr, text="  ")
    with pytest.raises(NeedsUser, match="one of your tokens"):
        await world.answer(pr, text=f"Use {world.github.token}")
    assert await world.turns(pr) == ["asked"]


async def test_a_draft_that_holds_a_token_is_held_and_the_token_is_kept_nowhere(world):
    token = world.github.token
    pr = await world.reviewed(done(findings=[finding(body=f"I found {token} in the environment.")]))

    shown = await world.show(pr)
    assert (shown.row.card, world.github.writes) == ("needs-me", [])
    assert "The draft held" in shown.row.question.text
    assert token not in repr(shown) + repr(await world.daemon.queries.steps(shown.row.id))
    await world.answer(pr, "comment")
    assert token not in pr.threads[0].comments[0].body


async def test_a_resumed_agent_reads_the_commit_under_review_whatever_the_person_did_in_the_workspace(world):
    pr = await world.reviewed(asked())
    there = Checkout(Path((await world.row(pr)).workspace.path), world.environ)
    there.git("checkout", "--detach", pr.base)
    world.model.script(asked())
    await world.answer(pr, "dig")
    assert there.git("rev-parse", "HEAD") == pr.head

    there.write({"db.py": MENDED})
    requests = len(world.model.requests)
    await world.answer(pr, text="Look again")
    assert "holds edits (db.py)" in (await world.row(pr)).problem.cause
    assert (len(world.model.requests), (there.path / "db.py").read_text()) == (requests, MENDED)

    there.git("checkout", "db.py")
    world.model.script(done("request_changes", earlier=[earlier("open")]))
    await world.act(pr, "retry")
    assert "Look again" in world.prompt and len(pr.reviews) == 1
