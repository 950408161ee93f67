import threading

from tests.doubles.model import hold
from tests.world import done


async def test_saves_are_taken_up_and_a_broken_one_keeps_the_last_good_version(world):
    settings = world.daemon.services.settings
    async with world.daemon.beating():
        world.write_config({"review.signature": "Yours truly"})
        await world.until(lambda: settings.config.review.signature == "Yours truly")

        world.home.config_file.write_text('port = 0\n[review]\npublsh = "ask"\n')
        (problem,) = await world.until(lambda: world.daemon.queries.overview().problems)
        assert all(part in str(problem) for part in ("config.toml", "line 3", "publish"))
        assert settings.config.review.signature == "Yours truly"

        world.write_config()
        await world.until(lambda: not settings.problems)
        folder = world.home.profile_dir / "acme" / "api"
        folder.mkdir(parents=True)
        for text in ("Mind the rollbacks.", "Mind the locks."):
            (folder / "rules.md").write_text(text)
            await world.until(lambda text=text: text in repr(settings.profile))


async def test_a_turn_keeps_the_instructions_that_it_was_created_with(world):
    await world.configure({"agent.max_parallel": 1})
    world.model.default, release = done(), threading.Event()
    await world.working(world.pull(), hold(release))
    await world.review(world.pull(), agents=False)
    await world.daemon.commands.learn(1, "Never mention tabs.", for_repository=True)
    await world.review(world.pull(), agents=False)
    release.set()
    await world.settle()

    assert ["Never mention tabs." in prompt for prompt in world.model.prompts] == [False, False, True]


async def test_a_repository_has_its_own_agent_and_signature(world):
    own = {"agent.name": "codex", "agent.command": world.model.command("codex"), "review.signature": "From Codex"}
    await world.configure({f'repos."acme/api".{key}': value for key, value in own.items()})
    pr = await world.reviewed()

    assert {request.agent for request in world.model.requests} == {"codex"}
    assert pr.reviews[0].body.endswith("From Codex")
