"""The pages and the commands say what the forge holds, and what really happened."""

import io
import threading

from tests.doubles.model import hold
from tests.server.cockpit import seeding
from tests.server.cockpit.looking import shared_loop
from tests.server.cockpit.test_pages import words
from tests.world import HEAD, MENDED, asked, done, earlier, finding
from wloop.cli.details import show_detail
from wloop.cli.overview import show_status
from wloop.cli.printing import output
from wloop.core.model.intake import Request
from wloop.core.model.turn import AgentStep
from wloop.core.together.messages import Dismissal

pytestmark = shared_loop


async def printed(world, show, path):
    show(output(stream := io.StringIO()), (await world.api.get(f"/api{path}")).json())
    return " ".join(stream.getvalue().split())


async def test_a_dispute_leaves_the_review_standing_and_is_told_in_order(world, cockpit):
    other = finding(title="No docstring", line=16, quote="def find(db, name):")
    pr = await world.reviewed(asked(findings=[finding(), other]))
    await world.answer(pr, "block")
    await world.poll()
    pr.reply(pr.threads[0], "It is our own table.")
    pr.comment("And the docstring can wait.")
    await world.follow_up(done(earlier=[earlier("open", reply="Names come from the form."), earlier("open", "F2")]))
    await world.do(pr, "dismiss", Dismissal("F2"))

    number = await world.id(pr)
    page, shown = (
        await words(cockpit, "/detail", pr=number),
        await printed(world, show_detail, f"/pull-requests/{number}"),
    )
    assert "Your review Request changes" in page and "Latest review from wloop Request changes" in page
    assert "yours: Request changes" in shown
    heard, sent = "@alice wrote in the thread at db.py:17 It is our own table.", "db.py:17 Names come from the form."
    assert page.index(heard) < page.index(f"Replied in the thread at {sent}")
    assert "alice: It is our own table. me: Names come from the form." in shown
    assert "I'm dropping this" not in shown  # its thread is resolved
    assert "wloop asked you Does this block?" in page
    assert "And the docstring can wait." in await words(cockpit, "/detail", pr=number, tab="findings")
    assert "You answered: Block it" in await words(cockpit, "/detail", pr=number, tab="work")
    for listed in (await words(cockpit, "/rows", view="in-loop"), await printed(world, show_status, "/status")):
        assert "open: 1 important finding" in listed

    pr.push({"db.py": MENDED})
    await world.poll()
    assert '17 + return db.execute( "SELECT * FROM users WHERE name = ?"' in await words(cockpit, "/detail", pr=number)


async def test_a_push_during_a_round_shows_and_skipping_it_leaves_the_move_with_the_person(world, cockpit):
    pr, go_on = world.pull(), threading.Event()
    await world.working(pr, hold(go_on), done("request_changes", [finding()]))
    pr.push({"db.py": HEAD + "# More\n"})
    await world.poll(agents=False)
    await world.act(pr, "pause", agents=False)
    page, push = await words(cockpit, "/detail", pr=await world.id(pr)), f"@alice pushed {pr.head[:7]}"
    assert "Paused. The agent is working" in page
    assert f"The next round waits: {push} Skip the next round Guide Cancel this round" in page
    assert f"Paused. The agent is working (next round: {push})" in await printed(world, show_status, "/status")

    await world.act(pr, "skip", agents=False)
    go_on.set()
    await world.settle()
    row = await world.row(pr)
    assert (row.move, row.reason.endswith(f"Nobody has read {pr.head[:7]}")) == ("you", True)


async def test_a_request_that_meets_an_outage_waits_in_needs_me_through_a_restart(world):
    pr = world.pull()
    world.github.disconnect("", times=100)
    number = await world.daemon.intakes.submit(Request("review", pr.url, guidance="Mind the index"))
    await world.settle()
    assert "--retry" in (await world.daemon.intakes.progress(number)).problem.fix
    await world.restart()
    assert world.daemon.queries.overview().counts["needs-me"] == 1
    assert f"`wloop intake {number}` says why" in await printed(world, show_status, "/status")

    world.github.heal()
    world.model.script(done())
    await world.api.post(f"/api/intakes/{number}", json={"retry": True})
    await world.settle()
    assert ("Mind the index" in world.prompt, world.daemon.queries.overview().intakes) == (True, [])


async def test_the_lists_count_and_find_what_they_show_and_every_step_can_be_reached(world, cockpit):
    pr = await seeding.asking(world, "Pinned")
    await world.act(pr, "pause")
    url = (await world.row(pr)).url
    assert "Needs me 1 In loop 1" in await words(cockpit, "/side")
    assert "alice Paused" in await words(cockpit, "/rows", q=f"{url}/files")
    for miss in ("pull", f"{url}7"):
        assert "Nothing matches" in await words(cockpit, "/rows", q=miss)
    refusal = (await cockpit.post("/reviews", data={"target": "7"})).text
    assert ("7 names no pull request" in refusal, world.daemon.queries.overview().intakes) == (True, [])

    async with world.daemon.services.store.transaction(pr) as tx:
        turn = tx.state.turns[0].id
        for step in range(501):
            tx.add(AgentStep(turn_id=turn, kind="tool", text=f"Read {step}.py"))
    assert "All steps of this turn Read 1.py" in await words(cockpit, "/detail", pr=pr, tab="work")
    assert "Read 0.py" in await words(cockpit, f"/pull-requests/{pr}/steps/{turn}")
