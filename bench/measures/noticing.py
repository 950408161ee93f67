"""Both tools watch the same pull requests, and the same pushes arrive. wloop's rounds then start by themselves."""

import time
from contextlib import nullcontext
from datetime import datetime
from functools import partial
from statistics import mean

from bench.moves import play
from bench.report import timing
from bench.reviewer import Reviewer
from bench.station import Project

PEER_POLL = 60
PUSHES = 23  # shares no factor with either tool's interval, so the pushes fall evenly between the polls of both
WINDOWS = 10


def measure(stage):
    station = stage.station("noticing")
    project = Project(station, "acme/shop", 100)
    proposals = [project.propose(30) for _ in range(PUSHES)]
    station.model.default = Reviewer(station.inputs)
    for proposal in proposals:
        station.review(proposal)
        station.settle(proposal)
    station.model.requests.clear()

    def peer_polls():
        return [request for request in station.github.requests if request.path.endswith("/pulls") and request.end]

    peer = stage.peer(station, project)
    with peer.watching() if peer else nullcontext():
        station.until(lambda: not peer or len(peer_polls()) >= 2)  # it lists them once before its first poll
        pushes = [(proposal, partial(project.push, proposal, 10)) for proposal in proposals]
        pushed, planned = play(station, pushes, PEER_POLL)
        station.until(lambda: not peer or peer_polls()[-1].start > pushed[-1])
    ours = mean(noticed - at for at, noticed in zip(pushed, planned, strict=True))
    theirs = mean(next(poll.end for poll in peer_polls() if poll.start > at) - at for at in pushed) if peer else 0
    yield timing("Push until noticed, mean", ours, theirs)
    starts = _starts(station, proposals[-WINDOWS:])
    yield timing(f"The window's end until the first model request, slowest of {WINDOWS}", max(starts))


def _starts(station, proposals):
    epoch = time.time() - time.monotonic()
    ends = [datetime.fromisoformat(station.row(each)["planned"]["due_at"]).timestamp() - epoch for each in proposals]

    def request_on(proposal):
        return next((request for request in station.model.requests if request.is_about(f"{proposal.url}\n")), None)

    return [station.until(partial(request_on, each)).at - end for each, end in zip(proposals, ends, strict=True)]
