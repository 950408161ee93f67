"""From the command until the model is asked, for a pull request that neither tool has fetched."""

import subprocess
from functools import partial
from statistics import median

from bench.report import span, timing
from bench.reviewer import Reviewer
from bench.station import Project

NAME = "`wloop review` until the first model request"
PLAIN_AGENT = ["claude", "--print", "--strict-mcp-config", "Review this."]


def measure(stage):
    station = stage.station("first-request")
    project = Project(station, "acme/shop", 100)
    peer = stage.peer(station, project)
    _race(station, project, peer, 10, 1)  # fills the caches of all three
    ours, theirs, agent = _race(station, project, peer, 10, 21)
    yield timing(f"{NAME}: 10 lines, 100 files", ours, theirs)
    yield timing(f"The same, less Claude Code's own start of {span(agent)}", ours - agent, theirs and theirs - agent)
    station.github.latency = 0.05
    yield timing(f"{NAME}: 50 ms of latency", *_race(station, project, peer, 10, 5)[:2])
    station.github.latency = 0
    yield timing(f"{NAME}: 20,000 lines", *_race(station, project, peer, 20_000, 5)[:2])
    station.run("stop")

    large = stage.large
    times = _race(large.station, large.project, stage.peer(large.station, large.project), 10, 3)
    yield timing(f"{NAME}: 50,000 files, 500 pull requests", *times[:2])


def _race(station, project, peer, lines, times):
    """The medians of wloop, the peer, and Claude Code by itself. They take turns at going first."""
    station.model.default = Reviewer(station.inputs)

    def ours(proposal):
        took = station.first_request(partial(station.review, proposal))
        station.settle(proposal)
        station.run("untrack", proposal)  # so that the next one finds no workspace to reuse
        station.until(lambda: not station.row(proposal)["workspace"])
        return took

    def theirs(proposal):
        return station.first_request(partial(peer.review, proposal)) if peer else 0

    def agent(proposal):
        how = {"cwd": proposal.checkout, "env": station.environ, "stdin": subprocess.DEVNULL, "capture_output": True}
        return station.first_request(partial(subprocess.run, PLAIN_AGENT, timeout=60, **how))

    took = {ours: [], theirs: [], agent: []}
    for index in range(times):
        proposal = project.propose(lines)
        for runner in reversed(took) if index % 2 else took:
            took[runner].append(runner(proposal))
    return [median(each) for each in took.values()]
