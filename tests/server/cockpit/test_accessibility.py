from pathlib import Path

from playwright.async_api import expect

from tests.browser import PHONE
from tests.server.cockpit import seeding
from tests.server.cockpit.looking import cockpit_of, press, shared_loop
from wloop.core.errors import Problem

pytestmark = shared_loop

AXE = Path(__file__).with_name("axe.min.js")
SERIOUS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter((fault) => ["serious", "critical"].includes(fault.impact))
    .flatMap((fault) => fault.nodes.map((node) => `${fault.id}: ${node.target} ${node.failureSummary}`))"""


async def test_axe_finds_nothing_serious_in_light_dark_or_narrow(world, browser):
    await seeding.planned(world, await seeding.published(world, await seeding.watched(world, "Planned")))
    await seeding.watched(world, "Broken", problem=Problem("It broke.", "Run `wloop doctor`."))
    pr = await seeding.question(world, await seeding.published(world, await seeding.watched(world)), "[Why](http://a)?")
    async with cockpit_of(browser, world, {"view": "in-loop", "pr": pr}) as page:
        await page.evaluate(AXE.read_text())
        assert await page.evaluate(SERIOUS) == []
        await page.emulate_media(color_scheme="dark")
        await page.set_viewport_size(PHONE)
        assert await page.evaluate(SERIOUS) == []
        await press(page, "f", "e")
        await expect(page.get_by_role("dialog")).to_be_visible()
        assert await page.evaluate(SERIOUS) == []
        await press(page, "Escape")
        await page.get_by_role("link", name="Activity").click()
        await expect(page.get_by_role("heading", name="Rounds per day")).to_be_visible()
        assert await page.evaluate(SERIOUS) == []
