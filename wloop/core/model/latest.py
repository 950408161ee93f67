"""Spares the planner from going through a long history again after each commit to the store."""

from collections.abc import Callable
from functools import wraps
from operator import is_
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Given = TypeVarTuple("Given")


def cached_for_latest(compute: Callable[[*Given], T]) -> Callable[[*Given], T]:
    """Unlike `lru_cache` it goes by identity, since hashing a pull request costs as much as reading it."""
    latest: tuple[tuple[*Given], T] | None = None

    @wraps(compute)
    def cached(*given: *Given) -> T:
        nonlocal latest
        if (known := latest) is None or not all(map(is_, known[0], given)):
            latest = known = given, compute(*given)
        return known[1]

    return cached
