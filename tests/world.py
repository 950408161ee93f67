"""A whole wloop in the test's own process: real git, SQLite and HTTP, a scripted agent, and time moved by hand."""

import asyncio
import json
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta

import httpx2

from tests import programs
from tests.doubles.model import turn_end
from wloop.core.model.intake import Request
from wloop.core.model.question import Answer
from wloop.core.planning.user_actions import Edit
from wloop.server.app import serving
from wloop.system.home import Home

BEAT = 5
PATIENCE = 60

BASE = """\
import sqlite3


def connect(path):
    return sqlite3.connect(path)


def count(db):
    return db.execute("SELECT count(*) FROM users").fetchone()[0]


def names(db):
    return [row[0] for row in db.execute("SELECT name FROM users")]
"""
QUERY = """    return db.execute(f"SELECT * FROM users WHERE name = '{name}'")"""
HEAD = f"{BASE}\n\ndef find(db, name):\n{QUERY}\n"  # the query is line 17
MENDED = HEAD.replace(QUERY, '    return db.execute("SELECT * FROM users WHERE name = ?", (name,))')


def finding(**changes):
    usual = {"severity": "important", "title": "SQL injection", "body": "A quote in `name` ends the string."}
    return usual | {"path": "db.py", "line": 17, "quote": QUERY} | changes


def done(verdict="comment", findings=(), body="", **more):
    review = {"verdict": verdict, "body": body, "findings": list(findings), **more}
    return turn_end(state="done", summary="Read it.", review=review)


def asked(text="Does this block?", verdict="request_changes", findings=None, notes="", **more):
    options = [
        {"id": "block", "label": "Block it", "verdict": "request_changes"},
        {"id": "pass", "label": "Let it pass", "verdict": "approve"},
        {"id": "dig", "label": "Look at the callers first"},
    ]
    review = {
        "verdict": verdict,
        "body": "One worry.",
        "findings": [finding()] if findings is None else findings,
        **more,
    }
    question = {"text": text, "options": options, "recommend": "block"}
    return turn_end(state="asked", summary="Unsure.", review=review, question=question, notes=notes)


def earlier(status, name="F1", **more):
    return {"id": name, "status": status, **more}


def toml(settings):
    """`{"watch.poll_interval": "1s"}` as lines of a config file."""
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in settings.items())


class StillClock:
    def __init__(self):
        self.time = datetime.now(UTC)

    def now(self):
        return self.time

    async def sleep(self, seconds):
        await asyncio.sleep(0)


class Setting:
    """The folders, environment and config file of one wloop, which talks to the doubles and to nothing else."""

    def __init__(self, tmp_path, github, model):
        self.folder, self.github, self.model = tmp_path, github, model
        self.home = Home(tmp_path / "wloop", tmp_path / "wloop")
        self.environ = programs.clean_environment(
            tmp_path / "home", model.url, WLOOP_HOME=str(self.home.data_dir), FORGE_TOKEN=github.token
        )
        self.repo = github.repo("acme/api", {"db.py": BASE})
        self.forges = f'[[forges]]\nurl = "{github.url}"\ntoken_env = "FORGE_TOKEN"\n'
        self.settings = {
            "port": 0,
            "workspace_managers": ["git"],
            "notifications": False,
            "agent.command": model.command("claude"),
        }
        self.write_config()

    def write_config(self, settings=None):
        self.settings |= settings or {}
        self.home.config_dir.mkdir(exist_ok=True)
        self.home.config_file.write_text(toml(self.settings) + self.forges)

    def pull(self, files=None, **details):
        return self.repo.pull(files or {"db.py": HEAD}, **details)


