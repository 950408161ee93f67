"""500 pull requests over 20 repositories, with 5,000 turns stored."""

from bench import watching
from bench.report import Figure, at_most, p95

EACH = 29


def measure(stage):
    fleet = stage.fleet
    idle, inputs = watching.idle(fleet), fleet.station.inputs
    # Each of the rest that moves takes a place among the hundred most recently active.
    recent, rest = inputs.sample(fleet.members[: 100 - EACH], EACH), inputs.sample(fleet.members[100:], EACH)
    delays = watching.delays(fleet, [member for pair in zip(recent, rest, strict=True) for member in pair])
    moved = "Push, reply or re-request until the round is planned, 500 pull requests"
    yield at_most(f"{moved}: the 100 most recently active, p95", p95(delays[::2]), 6)
    yield at_most(f"{moved}: the rest, p95", p95(delays[1::2]), 30)
    resting = "Idle, 500 pull requests"
    yield at_most(f"{resting}: GraphQL points an hour", idle.points_an_hour, 2_000, "{:,.0f}".format)
    yield Figure(f"{resting}: REST requests", str(idle.rest_requests), "None", not idle.rest_requests)
    yield at_most(f"{resting}: resident memory", idle.megabytes, 110, "{:.0f} MB".format)
    yield at_most(f"{resting}: share of a core", idle.share_of_a_core, 0.01, "{:.2%}".format)
