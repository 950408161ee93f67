import threading
from datetime import timedelta
from pathlib import Path

import psutil
import pytest

from tests.doubles.model import SUBSCRIPTION, fail, hang, hold, near_limit, say, turn_end, usage_limit
from tests.world import HEAD, MENDED, asked, done, earlier, finding


async def agent_of(world, pr):
    loop = await world.daemon.services.store.state(await world.id(pr))
    return psutil.Process(loop.turns[-1].process.pid)


async def test_an_agent_without_a_record_is_reminded_once_and_then_fails_with_its_last_words(world):
    pr = world.pull()
    await world.review(pr, say("All good."), say("I said all good."), guidance="mind the index")

    row = await world.row(pr)
    assert (row.card, "retry" in row.actions) == ("needs-me", True)
    assert "Its last words: I said all good." in row.reason
    assert len(world.model.requests) == 2
    assert "turn_end" in world.model.requests[1].message

    world.model.script(say("Hm."), done())
    await world.act(pr, "retry")
    assert await world.turns(pr) == ["failed", "done"]
    assert world.prompt.endswith("mind the index\n")
    assert len(pr.reviews) == 1


async def test_a_failed_record_says_what_broke_and_a_push_starts_afresh(world):
    pr = await world.reviewed(turn_end(state="failed", summary="The schema file is unreadable."))
    assert "The schema file is unreadable." in (await world.row(pr)).reason

    pr.push({"db.py": MENDED})
    await world.follow_up(done())
    assert await world.turns(pr) == ["failed", "done"]


async def test_a_silent_agent_times_out_and_frees_its_place_but_sleep_does_not_count(world):
    await world.configure({"agent.max_parallel": 1, "agent.silence_timeout": "30s"})
    first, second = world.pull(), world.pull()
    await world.working(first, hang())
    await world.review(second, done(), agents=False)
    await world.jump(8 * 3600, agents=False)
    assert (await world.turns(first), await world.turns(second)) == (["running"], ["queued"])

    await world.advance(35, agents=False)
    await world.settle()
    assert (await world.row(first)).reason == "The agent timed out: it was silent for 30 s."
    assert await world.turns(second) == ["done"]


async def test_a_crashed_agent_needs_me(world):
    pr = world.pull()
    await world.working(pr, hang())
    (await agent_of(world, pr)).kill()
    await world.settle()

    assert (await world.row(pr)).card == "needs-me"
    assert await world.turns(pr) == ["failed"]


async def test_a_missing_login_or_program_says_how_to_mend_it(world):
    pr = world.pull()
    world.model.default = fail(401, "authentication_error")
    await world.review(pr)
    assert "login" in str((await world.row(pr)).problem).lower()

    await world.configure({"agent.command": ["/nowhere/claude"]})
    progress = await world.review(pr)
    assert progress.state == "failed"
    assert "/nowhere/claude" in progress.problem.cause


async def test_cancelling_ends_the_agent_with_its_grandchild_and_publishes_nothing(world):
    with_grandchild = ["sh", "-c", '(sleep 300; :) >/dev/null 2>&1 & exec "$@"', "sh", *world.model.command("claude")]
    await world.configure({"agent.command": with_grandchild})
    pr = world.pull()
    await world.working(pr, hang())
    agent = await agent_of(world, pr)
    family = [agent, *agent.children(recursive=True)]
    assert len(family) >= 3
    await world.act(pr, "cancel")

    assert not [process for process in family if process.is_running() and process.status() != psutil.STATUS_ZOMBIE]
    assert await world.turns(pr) == ["cancelled"]
    assert ((await world.row(pr)).card, world.github.writes) == ("reviewed", [])


async def test_a_turn_goes_on_in_its_session_after_the_daemon_restarts(world):
    pr = world.pull()
    await world.working(pr, hang(), done())
    await world.restart()

    assert await world.turns(pr) == ["done"]
    assert len(pr.reviews) == 1


async def test_an_answer_survives_a_failed_turn(world):
    pr = await world.reviewed(asked())
    world.model.script(turn_end(state="failed", summary="Lost."), done(findings=[finding()]))
    await world.answer(pr, text="Only block if it is reachable.")
    await world.act(pr, "retry")

    assert world.prompt.startswith("wloop turn 2: review")
    assert "The person answered: Only block if it is reachable." in world.prompt
    assert await world.findings(pr) == {"F1": "open"}


