import os
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace

import psutil
import pytest

from wloop.core.model.stored import Process
from wloop.system.process_tree import MARK, end_tree

# Prints the pids of a child that ignores SIGTERM in a session of its own, and of a grandchild whose parent is gone.
FAMILY = """
import os, signal, time
if os.fork() == 0:
    os.setsid()
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.write(1, b"%d\\n" % os.getpid())
elif os.fork() == 0:
    os.setsid()
    if os.fork():
        os._exit(0)
    os.write(1, b"%d\\n" % os.getpid())
time.sleep(600)
"""


@contextmanager
def started(code, mark):
    env = {MARK: f"{mark}-{os.getpid()}"}
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, env=env) as process:
        try:
            yield process, Process(process.pid, psutil.Process(process.pid).create_time(), env[MARK])
        finally:
            process.kill()


@pytest.mark.parametrize("died_with_the_daemon", [False, True])
async def test_an_orphaned_agent_ends_with_all_it_started_and_another_agent_goes_on(died_with_the_daemon):
    with started(FAMILY, "one") as (agent, stored), started("import time; time.sleep(600)", "two") as (other, _):
        assert agent.stdout.readline() and agent.stdout.readline()
        if died_with_the_daemon:
            agent.kill()
            agent.wait()

        await end_tree(stored)

        assert agent.stdout.read() == b""  # which waits for every process that holds the pipe
        assert other.poll() is None


async def test_a_pid_that_now_belongs_to_another_process_or_to_none_is_left_alone():
    with started("import time; time.sleep(600)", "one") as (process, stored):
        await end_tree(replace(stored, started=stored.started - 60, mark="earlier"))

        assert process.poll() is None
    await end_tree(stored)
