"""`wloop tui` on a pseudo-terminal."""

import os
import select
import termios
import time
from contextlib import contextmanager

from tests.world import PATIENCE


class Terminal:
    def __init__(self, screen):
        self._screen = screen

    def type(self, keys):
        """Leaves the screen time to follow."""
        os.write(self._screen, keys.encode())
        until = time.monotonic() + 0.5
        while select.select([self._screen], [], [], max(until - time.monotonic(), 0))[0]:
            self._read()

    def wait_for(self, text, keys=""):
        """The seconds from those keys until that text is drawn."""
        shown, began = b"", time.monotonic()
        os.write(self._screen, keys.encode())
        while text.encode() not in shown:
            left = began + PATIENCE - time.monotonic()
            assert left > 0 and select.select([self._screen], [], [], left)[0], f"{text} was never drawn"
            shown += self._read()
        return time.monotonic() - began

    def _read(self):
        drawn = os.read(self._screen, 65_536)
        if drawn.endswith(b"\x1b[c"):  # any terminal answers this query
            os.write(self._screen, b"\x1b[?62c")
        return drawn


@contextmanager
def terminal_client(station):
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (40, 160))
    tui = station.start("tui", stdin=terminal, stdout=terminal, stderr=terminal, env={"TERM": "xterm-256color"})
    os.close(terminal)
    try:
        yield Terminal(screen)
    finally:
        tui.kill()
        os.close(screen)
