"""The installed `wloop` command, run as a person runs it, in an environment that is built from nothing."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from tests.world import PATIENCE, Setting
from wloop.cli.client import Client
from wloop.cli.launch import stop_daemon
from wloop.system.announcement import running_daemon

# CI names the command of a built wheel, to play the same stories on what users install.
WLOOP = os.environ.get("WLOOP_COMMAND") or str(Path(sys.executable).with_name("wloop"))


class Installed(Setting):
    """A pull request among a command's words may be the double's object."""

    def __init__(self, tmp_path, github, model):
        super().__init__(tmp_path, github, model)
        self.cwd = tmp_path
        self.client = Client(self.home)  # for a daemon that a command has started
        self._started = []

    def start(self, *words, cwd=None, env=None, **how):
        """A command that goes on running. `env` adds to the clean environment, and the rest is for `Popen`."""
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [WLOOP, *(str(getattr(word, "url", word)) for word in words)]
        where = {"cwd": cwd or self.cwd, "env": self.environ | (env or {}), "start_new_session": True}
        self._started.append(subprocess.Popen(command, encoding="utf-8", **where, **pipes | how))
        return self._started[-1]

    def run(self, *words, code=0, **how):
        """Runs a command to its end, and checks its exit code unless that is None."""
        return self.finish(self.start(*words, **how), code)

    def finish(self, process, code=0):
        stdout, stderr = process.communicate(timeout=PATIENCE)
        assert "Traceback" not in (stderr or ""), stderr
        assert code in (None, process.returncode), f"exit {process.returncode}\n{stdout}\n{stderr}"
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)

    def json(self, *words, **how):
        return json.loads(self.run(*words, "--json", **how).stdout)

    @property
    def daemon(self):
        """Its pid, port, token and version, or None."""
        return running_daemon(self.home)

    def show(self, pr):
        """What `wloop show --json` prints, without the cost of a process."""
        row = self.client.post("/find", target=getattr(pr, "url", pr), cwd=str(self.cwd))
        return self.client.get(f"/pull-requests/{row['id']}")

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert time.monotonic() < deadline, "It never happened."
            time.sleep(0.02)
        return result

    def until_card(self, pr, card):
        return self.until(lambda: (shown := self.show(pr))["card"] == card and shown)

    def kill_daemon(self):
        os.kill(self.daemon.pid, signal.SIGKILL)
        self.until(lambda: self.daemon is None)

    def close(self):
        try:
            stop_daemon(self.home)
        finally:
            for process in self._started:
                with process:
                    process.kill()
            if (daemon := self.daemon) and daemon.pid != os.getpid():
                with suppress(ProcessLookupError):
                    os.kill(daemon.pid, signal.SIGKILL)
        stop_daemon(self.home)  # one that a command was still starting
