import pytest

from tests.doubles.model import turn_end
from tests.world import HEAD, asked, done, earlier, finding
from wloop.core.errors import NeedsUser
from wloop.core.model.publication import without_markers
from wloop.core.together.messages import Dismissal, Nudge, Reply


def said(thread):
    return [without_markers(comment.body).removesuffix("\n\nReviewed with wloop") for comment in thread.comments[1:]]


async def test_dismissing_the_last_blocker_tells_the_author_and_asks_about_the_change_request(world):
    whole = finding(title="No tests", path=None, line=None, quote=None)
    pr = await world.reviewed(done("request_changes", [finding(), whole]))
    await world.do(pr, "dismiss", Dismissal("F1", "The name is ours."))
    assert said(pr.threads[0]) == ["I'm dropping this: it needs no change.\n\nThe name is ours."]
    assert pr.threads[0].resolved and (await world.row(pr)).question is None
    with pytest.raises(NeedsUser, match="dismissed already"):
        await world.do(pr, "dismiss", Dismissal("F1"))

    await world.do(pr, "dismiss", Dismissal("F2"))
    assert "On “No tests”" in pr.comments[0].body
    assert "your request for changes still stands. Approve now?" in (await world.row(pr)).question.text
    await world.answer(pr, "approve")
    assert [review.state for review in pr.reviews] == ["CHANGES_REQUESTED", "APPROVED"]
    assert ((await world.row(pr)).view, await world.turns(pr)) == ("done", ["done"])


async def test_a_dismissal_after_an_unread_push_recommends_no_verdict_that_would_be_refused(world):
    pr = await world.reviewed()
    pr.push({"db.py": HEAD + "# more\n"})
    await world.follow_up(asked(earlier=[earlier("open")]))
    await world.act(pr, "discard")
    await world.do(pr, "dismiss", Dismissal("F1"))
    question = (await world.row(pr)).question
    assert question.lead.endswith("still stands. A new round must read the last push first.")
    assert question.recommend is None

    world.model.script(done("approve"))
    await world.act(pr, "review")
    await world.answer(pr, "approve")
    assert (pr.reviews[-1].state, pr.reviews[-1].commit) == ("APPROVED", pr.head)


async def test_a_reply_waits_out_a_refusal_and_a_restart_and_reaches_the_next_round(world):
    pr = await world.reviewed()
    draft = pr.start_draft_review()
    await world.do(pr, "reply", Reply("F1", "Bind it."))
    assert "pending review of your own" in (await world.row(pr)).reason
    with pytest.raises(NeedsUser, match="waiting to be sent already"):
        await world.do(pr, "reply", Reply("F1", "Bind it."))
    pr.drop(draft)
    await world.restart()
    await world.act(pr, "retry")
    assert said(pr.threads[0]) == ["Bind it."]

    pr.reply(pr.threads[0], "Will do.")
    await world.follow_up(done("request_changes", earlier=[earlier("open")]))
    assert "Bind it." in world.prompt and len(pr.threads[0].comments) == 3


async def test_a_question_in_a_thread_written_by_hand_needs_the_person_and_has_a_drafted_reply(world):
    pr = await world.reviewed(done("approve"))
    pr.review("COMMENT", comments=[{"path": "db.py", "line": 17, "body": "Use a view here."}])
    thread = pr.threads[0]
    pr.reply(thread, "Which view?")
    wrong, right = ({"thread": name, "body": "The one for users."} for name in ("T9", thread.id))
    await world.follow_up(done(replies=[wrong]), done(replies=[right]))
    assert thread.id in world.prompt and "T9 is no thread's id" in world.refusals[0]
    shown = await world.show(pr)
    assert (shown.row.view, shown.row.question.recommend) == ("needs-me", "send")
    assert (shown.draft.replies[0].follows, said(thread)) == ("Which view?", ["Which view?"])

    await world.edit(pr, thread=thread.id, body="`active_users`.")
    await world.answer(pr, "send")
    assert said(thread) == ["Which view?", "`active_users`."] and len(pr.reviews) == 2
    assert (await world.row(pr)).view == "done"

    pr.reply(thread, "And for admins?")
    await world.follow_up(turn_end(state="done", summary="Nothing to say."))
    assert "asks in your thread at db.py:17" in (await world.row(pr)).reason
    pr.reply(thread, "Or bots?")
    await world.follow_up(done(replies=[right]))
    pr.reply(thread, "No bots.", author="me")
    await world.poll()
    assert ((await world.row(pr)).view, said(thread)[-1]) == ("done", "No bots.")
    pr.reply(thread, "Or guests?")
    await world.follow_up(done(replies=[right]))
    await world.do(pr, "reply", Reply("db.py:17", "The same.", resolve=True))
    assert said(thread)[-2:] == ["Or guests?", "The same."] and thread.resolved
    assert (await world.row(pr)).view == "done"


async def test_a_pending_review_goes_out_as_one_with_the_draft_and_a_long_wait_offers_a_nudge(world):
    pr = world.pull()
    pr.start_draft_review("My notes.", [{"path": "db.py", "line": 16, "body": "Name it `by_name`."}])
    await world.review(pr, done("request_changes", [finding()]))
    assert "--as-one" in (await world.row(pr)).problem.fix
    await world.do(pr, "join")
    [review] = pr.reviews
    assert (review.state, review.comments[0].body) == ("CHANGES_REQUESTED", "Name it `by_name`.")
    assert review.body.index("My notes.") < review.body.index("SQL injection")

    await world.jump(2 * 86_400)
    assert (await world.row(pr)).nudge is None
    await world.jump(5 * 86_400)
    assert (await world.row(pr)).reason.endswith("Waiting 5 working days for @alice") and not pr.comments
    await world.do(pr, "nudge", Nudge())
    with pytest.raises(NeedsUser, match="within the last day"):
        await world.do(pr, "nudge", Nudge())
    [comment] = pr.comments
    assert "@alice Is there anything" in comment.body and (await world.row(pr)).nudge is None
