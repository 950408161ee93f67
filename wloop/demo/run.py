"""`wloop demo`. The daemon runs in this process, so that it cannot outlive the demo."""

import asyncio
import os
import tempfile
from pathlib import Path

from wloop.agents.registry import make_agent
from wloop.core.errors import NeedsUser
from wloop.core.model.agent import AgentChoice
from wloop.demo.stage import FAST, LEISURELY, Agent, Pace, Stage, set_up
from wloop.demo.story import Audience, Story
from wloop.server.app import Serving
from wloop.server.main import running, stop_signal

_AGENTS: dict[Agent, str] = {
    "script": "The agent is a script, not a model; the rest is the real wloop.",
    "claude": "The agent is Claude Code, with your login.",
}


def run_demo(agent: Agent, audience: Audience, *, fast: bool = False, stay: bool = True) -> None:
    """Returns after Ctrl-C, SIGTERM, a hang-up or `wloop stop`; without `stay`, also when the story is over."""
    asyncio.run(_run(agent, audience, FAST if fast else LEISURELY, stay))


async def _run(agent: Agent, audience: Audience, pace: Pace, stay: bool) -> None:
    stopped = stop_signal()
    if agent == "claude":
        await make_agent(AgentChoice(), os.environ).login()
    with tempfile.TemporaryDirectory(prefix="wloop-demo-", ignore_cleanup_errors=True) as folder:
        stage = await set_up(Path(folder).resolve(), os.environ, agent, pace)
        async with running(stage.home, stage.environ, stopped.set, logs_to_terminal=False) as served:
            show = asyncio.create_task(_show(stage, served, audience, stay))
            show.add_done_callback(lambda _: stopped.set())
            await stopped.wait()
            show.cancel()
            await asyncio.wait([show])
    if not show.cancelled():
        show.result()


async def _show(stage: Stage, served: Serving, audience: Audience, stay: bool) -> None:
    story, link = Story(stage, served.daemon, audience), served.access.link({"view": "in-loop"}, once=False)
    audience.scene(
        "wloop demo", f"A sample project in a temporary folder. {_AGENTS[stage.agent]} Ctrl-C removes it all."
    )
    audience.offer("Cockpit", link)
    audience.offer("Terminal", story.command("tui"))
    audience.browse(served.access.link({"view": "in-loop"}, once=True))
    await asyncio.sleep(stage.pace.scene)
    await story.play()
    if stay:
        audience.scene(
            "That is the whole story", "It stays up until Ctrl-C. Answer what is left, or review a branch again."
        )
        audience.offer("Cockpit", link)
        audience.offer("Status", story.command("status"))
        await story.encore()
    elif failed := next((row for row in served.daemon.queries.rows() if row.problem), None):
        raise NeedsUser(f"The demo failed on {failed.branch}: {failed.problem}")
