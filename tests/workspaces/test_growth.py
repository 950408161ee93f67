"""What months of use leave behind, and what a large or slow repository costs the others."""

import pytest

from tests.world import done
from wloop.core.model.intake import Request


async def test_a_stalled_clone_holds_up_no_namesake_and_ends_with_a_cancel_or_an_untrack(world):
    await world.configure({"projects_dir": str(projects := world.folder / "src")})
    stalled, other = world.pull(), world.github.repo("globex/api").pull({"db.py": "x = 1\n"})
    world.github.hang("acme/api.*info/refs", times=None)
    world.model.script(done())

    async def start_cloning():
        asked = len(world.github.requests)
        await world.daemon.intakes.submit(Request("review", stalled.url, None))
        await world.until(lambda: any("info/refs" in str(request) for request in world.github.requests[asked:]))

    await start_cloning()
    await world.daemon.intakes.submit(Request("review", other.url, None))
    await world.until(lambda: other.reviews)
    await world.act(stalled, "cancel")
    assert [path.name for path in projects.iterdir()] == ["globex-api"]

    await start_cloning()
    await world.act(stalled, "untrack")
    assert [path.name for path in projects.iterdir()] == ["globex-api"]
    assert (await world.row(stalled)).reason == "Untracked"
