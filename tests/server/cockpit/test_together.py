"""A whole review without the forge's own pages."""

from playwright.async_api import expect

from tests.server.cockpit.looking import button, cockpit_of, detail, press, shared_loop, toast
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
        await expect(dialog).to_contain_text("Comment on db.py:16–17")
        await page.keyboard.type("Name it by_name")
        await dialog.get_by_label("Suggested change").fill(f"def by_name(db, name):\n{QUERY}")
        await press(page, "Control+Enter")
        await expect(page.locator(".remark", has_text="Name it by_name")).to_contain_text("yours")

        await page.get_by_role("link", name="Overview").click()
        await expect(detail(page).locator(".option").last).to_have_text("4 Comment")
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
    assert theirs.is_resolved
    assert "Found it." in theirs.comments[-1].body
