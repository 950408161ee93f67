"""Ends a process with everything that it started, also what left its session or lost its parent."""

import asyncio
import contextlib
import os
import time
from collections.abc import Callable

import psutil

from wloop.core.model.stored import Process

MARK = "WLOOP_PROCESS_TREE"  # descendants inherit this variable, so even detached ones can be found
_GRACE = 1.5
_CLOCK_DRIFT = 1.5  # a start time is worked out from the time of boot, which is known to the second


async def end_tree(process: Process) -> None:
    """Ends the process and its descendants, but not an unrelated process that has reused its pid."""
    root = None
    with contextlib.suppress(psutil.Error):
        found = psutil.Process(process.pid)
        root = found if abs(found.create_time() - process.started) < _CLOCK_DRIFT else None
    await end_marked(root, process.mark)


async def end_marked(root: psutil.Process | None, mark: str | None) -> None:
    """Also works once `root` has exited. In a thread, it runs to its end even if the caller is cancelled."""
    await asyncio.to_thread(_end, root, mark)


def _end(root: psutil.Process | None, mark: str | None) -> None:
    tree = _alive({root} if root else set(), mark)
    if not tree:
        return
    _signal_and_wait(tree, psutil.Process.terminate, _GRACE)
    _signal_and_wait(_alive(tree, mark), psutil.Process.kill, 0.5)


def _alive(known: set[psutil.Process], mark: str | None) -> set[psutil.Process]:
    found = set(known)
    if mark:
        found.update(process for process in psutil.process_iter() if _mark_of(process) == mark)
    for process in list(found):
        with contextlib.suppress(psutil.Error):
            found.update(process.children(recursive=True))
    return {process for process in found if _is_running(process) and process.pid != os.getpid()}


def _signal_and_wait(processes: set[psutil.Process], send: Callable[[psutil.Process], None], seconds: float) -> None:
    for process in processes:
        with contextlib.suppress(psutil.Error):
            send(process)
    # Not `psutil.wait_procs`, which would take the exit status that asyncio waits for.
    deadline = time.monotonic() + seconds
    while any(map(_is_running, processes)) and time.monotonic() < deadline:
        time.sleep(0.01)


def _mark_of(process: psutil.Process) -> str | None:
    try:
        return process.environ().get(MARK)
    except (psutil.Error, OSError):
        return None


def _is_running(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
