"""Each command as a whole process, with its output piped."""

import os
import select
import termios
import time
from collections import defaultdict

from bench.report import at_most, timed
from tests.world import PATIENCE

TIMES = 7


def measure(stage):
    features = stage.compare("CLI", _commands)
    large = {feature.name: feature.large for feature in features}
    yield at_most("`wloop --help`", large["`--help`"], 0.1)
    yield at_most("`wloop status`, piped, 500 pull requests", large["`status`"], 0.2)
    yield from features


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
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (40, 160))
    wanted, shown, began = scene.project.repo.name.encode(), b"", time.monotonic()
    tui = scene.station.start("tui", stdin=terminal, stdout=terminal, stderr=terminal, env={"TERM": "xterm-256color"})
    os.close(terminal)
    try:
        while wanted not in shown:
            assert select.select([screen], [], [], PATIENCE)[0], shown
            shown += os.read(screen, 65_536)
            if shown.endswith(b"\x1b[c"):  # any terminal answers this query
                os.write(screen, b"\x1b[?62c")
        return time.monotonic() - began
    finally:
        tui.kill()
        os.close(screen)
