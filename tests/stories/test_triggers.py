import threading
from datetime import timedelta
from pathlib import Path

from tests.doubles.model import hang, hold, turn_end
from tests.world import HEAD, MENDED, asked, done, earlier, finding

STILL_OPEN = done(earlier=[earlier("open")])


async def tracked(world, **details):
    pr = world.pull(**details)
    await world.track(pr)
    return pr


async def test_a_push_plans_a_round_that_starts_when_its_window_ends(world):
    pr = await tracked(world, fork=True)
    await world.advance(120)
    assert ((await world.row(pr)).card, await world.turns(pr)) == ("reviewed", [])

    pr.push({"db.py": MENDED})
    await world.poll()
    row = await world.row(pr)
    assert (row.card, row.planned.due_at) == ("reviewing", world.clock.now() + timedelta(seconds=60))
    await world.act(pr, "guide", "check the callers")
    fetches = sum("git-upload-pack" in str(request) for request in world.github.requests)
    await world.advance(55)
    assert await world.turns(pr) == []

    pr.comment("Said just now.")
    world.model.script(done())
    await world.restart()
    await world.advance(5)
    assert await world.turns(pr) == ["done"]
    assert "Said just now." in world.prompt
    assert world.prompt.endswith("check the callers\n")
    assert sum("git-upload-pack" in str(request) for request in world.github.requests) == fetches > 0
    await world.advance(120)
    assert await world.turns(pr) == ["done"]


async def test_a_push_restarts_the_countdown_five_times_at_most(world):
    pr, due = await tracked(world), []
    for count in range(8):
        pr.push({"db.py": f"{HEAD}n = {count}\n"})
        await world.poll()
        due.append((await world.row(pr)).planned.due_at)

    assert len(set(due[:6])) == 6
    assert due[5] == due[6] == due[7]
    assert len((await world.show(pr)).rounds) == 1


async def test_skipping_never_advances_the_reviewed_head_and_start_now_needs_no_window(world):
    pr = await world.reviewed(done())
    pr.push({"skipped.py": "first = 1\n"})
    await world.poll()
    await world.act(pr, "skip")
    await world.advance(120)
    assert (await world.row(pr)).reason.startswith("Skipped")

    pr.push({"later.py": "second = 2\n"})
    await world.poll()
    world.model.script(done())
    await world.act(pr, "start")
    assert await world.turns(pr) == ["done", "done"]
    assert "first = 1" in world.prompt


async def test_what_starts_nothing(world):
    pr = await world.reviewed()
    pr.reply(pr.threads[0], "I agree with the reviewer.", author="bob")
    pr.comment("Coverage went down.", author="codecov[bot]")
    pr.comment("A note to myself.", author="me")
    world.repo.commit({"db.py": "# The database.\n" + world.repo.storage.text(world.repo.head, "db.py")})
    pr.rebase()
    await world.advance(120)
    world.repo.commit({"unrelated.py": "x = 1\n"})
    pr.merge_base_in()
    await world.advance(120)

    assert (await world.timeline(pr)).count("the diff is unchanged, so no agent runs") == 2
    assert (await world.show(pr)).findings[0].line == 18

    before = pr.file("db.py")
    pr.push({"db.py": MENDED})
    await world.poll()
    pr.push({"db.py": before})
    await world.advance(120)
    assert await world.turns(pr) == ["done"]


async def test_each_reply_gets_a_round_and_wloops_own_reply_gets_none(world):
    pr = await world.reviewed(done(findings=[finding()]), author="me")
    pr.reply(pr.threads[0], "Is it really?")
    await world.follow_up(done(earlier=[earlier("open", reply="Yes: try a quote.")]))
    await world.advance(180)
    assert await world.turns(pr) == ["done"] * 2

    pr.comment("I still doubt it.")
    await world.follow_up(turn_end(state="done", summary="Nothing new."))
    assert (await world.turns(pr), await world.findings(pr)) == (["done"] * 3, {"F1": "open"})


async def test_a_comment_with_no_open_finding_starts_nothing_but_every_re_request_does(world):
    pr = await tracked(world)
    pr.comment("Bump.")
    await world.poll()
    assert (await world.row(pr)).planned is None

    for _ in range(2):
        pr.request_review()
        await world.poll()
        assert (await world.row(pr)).planned.reason == "your review was requested"
        await world.act(pr, "skip")


async def test_a_reply_while_a_round_runs_gets_another_round(world):
    pr, release = await world.reviewed(), threading.Event()
    await world.working(pr, hold(release), STILL_OPEN)
    pr.reply(pr.threads[0], "One more thing.")
    await world.advance(120, agents=False)
    release.set()
    await world.settle()
    assert (await world.row(pr)).planned.due_at == world.clock.now() + timedelta(seconds=60)

    await world.follow_up(STILL_OPEN)
    assert "One more thing." in world.prompt


