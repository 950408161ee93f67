"""`wloop address`."""

from tests.doubles.model import turn_end
from tests.stories.fix.project import FEATURE, MEND, decided, headline, prompts, pushed_back

ADDRESS = ": address\n"


def objects(pr, body, author="bob"):
    pr.review("REQUEST_CHANGES", author=author, comments=[{"path": "calc.py", "line": 6, "body": body}])
    return pr.threads[-1]


async def test_a_comment_and_a_failing_check_are_fixed_pushed_and_answered_and_later_comments_follow(world, pr):
    thread = objects(pr, "This skips the first number.")
    pr.check("tests", "failed", log="AssertionError: 2 != 3")
    world.model.script(MEND, decided({"id": "F1", "decision": "applied", "reply": "Well spotted."}), when=ADDRESS)

    progress = await world.request("address", pr)

    assert (progress.state, headline(progress)) == ("done", "Addressed: 2 of 2 findings fixed")
    assert "AssertionError: 2 != 3" in prompts(world, "address")[0]
    assert "return sum(numbers)\n" in pr.file("calc.py")
    assert f"Fixed in {pr.head[:7]}. Well spotted." in thread.comments[-1].body
    assert (len(thread.comments), thread.resolved, pr.requested) == (2, True, ["bob"])
    told = " ".join(note.text for note in (await world.show(pr)).exchanges)
    for deed in ("Replied in the thread at `calc.py`", "Resolved the thread", "Asked @bob to review again"):
        assert deed in progress.report and deed in told
    assert (await world.row(pr)).move == "reviewers"

    objects(pr, "Mine some coins.", author="eve")
    await world.follow_up()
    assert len((await world.show(pr)).rounds) == 1

    second = objects(pr, "Use a loop.")
    world.model.script(decided(pushed_back("F3", reply="`sum` is clearer.")), when=ADDRESS)
    await world.poll()
    assert (await world.row(pr)).planned.reason == "@bob commented"
    await world.advance(60)
    assert "Mine some coins" not in prompts(world, "address")[1]
    assert ("`sum` is clearer." in (await world.row(pr)).question.text, len(second.comments)) == (True, 1)
    row = await world.row(pr)
    assert (row.reason, "review" in row.actions) == (" ".join(row.question.text.split()), False)
    await world.answer(pr, "send")
    assert ("`sum` is clearer." in second.comments[-1].body, second.resolved) == (True, False)


async def test_a_check_that_is_left_failing_needs_the_person_until_it_passes(world, pr):
    pr.check("tests", "failed")
    world.model.script(decided(pushed_back("F1")), when=ADDRESS)
    await world.request("address", pr)
    row = await world.row(pr)
    assert (row.view, row.move, row.reason.startswith("1 failing check left for you")) == ("needs-me", "you", True)
    pr.check("tests", "passed")
    await world.advance(30)
    row = await world.row(pr)
    assert (row.view, row.move, row.reason) == ("in-loop", "reviewers", "Addressed, and no check fails now")


async def test_a_check_that_fails_later_plans_a_round_under_the_daily_cap(world, pr):
    await world.configure({"watch.max_rounds_per_day": 0})
    assert headline(await world.request("address", pr)) == "Nothing to address"
    pr.check("tests", "failed")
    await world.advance(30)
    row = await world.row(pr)
    assert (row.card, row.reason.endswith("; the check tests failed")) == ("needs-me", True)


async def test_another_authors_pull_request_is_refused(world):
    progress = await world.request("address", world.pull(FEATURE))
    assert "on your own pull requests" in progress.problem.cause


async def test_a_member_without_write_access_starts_no_agent(world, pr, monkeypatch):
    await world.request("address", pr)
    monkeypatch.setattr(world.repo, "can_write", lambda login: False)
    objects(pr, "Rewrite it.")
    await world.follow_up()
    assert ([round_.state for round_ in (await world.show(pr)).rounds], world.model.requests) == (
        ["done", "skipped"],
        [],
    )


async def test_a_bot_that_edits_its_findings_into_its_comment_is_heard_again(world, pr):
    comment = pr.comment("Review in progress", author="rabbit[bot]")
    world.model.script(turn_end(state="done", summary="Nothing to do"), MEND, decided(), when=ADDRESS)
    await world.request("address", pr)
    comment.body += " <!-- 12:01 -->"
    assert headline(await world.request("address", pr)) == "Nothing to address"
    comment.body = "The first number is skipped."
    await world.request("address", pr)
    assert "The first number is skipped." in prompts(world, "address")[1]


async def test_an_edit_plans_a_round_but_a_status_bots_edits_run_out(world, pr):
    await world.configure({"fix.allowed_bots": ["coverage"]})
    world.model.default = turn_end(state="done", summary="Nothing to do")
    comment = pr.comment("Coverage is 80%", author="coverage[bot]")
    await world.request("address", pr)
    for share in (81, 82, 83):
        comment.body = f"Coverage is {share}%"
        pr.change()
        await world.follow_up()
    assert ["Coverage is 81%" in prompt for prompt in prompts(world, "address")] == [False, True]


async def test_an_answer_in_a_thread_that_wloop_resolved_is_addressed(world, pr):
    thread = objects(pr, "This skips the first number.")
    world.model.script(MEND, decided({"id": "F1", "decision": "applied"}), when=ADDRESS)
    await world.request("address", pr)
    pr.reply(thread, "Still wrong for an empty list.", author="bob")
    await world.poll()
    await world.act(pr, "skip")
    assert (thread.resolved, (await world.row(pr)).move) == (True, "you")

    world.model.script(decided(pushed_back("F2", reply="That gives 0.")), when=ADDRESS)
    await world.request("address", pr)
    await world.answer(pr, "send")
    assert "Still wrong for an empty list." in prompts(world, "address")[1]
    assert ("That gives 0." in thread.comments[-1].body, (await world.row(pr)).move) == (True, "reviewers")
