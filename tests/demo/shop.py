"""The demo's sample project and script as a `World`, whose turns are cheap: no real agent, and no experiment."""

from contextlib import asynccontextmanager

from tests.world import World
from wloop.demo.stage import FAST, set_up, settings


@asynccontextmanager
async def bookshop(tmp_path, github, model):
    world = World(tmp_path, github, model)
    stage = await set_up(tmp_path, world.environ, "script", FAST)
    world.home, world.environ, world.project = stage.home, stage.environ, stage.project
    world.cwd = str(stage.project.path)
    world.settings, world.forges = settings("script", FAST) | {"review.run": "never"}, ""
    world.write_config()
    await world.start()
    try:
        yield world
    finally:
        await world.stop()
