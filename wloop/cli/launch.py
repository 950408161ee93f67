"""Starts the daemon in the background, and stops it."""

import fcntl
import json
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import suppress

from wloop import __version__
from wloop.cli.client import Client, DaemonError, DaemonGone
from wloop.system.announcement import running_daemon
from wloop.system.home import Home

# Without -P, Python would import from the current folder, which may be a stranger's checkout.
PYTHON = (sys.executable, "-P", "-m")

START_WITHIN = 120
STOP_WITHIN = 15
GLANCE = 0.004


def ensure_daemon(client: Client, environ: Mapping[str, str]) -> None:
    """Commands that race take turns, so the first starts it and the others find it."""
    home = client.home
    home.create()
    (turns := home.state_dir / "start.lock").touch(mode=0o600)
    with turns.open("r+b") as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        if (daemon := running_daemon(home)) and daemon.version != __version__:
            require_idle(client, f"The daemon is wloop {daemon.version}, this command is {__version__}")
            stop_daemon(home)
        if running_daemon(home) is None:
            _start(home, environ)


def require_idle(client: Client, why: str) -> None:
    if client.get("/daemon")["agents_working"]:
        fix = "Try again when it has finished, or run `wloop stop` first: its turn resumes with the next daemon."
        raise DaemonError(f"{why}, and it cannot be restarted while an agent is working.", fix)


def stop_daemon(home: Home) -> bool:
    """Returns once it has gone. False if none was running."""
    if (daemon := running_daemon(home)) is None:
        return False
    import psutil

    deadline = time.monotonic() + STOP_WITHIN
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(daemon.pid)
        with suppress(DaemonGone):
            Client(home, STOP_WITHIN).post("/stop")
        while process.status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                fix = f"End it with `kill -KILL {daemon.pid}`; nothing is lost."
                raise DaemonError(f"The daemon has not stopped after {STOP_WITHIN} s.", fix)
            time.sleep(GLANCE)
    return True


def _start(home: Home, environ: Mapping[str, str]) -> None:
    """The daemon lets go of its output when it is ready. Before that, it says there why it cannot start."""
    one_folder = {"WLOOP_HOME": str(home.data_dir)} if home.config_dir == home.data_dir else {}
    try:
        said = subprocess.run(
            [*PYTHON, "wloop.cli.background"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd="/",
            env={**environ, **one_folder},
            start_new_session=True,
            timeout=START_WITHIN,
            encoding="utf-8",
            errors="replace",
        ).stdout
    except subprocess.TimeoutExpired:
        said = f"it was not ready after {START_WITHIN} s."
    if running_daemon(home) is None:
        last = said.strip().rpartition("\n")[2]
        if last.startswith('["'):
            raise DaemonError(*json.loads(last))
        raise DaemonError(f"The daemon did not start: {last or 'it was ended.'}", "`wloop serve` shows more.")
