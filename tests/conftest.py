import pytest

from tests.browser import chromium
from tests.doubles.github import GitHub
from tests.doubles.model import Model
from tests.installed import Installed
from tests.world import World


def pytest_addoption(parser):
    parser.addoption("--real-agent", action="store_true", help="play every story on the real Claude Code")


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
