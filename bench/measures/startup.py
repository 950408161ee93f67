"""From `wloop serve` until the API gives the views."""

from functools import partial
from statistics import median

from bench.report import timed, timing

TIMES = 5


def measure(stage):
    for name, scene in (("1 pull request", stage.small), ("500 pull requests, 5,000 turns", stage.large)):
        starts = []
        for _ in range(TIMES):
            scene.station.run("stop")
            starts.append(timed(partial(_serve, scene.station)))
        yield timing(f"Daemon start until it serves: {name}", median(starts))


def _serve(station):
    serving = station.start("serve")
    serving.stdout.readline()
    station.client.get("/status")
