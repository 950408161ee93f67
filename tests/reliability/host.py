"""The real daemon in a process of its own, with hooks around every step that changes anything.

This program imports wloop once and then forks for each daemon, so a restart takes milliseconds. A crash is a SIGKILL.
"""

import asyncio
import gc
import logging
import os
import resource
import signal
import socket
import sys
import tempfile
import time
import traceback
from collections import Counter
from multiprocessing.connection import Connection as Pipe

import psutil

from tests.reliability.reviewer import WAITING
from tests.world import StillClock
from wloop.agents.supervision import _AgentProcess
from wloop.core.model.turn import AgentStep
from wloop.forges import connection
from wloop.server.app import serving
from wloop.server.main import resume_garbage_collection
from wloop.store.store import Store
from wloop.system.git import repository

MAXRSS_PER_MEGABYTE = 1e6 if sys.platform == "darwin" else 1e6 / 1024


def _commit(_store, rows, _replaced):
    return "commit " + "+".join(sorted({type(row).__name__ for row in rows}))


def _git(command):
    """The look at the settings that precedes a command is a part of it."""
    return None if "--get-regexp" in command else f"git {command[3] if command[1] == '-C' else command[1]}"


def _forge_write(_connection, method, url, body):
    if url.path.endswith("/graphql"):
        return "forge mutation" if body["query"].lstrip().startswith("mutation") else None
    return None if method == "GET" else f"forge {method} {url.path.rstrip('0123456789/').rpartition('/')[2]}"


HOOKS = [
    (Store, "_execute", _commit),
    (_AgentProcess, "launch", lambda *_: "launch"),
    (repository, "run", _git),
    (connection.Connection, "_exchange", _forge_write),
]


class Clock(StillClock):
    slept = 0

    async def sleep(self, seconds):
        self.slept += seconds
        await super().sleep(seconds)


class Host(logging.Handler):
    """Its public methods are what a test can ask for. A point has a name such as `after git fetch #2`."""

    def __init__(self, home, environ, agents, now):
        super().__init__(logging.ERROR)
        self._home, self._environ, self._agents = home, environ, agents
        self._clock = Clock()
        self._clock.time = now
        self._points, self._counts, self._trap = [], Counter(), (None, None)
        self._parked, self._faults = set(), []

    async def _serve(self, pipe):
        logging.getLogger().addHandler(self)
        for owner, name, describe in HOOKS:
            setattr(owner, name, self._hooked(getattr(owner, name), describe))
        # A killed daemon leaves its temporary folders, so they go where the test's own files are.
        mkdtemp, scratch = tempfile.mkdtemp, str(self._agents)
        tempfile.mkdtemp = lambda suffix=None, prefix=None, dir=None: mkdtemp(
            suffix, prefix, scratch if dir in (None, "/tmp") else dir
        )
        async with serving(self._home, self._environ, self._clock, lambda: None) as served:
            self._daemon = served.daemon
            self._daemon.services.store.listeners.append(self._committed)
            while request := await asyncio.to_thread(pipe.recv):
                pipe.send(await getattr(self, request[0])(*request[1:]))

    def emit(self, record):
        self._faults.append(self.format(record))

    def _hooked(self, function, describe):
        async def hooked(*arguments, **options):
            if (step := describe(*arguments)) is None:
                return await function(*arguments, **options)
            self._counts[step] += 1
            step = f"{step} #{self._counts[step]}"
            self._reach(f"before {step}")
            result = await function(*arguments, **options)
            self._reach(f"after {step}")
            return result

        return hooked

    def _reach(self, point):
        self._points.append(point)
        if self._trap[0] in (point, len(self._points)):
            if self._trap[1] == "crash":
                os.kill(os.getpid(), signal.SIGKILL)
            _limit_files(0)

    def _runs(self):
        return [key[1] for key in self._daemon.services.tasks if key[0] == "turn"]

    def _committed(self, _loop, rows):
        if isinstance(step := rows[0], AgentStep) and step.text == WAITING:
            self._parked = {run for run in self._runs() if run in self._parked or run.turn.id == step.turn_id}

    def _is_at_gate(self, key):
        return key[0] == "turn" and key[1] in self._parked and key[1].is_open and (self._agents / "gate").exists()

    async def settle(self):
        """Until only agents at the gate are left. Returns the errors logged, and whether the disk is full."""
        while not all(map(self._is_at_gate, self._daemon.services.tasks)):
            await asyncio.sleep(0.003)
        faults, self._faults = self._faults, []
        return faults, resource.getrlimit(resource.RLIMIT_FSIZE)[0] == 0

    async def beat(self, now):
        self._clock.time = now
        await self._daemon.tick()

    async def arm(self, point=None, mishap="crash"):
        """Counts points from here. At that one, by name or by number, the daemon is killed or its disk fills."""
        self._points, self._counts, self._trap = [], Counter(), (point, mishap)

    async def points(self):
        return self._points

    async def slept(self):
        """For how long the daemon would really have waited."""
        return self._clock.slept

    async def make_room(self):
        _limit_files(resource.RLIM_INFINITY)

    async def set_forge_timeout(self, seconds):
        connection.TIMEOUT = seconds

    async def kill_agent(self):
        for run in sorted(self._parked & set(self._runs()), key=lambda run: run.turn.id)[:1]:
            self._parked.remove(run)
            state = await self._daemon.services.store.state(run.turn.watch_id)
            os.kill(state.turn(run.turn.id).process.pid, signal.SIGKILL)

    async def loops(self):
        """As they are on the disk."""
        loops = []
        await self._daemon.services.store.each_state(loops.append)
        return loops

    async def usage(self):
        gc.collect()
        process = psutil.Process()
        return {
            "megabytes": round(process.memory_info().rss / 1e6, 1),
            "peak_megabytes": round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / MAXRSS_PER_MEGABYTE, 1),
            "objects": len(gc.get_objects()),
            "descriptors": process.num_fds(),
            "threads": process.num_threads(),
            "children": len(process.children(recursive=True)),
            "cpu_seconds": round(time.process_time(), 3),
        }


def _limit_files(size):
    """No file of this process, or of one that it starts, can be written past that size."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def _host(descriptor):
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGXFSZ])  # as on a full disk, git gets an error and is not killed
    pipe = Pipe(descriptor)
    try:
        pipe.send(os.getpid())
        asyncio.run(Host(*pipe.recv())._serve(pipe))
    except Exception:
        pipe.send(RuntimeError(traceback.format_exc()))
    finally:
        os._exit(0)


def main():
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    resume_garbage_collection()  # as in the daemon; a fork then also copies few pages
    with socket.socket(fileno=sys.stdin.fileno()) as orders:
        while descriptors := socket.recv_fds(orders, 1, 1)[1]:
            if os.fork() == 0:
                _host(descriptors[0])
            os.close(descriptors[0])


if __name__ == "__main__":
    main()
