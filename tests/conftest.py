import gc
import os
import shutil
import tempfile

import pytest

from tests.browser import chromium
from tests.doubles.github import GitHub
from tests.doubles.model import Model
from tests.installed import Installed
from tests.world import World

IN_MEMORY = "/dev/shm"

# Each starts something large: Chromium, Gitea, a real agent, the demo, wloop as a process, or a whole fix loop.
SLOW_FIXTURES = {"browser", "gitea", "claude", "codex", "shop", "wloop", "newcomer", "open_rig", "looping"}


def pytest_addoption(parser):
    parser.addoption("--real-agent", action="store_true", help="play every story on the real Claude Code")


def pytest_configure():
    """Git and SQLite wait for the disk at every commit, so the tests' files go to memory where it has room."""
    has_room = os.access(IN_MEMORY, os.W_OK) and shutil.disk_usage(IN_MEMORY).free > 4e9
    if has_room and not (os.statvfs(IN_MEMORY).f_flag & os.ST_NOEXEC or os.environ.get("TMPDIR")):
        tempfile.tempdir = IN_MEMORY


def pytest_xdist_auto_num_workers():
    """Tests wait for much of their time, mostly for servers to stop, so one worker cannot keep a core busy."""
    return os.cpu_count() + 2


def pytest_itemcollected(item):
    is_story = item.nodeid.startswith("tests/stories/")  # each runs a whole daemon
    if is_story or SLOW_FIXTURES.intersection(item.fixturenames) or item.get_closest_marker("real_agent"):
        item.add_marker("slow")


def pytest_collection_finish():
    """What is imported by now stays to the end, so the garbage collector need not walk it again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def github(tmp_path):
    with GitHub(tmp_path) as server:
        yield server


@pytest.fixture
def model(request):
    is_real = request.node.get_closest_marker("real_agent") or request.config.getoption("--real-agent")
    with Model(stand_in=not is_real) as server:
        yield server


@pytest.fixture
async def world(tmp_path, github, model):
    world = World(tmp_path, github, model)
    await world.start()
    yield world
    await world.stop()


@pytest.fixture
def wloop(tmp_path, github, model):
    installed = Installed(tmp_path, github, model)
    yield installed
    installed.close()


@pytest.fixture
async def browser(tmp_path):
    async with chromium(tmp_path) as launched:
        yield launched
