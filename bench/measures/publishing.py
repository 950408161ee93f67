"""From the model's record of 20 findings until the forge has them all, with 50 ms on each request."""

import time
from statistics import median

from bench.report import Figure, timing
from bench.reviewer import Reviewer
from bench.station import Project

FINDINGS = 20
TIMES = 5
POLLS = ("Pulse", "Search")  # they go on beside a publication, and hold none up


def measure(stage):
    station = stage.station("publishing")
    project = Project(station, "acme/shop", 100)
    peer = stage.peer(station, project)
    station.github.latency = 0.05
    ours, theirs = [], []
    for _ in range(TIMES):
        ours.append(_publish(station, project, lambda proposal: (station.review(proposal), station.settle(proposal))))
        if peer:
            theirs.append(_publish(station, project, peer.review))
        else:
            time.sleep(1)  # wloop spaces a burst of reviews
    station.run("stop")
    took, requests = map(median, zip(*ours, strict=True))
    peer_took, peer_requests = map(median, zip(*theirs, strict=True)) if peer else (0, "")
    yield timing(f"Record until published, {FINDINGS} findings, 50 ms of latency", took, peer_took)
    yield Figure("The same, in requests", str(requests), str(peer_requests))


def _publish(station, project, review):
    proposal = project.propose(400)
    blockers = [each | {"severity": "important"} for each in station.inputs.findings(proposal.edit, FINDINGS)]
    reviewer = station.model.default = Reviewer(station.inputs, blockers)  # suggestions would share a fold
    review(proposal)
    assert len(proposal.pull.threads) == FINDINGS
    began, published = reviewer.recorded_at, station.github.writes[-1].end
    between = [request for request in station.github.requests if began < request.start < published]
    return published - began, sum(request.operation not in POLLS for request in between)