async def test_at_the_usage_limit_all_work_waits_for_the_reset_and_then_goes_on(world):
    world.environ |= SUBSCRIPTION
    first, second = world.pull(), world.pull()
    await world.review(first, usage_limit(world.clock.now() + timedelta(minutes=20)))
    await world.review(second, done(), done())
    await world.restart()

    rows = [await world.row(pr) for pr in (first, second)]
    assert [(row.card, "usage limit" in row.reason) for row in rows] == [("reviewing", True)] * 2
    assert len(world.model.requests) == 1
    await world.jump(21 * 60)
    assert [await world.turns(pr) for pr in (first, second)] == [["done"], ["done"]]


async def test_near_the_usage_limit_only_automatic_rounds_wait(world):
    world.environ |= SUBSCRIPTION
    pr = await world.reviewed(near_limit(done(), world.clock.now() + timedelta(minutes=20)))
    pr.push({"db.py": MENDED})
    await world.follow_up(done())
    assert "usage limit is near" in (await world.row(pr)).reason
    assert await world.turns(pr) == ["done"]

    await world.act(pr, "start")
    assert await world.turns(pr) == ["done", "done"]


@pytest.mark.parametrize("lifted_by", ["a later reply", "the person"])
async def test_the_wait_for_a_weeks_limit_can_be_lifted(world, lifted_by):
    world.environ |= SUBSCRIPTION
    reset = world.clock.now() + timedelta(days=6)
    pr = await world.reviewed(near_limit(done(), reset, window="7d"))
    pr.push({"db.py": MENDED})
    await world.poll()
    assert "usage limit is near" in (await world.row(pr)).reason

    if lifted_by == "the person":
        await world.daemon.commands.pause_all(False)
    else:
        await world.reviewed(near_limit(done(), reset, used=0.3, window="7d"))
    await world.follow_up(done())
    assert await world.turns(pr) == ["done", "done"]


async def test_a_turn_broken_by_a_lost_network_resumes_by_itself(world):
    world.environ["CLAUDE_CODE_MAX_RETRIES"] = "0"
    pr = world.pull()
    await world.review(pr, fail(529, "overloaded_error"), done())
    assert (await world.row(pr)).card == "reviewing"

    await world.advance(10)
    assert await world.turns(pr) == ["done"]


async def test_a_403_keeps_the_draft_and_a_retry_publishes_it_without_the_agent(world):
    world.repo.read_only = True
    pr = await world.reviewed()
    shown = await world.show(pr)
    assert shown.row.card == "needs-me"
    assert "refused access (403)" in shown.row.reason
    assert [found.id for found in shown.draft.findings] == ["F1"]

    world.repo.read_only = False
    await world.act(pr, "retry")
    assert (len(pr.reviews), await world.turns(pr)) == (1, ["done"])


async def test_the_persons_own_draft_in_the_browser_is_left_intact(world):
    pr = world.pull()
    own = pr.start_draft_review("Half a thought")
    await world.review(pr, done())
    assert pr.pending == [own]
    assert (await world.row(pr)).card == "needs-me"

    pr.drop(own)
    await world.act(pr, "retry")
    assert len(pr.reviews) == 1


@pytest.mark.parametrize("after_write", [True, False])
async def test_lost_replies_and_lost_requests_give_one_review_and_one_reply(world, after_write):
    pr = world.pull()
    for request in ("POST .*/reviews$", "/events$"):
        world.github.fail(request, 502, after_write=after_write)
    await world.review(pr, done(findings=[finding()]))
    await world.advance(20)
    assert (len(pr.reviews), len(pr.threads), pr.pending) == (1, 1, [])

    world.github.fail(lambda request: request.is_write, 502, after_write=after_write)
    pr.reply(pr.threads[0], "It is safe here.")
    await world.follow_up(done(earlier=[earlier("withdrawn", reply="You are right.")]))
    await world.advance(90)
    assert [comment.author for comment in pr.threads[0].comments] == ["me", "alice", "me"]
    assert await world.turns(pr) == ["done", "done"]


