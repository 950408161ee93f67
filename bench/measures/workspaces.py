"""Workspaces of 50,000 files: reusing an idle one, seven requests at once, and the disk that the idle ones take."""

import subprocess
from functools import partial
from statistics import median

from bench.report import Figure, span, timing
from bench.reviewer import Reviewer
from bench.station import Project
from wloop.daemon.sync.workspace_pool import IDLE_BYTES

TIMES = 3
AT_ONCE = 7


def measure(stage):
    station = stage.station("workspaces")
    project = Project(station, "acme/shop", 50_000)
    station.model.default = Reviewer(station.inputs)
    station.run("status")
    yield _reuse(station, project, stage.peer(station, project))

    station.model.default = Reviewer(station.inputs, asks=True)  # so that each keeps a workspace of its own
    alone, together = (_from_nothing(station, project, count) for count in (1, AT_ONCE))
    shown = f"{span(together)} ({together / alone:.2f} times as long as one)"
    yield Figure("Seven reviews at once in 50,000 files, until the first model request", shown)

    each = _bytes_in(next(station.home.workspaces_dir.iterdir()))
    count = max(IDLE_BYTES // each + 2, AT_ONCE)
    _review_all(station, [project.propose(10) for _ in range(count - AT_ONCE)])
    station.until(lambda: len(list(station.home.workspaces_dir.iterdir())) <= IDLE_BYTES // each)
    name = f"Disk for {count} idle workspaces of {each / 1e6:.0f} MB"
    yield Figure(name, f"{_bytes_in(station.home.workspaces_dir) / 1e9:.2f} GB")
    station.run("stop")


def _reuse(station, project, peer):
    ours, theirs = [], []
    for _ in range(TIMES + 1):  # the first finds no idle one
        proposal = project.propose(10)
        ours.append(station.first_request(partial(station.review, proposal)))
        station.settle(proposal)
        theirs.append(station.first_request(partial(peer.review, proposal)) if peer else 0)
    name = "A new review in 50,000 files that reuses an idle workspace, until the model"
    return timing(name, median(ours[1:]), median(theirs[1:]))


def _from_nothing(station, project, count):
    for row in station.client.get("/status")["pull_requests"]:
        station.client.post(f"/pull-requests/{row['id']}/actions", action="untrack")
    station.until(lambda: not any(station.home.workspaces_dir.iterdir()))
    return station.first_request(partial(_review_all, station, [project.propose(10) for _ in range(count)]))


def _review_all(station, proposals):
    for command in [station.start("review", proposal, cwd=proposal.checkout) for proposal in proposals]:
        assert command.wait(600) == 0, command.communicate()
    for proposal in proposals:
        station.settle(proposal)


def _bytes_in(folder):
    return 1024 * int(subprocess.run(["du", "-sk", folder], capture_output=True, check=True).stdout.split()[0])
