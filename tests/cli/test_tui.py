"""The terminal client, driven by Textual's pilot against a whole daemon. The agent is the demo's script."""

import asyncio
import os
import re
from contextlib import asynccontextmanager
from typing import get_args

import pytest
from textual import events

from tests.demo.shop import bookshop
from tests.doubles.model import turn_end
from tests.programs import ROOT, program
from tests.world import HEAD, PATIENCE, asked, finding
from wloop.cli.client import Client
from wloop.cli.tui.app import Tui
from wloop.cli.tui.background import is_light
from wloop.cli.tui.inbox import Inbox
from wloop.cli.tui.keys import BY_COMMAND, BY_PRESS, KEYS
from wloop.cli.tui.styles import DARK, LIGHT
from wloop.core.planning.user_actions import Action
from wloop.server.keys import ACTIONS

PAYMENTS, INDEX, SEARCH = "retry-payments", "index-orders", "search-titles"


class Screen:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def press(self, *keys):
        """As fast as a terminal can send them. `pilot.press` would let the app catch up after each."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.pilot.pause(0)

    async def shows(self, *words, without="\0"):
        deadline = asyncio.get_running_loop().time() + PATIENCE
        while without in (text := self.text) or not all(word in text for word in words):
            assert asyncio.get_running_loop().time() < deadline, text
            await asyncio.sleep(0.08)


@asynccontextmanager
async def tui(world, size=(130, 60), palette=DARK):
    async with Tui(Client(world.home), palette).run_test(size=size) as pilot:
        try:
            yield Screen(pilot)
        finally:
            # Quit as a person does. By itself, `run_test` removes the widgets while workers still draw on them.
            pilot.app.exit()
            await world.until(lambda: not pilot.app.is_running)


@pytest.fixture
async def shop(tmp_path, github, model):
    async with bookshop(tmp_path, github, model) as world:
        yield world


async def test_two_questions_are_cleared_by_key_and_no_stray_key_publishes(shop):
    await shop.review(PAYMENTS)
    await shop.review(INDEX)
    async with tui(shop) as screen:
        await screen.shows("Needs me 2", "Draft: Request changes", "requests changes  ★ recommended", "▸  11 +")
        await screen.press("enter", "escape", "1")
        await screen.shows("Press Enter to publish a review that requests changes")
        await screen.press(
            "b", "enter", "escape", "1", "escape", "enter", "escape", "9", "enter", "escape", "2", "enter"
        )
        await screen.shows("Needs me 1", "risky path")
        await screen.press("1", "enter")
        await screen.shows("Needs me 0", "Published: Approve")
    assert (await shop.row(PAYMENTS)).reason.startswith("Commented on")


async def test_what_is_published_is_the_draft_as_it_was_edited(shop):
    await shop.review(PAYMENTS)
    async with tui(shop) as screen:
        await screen.shows("F1 important")
        await screen.press("v", "v")
        await screen.shows("F1 critical")
        await screen.press("e", *" [b]!", "enter")
        await screen.shows("F1 critical A retry can charge the card twice [b]!", without="Edit F1")
        await screen.press("E", "ctrl+j", *"Sorry.", "enter")
        await screen.shows("through. Sorry.", without="Edit the draft")
        await screen.press("f", "d")
        await screen.shows("dismissed")
        await screen.press("1", "enter")
        await screen.shows("Published: Request changes")
        await screen.press("N", "v")
        await screen.shows("Only a draft that waits")
    published = (await shop.show(PAYMENTS)).rounds[0]
    assert published.published == ("F1",)
    assert published.review.body.endswith("\nSorry.")


async def test_a_draft_that_changes_between_the_digit_and_enter_is_not_published(shop):
    await shop.review(PAYMENTS)
    async with tui(shop) as screen:
        await screen.shows("F1 important")
        await screen.press("1")
        await shop.edit(PAYMENTS, "F1", title="Changed in the cockpit")
        await screen.shows("Changed in the cockpit")
        await screen.press("enter")
        await screen.shows("The draft has changed since you saw it")
        await screen.press("e", *" and here")
        await screen.shows("Edit F1", "cockpit and here")
        await shop.edit(PAYMENTS, "F1", severity="critical")
        await shop.until(lambda: screen.app.seen["findings"][0]["severity"] == "critical")
        await screen.press("enter")
        await screen.shows("Edit F1", "The draft has changed since you saw it")
        await screen.press("enter")
        await screen.shows("F1 critical Changed in the cockpit and here", without="Edit F1")
    assert await shop.turns(PAYMENTS) == ["asked"]


async def test_a_half_typed_answer_survives_news_moving_away_and_a_refusal(shop):
    await shop.review(PAYMENTS)
    async with tui(shop) as screen:
        await screen.shows("F1 important")
        await screen.press("a", *"1 quiz")
        await shop.review(INDEX)
        await screen.shows("Needs me 2")
        await screen.press(*"zed", "escape")
        await screen.shows("1-9 choose")
        await screen.press("j", "q")
        await screen.shows("risky path", "what you typed in “Answer” is not sent", without="quizzed")
        await screen.press("k")
        await shop.answer(PAYMENTS, "dig")
        await screen.shows("1 quizzed", "I checked: the gateway drops a repeat only when it has an idempotency")
        await screen.press("a", "enter")
        await screen.shows("That question has been answered already", "1 quizzed")
        await screen.press("a", "enter")
        await screen.shows("The agent has your answer", "risky path")
    assert "You answered: 1 quizzed" in await shop.timeline(PAYMENTS)


async def test_a_push_disables_the_verdicts_and_counts_down_to_a_round_that_can_be_started(shop):
    await shop.configure({"watch.approval_window": "10m"})
    await shop.review(PAYMENTS)
    async with tui(shop) as screen:
        await screen.shows("F1 important")
        await shop.project.mend(PAYMENTS)
        await shop.poll()
        await screen.shows("next round in", "this draft cannot be published", "s start the next round")
        await screen.press("1")
        await screen.shows("its verdict cannot be published")
        await screen.press("s", "enter")
        await screen.shows("Needs me 0", "Done 1", "Published: Approve")


async def test_a_review_is_started_watched_and_read_on_a_small_terminal(shop, monkeypatch):
    monkeypatch.chdir(shop.cwd)
    async with tui(shop, (80, 24)) as screen:
        await screen.shows("Nothing is in the loop.", "n new review")
        await screen.press("n", *"search-title", "enter")
        await screen.shows("search-title ", "no branch")
        await screen.press("s", "enter")
        await screen.shows("Author’s move · Requested changes", without="New review")
        await screen.press("enter")
        await screen.shows("Published: Request changes", "Findings 2")
        await screen.press("l", "d")
        await screen.shows("Dismiss F1")
        await screen.press("enter")
        await screen.shows("Findings 1")
        await screen.press("l", "l")
        await screen.shows("Read      shop/catalogue.py", "Published F1, F2")
        await screen.press("l")
        await screen.shows("Read REVIEW.md", "demo script")
        await screen.press("escape", "g", *"Mind the index", "enter")
        await screen.shows("Your guidance is kept")
        await screen.press("?")
        await screen.shows(*(key.help for key in KEYS["Move"] + KEYS["Answer"]))


async def test_the_person_reads_replies_comments_asks_undoes_and_chooses_and_esc_keeps_their_text(world):
    pr = world.pull()
    pr.review("COMMENT", author="bob", comments=[{"path": "db.py", "line": 16, "body": "Why a new function?"}])
    await world.review(pr, asked())
    async with tui(world) as screen:
        await screen.shows("F1 important")
        await screen.press("w")
        await screen.shows("The whole pull request", "db.py (modified, +4 -0)", "Why a new function?")
        await screen.press("f", "r", *"For admins.", "enter")
        await screen.shows("Replying in the thread at db.py:16")
        await screen.press("k", "c", *"Name it", "escape")
        await screen.shows(without="Your comment")
        await screen.press("4")
        await screen.shows("Not sent: Comment on db.py:16", "mark it with")
        await screen.press("N", "e", *" by_name", "enter")
        await screen.shows("F2 suggestion Name it by_name", without="Not sent")
        world.model.script(turn_end(state="done", summary="Answered.", answer="Only the admin page."))
        await screen.press("i", *"Who calls it?", "enter")
        await screen.shows("Who calls it?", "Only the admin page.")
        await screen.press("x", "enter")
        await screen.shows("u undo")
        await screen.press("u", "enter")
        await screen.shows("1-9 choose", "F2 suggestion")
        await screen.press("4", "enter")
        await screen.shows("Published: Comment")
        await screen.press("f", "X")
        await screen.shows("Press Enter to have the agent fix F")
    said = [(thread.line, comment.body) for thread in pr.threads for comment in thread.comments]
    assert [line for line, body in said if "For admins." in body or "Name it by_name" in body] == [16, 16]


async def test_lines_of_a_long_diff_a_suspicion_and_an_answer_become_findings_by_key(world):
    numbers = "".join(f"n{n} = {n}\n" for n in range(1, 61))
    world.repo.commit({"z.py": numbers})
    pr = world.pull({"db.py": HEAD, "long.txt": "x\n" * 400, "z.py": numbers.replace("= 40", "= -40")})
    doubt = {"text": "The pool may leak", "outcome": "unsettled", "would_block": True, "evidence": "Needs a server."}
    await world.review(pr, asked(suspicions=[doubt]))
    async with tui(world, (80, 30), LIGHT) as screen:
        await screen.shows("Needs me 1")
        await screen.press("J", "J", "J")
        await screen.shows("3 of 3 · z.py", "36 lines", without="n35")
        await screen.press("m", ".", "j", "shift+down", "c", *"Sign", "tab", "c", "enter")
        await screen.shows("n35 = 35", "F2 critical Sign", "z.py:40–41")
        await screen.press("F", *"db", "enter")
        await screen.shows("1 of 3 · db.py", without="Find a file")
        world.model.script(turn_end(state="done", summary="Answered.", answer="Nobody calls it."))
        await screen.press(".", "j", "j", "V", "j", "i", *"Who?", "enter")
        await screen.shows("You asked · db.py:16-17", "Nobody calls it.", "C make it a finding")
        await screen.press("C", "C", "h", "h")
        await screen.shows("Question", "F3 to the draft", without="of 3")
        await screen.press("f")
        await screen.shows("1 suggestion")
        await screen.press("N", "C")
        await screen.shows("Added F4")
    places = [(f.title, f.path, f.start_line, f.line) for f in (await world.show(pr)).findings[1:]]
    assert places == [
        ("Sign", "z.py", 40, 41),
        ("Nobody calls it.", "db.py", 16, 17),
        ("The pool may leak", None, None, None),
    ]


async def test_a_lost_connection_is_said_and_mended(shop):
    await shop.review(PAYMENTS)
    async with tui(shop) as screen:
        await screen.shows("F1 important")
        await shop.stop()
        await screen.shows("Not connected", "F1 important")
        await screen.press("a", *"hello", "enter")
        await screen.shows("hello", "1-9 choose")
        await shop.start()
        await shop.review(INDEX)
        await screen.shows("Needs me 2", "hello", without="Not connected")


async def test_a_strangers_text_is_only_text_and_o_opens_the_forge(world, monkeypatch, tmp_path):
    hostile = "[b]x[/] [@click=app.quit]y \x1b]0;z\x07\u202e"
    pr = world.pull(title=hostile)
    await world.review(pr, asked(f"{hostile} &#x202e; <T>", findings=[finding(title=hostile, suggestion=hostile)]))
    monkeypatch.setenv("BROWSER", f"sh -c 'echo $0 > {tmp_path}/opened' %s")
    async with tui(world) as screen:
        await screen.shows("<T>", "Suggested")
        assert screen.text.count("[b]x[/] [@click=app.quit]y �]0;z��") >= 5
        assert not re.search("[\x00-\x09\x0b-\x1f\u202e]", screen.text)
        await screen.press("/", *"[/nothing]")
        await screen.shows("Nothing here matches “[/nothing]”")
        await screen.press("escape")
        await screen.shows("<T>", "1-9 choose")
        await screen.press("o")
        await world.until(lambda: (tmp_path / "opened").exists() and pr.url in (tmp_path / "opened").read_text())


async def test_a_failure_shows_its_remedy_and_is_retried(shop):
    script = shop.settings["agent.command"]
    await shop.configure({"agent.command": "/no/such/agent"})
    await shop.review(SEARCH)
    async with tui(shop) as screen:
        await screen.shows("It failed", "Install it with", "s retry")
        await shop.configure({"agent.command": script})
        await screen.press("S")
        await screen.shows("Skip does not apply here")
        await screen.press("s", "enter")
        await screen.shows("Published: Request changes")
        await screen.press("P", "enter")
        await screen.shows("Everything is paused", "Author’s move · Paused. Requested changes")


async def test_a_fix_loops_report_is_shown(shop):
    program("bwrap")
    await shop.request("fix", "bulk-discount")
    async with tui(shop) as screen:
        await screen.shows("Done 1")
        await screen.press("]", "]")
        await screen.shows("Report ─", "F1 Exactly ten copies get no discount", "unittest: passed")


def test_the_selection_stays_on_its_row_when_others_come_and_it_leaves_the_view():
    def rows(*ids):
        return [{"id": id_, "view": "needs-me", "question": None} for id_ in ids]

    inbox = Inbox()
    inbox.update(rows(1, 2, 3))
    inbox.select(1)
    inbox.update(rows(4, 1, 2, 3))
    inbox.update(rows(4, 1, 3))
    assert (inbox.selected["id"], [row["id"] for row in inbox.shown]) == (2, [4, 1, 2, 3])
    inbox.select(inbox.index + 1)
    assert (inbox.selected["id"], [row["id"] for row in inbox.shown]) == (3, [4, 1, 3])


@pytest.mark.parametrize(
    ("reply", "colours", "light"),
    [
        (b"\x1b]11;rgb:fdfd/f6f6/e3e3\x07", "", True),
        (b"\x1b]11;rgb:00/2b/36\x1b\\", "0;15", False),
        (b"", "0;15", True),
    ],
)
async def test_the_terminal_says_whether_it_is_light(monkeypatch, reply, colours, light):
    outer, inner = os.openpty()
    with os.fdopen(outer, "r+b", 0) as terminal, os.fdopen(inner, "r+b", 0) as its_end:
        monkeypatch.setenv("COLORFGBG", colours)
        asking = asyncio.create_task(asyncio.to_thread(is_light, its_end.fileno()))
        await asyncio.to_thread(terminal.read, 100)
        terminal.write(reply + b"\x1b[?62c")
        assert await asking == light


def test_every_action_has_a_key_and_every_key_is_in_the_manual():
    assert {f"act {ACTIONS[action][1]}" for action in get_args(Action)} <= set(BY_COMMAND)
    assert len(BY_PRESS) == sum(len(key.presses.split()) for key in BY_COMMAND.values())
    manual = (ROOT / "docs/terminal.md").read_text()
    for key in BY_COMMAND.values():
        assert hasattr(Tui, f"do_{key.command.split()[0]}")
        assert f"`{key.shown.split()[0]}`" in manual
