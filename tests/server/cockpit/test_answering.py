from playwright.async_api import expect

from tests.server.cockpit import seeding
from tests.server.cockpit.looking import (
    answers,
    button,
    cockpit_of,
    detail,
    headline,
    press,
    row,
    shared_loop,
    titles,
    toast,
)
from tests.world import MENDED, asked, finding
from wloop.core.model.record import Option

pytestmark = shared_loop

NO_VERDICTS = (Option(id="dig", label="Dig deeper"), Option(id="stop", label="Stop there"))


async def test_one_click_publishes_exactly_the_draft_on_screen(world, browser):
    pr = world.pull()
    nit = {"severity": "suggestion", "title": "Rename find", "body": "It is vague."}
    await world.review(pr, asked(findings=[finding(), nit]))
    async with cockpit_of(browser, world) as page:
        card, editor = detail(page), page.get_by_role("dialog")
        await expect(card.locator(".marked")).to_contain_text("SELECT * FROM users WHERE name")
        await expect(button(card, "Block it")).to_have_accessible_name("Block it Recommended Request changes")
        await expect(card).to_contain_text("Against approving Still open: F1 (important).")

        await button(card.locator(".finding", has_text="Rename find"), "Drop").click()
        await button(card.locator(".finding", has_text="SQL injection"), "Edit").click()
        await editor.get_by_label("Critical").check()
        await editor.get_by_label("Title").fill("The name is not escaped")
        await editor.get_by_label("Text").fill("Use a parameter.\nAlways.")
        await button(editor, "Save").click()
        await button(card, "Edit the text").click()
        await editor.get_by_label("Text Markdown").fill("Nearly there.")
        await press(page, "Control+Enter")
        await expect(card.locator(".review .body")).to_contain_text("Nearly there.")
        opening = await card.locator(".opening").inner_text()
        await button(card, "Block it").click()

        await expect(page.get_by_role("heading", name="Nothing needs you")).to_be_visible()
        await world.settle()
    (review,), (thread,) = pr.reviews, pr.threads
    assert review.state == "CHANGES_REQUESTED"
    assert review.body.endswith(f"{opening}\n\nNearly there.\n\nReviewed with wloop")
    assert thread.comments[0].body.endswith("**Critical: The name is not escaped**\n\nUse a parameter.\nAlways.")


async def test_a_push_disables_the_verdicts_at_once_and_its_diff_comes_in_pages(world, browser):
    pr = world.pull()
    await world.review(pr, asked())
    async with cockpit_of(browser, world) as page:
        pr.push({"db.py": MENDED, "notes.txt": "a note\n" * 200 + "the end\n"})
        await world.poll()
        for place in (detail(page), row(page, "Add an index")):
            await expect(button(place, "Let it pass")).to_be_disabled()
            await expect(button(place, "Look at the callers first")).to_be_enabled()
        await expect(detail(page)).to_contain_text("The author has pushed since this was read")
        await expect(detail(page)).to_contain_text("The next round starts in")

        await press(page, "l")
        await expect(page.get_by_role("link", name="Findings")).to_have_attribute("aria-current", "page")
        await press(page, "l")
        await expect(detail(page).locator(".line.added", has_text="WHERE name = ?")).to_be_visible()
        await expect(detail(page)).not_to_contain_text("the end")
        await press(page, "Enter", "End")
        await expect(detail(page).locator(".line").last).to_have_text("201+the end")


async def test_questions_are_cleared_by_keyboard_and_no_single_key_answers(world, browser):
    first, second, third = [await seeding.asking(world, title, options=NO_VERDICTS) for title in ("A", "B", "C")]
    seeding.hold_agents(world)
    async with cockpit_of(browser, world) as page:
        await press(page, "Enter", "1", "Escape", "Enter", "2", " ", "Enter", "1", "9", "Enter")
        await press(page, "1", "?", "Escape", "Enter", "x", "Escape", "1", "j")
        await expect(headline(page)).to_have_text("B")
        await press(page, "Enter", "k")
        await expect(headline(page)).to_have_text("A")
        assert [await answers(world, pr) for pr in (first, second, third)] == [[""], [""], [""]]

        await press(page, "2", "Enter")
        await expect(headline(page)).to_have_text("B")
        await press(page, "Enter", "a")
        await page.keyboard.type("jk 1?\nx")
        await press(page, "Control+Enter")
        await expect(headline(page)).to_have_text("C")
        await expect(page.get_by_label("Answer")).to_have_value("")
    assert [await answers(world, pr) for pr in (first, second, third)] == [["Stop there"], ["jk 1?\nx"], [""]]


