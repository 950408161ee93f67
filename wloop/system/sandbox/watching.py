"""Runs one command to its end or to a limit, and ends whatever it started."""

import asyncio
import contextlib
import os
import signal
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from subprocess import DEVNULL, STDOUT
from uuid import uuid4

import psutil

from wloop.core.errors import TryLater
from wloop.system.process_tree import MARK, end_marked
from wloop.system.processes import Finished, started

MOST_MEMORY = psutil.virtual_memory().total // 2
_MOST_MEGABYTES = 50  # of output, which the daemon holds in memory
_KEPT_OF_A_FLOOD = 20_000


class CommandTimedOut(TryLater):
    def __init__(self, timeout: float, output: str) -> None:
        super().__init__(f"The command did not finish within {timeout:g} s.")
        self.output = output


class _Output(asyncio.SubprocessProtocol):
    def __init__(self) -> None:
        self.data = bytearray()
        self.over, self.closed = asyncio.Event(), asyncio.Event()
        self.excess = ""

    def pipe_data_received(self, fd: int, data: bytes | str) -> None:
        assert isinstance(data, bytes)
        if not self.excess:
            self.data += data
        if len(self.data) > _MOST_MEGABYTES * 1_000_000:
            # Cut at a line's end, since half a secret would not be recognised.
            self.data = self.data[:_KEPT_OF_A_FLOOD].rpartition(b"\n")[0]
            self.stop(f"it printed more than {_MOST_MEGABYTES} MB")

    def stop(self, excess: str) -> None:
        self.excess = excess
        self.over.set()

    def process_exited(self) -> None:
        self.over.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed.set()


async def run_watched(command: Sequence[str], env: Mapping[str, str], cwd: Path, timeout: float) -> Finished:
    mark, timed_out = uuid4().hex, False
    transport, output = await started(
        asyncio.get_running_loop().subprocess_exec(
            _Output, *command, cwd=cwd, env={**env, MARK: mark}, start_new_session=True, stdin=DEVNULL, stderr=STDOUT
        )
    )
    try:
        async with asyncio.timeout(timeout):
            await _watch(transport.get_pid(), output)
    except TimeoutError:
        timed_out = True
    finally:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(transport.get_pid(), signal.SIGKILL)
        if sys.platform == "darwin":  # on Linux they all end with their namespace
            await end_marked(None, mark)
        with contextlib.closing(transport), contextlib.suppress(TimeoutError):
            await asyncio.wait_for(output.closed.wait(), 2)
    if timed_out:
        raise CommandTimedOut(timeout, output.data.decode(errors="replace"))
    if output.excess:
        return Finished(1, bytes(output.data) + f"\nThe command was stopped: {output.excess}.".encode(), b"")
    return Finished(transport.get_returncode() or 0, bytes(output.data), b"")


async def _watch(pid: int, output: _Output) -> None:
    """Memory is measured, since a limit on the address space would keep Node.js, Java and Go from starting."""
    while not output.over.is_set():
        try:
            async with asyncio.timeout(0.25):  # `wait_for` can swallow a cancellation
                await output.over.wait()
        except TimeoutError:
            if await asyncio.to_thread(_memory, pid) > MOST_MEMORY:
                output.stop(f"it used more than {MOST_MEMORY // 1_000_000:,} MB of memory")


def _memory(pid: int) -> int:
    used = 0
    with contextlib.suppress(psutil.Error):
        root = psutil.Process(pid)
        for process in (root, *root.children(recursive=True)):
            with contextlib.suppress(psutil.Error):
                memory = process.memory_info()
                used += memory.rss - getattr(memory, "shared", 0)
    return used
