"""The base of commands that keep printing as the daemon sends news, even across its restarts."""

import os
import select
import socket
import sys
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import closing, suppress
from queue import SimpleQueue

from wloop.cli.client import Client, DaemonGone, Events, News
from wloop.cli.output import Output
from wloop.cli.printing import output
from wloop.system.announcement import running_daemon

POLL_INTERVAL = 0.05
GATHERING = 0.04  # seconds to let a burst of news finish, since each reload slows the daemon's own work


class _SelectableNews:
    """The event stream in a form that `select` can wait for, together with the keyboard.

    `select` cannot see what `http.client` has already buffered. So a thread reads the stream, queues each piece of
    news, and sends one byte for it through a pair of sockets.
    """

    def __init__(self, events: Events) -> None:
        self._queue: SimpleQueue[News] = SimpleQueue()
        self._receiver, sender = socket.socketpair()
        threading.Thread(target=self._relay, args=(events, sender), daemon=True).start()

    def fileno(self) -> int:
        return self._receiver.fileno()

    def read(self) -> News:
        """Everything that has arrived. Does not block after `select`."""
        if not (signals := self._receiver.recv(65_536)):
            raise DaemonGone
        return [item for _ in signals for item in self._queue.get()]

    def close(self) -> None:
        self._receiver.close()

    def _relay(self, events: Events, sender: socket.socket) -> None:
        with sender, suppress(DaemonGone, OSError):
            for news in events:
                self._queue.put(news)
                sender.send(b".")


class LiveCommand(ABC):
    """Calls `look` at once and after each piece of news that matters, until it returns True."""

    patience = float("inf")  # seconds to wait for a stopped daemon to come back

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
                with closing(_SelectableNews(events)) as stream:
                    while not self.look():
                        self._wait_for_news(stream)
        except DaemonGone:
            return False
        return True

    def _wait_for_news(self, stream: _SelectableNews) -> None:
        while True:
            ready, _, _ = select.select([stream, sys.stdin] if self.on_typed else [stream], [], [])
            if self.on_typed and sys.stdin in ready:
                return self.on_typed(_typed())
            if (news := stream.read()) and self.matters(news):
                return time.sleep(GATHERING)

    def _wait_for_daemon(self) -> None:
        """Waits for the daemon without starting it, since otherwise `wloop stop` could never stop it."""
        self.out.working(None)
        self.on_typed = None
        output(sys.stderr).line(("The daemon has stopped. Waiting for it; `wloop status` starts it.", "yellow"))
        deadline = time.monotonic() + self.patience
        time.sleep(POLL_INTERVAL)
        while running_daemon(self.client.home) is None:
            if time.monotonic() > deadline:
                raise DaemonGone
            time.sleep(POLL_INTERVAL)


def _typed() -> str:
    """All the lines of a paste, which a terminal hands over one by one."""
    typed = b""
    while select.select([sys.stdin], [], [], 0)[0] and (line := os.read(sys.stdin.fileno(), 65_536)):
        typed += line
    return typed.decode(errors="replace")
