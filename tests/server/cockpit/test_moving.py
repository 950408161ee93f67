import re

from playwright.async_api import expect

from tests.browser import PHONE
from tests.server.cockpit import seeding
from tests.server.cockpit.looking import button, cockpit_of, detail, headline, press, shared_loop, titles

pytestmark = shared_loop


async def test_view_filter_and_selection_are_in_the_address(world, browser):
    await seeding.watched(world, "Drop the cache", author="bob")
    retry = await seeding.watched(world, "Retry webhooks")
    await seeding.watched(world, "Trim logs", author="bob")
    await seeding.watched(world, "Please look", state="requested")
    async with cockpit_of(browser, world) as page:
        await expect(page.get_by_role("link", name="In loop 3")).to_have_attribute("aria-current", "page")
        await press(page, "j")
        await expect(page).to_have_url(re.compile(rf"\?view=in-loop&pr={retry}$"))
        await press(page, "/", "B", "o", "b", "Enter")
        await expect(titles(page)).to_have_text(["Trim logs", "Drop the cache"])
        await expect(headline(page)).to_have_text("Trim logs")
        await press(page, "j")
        await page.reload()
        await expect(titles(page)).to_have_count(2)
        await expect(headline(page)).to_have_text("Drop the cache")

        await press(page, "]")
        await expect(headline(page)).to_have_text("Please look")
        await expect(button(page.locator("#rows"), "Review")).to_be_visible()
        await page.go_back()
        await expect(page.get_by_label("Filter")).to_have_value("Bob")
        await expect(headline(page)).to_have_text("Drop the cache")
        await press(page, "Escape")
        await expect(titles(page)).to_have_count(3)

        async with page.context.expect_event("request", lambda request: "/acme/api/pull/" in request.url):
            await press(page, "o")
        await press(page, "?")
        await expect(page.get_by_role("dialog", name="Keys")).to_contain_text("Open it on the forge")


async def test_on_a_phone_the_list_and_the_detail_take_turns_and_nothing_overflows(world, browser):
    title = "unbroken_" * 60
    await seeding.asking(world, title, "word" * 100, body=f"```\n{'x' * 400}\n```")
    overflowing = "[...document.querySelectorAll('body, #side, nav, #rows, #detail')]"
    overflowing += ".filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.id || part.tagName)"
    async with cockpit_of(browser, world, viewport=PHONE) as page:
        await expect(detail(page)).to_be_hidden()
        assert await page.evaluate(overflowing) == []
        await titles(page).click()
        await expect(page.get_by_label("Answer")).to_be_visible()
        await expect(titles(page)).to_be_hidden()
        assert await page.evaluate(overflowing) == []
        await button(page, "Back to the list").click()
        await expect(titles(page)).to_be_visible()
