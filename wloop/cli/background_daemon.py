"""The process that `launch` starts: the daemon, cut loose from the command that needed it."""

import gc
import json
import os
import time
from pathlib import Path

from wloop.core.errors import NeedsUser
from wloop.system.announcement import running_daemon
from wloop.system.home import Home

HANDOVER = 20  # seconds that another daemon may take to finish starting or stopping


def run(home: Home) -> None:
    gc.disable()  # until everything is loaded, since starting creates many objects and little garbage
    from wloop.server.main import AlreadyRunning, serve

    deadline = time.monotonic() + HANDOVER
    while running_daemon(home) is None:
        try:
            return serve(home, os.environ, lambda _: _detach_output(home))
        except AlreadyRunning:
            if time.monotonic() > deadline:
                cause = f"Another daemon holds {home.lock_file}, but does not serve."
                raise NeedsUser(cause, "End that process, then try again.") from None
            time.sleep(0.005)
    return None


def _detach_output(home: Home) -> None:
    with home.log_file.open("ab") as log, Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
        os.dup2(log.fileno(), 1)
        os.dup2(log.fileno(), 2)


if __name__ == "__main__" and os.fork() == 0:  # the fork detaches it from the command that started it
    try:
        run(Home.find())
    except NeedsUser as error:
        print(json.dumps([error.problem.cause, error.problem.fix]))
    except OSError as error:
        print(json.dumps([f"The daemon cannot start: {error}.", "Check the permissions, and that the disk has room."]))
