import asyncio
import fcntl
import os
import pty
import re
import select
import struct
import termios
import threading

import pytest

from wloop.daemon.clock import Clock
from wloop.server.app import serving


@pytest.fixture
def serve_here(wloop):
    """Runs the daemon in a thread of the test's process, which saves the second that its imports take."""
    stopped = threading.Event()

    async def serve():
        async with serving(wloop.home, wloop.environ, Clock(), stopped.set) as served, served.daemon.beating():
            await asyncio.to_thread(stopped.wait)

    thread = threading.Thread(target=lambda: asyncio.run(serve()))

    def start(settings=None):
        wloop.write_config(settings)
        thread.start()
        wloop.until(lambda: wloop.daemon)

    yield start
    stopped.set()
    if thread.is_alive():
        thread.join()


class Screen:
    """A command on a terminal of its own."""

    def __init__(self, wloop, words, columns, env, **how):
        self._wloop, self._bytes = wloop, b""
        self._keys, inner = pty.openpty()
        fcntl.ioctl(inner, termios.TIOCSWINSZ, struct.pack("4H", 40, columns, 0, 0))
        env = {"TERM": "xterm-256color"} | env
        self.process = wloop.start(*words, stdin=inner, stdout=inner, stderr=inner, env=env, **how)
        self._inner = inner  # kept open, so that reading never fails once the command has ended

    @property
    def raw(self):
        while select.select([self._keys], [], [], 0)[0]:
            self._bytes += os.read(self._keys, 65_536)
        return self._bytes.decode(errors="replace").replace("\r\n", "\n")

    @property
    def text(self):
        return re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", "", self.raw)

    def until(self, words, times=1):
        self._wloop.until(lambda: self.text.count(words) >= times)

    def type(self, keys):
        os.write(self._keys, keys.encode())

    def finish(self, code=0):
        self._wloop.until(lambda: (self.raw, self.process.poll())[1] is not None)
        assert self.process.returncode == code, self.text
        return self

    def close(self):
        os.close(self._keys)
        os.close(self._inner)


@pytest.fixture
def on_terminal(wloop):
    screens = []

    def start(*words, columns=100, env=None, **how):
        screens.append(Screen(wloop, words, columns, env or {}, **how))
        return screens[-1]

    yield start
    for screen in screens:
        screen.close()


@pytest.fixture
def stand_in(wloop):
    """Puts a shell script first on the PATH, in a program's place."""
    folder = wloop.folder / "bin"
    folder.mkdir()
    wloop.environ["PATH"] = f"{folder}{os.pathsep}{wloop.environ['PATH']}"

    def write(name, script):
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
        return folder / name

    return write
