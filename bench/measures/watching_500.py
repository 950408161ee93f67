"""500 pull requests over 20 repositories, with 5,000 turns stored."""

from bench import watching
from bench.report import Figure, p95, timing

EACH = 29


def measure(stage):
    fleet = stage.fleet
    idle, inputs = watching.idle(fleet), fleet.station.inputs
    # Each of the rest that moves takes a place among the hundred most recently active.
    recent, rest = inputs.sample(fleet.members[: 100 - EACH], EACH), inputs.sample(fleet.members[100:], EACH)
    delays = watching.delays(fleet, [member for pair in zip(recent, rest, strict=True) for member in pair])
    moved = "Push, reply or re-request until the round is planned, 500 pull requests"
    yield timing(f"{moved}: the 100 most recently active, p95", p95(delays[::2]))
    yield timing(f"{moved}: the rest, p95", p95(delays[1::2]))
    resting = "Idle, 500 pull requests"
    yield Figure(f"{resting}: GraphQL points an hour", f"{idle.points_an_hour:,.0f}")
    yield Figure(f"{resting}: REST requests", str(idle.rest_requests))
    yield Figure(f"{resting}: resident memory", f"{idle.megabytes:.0f} MB")
    yield Figure(f"{resting}: share of a core", f"{idle.share_of_a_core:.2%}")
