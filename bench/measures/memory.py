"""The idle daemon's memory, after it has reviewed four diffs of 42 MB and their pull requests are closed."""

import time

import psutil

from bench.report import Figure
from bench.station import Project
from tests.world import done

DIFFS = 4
FILES = 100
FILE_BYTES = 420_000


def measure(stage):
    station = stage.station("memory")
    project = Project(station, "acme/shop", 100)
    station.model.default = done()
    pulls = []
    for number in range(DIFFS):
        text = "\n".join(station.inputs.statements(FILE_BYTES // 40))[:FILE_BYTES] + "\n"
        pulls.append(pull := project.repo.pull({f"data{number}/part{n}.py": text for n in range(FILES)}))
        station.run("review", pull, cwd=project.checkout)
        station.settle(pull)
    for pull in pulls:
        pull.close()
    station.until(lambda: all(station.row(pull)["reason"] == "Closed" for pull in pulls))
    time.sleep(3)
    megabytes = psutil.Process(station.daemon.pid).memory_info().rss / 1e6
    yield Figure("Idle memory after four closed diffs of 42 MB", f"{megabytes:.0f} MB")
    station.run("stop")
