"""The event loop's longest stall, in a daemon with 500 pull requests that is put through its heaviest work."""

import subprocess
import sys
import time
from functools import partial

from bench.measures.pages import pages
from bench.report import timing
from bench.reviewer import Reviewer
from tests import programs


def measure(stage):
    scene = stage.large
    station, notes = scene.station, scene.station.folder / "stalls"
    work = {
        "loading MCP and the first polls": partial(time.sleep, 6),
        "views, pages and a pause of all": partial(_look, scene),
        "a review of 20,000 lines in 50,000 files, and its follow-up": partial(_review, scene),
    }
    station.run("stop")
    with subprocess.Popen([sys.executable, "-m", "bench.probe", notes], cwd=programs.ROOT, env=station.environ):
        try:
            station.until(lambda: station.daemon)
            for name, action in work.items():
                began = time.monotonic()
                action()
                stalls = [map(float, line.split()) for line in notes.read_text().splitlines()]
                longest = max((late for at, late in stalls if at + late > began), default=0)
                yield timing(f"The event loop's longest stall: {name}", longest)
        finally:
            station.run("stop")
    station.run("status")


def _look(scene):
    pages(scene)
    for command in ("status", "plan", "pause", "resume"):
        scene.station.run(command)


def _review(scene):
    station, inputs, proposal = scene.station, scene.station.inputs, scene.project.propose(scene.lines)
    station.model.default = Reviewer(inputs, inputs.findings(proposal.edit, 20))
    station.review(proposal)
    station.settle(proposal)
    station.model.default = Reviewer(inputs)
    scene.project.push(proposal, 5_000)
    station.review(proposal)
    station.settle(proposal)
    assert len(proposal.pull.reviews) == 2
