"""Waiting for the daemon's news, across its restarts."""

import select
import sys
import time
from collections.abc import Callable
from contextlib import closing

from wloop.cli.client import Client, DaemonGone, Events, News
from wloop.cli.output import Output, output
from wloop.system.announcement import running_daemon

RESTART_GLANCE = 0.05


class Watcher:
    """Calls `look` at once and after each piece of news that matters, until it returns True."""

    patience = float("inf")  # for a daemon that has stopped, in seconds

    def __init__(self, client: Client) -> None:
        self.client = client
        self.out: Output = output()
        self.on_typed: Callable[[str], None] | None = None

    def look(self) -> bool:
        raise NotImplementedError

    def matters(self, news: News) -> bool:
        raise NotImplementedError

    def run(self) -> None:
        try:
            while not self._run_while_connected():
                self._wait_for_daemon()
        finally:
            self.out.working(None)

    def _run_while_connected(self) -> bool:
        try:
            with closing(self.client.events()) as events:
                next(events)
                while not self.look():
                    self._wait_for_news(events)
        except DaemonGone:
            return False
        return True

    def _wait_for_news(self, events: Events) -> None:
        while True:
            ready, _, _ = select.select([events, sys.stdin] if self.on_typed else [events], [], [])
            if self.on_typed and sys.stdin in ready:
                return self.on_typed(sys.stdin.readline())
            if (news := events.read()) and self.matters(news):
                return None

    def _wait_for_daemon(self) -> None:
        """It is not started from here, or `wloop stop` could never stop it."""
        self.out.working(None)
        output(sys.stderr).line(("The daemon has stopped. Waiting for it; `wloop status` starts it.", "yellow"))
        deadline = time.monotonic() + self.patience
        time.sleep(RESTART_GLANCE)
        while running_daemon(self.client.home) is None:
            if time.monotonic() > deadline:
                raise DaemonGone
            time.sleep(RESTART_GLANCE)
