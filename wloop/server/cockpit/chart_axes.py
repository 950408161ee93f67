"""Chooses where the axes of the cockpit's charts end."""

from collections.abc import Iterable
from itertools import count

_ROUND_SECONDS = (2, 10, 30, 60, 120, 240, 600, 1_200, 1_800, 3_600, 7_200, 14_400, 28_800, 43_200)


def axis_top(values: Iterable[float | None], unit: float) -> float:
    """Returns a round number that no value exceeds, and whose half is a whole number of units."""
    most = max(filter(None, values), default=0)
    return next(top for power in count() for step in (2, 4, 6, 10) if (top := step * unit * 10.0**power) >= most)


def time_axis_top(values: Iterable[float | None]) -> float:
    most = max(filter(None, values), default=0)
    return next((top for top in _ROUND_SECONDS if top >= most), None) or axis_top([most], 43_200)
