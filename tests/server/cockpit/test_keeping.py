"""Nothing that the person wrote is lost, or sent where they did not mean it to go."""

from playwright.async_api import expect

from tests.server.cockpit import seeding
from tests.server.cockpit.looking import answers, button, cockpit_of, detail, press, row, shared_loop, toast
from tests.world import MENDED

pytestmark = shared_loop


async def test_an_open_edit_outlives_esc_other_edits_a_reload_and_its_round(world, browser):
    pr = await seeding.asking(world, findings=[seeding.FINDING | {"suggestion": ""}, seeding.FINDING])
    async with cockpit_of(browser, world) as page:
        editor = page.get_by_role("dialog")
        await press(page, "f", "e")
        await editor.get_by_label("Text").fill("In my words.")
        await editor.get_by_label("Critical").check()
        await editor.get_by_label("Take out the advice").check()
        await press(page, "Escape")
        await button(page, "Drop").last.dblclick(delay=100)
        await expect(detail(page)).to_contain_text("Dropped")
        await page.reload()
        await expect(detail(page)).to_contain_text("Not sent: Edit F1")
        await button(page, "Go on").click()
        await button(editor, "Save").click()
        await expect(page.get_by_text("Not sent")).to_be_hidden()
        await expect(toast(page)).to_contain_text("F1 is saved.")
        first, second = (await world.show(pr)).findings
        assert (first.body, first.severity, first.suggestion) == ("In my words.", "critical", None)
        assert second.status == "dismissed"

        await press(page, "E")
        await editor.get_by_label("Text").fill("My summary.")
        await seeding.question(world, pr, body="The next round's.")
        await expect(editor.get_by_text("has changed since you opened this")).to_be_visible()
        await button(editor, "Save").click()
        await expect(editor).to_contain_text("Save again")
        await button(editor, "Save").click()
        await expect(editor).to_be_hidden()
    assert (await world.show(pr)).draft.body == "My summary."


async def test_an_option_takes_only_the_text_that_was_typed_for_its_question(world, browser):
    pr = await seeding.asking(world, "Mine")
    seeding.hold_agents(world)
    async with cockpit_of(browser, world, {"view": "in-loop"}) as page:
        await page.get_by_label("Answer").fill("For the first")
        await button(row(page, "Mine"), "Look at the callers first").click()
        await expect(page.get_by_label("Answer")).to_be_hidden()
        await seeding.question(world, pr)
        await page.get_by_label("Answer").fill("For the second")
        await seeding.question(world, pr, "A third?")
        await expect(detail(page)).to_contain_text("was not sent")
        await press(page, "Escape", "3", "Enter")
        await expect(toast(page)).to_contain_text("What you had typed is kept")
    dig = "Look at the callers first"
    assert await answers(world, pr) == [f"{dig}\n\nFor the first", "", dig]


async def test_an_open_dialog_holds_the_countdown_but_not_for_ever(world, browser):
    pr = await world.reviewed()
    pr.push({"db.py": MENDED})
    await world.poll()
    async with cockpit_of(browser, world) as page:
        await press(page, "g")
        await expect(detail(page)).to_contain_text("Held while you write")
        await world.jump(70)
        assert await world.turns(pr) == ["done"]
        await press(page, "Escape")
        await expect(detail(page)).to_contain_text("The next round starts")
    for _ in range(15):
        await world.api.post(f"/api/pull-requests/{await world.id(pr)}/writing", json={"is_open": True})
        await world.jump(60)
    assert (await world.row(pr)).planned
