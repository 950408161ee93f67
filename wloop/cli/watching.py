"""Waiting for the daemon's news, across its restarts."""

import os
import select
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import closing

from wloop.cli.client import Client, DaemonGone, Events, News
from wloop.cli.output import Output, output
from wloop.system.announcement import running_daemon

RESTART_GLANCE = 0.05
GATHERING = 0.04  # news comes in bursts, and each look takes the daemon from the work that is being watched


class Watcher(ABC):
    """Calls `look` at once and after each piece of news that matters, until it returns True."""

    patience = float("inf")  # for a daemon that has stopped, in seconds

    def __init__(self, client: Client) -> None:
        self.client = client
        self.out: Output = output()
        self.on_typed: Callable[[str], None] | None = None

    @abstractmethod
    def look(self) -> bool: ...

    @abstractmethod
    def matters(self, news: News) -> bool: ...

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
                return self.on_typed(_typed())
            if (news := events.read()) and self.matters(news):
                return time.sleep(GATHERING)

    def _wait_for_daemon(self) -> None:
        """It is not started from here, or `wloop stop` could never stop it."""
        self.out.working(None)
        self.on_typed = None
        output(sys.stderr).line(("The daemon has stopped. Waiting for it; `wloop status` starts it.", "yellow"))
        deadline = time.monotonic() + self.patience
        time.sleep(RESTART_GLANCE)
        while running_daemon(self.client.home) is None:
            if time.monotonic() > deadline:
                raise DaemonGone
            time.sleep(RESTART_GLANCE)


def _typed() -> str:
    """All the lines of a paste, which a terminal hands over one by one."""
    typed = b""
    while select.select([sys.stdin], [], [], 0)[0] and (line := os.read(sys.stdin.fileno(), 65_536)):
        typed += line
    return typed.decode(errors="replace")
