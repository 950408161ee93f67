from playwright.async_api import expect

from tests.server.cockpit import seeding
from tests.server.cockpit.looking import button, cockpit_of, detail, press, shared_loop, toast
from tests.server.cockpit.test_pages import words
from wloop.core.model.experiment import Proof

pytestmark = shared_loop


async def test_a_dropped_finding_offers_a_rule_and_can_come_back(world, browser):
    pr = await seeding.asking(world)
    learned = world.home.profile_dir / "acme/api/learned.md"
    async with cockpit_of(browser, world) as page:
        rule = page.get_by_label("A rule for your profile")
        await press(page, "f", "d")
        await expect(rule).to_have_value("Do not raise findings like “SQL injection” (in `db.py`).")
        await rule.fill("Scripts may build queries by hand.")
        await seeding.retitle(world, pr, "Renamed")
        await expect(detail(page)).to_contain_text("Renamed")
        await page.get_by_role("link", name="Findings").click()
        await expect(page.get_by_role("link", name="Findings")).to_have_attribute("aria-current", "page")
        assert not learned.exists()
        await button(page, "Add the rule").click()
        await expect(rule).to_be_hidden()
        assert learned.read_text().endswith("- Scripts may build queries by hand.\n")

        await button(page, "Undo").click()
        await expect(toast(page)).to_contain_text("F1 is back in the draft. Its rule stays in")
        await expect(page.get_by_text("This changed while you had it open.")).to_be_hidden()
    assert await world.findings(pr) == {"F1": "draft"}


async def test_an_edit_of_a_draft_that_changed_meanwhile_is_refused_and_kept(world, browser):
    pr = await seeding.asking(world)
    async with cockpit_of(browser, world) as page:
        editor = page.get_by_role("dialog")
        await press(page, "f", "e")
        await editor.get_by_label("Text").fill("In my words.")
        await editor.get_by_label("Suggestion").check()
        await world.edit(pr, body="Changed elsewhere.")
        await button(editor, "Save").click()
        await expect(editor).to_contain_text("The draft has changed since you saw it.")
        await expect(editor).to_contain_text("Save again")
        await button(editor, "Save").click()
        await expect(page.get_by_label("A rule for your profile")).to_have_value(
            "Grade findings like “SQL injection” (in `db.py`) as suggestion, not important. "
            "Word findings like “SQL injection” (in `db.py`) this way: SQL injection. In my words."
        )
        await button(page, "Not now").click()
        await expect(page.get_by_label("A rule for your profile")).to_be_hidden()
    draft = (await world.show(pr)).draft
    assert (draft.body, draft.findings[0].body) == ("Changed elsewhere.", "In my words.")
    assert not list(world.home.profile_dir.rglob("learned.md"))


async def test_an_edit_never_lands_on_the_draft_of_a_later_question(world, cockpit):
    pr = await seeding.asking(world)
    seen = (await world.row(pr)).question
    await seeding.question(world, pr, body="The new draft.")
    form = {"question": seen.id, "version": seen.version, "body": "For the old draft."}
    assert (await cockpit.post(f"/pull-requests/{pr}/edit", data=form)).status_code == 409
    assert (await world.show(pr)).draft.body == "The new draft."


async def test_a_draft_marks_the_suggestions_that_go_in_the_fold_and_a_proof_can_be_taken_out(world, cockpit):
    nit = seeding.FINDING | {"severity": "suggestion"}
    pr = await seeding.asking(world, findings=[nit | {"proof": Proof("X1", "pytest", "a1b2c3d")}, *[nit] * 5])
    shown = await words(cockpit, "/detail", pr=pr, tab="findings")
    assert ("F6 only read in the fold" in shown, shown.count("in the fold")) == (True, 1)
    assert "Take out the proof, X1" in await words(cockpit, f"/pull-requests/{pr}/editor", finding="F1")
    await cockpit.post(f"/pull-requests/{pr}/edit", data={"finding": "F1", "without_proof": "true"})
    assert "F1 only read edited" in await words(cockpit, "/detail", pr=pr)
