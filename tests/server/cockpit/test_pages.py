import html
import re
from datetime import timedelta

from tests.server.cockpit import seeding
from tests.server.cockpit.looking import shared_loop
from wloop.core.model.record import Option
from wloop.core.model.round import Omission
from wloop.core.rounds.lifecycle import ask, end_round
from wloop.daemon.views.activity import activity

pytestmark = shared_loop


async def words(cockpit, path, /, **query):
    reply = await cockpit.get(path, params=query)
    assert reply.status_code == 200
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", reply.text)).split())


async def test_every_empty_view_says_what_to_do_next(world, cockpit):
    for view in ("needs-me", "in-loop", "requested", "done"):
        assert "Start a review" in await words(cockpit, "/rows", view=view)
    assert "Start a review" in await words(cockpit, "/detail", view="activity")
    assert "Clear the filter" in await words(cockpit, "/rows", q="nothing")
    pr = await seeding.watched(world, revision=None)
    for tab, said in (("findings", "No findings"), ("work", "No agent has worked on this yet")):
        assert said in await words(cockpit, "/detail", pr=pr, tab=tab)
    assert "Not fetched yet" in await words(cockpit, f"/pull-requests/{pr}/changes")


async def test_requested_does_not_say_nobody_while_only_the_search_fails(world, cockpit):
    await world.track(world.pull())
    world.github.fail("Search")
    await world.poll()
    assert "requests may be waiting" in await words(cockpit, "/rows", view="requested")
    assert "The search for review requests failed" in await words(cockpit, "/side")
    await world.advance(10)
    assert "Nobody is waiting" in await words(cockpit, "/rows", view="requested")


async def test_an_address_that_makes_no_sense_still_opens_the_cockpit(world, cockpit):
    await seeding.asking(world)
    assert "Does this block?" in await words(cockpit, "/", view="?", pr="-1", tab="../side", typed_for="9" * 30)
    assert "wloop does not know that pull request" in await words(cockpit, "/", pr="999")
    assert (await cockpit.get("/static/..%2Ftemplates%2Fpage.html")).status_code == 404
    assert (await cockpit.post("/pull-requests/1/actions", data={"action": "merge"})).status_code == 400


async def test_the_side_shows_the_last_sync_the_quota_and_a_broken_config(world, cockpit):
    await world.track(world.pull())
    await world.poll()
    world.home.config_file.write_text("port = 0\nprot = 1\n")
    world.daemon.services.settings.reload()
    side = await words(cockpit, "/side")
    assert re.search(r"Synced Quota: [\d,]+ of 5,000 left", side)
    assert re.search(r"config\.toml\W+(line )?2\b.*the last good version is in use", side)


async def test_a_receipt_says_what_was_left_out_and_withheld(world, cockpit):
    omitted = {"left_out": (Omission("uv.lock", "a lock file"),), "withheld": (Omission("A nit", "untouched code"),)}
    pr = await seeding.published(world, await seeding.watched(world), **omitted)
    shown = await words(cockpit, "/detail", pr=pr)
    assert "Receipt 1 file read 1 left out 1 withheld 1.5 min 42.2k tokens $0.25" in shown
    assert "Read db.py Left out uv.lock — a lock file Published F1 Withheld A nit — untouched code" in shown


async def test_a_fix_loop_shows_in_order_with_its_question_and_then_its_report(world, cockpit):
    pr = await seeding.watched(world)
    async with world.daemon.services.store.transaction(pr) as change:
        round_ = seeding.begin(change, "fix")
        for iteration in (1, 2):
            seeding.add_turn(change, round_, kind="fix", label=f"fix {iteration}", summary="Mended it.")
            change.now += timedelta(seconds=1)
            change.note(f"Committed iteration {iteration}", round_)
        ask(change, round_, None, "cap", "Go on?", [Option(id="more", label="Three more")], "more")
    shown = await words(cockpit, "/detail", pr=pr)
    assert re.search(r"Go on\?.* Three more Recommended Answer", shown)
    assert "Fix 1 Mended it. Committed iteration 1 Done Fix 2 Mended it. Committed iteration 2" in shown
    async with world.daemon.services.store.transaction(pr) as change:
        end_round(change, round_, "done", "Review passed")
        change.update(round_, report="## Findings\n\nF1 was applied.")
    assert "<h2>Findings</h2>" in (await cockpit.get("/detail", params={"pr": pr})).text


async def test_the_result_is_the_latest_that_any_round_left_and_shows_once(world, cockpit):
    pr = await seeding.published(world, await seeding.watched(world))
    assert (await world.daemon.queries.detail(pr)).result.kind == "review"
    async with world.daemon.services.store.transaction(pr) as change:
        round_ = seeding.begin(change, "fix")
        end_round(change, round_, "done", "Review passed")
        change.update(round_, report="F1 was applied.")
    async with world.daemon.services.store.transaction(pr) as change:
        seeding.begin(change, "review")
    shown = await words(cockpit, "/detail", pr=pr)
    assert "Report F1 was applied." in shown and shown.count("F1 was applied.") == 1


async def test_activity_counts_rounds_cost_and_the_time_from_push_to_review_by_day(world, cockpit):
    pr, today, push = await seeding.watched(world), world.clock.time.astimezone().replace(hour=12), ("push", "pushed")
    for back, took, trigger in (
        (40, 9, push),
        (1, 100, push),
        (1, 200, push),
        (1, 900, push),
        (0, 5, ("person", "you asked")),
    ):
        world.clock.time = today - timedelta(days=back)
        await seeding.published(world, pr, findings=(), took=took, trigger=trigger)
    *earlier, yesterday, last = (await activity(world.daemon.services.store, today)).days
    assert not any(day.rounds for day in earlier)
    assert (yesterday.rounds, yesterday.cost_usd, round(yesterday.push_to_review)) == (3, 0.75, 200)
    assert (last.date, last.rounds, last.push_to_review) == (today.date(), 1, None)
    shown = await words(cockpit, "/detail", view="activity")
    assert all(said in shown for said in ("per day 4 1 today", "per day $1.00", "push to review 3.3 min"))
