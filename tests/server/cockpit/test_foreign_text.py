from playwright.async_api import expect

from tests.server.cockpit import seeding
from tests.server.cockpit.looking import button, cockpit_of, detail, headline, shared_loop
from wloop.core.model.record import Option

pytestmark = shared_loop


async def test_foreign_text_runs_nothing_loads_nothing_and_a_draft_hides_nothing(world, browser):
    elsewhere = world.model.url  # a listener of this test's own
    tags = f'<img src="{elsewhere}/a.png" onerror="document.title=1"><b hx-post="pause" hx-trigger="load">bold</b>'
    text = f"{tags}<script>document.title=1</script><!-- unseen -->\n\n![logo]({elsewhere}/b.png) [a](javascript:x)"
    text += "\n\n[//]: # (aside)"
    pr = await seeding.watched(world, tags, author=tags, description=text)
    raised = seeding.FINDING | {"title": tags, "body": text, "path": tags, "suggestion": tags}
    await seeding.question(world, pr, text, body=text, findings=[raised], options=[Option(id=tags, label=tags)])
    async with cockpit_of(browser, world) as page:
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        await page.reload()
        await expect(headline(page)).to_have_text(tags)
        await expect(button(detail(page), tags)).to_be_visible()
        await expect(detail(page).locator(".review .body")).to_contain_text("<!-- unseen -->")
        await expect(detail(page).locator(".review .body")).to_contain_text("(aside)")
        await expect(detail(page).get_by_role("link", name="logo").first).to_be_visible()
        await expect(page.locator("[id^=description] b")).to_have_text("bold")
        await expect(page.locator("img, main script, b[hx-post], [onerror], [href^=javascript]")).to_have_count(0)
        await expect(page).to_have_title("(1) wloop")
    assert not [url for url in asked if not url.startswith(world.access.url) or url.endswith("/pause")]
