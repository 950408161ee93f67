from playwright.async_api import expect

from tests.server.cockpit.looking import button, cockpit_of, detail, press, shared_loop
from tests.server.cockpit.test_pages import words
from tests.world import BASE, HEAD, MENDED, asked, done, finding

pytestmark = shared_loop


async def test_a_diff_is_read_by_keyboard_with_findings_and_threads_on_their_lines(world, browser):
    notes = {f"notes/{number:02}.txt": "a note\n" * 20 for number in range(30)}
    pr = world.pull({"db.py": HEAD, **notes})
    pr.review("COMMENT", author="bob", comments=[{"path": "db.py", "line": 16, "body": "Why a new function?"}])
    await world.review(pr, asked())
    async with cockpit_of(browser, world, {"pr": await world.id(pr), "tab": "changes"}) as page:
        cursor = page.locator("#diff-lines :focus")
        await expect(page.locator('[data-new="16"] + .remark')).to_contain_text("Why a new function?")
        await expect(page.locator('[data-new="17"] + .remark')).to_contain_text("SQL injection")
        await press(page, ".", "ArrowDown", "ArrowDown")
        await expect(cursor).to_have_text("16+def find(db, name):")
        await press(page, "m")
        await expect(page.locator('[data-path="db.py"] .line').first).to_have_text("11 import sqlite3")

        await press(page, "f", "f", "d")
        await expect(page.locator('[data-new="17"] + .remark')).to_contain_text("Dropped")
        await expect(detail(page)).to_contain_text("import sqlite3")

        await press(page, "F", *"29", "Enter")
        await expect(cursor).to_contain_text("notes/29.txt")
        await press(page, "K")
        await expect(cursor).to_contain_text("notes/28.txt")
        await expect(button(page, "What is new")).to_be_hidden()


async def test_what_is_new_is_the_authors_change_with_unread_and_conflicted_files_apart(world, cockpit):
    pr = world.pull({"db.py": HEAD, "a.txt": "one\n", "blob.bin": "\0"})
    await world.review(pr, done("request_changes", [finding()]))
    world.repo.commit({"db.py": BASE + "# The end\n"})
    pr.rebase({"db.py": MENDED, "a.txt": "two\n", "blob.bin": "\0"})
    await world.poll()
    address = f"/pull-requests/{await world.id(pr)}/changes"
    new = await words(cockpit, address)
    assert "1 file +1 −1 1 conflicted 1 still unread" in new
    assert "a.txt +1 −1 Conflicted with the base db.py 1 open" in new
    assert "Not changed since, and still unread blob.bin" in new
    assert "3 files" in await words(cockpit, address, whole="true")


async def test_a_change_far_into_a_long_line_is_shown_and_the_rest_can_be_had(world, cockpit):
    line = "start " + "x" * 9_000 + " {} " + "y" * 9_000 + " end\n"
    world.repo.commit({"app.js": line.format("safe")})
    pr = await world.reviewed(done(), files={"app.js": line.format("evil")})
    address = f"/pull-requests/{await world.id(pr)}"
    shown = (await cockpit.get(f"{address}/changes")).text
    assert "<mark>safe</mark>" in shown
    assert "<mark>evil</mark>" in shown
    assert await words(cockpit, f"{address}/line", path="app.js", side="old", first=1) == line.format("safe").strip()


async def test_the_card_opens_with_the_brief_the_checks_and_the_verdicts_that_stand(world, cockpit):
    pr = world.pull()
    pr.check("lint", "passed")
    pr.check("tests", "failed")
    pr.review("REQUEST_CHANGES", "No.", author="bob")
    pr.review("COMMENT", "Still no.", author="bob")
    await world.review(pr, asked(brief="It adds a lookup by name."))
    shown = await words(cockpit, "/detail", pr=await world.id(pr))
    assert "Work It adds a lookup by name. tests failed 1 check passed bob Request changes Question" in shown


async def test_a_pull_request_that_is_only_tracked_is_fetched_with_a_click(world, browser):
    await world.track(pr := world.pull())
    async with cockpit_of(browser, world, {"pr": await world.id(pr), "tab": "changes"}) as page:
        await button(page, "Fetch it now").click()
        await expect(page.locator('[data-new="16"]')).to_contain_text("def find(db, name):")
    assert not world.model.requests
