"""One browser serves all of these tests, so they, and their worlds, share one event loop."""

import httpx2
import pytest_asyncio

from tests.browser import chromium
from tests.world import World
from wloop.server.access import COOKIE


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser(tmp_path_factory):
    async with chromium(tmp_path_factory.mktemp("browser")) as launched:
        yield launched


@pytest_asyncio.fixture(loop_scope="session")
async def world(tmp_path, github, model):
    world = World(tmp_path, github, model)
    await world.start()
    yield world
    await world.stop()


@pytest_asyncio.fixture(loop_scope="session")
async def cockpit(world):
    """Asks as a signed-in page would, with no browser."""
    access = world.access
    headers = {"cookie": f"{COOKIE}={access.cookie}", "origin": access.url}
    options = {"headers": headers, "verify": False, "trust_env": False}
    async with httpx2.AsyncClient(base_url=access.url + access.cockpit_path, **options) as client:
        yield client
