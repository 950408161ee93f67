"""What a fleet costs while nothing happens, and how soon a move in it is noticed."""

import time
from dataclasses import dataclass
from functools import partial

import psutil

from bench.moves import play

IDLE = 75  # seconds, in which every kind of poll has its turn
MOVING = 25  # the least often polled are asked after this often


@dataclass(frozen=True)
class Idle:
    points_an_hour: float
    rest_requests: int
    megabytes: float
    share_of_a_core: float


def idle(fleet):
    github, daemon = fleet.station.github, psutil.Process(fleet.station.daemon.pid)
    time.sleep(7)  # past the first polls
    points, requests, worked = github.points_spent, len(github.requests), sum(daemon.cpu_times()[:4])
    time.sleep(IDLE)
    return Idle(
        (github.points_spent - points) * 3600 / IDLE,
        sum(request.path.startswith("/api/v3/") for request in github.requests[requests:]),
        daemon.memory_info().rss / 1e6,
        (sum(daemon.cpu_times()[:4]) - worked) / IDLE,
    )


def delays(fleet, members):
    """From a push, a reply or a re-request on each, in turn, until its round is planned."""
    moves = []
    for index, (project, proposal) in enumerate(members):
        pull = proposal.pull
        reply = partial(pull.reply, pull.threads[0], fleet.station.inputs.prose())
        moves.append((proposal, [partial(project.push, proposal, 10), reply, pull.request_review][index % 3]))
    return [planned - made for made, planned in zip(*play(fleet.station, moves, MOVING), strict=True)]
