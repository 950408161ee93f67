"""How commands find the running daemon. Every command imports this, so it stays light.

The daemon holds a lock on the file that gives its port and token. The system drops that lock when the process dies,
so a file that was left behind is never believed, and the token never goes to whoever has the port by now.
"""

import fcntl
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from wloop import __version__
from wloop.system.home import Home


class Announcement(NamedTuple):
    pid: int
    port: int
    token: str
    version: str


@contextmanager
def announced(home: Home, port: int, token: str) -> Iterator[None]:
    home.write_private(home.daemon_file, json.dumps(Announcement(os.getpid(), port, token, __version__)._asdict()))
    with home.daemon_file.open("r+b") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        try:
            yield
        finally:
            home.daemon_file.unlink(missing_ok=True)


def running_daemon(home: Home) -> Announcement | None:
    try:
        with home.daemon_file.open("rb") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                said = json.load(file)
                return Announcement._make(said[name] for name in Announcement._fields)
    except FileNotFoundError:
        pass
    return None
