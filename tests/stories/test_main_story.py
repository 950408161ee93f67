"""The whole loop as a person meets it: the installed command, the real Claude Code, and clicks in a real browser."""

import re
import threading
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser import signed_in
from tests.doubles.gitea import gitea  # noqa: F401
from tests.doubles.model import call, hold
from tests.firefox import firefox_tab
from tests.world import BASE, HEAD, MENDED, QUERY, asked, done, earlier


class ChromiumTab:
    def __init__(self, page):
        self._page = page

    async def has_title(self, words):
        await expect(self._page).to_have_title(re.compile(re.escape(words)))

    async def shows(self, words):
        await expect(self._page.locator("body")).to_contain_text(words, use_inner_text=True)

    async def fill(self, label, text):
        await self._page.get_by_label(label).fill(text)

    async def press(self, button):
        await self._page.get_by_role("button", name=button).last.click()


@asynccontextmanager
async def chromium_tab(browser, link):
    async with signed_in(browser, link) as page:
        yield ChromiumTab(page)


@pytest.fixture
def open_tab(request, tmp_path):
    if request.param == "firefox":
        return partial(firefox_tab, tmp_path)
    return partial(chromium_tab, request.getfixturevalue("browser"))


@pytest.fixture
def repo(request, wloop):
    if request.param == "gitea":
        server = request.getfixturevalue("gitea")
        wloop.repo, wloop.environ["FORGE_TOKEN"] = server.repo("acme/api", {"db.py": BASE}), server.token
        wloop.forges = f'[[forges]]\nurl = "{server.url}"\nkind = "gitea"\ntoken_env = "FORGE_TOKEN"\n'
    wloop.repo.clone(wloop.folder / "projects" / "anywhere")
    wloop.write_config({"projects_dir": str(wloop.folder / "projects"), "watch.poll_interval": "200ms"})
    return wloop.repo


@pytest.mark.real_agent
@pytest.mark.parametrize(
    ("repo", "open_tab"),
    [pytest.param("github", "chromium", marks=pytest.mark.installed), ("gitea", "firefox")],
    indirect=True,
)
async def test_from_the_first_command_to_the_approval(wloop, repo, model, open_tab):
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

    async with open_tab(wloop.run("open", pr, "--print").stdout.strip()) as tab:
        # Its question appears by itself, and nothing is published.
        release.set()
        await tab.has_title("(1)")
        await tab.shows("SQL injection")
        assert model.requests[0].prompt.endswith("look at the migration first\n")
        assert QUERY in model.requests[-1].tool_results[0].text
        assert pr.reviews == []

        # A typed answer resumes the session, and a click publishes.
        model.script(asked("The callers pass user input. Block it?"))
        await tab.fill("Answer", "Who calls this?")
        await tab.press("Send")
        await tab.shows("The callers pass user input.")
        assert "Who calls this?" in model.requests[-1].message
        assert len({request.session for request in model.requests}) == 1
        await tab.press("Block it")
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
        await tab.press("Start now")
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
    assert ("Resolved the thread" in str(shown)) == pr.threads[0].resolved  # Gitea cannot
