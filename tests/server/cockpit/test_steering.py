import threading

from playwright.async_api import expect

from tests.doubles.model import call, hold, turn_end
from tests.server.cockpit import seeding
from tests.server.cockpit.looking import button, cockpit_of, detail, headline, press, row, shared_loop, toast
from tests.world import done

pytestmark = shared_loop


async def test_a_review_is_started_from_the_box_followed_step_by_step_cancelled_and_run_again(world, browser):
    pr, go_on = world.pull(), threading.Event()
    world.model.script(call("Read", file_path="db.py"), hold(go_on))
    async with cockpit_of(browser, world) as page:
        box = page.get_by_role("dialog")
        await press(page, "n")
        await box.get_by_label("Pull request").fill(pr.url.replace("/pull/", "/issues/"))
        await box.get_by_label("Guidance").fill("Look at <the> migration\nfirst")
        await press(page, "Control+Enter")
        await expect(box.get_by_role("alert")).to_contain_text("issue")
        await box.get_by_label("Pull request").fill(pr.url)
        await press(page, "Enter")

        await expect(headline(page)).to_have_text("Add an index")
        await expect(detail(page).locator(".steps")).to_contain_text("Read db.py")
        assert "Look at <the> migration\nfirst" in world.prompt
        await page.get_by_role("link", name="Work").click()
        await expect(detail(page).locator(".turn .steps")).to_be_visible()
        await page.get_by_role("link", name="Overview").click()
        await expect(button(detail(page), "Cancel")).to_be_visible()
        await press(page, "x", "Enter")
        await expect(row(page, "Add an index")).to_contain_text("Cancelled")
        await world.settle()

        world.model.script(done())
        await button(detail(page), "Review").click()
        await expect(row(page, "Add an index")).to_contain_text(f"Commented on {pr.head[:7]}")
        await detail(page).get_by_text("Receipt").first.click()
        await expect(detail(page).locator(".receipt").first).to_contain_text(f"Commit{pr.head}")
        await page.get_by_role("link", name="Work").click()
        await expect(detail(page).locator(".steps").first).to_contain_text("Handed over its record: done")


async def test_a_requested_review_is_started_with_its_button_and_retried_when_it_fails(world, browser):
    pr = world.pull()
    pr.request_review()
    await world.poll()
    world.model.script(turn_end(state="failed", summary="No schema."), done())
    async with cockpit_of(browser, world) as page:
        await page.get_by_role("link", name="Requested").click()
        await button(row(page, "Add an index"), "Review").click()
        await expect(detail(page)).to_contain_text("The agent gave up: No schema.")
        await button(detail(page), "Retry").click()
        await expect(detail(page)).to_contain_text(f"Commented on {pr.head[:7]}")
    assert (len(pr.reviews), pr.requested) == (1, [])


async def test_the_actions_of_the_command_line_are_there(world, browser):
    pr = await seeding.planned(world, await seeding.published(world, await seeding.watched(world)))
    async with cockpit_of(browser, world) as page:
        card, listed = detail(page), row(page, "Add an index")
        await expect(listed).to_contain_text("Starts in")
        await expect(button(card, "Start now")).to_be_visible()
        await press(page, "g")
        await page.get_by_label("What it should look at").fill("The index")
        await press(page, "Control+Enter")
        await expect(card).to_contain_text("Your guidance for the next roundThe index")
        await button(card, "Skip").click()
        await expect(listed).to_contain_text("Skipped")

        await press(page, "p", "Enter")
        await expect(listed).to_contain_text("Paused")
        await button(card, "Resume").click()
        await expect(listed).not_to_contain_text("Paused")
        await button(page, "Pause all").click()
        await expect(listed).to_contain_text("Paused")
        await button(page, "Resume all").click()
        await expect(listed).not_to_contain_text("Paused")

        await seeding.question(world, pr)
        await button(card, "Discard").click()
        await expect(listed).to_contain_text("Discarded")
        await expect(button(card, "Undo")).to_be_visible()
        await press(page, "u", "Enter")
        await expect(button(card, "Block it")).to_be_visible()
        await button(card, "Untrack").click()
        await expect(toast(page)).to_contain_text("Untracked.")
        await expect(listed).to_have_count(0)

        await press(page, "Escape", "n")
        await page.get_by_label("Pull request", exact=True).fill(world.pull(title="Only watch me").url)
        await page.get_by_label("Guidance").fill("Mind the index")
        await page.reload()
        await button(page, "New review").click()
        await button(page, "Only track it").click()
        await expect(card).to_contain_text("Your guidance for the next roundMind the index")
        await expect(card).to_contain_text("Tracked: a round starts when the author next moves")
