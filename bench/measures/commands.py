"""Each command as a whole process, with its output piped."""

import time
from collections import defaultdict

from bench.report import timed
from bench.terminal import terminal_client

TIMES = 7


def measure(stage):
    yield from stage.compare("CLI", _commands)


def _commands(scene):
    station, url, took = scene.station, scene.proposal.url, defaultdict(list)
    other = scene.project.propose(10).url
    commands = {
        "--help": [],
        "status": [],
        "status --json": [],
        "plan": [],
        "show": [url],
        "show --json": [url],
        "log": [url],
        "instructions review": [url],
        "open --print": [],
        "profile show": [url],
        "track": [other],
        "pause": [other],
        "resume": [other],
        "untrack": [other],
    }
    for _ in range(TIMES):
        for command, targets in commands.items():
            took[f"`{command}`"].append(timed(station.run, *command.split(), *targets, cwd=scene.project.checkout))
    took["`doctor`"] = [timed(station.run, "doctor", code=None)]
    took["`tui`, until it shows a row"] = [_tui(scene) for _ in range(3)]
    return took


def _tui(scene):
    began = time.monotonic()
    with terminal_client(scene.station) as terminal:
        terminal.wait_for(scene.project.repo.name)
        return time.monotonic() - began
