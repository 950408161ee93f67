"""How a command gets a client of a daemon that is running."""

import os
import sys
from functools import cache

from wloop import __version__
from wloop.cli.client import Client
from wloop.system.announcement import running_daemon
from wloop.system.home import Home


def connect(*, warns: bool = True, any_version: bool = False) -> Client:
    """Starts the daemon if there is none, and restarts one of another version, unless its agent is working.

    A command that only looks or steers says `any_version`, and is then served by that daemon.
    """
    client = Client(Home.find())
    daemon = running_daemon(client.home)
    if daemon is None or daemon.version != __version__:
        from wloop.cli.launch import ensure_daemon  # slow to import, and seldom needed

        if other := ensure_daemon(client, os.environ, any_version=any_version):
            client.is_other_version = True
            _warn(f"The daemon is still wloop {other}. The first command after its agents have finished restarts it.")
    client.on_warning = _warn if warns else None
    return client


@cache  # once for each command
def _warn(warning: str) -> None:
    from wloop.cli.printing import output

    output(sys.stderr).line((warning, "yellow"))
