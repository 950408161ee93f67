"""Whether a round costs the daemon more for each one that came before it on the same pull request."""

from statistics import median

from bench.report import Figure, span
from tests.reliability.rig import rigs
from tests.reliability.scaling import rounds


def measure(_stage):
    with rigs() as open_rig:
        few, many = median(_cpu(open_rig, 10) for _ in range(3)), _cpu(open_rig, 100)
    shown = f"{span(many)} ({many / few:.1f} times 10 rounds)"
    yield Figure("100 rounds on one pull request, the daemon's CPU", shown)


def _cpu(open_rig, count):
    with open_rig() as rig:
        before = rig.ask("usage")["cpu_seconds"]
        rounds(rig, count)
        return rig.ask("usage")["cpu_seconds"] - before
