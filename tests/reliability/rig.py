"""A test's side of a daemon that runs in another process, and starts again whenever it is killed."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from multiprocessing import Pipe
from pathlib import Path

import psutil
import pytest

from tests import programs
from tests.doubles.github import GitHub
from tests.reliability.reviewer import FILE
from tests.world import BEAT, Setting
from wloop.cli.client import Client, DaemonError
from wloop.demo import stand_in

SOAK = os.environ.get("WLOOP_SOAK") == "1"
PATIENCE = 900 if SOAK else 90

long = pytest.mark.timeout(0 if SOAK else 180)

RUN_HOST = """
import os, pkgutil, sys
from tests.reliability import host
import wloop.server
# What each forked daemon would otherwise load for itself, which takes a second.
import anyio._backends._asyncio, httpcore2, truststore, uvicorn.protocols.http.h11_impl
for module in pkgutil.iter_modules(wloop.server.__path__, "wloop.server."):
    __import__(module.name)
for name in ("wloop", "tests.reliability.host"):
    path = sys.modules[name].__file__
    assert path.startswith(os.getcwd() + os.sep), f"The host in {os.getcwd()} imported {path}."
host.main()
"""


def code(*bugs, asks=False, version=0):
    """The file that the scripted agent reviews."""
    lines = [f"version = {version}{'  # ASK' * asks}", *(f"check_{bug}()  # BUG {bug}" for bug in bugs)]
    return {FILE: "\n".join(lines) + "\n"}


class Script:
    """Takes the scripted model's place in a `Setting`."""

    url = "http://127.0.0.1:9"

    def __init__(self, folder):
        self.folder = folder

    def command(self, _agent):
        return stand_in.command("tests.reliability.reviewer", str(self.folder), root=str(programs.ROOT))


@contextmanager
def hosting(root):
    """Runs the host of the source tree at `root`, and gives the socket on which to order a daemon from it."""
    orders, theirs = socket.socketpair()
    with tempfile.TemporaryDirectory(prefix="host-") as home, theirs:
        command = [sys.executable, "-c", RUN_HOST]
        with subprocess.Popen(command, cwd=root, env=programs.clean_environment(Path(home)), stdin=theirs), orders:
            theirs.close()  # so that an order fails at once if the host has died
            yield orders


@contextmanager
def rigs():
    """Gives a function that opens a `Rig` with a forge and folders of its own."""

    @contextmanager
    def rig(settings=None, older_host=None):
        with tempfile.TemporaryDirectory(dir=parent) as folder, GitHub(Path(folder)) as github:
            made = Rig(Path(folder).resolve(), github, host, older_host)
            made.write_config(settings)
            try:
                made.start()
                yield made
            finally:
                made.close()

    with tempfile.TemporaryDirectory(prefix="reliability-") as parent, hosting(programs.ROOT) as host:
        yield rig


