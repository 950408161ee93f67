"""The whole loop as a person meets it: the installed command, the real Claude Code, and clicks in a real browser."""

import re
import threading
from datetime import UTC, datetime
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser import signed_in
from tests.doubles.gitea import gitea  # noqa: F401
from tests.doubles.model import call, hold
from tests.world import BASE, HEAD, MENDED, QUERY, asked, done, earlier


@pytest.fixture(params=[pytest.param("github", marks=pytest.mark.installed), "gitea"])
def repo(request, wloop):
    if request.param == "gitea":
        server = request.getfixturevalue("gitea")
        wloop.repo, wloop.environ["FORGE_TOKEN"] = server.repo("acme/api", {"db.py": BASE}), server.token
        wloop.forges = f'[[forges]]\nurl = "{server.url}"\nkind = "gitea"\ntoken_env = "FORGE_TOKEN"\n'
    wloop.repo.clone(wloop.folder / "projects" / "anywhere")
    wloop.write_config({"projects_dir": str(wloop.folder / "projects"), "watch.poll_interval": "200ms"})
    return wloop.repo


@pytest.mark.real_agent
async def test_from_the_first_command_to_the_approval(wloop, repo, model, browser):
    pr, release = repo.pull({"db.py": HEAD}), threading.Event()
    model.script(hold(release), call("Read", file_path="db.py"), asked())

    # The command starts the daemon, finds the checkout, and returns once the agent is at work.
    printed = wloop.run("review", pr, "look", "at", "the", "migration", "first").stdout
    assert all(step in printed for step in ("projects/anywhere", f"REVIEW {pr.branch}", "The agent started"))
    again = wloop.run("review", pr, "--no-wait").stdout
    assert "under way already" in wloop.run("intake", int(again)).stdout
    rows = wloop.json("status")["pull_requests"]
    (row,) = (row for row in rows if row["view"] != "requested")  # other tests leave requests on the same Gitea
    assert (row["view"], row["card"], row["workspace"]["name"]) == ("in-loop", "reviewing", f"REVIEW {pr.branch}")

    async with signed_in(browser, wloop.run("open", pr, "--print").stdout.strip()) as page:
        # Its question appears by itself, and nothing is published.
        release.set()
        await expect(page).to_have_title(re.compile(r"\(1\)"))
        await expect(page.get_by_text("SQL injection").first).to_be_visible()
        assert model.requests[0].prompt.endswith("look at the migration first\n")
        assert QUERY in model.requests[-1].tool_results[0].text
        assert pr.reviews == []

        # A typed answer resumes the session, and a click publishes.
        model.script(asked("The callers pass user input. Block it?"))
        await page.get_by_label("Answer").fill("Who calls this?")
        await page.get_by_role("button", name="Send").click()
        await expect(page.get_by_text("The callers pass user input.").last).to_be_visible()
        assert "Who calls this?" in model.requests[-1].message
        assert len({request.session for request in model.requests}) == 1
        await page.get_by_role("button", name="Block it").last.click()
        wloop.until_card(pr, "reviewed")
        (review,) = pr.reviews
        assert (review.state, review.commit) == ("CHANGES_REQUESTED", pr.head)
        assert [(comment.path, comment.line) for comment in review.comments] == [("db.py", 17)]
        assert review.body.endswith("Reviewed with wloop")

        # A push plans a follow-up, whose window the person cuts short.
        model.script(done("approve", earlier=[earlier("fixed", reply="That does it.")]))
        pr.push({"db.py": MENDED})
        planned = wloop.until(lambda: wloop.show(pr)["planned"])
        assert 0 < (datetime.fromisoformat(planned["due_at"]) - datetime.now(UTC)).total_seconds() <= 60
        await page.get_by_role("button", name="Start now").last.click()
        wloop.until_card(pr, "completed")

    shown = wloop.json("show", pr)
    assert [(review.state, review.commit) for review in pr.reviews][1:] == [("APPROVED", pr.head)]
    assert [turn["state"] for turn in shown["turns"]] == ["done", "done", "done"]
    assert [(finding["id"], finding["status"]) for finding in shown["findings"]] == [("F1", "fixed")]
    assert shown["workspace"] == row["workspace"]
    assert Path(shown["workspace"]["path"], "db.py").read_text() == MENDED
    said = [*pr.comments, *pr.threads[0].comments]
    assert sum("That does it." in comment.body for comment in said) == 1
    assert "Approved" in wloop.run("status").stdout