async def test_a_half_typed_answer_outlives_updates_a_reload_and_its_own_question(world, browser):
    pr = await seeding.asking(world, "Mine")
    seeding.hold_agents(world)
    async with cockpit_of(browser, world) as page:
        box = page.get_by_label("Answer")
        await box.press_sequentially("Check  first")
        await press(page, *["ArrowLeft"] * 6)
        await seeding.asking(world, "Another")
        await seeding.retitle(world, pr, "Mine, renamed")
        await expect(headline(page)).to_have_text("Mine, renamed")
        await page.keyboard.type("db.py")
        await page.reload()
        await expect(box).to_have_value("Check db.py first")

        await seeding.question(world, pr, "And now?")
        await expect(detail(page)).to_contain_text("The question that you wrote this for is no longer open.")
        await button(page, "Send").click()
        await expect(toast(page)).to_contain_text("That question was replaced")
        await expect(box).to_have_value("Check db.py first")
        assert await answers(world, pr) == ["", ""]

        await button(page, "Use it for this one").click()
        await expect(button(page, "Use it for this one")).to_be_hidden()
        await button(page, "Send").click()
        await expect(headline(page)).to_have_text("Another")
    assert await answers(world, pr) == ["", "Check db.py first"]


async def test_an_answer_to_what_another_tab_has_answered_is_refused_and_kept(world, browser):
    pr = await seeding.asking(world)
    seeding.hold_agents(world)
    async with cockpit_of(browser, world) as page:
        await page.get_by_label("Answer").fill("Too late")
        await world.answer(pr, "dig")
        await expect(button(page, "Block it")).to_have_count(0)
        await button(page, "Send").click()
        await expect(toast(page)).to_contain_text("That question has been answered already.")
        await expect(page.get_by_label("Answer")).to_have_value("Too late")
        await button(page, "Clear it").click()
        await expect(page.get_by_label("Answer")).to_have_count(0)
    assert await answers(world, pr) == ["Look at the callers first"]


async def test_a_click_does_not_count_for_what_has_just_changed_under_the_pointer(world, browser):
    first, second, third = [await seeding.asking(world, title, options=NO_VERDICTS) for title in ("A", "B", "C")]
    seeding.hold_agents(world)
    async with cockpit_of(browser, world) as page:
        # The page's time stands still from here, so "just now" lasts however slow this computer is.
        await page.clock.install(time=0)
        await page.clock.pause_at(1000)
        await button(detail(page), "Dig deeper").hover()
        await press(page, "1")
        await world.edit(first, "F1", title="Reworded elsewhere")
        await expect(page.get_by_text("This changed while you had it open.")).to_be_visible()
        await press(page, "Enter")
        await button(detail(page), "Dig deeper").click(force=True)
        await expect(toast(page)).to_contain_text("That changed just as you clicked.")
        assert await answers(world, first) == [""]

        for place, following in ((detail(page), "B"), (page.locator("#rows .row").first, "C")):
            await page.clock.run_for(2000)
            await button(place, "Dig deeper").click()
            await expect(headline(page)).to_have_text(following)
            await expect(titles(page).first).to_have_text(following)
            await page.mouse.down()  # the second half of a double click
            await page.mouse.up()
            await expect(toast(page)).to_contain_text("That changed just as you clicked.")
    assert [await answers(world, pr) for pr in (first, second, third)] == [["Dig deeper"], ["Dig deeper"], [""]]


async def test_a_verdict_on_a_draft_that_the_page_has_not_shown_is_refused(world, cockpit):
    pr = await seeding.asking(world)
    seen = (await world.row(pr)).question
    await world.edit(pr, "F1", title="Reworded elsewhere")
    form = {"question": seen.id, "version": seen.version, "option": "block"}
    reply = await cockpit.post(f"/pull-requests/{pr}/answer", data=form)
    assert (reply.status_code, await answers(world, pr)) == (409, [""])
    assert "The draft has changed since you saw it." in reply.text
    assert (await cockpit.post(f"/pull-requests/{pr}/answer", data={"option": "block"})).status_code == 400


async def test_a_row_shows_every_concern_that_its_buttons_would_override(world, browser):
    pr = world.pull(author="eve")
    pr.check("a check with a rather long name", "failed")
    await world.review(pr, asked(body="/lgtm"))
    async with cockpit_of(browser, world) as page:
        shown = page.locator(".row .caution > span")
        await expect(shown).to_contain_text(["/lgtm", "Still open: F1 (important). Failing"])
        assert await shown.evaluate_all("all => all.every(each => each.scrollHeight <= each.clientHeight)")