async def test_a_draft_waits_until_it_is_ready_unless_asked_for_by_hand(world):
    pr = await world.reviewed(done(), draft=True)
    pr.push({"db.py": MENDED})
    await world.follow_up(done())
    assert (await world.row(pr)).reason == "Waiting until the draft is ready for review"

    pr.ready()
    await world.follow_up()
    assert await world.turns(pr) == ["done", "done"]


async def test_pausing_holds_rounds_and_resuming_gives_a_whole_window(world):
    one, other = await tracked(world), await tracked(world)
    await world.act(one, "pause")
    for pr in (one, other):
        pr.push({"db.py": MENDED})
    await world.poll()
    assert [(await world.row(pr)).card for pr in (one, other)] == ["reviewed", "reviewing"]

    await world.daemon.commands.pause_all(True)
    await world.restart()
    await world.advance(300)
    assert (await world.row(other)).reason.startswith("Paused")

    await world.daemon.commands.pause_all(False)
    await world.settle()
    assert (await world.row(other)).planned.due_at == world.clock.now() + timedelta(seconds=60)
    assert (await world.row(one)).planned is None
    assert world.model.requests == []


async def test_after_sleep_an_expired_window_starts_again(world):
    pr = await tracked(world)
    pr.push({"db.py": MENDED})
    await world.poll()
    await world.jump(8 * 3600)

    assert (await world.row(pr)).planned.due_at == world.clock.now() + timedelta(seconds=60)
    assert await world.turns(pr) == []


async def test_a_bot_that_answers_every_review_stops_at_the_daily_cap(world):
    await world.configure({"watch.max_rounds_per_day": 2})
    pr = await world.reviewed()
    for _ in range(3):
        pr.reply(pr.threads[0], "Thank you for your feedback!")
        await world.follow_up(STILL_OPEN)

    row = await world.row(pr)
    assert (row.card, len(await world.turns(pr))) == ("needs-me", 3)
    assert "daily cap of 2 automatic rounds on this pull request" in row.reason
    await world.act(pr, "start")
    assert await world.turns(pr) == ["done"] * 4


async def test_the_total_cap_holds_across_pull_requests_and_lifts_the_next_day(world):
    await world.configure({"watch.max_total_rounds_per_day": 1})
    world.model.default = done()
    prs = [await tracked(world) for _ in range(2)]
    for pr in prs:
        pr.push({"db.py": MENDED})
    await world.follow_up()
    await world.restart()
    assert sorted([(await world.row(pr)).card for pr in prs]) == ["needs-me", "reviewed"]

    await world.jump(24 * 3600)
    await world.follow_up()
    assert [len(pr.reviews) for pr in prs] == [1, 1]


async def test_the_persons_own_request_goes_ahead_of_automatic_rounds(world):
    await world.configure({"agent.max_parallel": 1})
    world.model.default = done()
    busy, automatic, own = world.pull(), await tracked(world, title="Automatic"), world.pull(title="Own")
    await world.working(busy, hang())
    automatic.push({"db.py": MENDED})
    await world.advance(65, agents=False)
    await world.review(own, agents=False)
    await world.act(busy, "cancel")

    assert ["Title: Own" in prompt for prompt in world.model.prompts] == [False, True, False]


async def test_a_merge_stops_the_work_and_removes_only_a_clean_workspace(world):
    clean, edited = await world.reviewed(asked()), world.pull({"other.py": "x = 1\n"})
    await world.working(edited, hang())
    folders = [Path((await world.row(pr)).workspace.path) for pr in (clean, edited)]
    (folders[1] / "notes.txt").write_text("mine")
    clean.merge()
    edited.close()
    await world.poll()

    rows = [await world.row(pr) for pr in (clean, edited)]
    assert [(row.card, row.question) for row in rows] == [("completed", None)] * 2
    assert [folder.exists() for folder in folders] == [False, True]
    assert "The workspace is kept" in rows[1].reason
    assert await world.turns(edited) == ["cancelled"]

    edited.reopen()
    await world.poll()
    assert (await world.row(edited)).planned.reason == "it was reopened"


async def test_an_idle_workspace_goes_after_two_days_and_comes_back_at_the_same_path(world):
    pr = await world.reviewed(done())
    folder = Path((await world.row(pr)).workspace.path)
    await world.jump(47 * 3600)
    assert folder.exists()
    await world.jump(2 * 3600)
    assert (folder.exists(), (await world.row(pr)).workspace) == (False, None)

    pr.push({"db.py": MENDED})
    await world.follow_up(done())
    assert (folder / "db.py").read_text() == MENDED
