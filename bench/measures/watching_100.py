"""100 pull requests over 20 repositories."""

from bench import watching
from bench.fleet import Fleet
from bench.report import Figure, p95, timing


def measure(stage):
    fleet = Fleet(stage.station("hundred"), 100)
    idle = watching.idle(fleet)
    delays = watching.delays(fleet, fleet.station.inputs.sample(fleet.members, 42))
    yield timing("Push, reply or re-request until the round is planned, 100 pull requests, p95", p95(delays))
    yield Figure("Idle, 100 pull requests: GraphQL points an hour", f"{idle.points_an_hour:,.0f}")