@pytest.mark.parametrize(("request_", "published"), [("POST .*/reviews$", 0), ("/events$", 1)])
async def test_cancelling_an_unclear_publication_looks_at_what_really_happened(world, request_, published):
    pr = world.pull()
    world.github.fail(request_, 502, after_write=True)
    await world.review(pr, done(findings=[finding()]))
    await world.act(pr, "cancel")

    assert (len(pr.reviews), pr.pending) == (published, [])
    assert await world.findings(pr) == {"F1": "open" if published else "withdrawn"}


async def test_a_comment_that_the_forge_refuses_moves_to_the_body(world):
    world.repo.context_lines = 0
    context = finding(title="Loads every name", line=13, quote="SELECT name FROM users")
    pr = await world.reviewed(done(findings=[finding(), context]))

    (review,) = pr.reviews
    assert [comment.line for comment in review.comments] == [17]
    assert "Loads every name" in review.body


async def test_hours_offline_lose_nothing(world):
    pr, release = world.pull(), threading.Event()
    await world.working(pr, hold(release), done())
    world.github.offline = True
    release.set()
    await world.settle()
    for _ in range(3):
        await world.jump(3600)
    assert "wloop keeps trying" in (await world.row(pr)).reason
    assert world.daemon.queries.overview().forges[0].problem

    world.github.heal()
    await world.jump(3600)
    assert len(pr.reviews) == 1
    assert world.daemon.queries.overview().forges[0].problem is None


async def test_a_workspace_edited_by_hand_is_never_overwritten(world):
    pr = await world.reviewed(done())
    edited = Path((await world.row(pr)).workspace.path, "db.py")
    edited.write_text("my experiment")
    pr.push({"db.py": MENDED})
    await world.follow_up(done())
    assert (await world.row(pr)).card == "needs-me"
    assert edited.read_text() == "my experiment"

    edited.write_text(HEAD)
    await world.act(pr, "retry")
    assert await world.turns(pr) == ["done", "done"]


async def test_a_resolve_that_keeps_failing_holds_up_no_later_review(world):
    pr = await world.reviewed()
    world.github.fail("Resolve", 200, times=None, body={"errors": [{"type": "UNPROCESSABLE", "message": "Locked"}]})
    pr.push({"db.py": MENDED})
    await world.follow_up(done("approve", earlier=[earlier("fixed")]))
    await world.advance(15)
    pr.push({"NEWS": "More"})
    await world.follow_up(done("request_changes", [finding(title="Says nothing", path="NEWS", line=1, quote="More")]))

    assert (len(pr.reviews), pr.threads[0].resolved) == (3, False)


async def test_a_repository_can_have_fewer_agents_at_once_than_the_others(world):
    await world.configure({'repos."acme/api".agent.max_parallel': 1})
    first, second, elsewhere = world.pull(), world.pull(), world.github.repo("acme/web").pull({"a.py": "x\n"})
    await world.working(first, hang())
    await world.review(second, agents=False)
    await world.working(elsewhere, hang())

    assert [await world.turns(pr) for pr in (first, second, elsewhere)] == [["running"], ["queued"], ["running"]]


async def test_a_round_that_queues_reads_the_push_that_came_meanwhile(world):
    await world.configure({"agent.max_parallel": 1})
    first, second, go_on = world.pull(), world.pull(), threading.Event()
    await world.working(first, hold(go_on), done(), done())
    intake = await world.request("review", second, guidance="Mind the index", hold=True, agents=False)
    second.push({"db.py": MENDED})
    await world.poll(agents=False)
    go_on.set()
    await world.settle()
    shown = await world.show(second)
    assert [(turn.state, turn.head == second.head) for turn in shown.turns] == [("replaced", False), ("asked", True)]
    assert "Mind the index" in world.prompt and (shown.row.planned, second.reviews) == (None, [])
    assert (await world.daemon.intakes.progress(intake.id)).state == "done"


async def test_a_stray_401_on_a_fetch_only_delays_the_follow_up(world):
    pr = await world.reviewed()
    world.github.fail("git-upload-pack", 401)
    pr.push({"db.py": MENDED})
    await world.advance(30)
    row = await world.row(pr)
    assert (row.problem, row.planned.reason) == (None, f"@alice pushed {pr.head[:7]}")
