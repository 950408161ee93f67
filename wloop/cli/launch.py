"""Starts the daemon in the background, and stops it."""

import fcntl
import json
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import BinaryIO

from wloop import __version__
from wloop.cli.client import Client, DaemonError, DaemonGone
from wloop.system.announcement import running_daemon
from wloop.system.home import Home

# Without -P, Python would import from the current folder, which may be a stranger's checkout.
PYTHON = (sys.executable, "-P", "-m")

START_WITHIN = 120
STOP_WITHIN = 15
POLL_INTERVAL = 0.004


def ensure_daemon(client: Client, environ: Mapping[str, str], *, any_version: bool) -> str | None:
    """Returns the version of a daemon that is left running, though it is another, because an agent is working."""
    home = client.home
    home.create()
    with _start_lock(home) as lock:
        if (daemon := running_daemon(home)) and daemon.version != __version__:
            if client.get("/daemon")["agents_working"]:
                if any_version:
                    return daemon.version
                raise DaemonError(
                    f"The daemon is wloop {daemon.version} and this command is {__version__}, but an agent is working.",
                    "Try again when it has finished, or run `wloop stop` first: its turn resumes with the next daemon.",
                )
            _stop(home)
        if running_daemon(home) is None:
            _start(home, environ, lock)
    return None


def stop_daemon(home: Home) -> bool:
    """Stops the daemon and waits for it to exit. Returns False if none was running or starting."""
    if not home.state_dir.exists():
        return False
    with _start_lock(home):
        return _stop(home)


@contextmanager
def _start_lock(home: Home) -> Iterator[BinaryIO]:
    """Lets one command at a time start or stop the daemon, so the first starts it and the others find it."""
    (path := home.state_dir / "start.lock").touch(mode=0o600)
    deadline = time.monotonic() + START_WITHIN
    with path.open("r+b") as lock:
        while not _try_lock(lock):
            if time.monotonic() > deadline:
                raise DaemonError(
                    "Another start of the daemon has not finished.", f"End the process that holds {path}."
                )
            time.sleep(POLL_INTERVAL)
        yield lock


def _try_lock(file: BinaryIO) -> bool:
    with suppress(BlockingIOError):
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False


def _stop(home: Home) -> bool:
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
            time.sleep(POLL_INTERVAL)
    return True


def _start(home: Home, environ: Mapping[str, str], lock: BinaryIO) -> None:
    """Starts the daemon, and returns when it is ready.

    The daemon closes its output once it is ready, or prints there why it cannot start. Until then it holds the lock as
    its stdin, so the lock stays held even if this command is interrupted.
    """
    one_folder = {"WLOOP_HOME": str(home.data_dir)} if home.config_dir == home.data_dir else {}
    try:
        said = subprocess.run(
            [*PYTHON, "wloop.cli.background_daemon"],
            stdin=lock,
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
