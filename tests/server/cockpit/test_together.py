"""A whole review without the forge's own pages."""

from playwright.async_api import expect

from tests.doubles.model import turn_end
from tests.programs import program
from tests.server.cockpit import seeding
from tests.server.cockpit.looking import button, cockpit_of, detail, press, row, shared_loop, toast
from tests.server.cockpit.test_pages import words
from tests.world import QUERY, asked

pytestmark = shared_loop


async def test_the_person_comments_chooses_replies_and_dismisses_by_keyboard(world, browser):
    pr = world.pull()
    doubt = {"text": "It may be slow.", "outcome": "unsettled", "would_block": False, "evidence": "No index."}
    await world.review(pr, asked(suspicions=[doubt]))
    async with cockpit_of(browser, world, {"view": "in-loop"}) as page:
        dialog = page.get_by_role("dialog")
        await button(page, "Make it a finding").click()
        await expect(toast(page)).to_contain_text("Added F2")
        await page.get_by_role("link", name="Changes").click()
        await expect(page.locator(".remark")).to_be_visible()
        await press(page, ".", "ArrowDown", "ArrowDown", "Shift+ArrowDown", "c")
        await page.keyboard.type("Name it by_name")
        await expect(dialog).to_contain_text("Comment on db.py:16–17")
        await dialog.get_by_label("Suggested change").fill(f"def by_name(db, name):\n{QUERY}")
        await press(page, "Control+Enter")
        await expect(page.locator(".remark", has_text="Name it by_name")).to_contain_text("yours")

        await page.get_by_role("link", name="Overview").click()
        await expect(detail(page).locator(".option").last).to_have_text("4 Publish the draft Comment")
        await press(page, "4", "Enter")
        await expect(detail(page)).to_contain_text("Latest review")
        theirs, mine = pr.threads
        assert "```suggestion\ndef by_name(db, name):" in mine.comments[0].body

        pr.reply(theirs, "It is our own table.")
        await world.poll()
        await expect(detail(page)).to_contain_text("It is our own table.")
        await press(page, "f", "r")
        await dialog.get_by_label("Your reply").fill("Which one?")
        await press(page, "Control+Enter")
        await expect(detail(page).locator(".said")).to_contain_text("Which one?")
        await press(page, "d")
        await dialog.get_by_label("Why").fill("Found it.")
        await press(page, "Control+Enter")
        await expect(page.get_by_label("A rule for your profile")).to_be_visible()
        await world.settle()
    assert theirs.resolved
    assert "Found it." in theirs.comments[-1].body


async def test_the_person_nudges_asks_about_a_line_and_makes_a_finding_of_the_answer(world, browser):
    pr = await world.reviewed()
    await world.jump(6 * 24 * 3600)
    world.model.script(turn_end(state="done", summary="Answered.", answer="Rows leak\nIt selects every column."))
    async with cockpit_of(browser, world, {"pr": await world.id(pr), "tab": "changes"}) as page:
        dialog = page.get_by_role("dialog")
        await button(row(page, "Add an index"), "Nudge").click()
        await button(dialog, "Send").click()
        await expect(toast(page)).to_contain_text("Nudging @alice.")

        await page.locator('[data-new="16"] > i').last.click()
        await press(page, "i")
        await dialog.get_by_label("Your question").fill("What does it return?")
        await press(page, "Control+Enter")
        await expect(page.locator('[data-new="16"] + .remark')).to_contain_text("It selects every column.")
        await expect(page.locator(".line.selected")).to_be_focused()
        await page.get_by_role("link", name="Overview").click()
        await expect(detail(page)).to_contain_text("Your questions")
        await button(page, "Make it a finding").click()
        await button(dialog, "Add to the draft").click()
        await expect(toast(page)).to_contain_text("Added F2 to the draft.")
    own = (await world.show(pr)).findings[1]
    assert (own.title, own.body, own.line, own.suggestion) == ("Rows leak", "It selects every column.", 16, None)
    assert "@alice Is there anything you need" in pr.comments[-1].body


async def test_the_button_on_a_finding_starts_a_fix_of_that_one(world, cockpit):
    program("bwrap")
    pr = await world.id(await world.reviewed())
    seeding.hold_agents(world)
    assert "Nothing is pushed until you say so" in await words(cockpit, f"/pull-requests/{pr}/fix", finding="F1")
    assert (await cockpit.post(f"/pull-requests/{pr}/fix", data={"finding": "F1"})).status_code == 200
    await world.settle()
    assert (await world.daemon.services.store.state(pr)).active.loop.only == (1,)
