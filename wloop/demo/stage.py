"""The demo's own home, settings and environment, all in one temporary folder."""

import json
import os
import shlex
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from wloop.demo import stand_in
from wloop.demo.project import Project
from wloop.system.home import Home

Agent = Literal["script", "claude"]

_PYTHON = Path(sys.executable)


@dataclass(frozen=True)
class Pace:
    """How fast the demo plays. All values are in seconds."""

    step: float  # between the script's steps
    scene: float  # between parts of the story
    answer: float  # how long the story waits for the person
    window: int  # the approval window


LEISURELY = Pace(step=1.0, scene=3.0, answer=15.0, window=10)
FAST = Pace(step=0.0, scene=0.0, answer=0.0, window=1)


@dataclass(frozen=True)
class Stage:
    home: Home
    environ: dict[str, str]
    project: Project
    agent: Agent
    pace: Pace


def settings(agent: Agent, pace: Pace) -> dict[str, object]:
    return {
        "port": 0,
        "workspace_managers": ["git"],
        "notifications": False,
        "agent.command": stand_in.command("wloop.demo.agent", str(pace.step)) if agent == "script" else "claude",
        "agent.max_parallel": 4,
        "watch.poll_interval": "1s",
        "watch.approval_window": f"{pace.window}s",
        "watch.review_requests": "off",
        "fix.verify": [f"{shlex.quote(_PYTHON.name)} -m unittest"],
    }


async def set_up(folder: Path, outer: Mapping[str, str], agent: Agent, pace: Pace) -> Stage:
    home = Home(folder / "wloop", folder / "wloop")
    # Only a real agent needs anything of the person's: their login.
    own = dict(outer) if agent == "claude" else {"HOME": str(folder)}
    environ = {name: value for name, value in own.items() if not name.startswith("GIT_")}
    environ |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "WLOOP_HOME": str(home.data_dir)}
    # The sample's tests need a Python, and the sandbox shows only what is on PATH.
    environ["PATH"] = os.pathsep.join([str(_PYTHON.parent), outer.get("PATH", os.defpath)])
    home.create()
    lines = [f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in settings(agent, pace).items()]
    home.config_file.write_text("".join(lines), "utf-8")
    project = Project(folder / "bookshop", environ)
    await project.create()
    return Stage(home, environ, project, agent, pace)
