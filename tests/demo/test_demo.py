"""`wloop demo`, run as a newcomer runs it: with no settings, no git identity and no agent."""

import fcntl
import os
import re
import signal
import sys
import termios
from pathlib import Path
from unittest.mock import Mock

import httpx2
import psutil
import pytest

from tests import programs
from tests.doubles.model import hang
from tests.installed import Installed
from wloop.cli.client import Client
from wloop.core.errors import NeedsUser
from wloop.daemon.clock import Clock
from wloop.demo.run import run_demo
from wloop.demo.stage import FAST, set_up
from wloop.demo.story import Story
from wloop.server.app import serving
from wloop.system.home import Home


class Newcomer(Installed):
    def __init__(self, tmp_path, github, model):
        super().__init__(tmp_path, github, model)
        self.temporary = tmp_path / "it's temporary"
        self.temporary.mkdir()
        self.environ["TMPDIR"] = str(self.temporary)
        (tmp_path / "home/.gitconfig").write_text("[commit]\ngpgsign = true\n[user]\nuseConfigOnly = true\n")

    @property
    def demo(self):
        return Client(Home(*[next(self.temporary.glob("*/wloop"))] * 2))

    def rows(self):
        return {row["branch"]: row for row in self.demo.get("/status")["pull_requests"]}

    def own_files(self):
        return {path for folder in ("home", "wloop") for path in (self.folder / folder).rglob("*")}


@pytest.fixture
def newcomer(tmp_path, github, model):
    newcomer = Newcomer(tmp_path, github, model)
    yield newcomer
    newcomer.close()


def read_until(stream, words):
    text = ""
    while words not in text:
        text += (line := stream.readline())
        assert line, text
    return text


@pytest.mark.installed
def test_the_story_plays_and_answers_the_person_and_leaves_nothing(newcomer, model):
    programs.program("bwrap")
    before = newcomer.own_files()
    process = newcomer.start("demo", "--fast", env={"BROWSER": "touch browsed %s"})
    told = read_until(process.stdout, "wloop status")
    assert "script, not a model" in told
    assert re.search(r"search-titles +Requested changes.*pushed \w+; the next round starts.*Approved", told, re.S)
    assert httpx2.get(re.search(r"http://\S+", told)[0], trust_env=False, verify=False).status_code == 303

    assert re.search(r"unittest` failed.*unittest` passed.*Review passed after 1 iteration", told, re.S)
    assert "copies >= BULK_COPIES" in next(newcomer.temporary.glob("*/bookshop/shop/pricing.py")).read_text()

    rows = newcomer.rows()
    assert rows["search-titles"]["card"] == rows["isbn-hyphens"]["card"] == "completed"
    assert "risky path" in rows["index-orders"]["question"]["text"]
    assert re.search(r"You asked: Doesn't the gateway.*Only with an idempotency key", told, re.S)
    proved, _, own = newcomer.demo.get(f"/pull-requests/{rows['retry-payments']['id']}")["findings"]
    assert (proved["proof"]["base"]["exit"], proved["proof"]["head"]["exit"], own["by_person"]) == (0, 1, True)
    newcomer.demo.post(f"/pull-requests/{rows['retry-payments']['id']}/answer", option="block")
    newcomer.until(lambda: newcomer.rows()["retry-payments"]["reason"].startswith("Approved"))

    process.send_signal(signal.SIGTERM)
    newcomer.finish(process)
    assert list(newcomer.temporary.iterdir()) == []
    assert newcomer.own_files() == before
    assert not (newcomer.cwd / "browsed").exists()
    assert model.requests == []


@pytest.mark.parametrize(("agent", "ending"), [("script", "closing the terminal"), ("claude", "Ctrl-C")])
def test_ending_it_while_an_agent_works_leaves_no_process_and_no_file(newcomer, model, agent, ending):
    model.default = hang()
    env = {"BROWSER": "sh -c 'touch browsed' %s", "PATH": f"{Path(programs.claude()).parent}:{programs.SYSTEM_PATH}"}
    ours, theirs = os.openpty()
    on_terminal = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    on_terminal["preexec_fn"] = lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    process = newcomer.start("demo", "--agent", agent, env=env, **on_terminal)
    os.close(theirs)
    with open(ours, encoding="utf-8") as terminal:  # noqa: PTH123
        read_until(terminal, "The agent is working")
        children = psutil.Process(process.pid).children()
        newcomer.until((newcomer.cwd / "browsed").exists)
        newcomer.until(lambda: bool(model.requests) == (agent == "claude"))
        if ending == "Ctrl-C":
            os.write(ours, b"\x03")
            newcomer.finish(process)
    newcomer.finish(process, code=None)
    newcomer.until(lambda: not any(child.is_running() and child.status() != "zombie" for child in children))
    assert children
    assert list(newcomer.temporary.iterdir()) == []


def test_without_claude_code_it_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", {"HOME": str(tmp_path), "PATH": str(tmp_path)})
    with pytest.raises(NeedsUser, match=r"Claude Code was not found.*Install it"):
        run_demo("claude", Mock())


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS always has its sandbox")
async def test_without_a_sandbox_it_says_so_and_plays_the_rest(tmp_path):
    (tmp_path / "git").symlink_to(programs.program("git"))
    stage, audience = await set_up(tmp_path, {}, "script", FAST), Mock()
    stage.environ["PATH"] = str(tmp_path)
    async with serving(stage.home, stage.environ, Clock(), lambda: None) as served, served.daemon.beating():
        await Story(stage, served.daemon, audience).play()
    title, why = audience.scene.call_args.args
    assert (title, "Install bubblewrap" in why) == ("The fix loop is left out", True)
    assert audience.news.call_args.args[1].startswith("Approved")
