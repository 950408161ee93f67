"""Commands that the daemon runs in a pull request's workspace."""

from pathlib import Path

import pytest

from tests.programs import program
from tests.world import done
from wloop.core.errors import NeedsUser
from wloop.daemon.turns.sandboxed import Sandboxed

SETUP = "mkdir node_modules && cat package-lock.json > node_modules/made-from"


async def commands_for(world, pr):
    """Returns the pull request's state, and a function that prepares its workspace and runs a command there."""
    program("bwrap", "sandbox-exec")
    await world.review(pr, done())
    services = world.daemon.services
    state, folder = await services.store.state(await world.id(pr)), Path((await world.row(pr)).workspace.path)

    async def run(command):
        await Sandboxed(services).prepare(state, folder, services.narrator(state))
        return await Sandboxed(services).run(state, folder, command, 60)

    return state, run


@pytest.mark.parametrize(("is_own", "lock"), [(True, "head"), (False, "base")])
async def test_setup_runs_once_and_on_the_base_for_another_author(world, is_own, lock):
    await world.configure({"fix.setup": SETUP})
    world.repo.commit({"package-lock.json": "base"})
    pr = world.pull({"package-lock.json": "head"}, **{"author": world.github.viewer} if is_own else {})
    _, run = await commands_for(world, pr)

    await run("echo changed > node_modules/made-from")
    result = await run("cat node_modules/made-from package-lock.json")

    assert (result.exit_code, result.output) == (0, f"{lock}head")
    assert str(await world.timeline(pr)).count("Set up the workspace") == 1


async def test_a_setup_that_fails_says_why_and_is_not_kept(world):
    await world.configure({"fix.setup": "echo no such package; exit 1"})
    _, run = await commands_for(world, world.pull())

    for _ in range(2):
        with pytest.raises(NeedsUser, match="failed: no such package"):
            await run("true")


async def test_a_named_env_file_is_read_and_its_values_are_secrets_from_then_on(world):
    await world.configure({"fix.readable_paths": [".env"]})
    state, run = await commands_for(world, world.pull())
    Path(state.watch.checkout, ".env").write_text("KEY=dummy-secret-5c1f\n")

    result = await run(r"printf '\033[31m'; cat .env")

    assert result.output == "KEY=[redacted]\n"
    assert "dummy-secret-5c1f" in world.daemon.services.secrets()