class World(Setting):
    """A pull request may be given as the double's object, as a target in words, or as wloop's id."""

    def __init__(self, tmp_path, github, model):
        super().__init__(tmp_path, github, model)
        self.clock = StillClock()
        self.cwd = None
        self._stack = AsyncExitStack()

    async def start(self):
        self.served = await self._stack.enter_async_context(serving(self.home, self.environ, self.clock, lambda: None))
        self.daemon, self.access = self.served.daemon, self.served.access
        headers = {"authorization": f"Bearer {self.access.token}"}
        client = httpx2.AsyncClient(base_url=self.access.url, headers=headers, verify=False, trust_env=False)
        self.api = await self._stack.enter_async_context(client)

    async def stop(self):
        await self._stack.aclose()

    async def restart(self, *, agents=True):
        await self.stop()
        await self.start()
        await self.settle(agents=agents)

    async def configure(self, settings):
        self.write_config(settings)
        self.daemon.services.settings.reload()
        await self.daemon.reconsider()

    # Time

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not (result := condition()):
                await asyncio.sleep(0.005)
        return result

    async def settle(self, *, agents=True):
        """Until the daemon has nothing to do. With `agents=False`, agents that are at work are not waited for."""
        tasks = self.daemon.services.tasks
        await self.until(lambda: not any(agents or key[0] != "turn" for key in tasks))

    async def advance(self, seconds, *, agents=True):
        while seconds > 0:
            await self.jump(min(seconds, BEAT), agents=agents)
            seconds -= BEAT

    async def jump(self, seconds, *, agents=True):
        """One heartbeat, however long after the last: a long one is a laptop's sleep."""
        self.clock.time += timedelta(seconds=seconds)
        await self.daemon.tick()
        await self.settle(agents=agents)

    async def poll(self, *, agents=True):
        await self.advance(BEAT, agents=agents)

    async def follow_up(self, *steps):
        """Notices what has happened, and lets the approval window pass."""
        self.model.script(*steps)
        await self.advance(BEAT + 60)

    # The person

    async def request(self, kind, target="", *, agents=True, **details):
        intake = await self.daemon.intakes.submit(Request(kind, getattr(target, "url", target), self.cwd, **details))
        await self.settle(agents=agents)
        return await self.daemon.intakes.progress(intake)

    async def review(self, pr, *steps, guidance="", agents=True):
        self.model.script(*steps)
        return await self.request("review", pr, guidance=guidance, agents=agents)

    async def reviewed(self, *steps, **details):
        """A new pull request after its first round, which by default leaves one important finding, F1."""
        pr = self.pull(**details)
        await self.review(pr, *steps or [done("request_changes", [finding()])])
        return pr

    async def working(self, pr, *steps):
        """Starts a round, and returns once its agent waits at the first step."""
        before = len(self.model.requests)
        await self.review(pr, *steps, agents=False)
        await self.until(lambda: len(self.model.requests) > before)

    async def track(self, *prs):
        results = await self.daemon.commands.track([getattr(pr, "url", pr) for pr in prs], self.cwd)
        await self.settle()
        return results

    async def act(self, pr, action, text="", *, agents=True):
        outcome = await self.daemon.commands.act(await self.id(pr), action, text)
        await self.settle(agents=agents)
        return outcome

    async def answer(self, pr, option=None, *, agents=True, **details):
        await self.daemon.commands.answer(await self.id(pr), Answer(option, **details))
        await self.settle(agents=agents)

    async def edit(self, pr, finding=None, **changes):
        await self.daemon.commands.edit(await self.id(pr), Edit(finding, **changes))

    async def do(self, pr, command, *wanted):
        outcome = await getattr(self.daemon.commands, command)(await self.id(pr), *wanted)
        await self.settle()
        return outcome

    # What they see

    async def id(self, pr):
        return pr if isinstance(pr, int) else await self.daemon.targets.known(getattr(pr, "url", pr), self.cwd)

    async def row(self, pr):
        return self.daemon.rows.by_id[await self.id(pr)]

    async def show(self, pr):
        return await self.daemon.queries.detail(await self.id(pr))

    async def turns(self, pr):
        return [turn.state for turn in (await self.show(pr)).turns if turn.kind != "second-opinion"]

    async def findings(self, pr):
        return {finding.id: finding.status for finding in (await self.show(pr)).findings}

    async def timeline(self, pr):
        return "\n".join(note.text for note in (await self.show(pr)).timeline)

    @property
    def prompt(self):
        return self.latest.prompt

    @property
    def latest(self):
        return next(request for request in reversed(self.model.requests) if not request.is_second_opinion)

    @property
    def refusals(self):
        """What the agent's latest session was told was wrong."""
        return [result.text for result in self.latest.tool_results if result.is_error]