class Rig(Setting):
    def __init__(self, folder, github, host, older_host):
        self.agents = folder / "agents"
        self.agents.mkdir()
        super().__init__(folder, github, Script(self.agents))
        github.set_quota(search=10**8)  # its limit runs on real time, in which the daemon lives through hours
        self.client, self.now = Client(self.home, PATIENCE), datetime.now(UTC)
        self.crashes, self.full_disks, self.errors = 0, 0, []
        self._current_host, self._orders = host, older_host or host

    # The process

    def start(self):
        self._pipe, theirs = Pipe()
        with theirs:
            socket.send_fds(self._orders, [b"."], [theirs.fileno()])
        self.process = psutil.Process(self._pipe.recv())
        self._pipe.send((self.home, self.environ, self.agents, self.now))
        self.settle()

    def upgrade(self):
        """Installs the current code. As with a real upgrade, a daemon that is running keeps the code that it has."""
        self._orders = self._current_host

    def ask(self, *request):
        """Calls a method of the `Host`. None if the daemon died first."""
        try:
            self._pipe.send(request)
            assert self._pipe.poll(PATIENCE), f"The daemon never finished {request}."
            reply = self._pipe.recv()
        except (EOFError, ConnectionError):
            self.crashes += 1
            self._await_exit()
            return self.start()
        if isinstance(reply, Exception):
            raise reply
        return reply

    def settle(self):
        errors, is_full = self.ask("settle") or ([], False)
        self.errors += errors
        if is_full:
            self._live_through_a_full_disk()

    def _live_through_a_full_disk(self):
        """Some time later the person makes room, and retries what is in Needs me."""
        self.full_disks += 1
        for _ in range(3):
            self.now += timedelta(seconds=BEAT)
            self.ask("beat", self.now)
            self.ask("settle")
        self.shown_while_full = self.client.get("/status")
        self.ask("make_room")
        for row in self.rows():
            if "retry" in row["actions"]:
                self.post(f"/pull-requests/{row['id']}/actions", action="retry")

    def crash(self):
        self.process.send_signal(signal.SIGKILL)
        self._await_exit()
        self.crashes += 1
        self.start()

    def restart(self, meanwhile=lambda: None):
        self._pipe.send(None)
        self._await_exit()
        meanwhile()
        self.start()

    def close(self):
        self.open_gate()
        with suppress(psutil.NoSuchProcess):
            for process in [self.process, *self.process.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self._await_exit()

    def _await_exit(self):
        deadline = time.monotonic() + PATIENCE
        while self.process.is_running():
            assert time.monotonic() < deadline, "The daemon did not exit."
            time.sleep(0.002)
        self._pipe.close()

    # Time

    def jump(self, seconds):
        self.now += timedelta(seconds=seconds)
        self.ask("beat", self.now)
        self.settle()

    def until(self, condition, beats=60, beat=BEAT):
        """Lets time pass. Gives up after five minutes, which is longer than any wait of the daemon's."""
        for _ in range(beats):
            if result := condition():
                return result
            self.jump(beat)
        raise AssertionError(f"It never happened: {[row['reason'] for row in self.rows()]}")

    # The agents

    def close_gate(self):
        """Agents wait before their record, until the gate opens."""
        (self.agents / "gate").touch()

    def open_gate(self):
        (self.agents / "gate").unlink(missing_ok=True)

    @property
    def journal(self):
        file = self.agents / "journal"
        return [json.loads(line) for line in file.read_text().splitlines()] if file.exists() else []

    # The person

    def post(self, path, **body):
        """False if the daemon asked for patience, or died before it said whether the request took effect."""
        try:
            self.client.post(path, **body)
        except DaemonError as error:
            if error.status not in (None, 503):
                raise
            return False
        finally:
            self.settle()
        return True

    def review(self, pr):
        self.request("review", pr)

    def request(self, kind, pr, **details):
        while not self.post("/intakes", kind=kind, target=pr.url, **details) and not self.row(pr):
            pass

    def act(self, pr, action):
        return self.post(f"/pull-requests/{self.row(pr)['id']}/actions", action=action)

    def answer(self, pr, **answer):
        """Sent again only if the daemon never took it, and the question is still open."""
        row = self.row(pr)
        path, question = f"/pull-requests/{row['id']}/answer", row["question"]
        while not self.post(path, question=question["id"], **answer):
            if (self.row(pr)["question"] or {}).get("id") != question["id"]:
                break

    def rows(self):
        return self.client.get("/status")["pull_requests"]

    def row(self, pr):
        return next((row for row in self.rows() if row["url"] == pr.url), None)

    def show(self, pr):
        return self.client.get(f"/pull-requests/{self.row(pr)['id']}")

    def turns(self, pr):
        return [turn["state"] for turn in self.show(pr)["turns"] if turn["kind"] != "second-opinion"]

    def reviewed(self, *bugs, **details):
        pr = self.pull(code(*bugs, **details))
        self.review(pr)
        return pr
