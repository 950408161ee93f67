import asyncio
import re

from playwright.async_api import expect

from tests.browser import PHONE, open_tab
from tests.server.cockpit import seeding
from tests.server.cockpit.looking import button, cockpit_of, headline, link, press, shared_loop, titles, toast

pytestmark = shared_loop

# Playwright's tabs are all in sight, and its browser has no desktop to show a notification on.
HIDE = "Object.defineProperty(document, 'hidden', {value: true, configurable: true})"
SHOW = "delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))"
RECORD_NOTIFICATIONS = """
    window.shown = [];
    window.Notification = class extends Notification {
        constructor(...given) { super(...given); shown.push(this); }
    };
"""


async def test_updates_never_move_the_selection(world, browser):
    async with cockpit_of(browser, world) as page:
        await seeding.watched(world, "Below")
        await expect(headline(page)).to_have_text("Below")
        mine = await seeding.watched(world, "Mine")
        await titles(page).get_by_text("Mine").click()
        await seeding.asking(world, "Pinned")
        await expect(titles(page)).to_have_text(["Pinned", "Mine", "Below"])
        await expect(page.locator("#rows [aria-current]")).to_have_text("Mine")
        await world.act(mine, "untrack")
        await expect(titles(page)).to_have_text(["Pinned", "Below"])
        await expect(headline(page)).to_have_text("Mine")
        await press(page, "j")
        await expect(headline(page)).to_have_text("Below")


async def test_ten_tabs_all_work_and_a_question_notifies_once(world, browser):
    await world.configure({"notifications": True})
    alerts = world.daemon.alerts
    async with cockpit_of(browser, world, permissions=["notifications"], viewport=PHONE) as hidden:
        await hidden.context.add_init_script(RECORD_NOTIFICATIONS)
        await hidden.evaluate(RECORD_NOTIFICATIONS + HIDE)
        others = await asyncio.gather(*(open_tab(hidden.context, link(world)) for _ in range(8)))
        last = await hidden.context.new_page()
        async with last.expect_response(lambda response: response.url.endswith("/stream?notify")):
            await last.goto(link(world))
        await world.until(lambda: alerts.notifying_cockpits == 1)
        await seeding.asking(world, "<b>First</b>")
        for tab in (*others, last):
            await expect(titles(tab)).to_have_text(["<b>First</b>"])
        await expect(hidden).to_have_title("(1) wloop")
        shown = [await tab.evaluate("shown.map((each) => each.body)") for tab in (hidden, *others, last)]
        assert shown == [[]] * 9 + [["Does this block?"]]
        await last.evaluate("shown[0].dispatchEvent(new Event('click'))")
        await expect(last.get_by_role("link", name="Needs me")).to_have_attribute("aria-current", "page")

        for tab in (last, *others):
            await tab.close()
        await seeding.asking(world, "Second")
        await expect(hidden).to_have_title("(2) wloop")
        await hidden.evaluate(SHOW)
        await expect(titles(hidden)).to_have_count(2)
        await button(hidden, "Stop notifying").click()
        await expect(button(hidden, "Notify me here")).to_be_visible()
        await world.until(lambda: alerts.notifying_cockpits == 0)


async def test_a_lost_connection_is_no_empty_list_and_mends_itself(world, browser):
    await world.configure({"port": world.access.port})
    pr = await seeding.asking(world)
    async with cockpit_of(browser, world, {"view": "done", "pr": pr}) as page:
        await expect(page.get_by_text("Nothing has finished yet")).to_be_visible()
        assert world.daemon.alerts.notifying_cockpits == 0
        await world.stop()
        await expect(page.get_by_text("The connection to wloop is lost.")).to_be_visible()
        await expect(page.get_by_text("Nothing has finished yet")).to_be_hidden()
        await page.get_by_label("Answer").fill("Still here")
        await button(page, "Send").click()
        await expect(toast(page)).to_contain_text("wloop did not reply")
        await page.get_by_role("link", name="Requested").click()
        await expect(page).to_have_url(re.compile("view=requested"))
        await expect(page.locator("#view-name")).to_have_text("Done")
        await page.go_back()

        await world.start()
        await seeding.watched(world, "Meanwhile", is_approved=True)
        await expect(titles(page)).to_have_text(["Meanwhile"])
        await expect(page.get_by_text("The connection to wloop is lost.")).to_be_hidden()
        await expect(toast(page)).to_be_empty()
        await expect(page.get_by_label("Answer")).to_have_value("Still here")


async def test_a_daemon_that_keeps_the_connection_and_says_nothing_counts_as_lost(world, browser):
    async with cockpit_of(browser, world) as page:
        await page.clock.install(time=0)
        await page.route("**/stream", lambda _: None)  # neither answered nor refused
        async with page.expect_request("**/stream"):
            await page.reload()
        lost = page.get_by_text("The connection to wloop is lost.")
        await expect(lost).to_be_hidden()
        await page.clock.run_for(11_000)
        await expect(lost).to_be_visible()


async def test_a_browser_that_denies_notifications_is_named(world, browser):
    await world.configure({"notifications": True})
    async with cockpit_of(browser, world, permissions=[]) as page:
        await button(page, "Notify me here").click()
        await expect(toast(page)).to_contain_text("This browser does not let wloop notify you.")
        await expect(button(page, "Notify me here")).to_be_visible()
