"""Spares the planner from going through a long conversation again after each commit to the store."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from wloop.core.model.pull_request import PullRequest

T = TypeVar("T")


def cached_for_latest(compute: Callable[[PullRequest], T]) -> Callable[[PullRequest], T]:
    """Unlike `lru_cache` it goes by identity, since hashing a pull request costs as much as reading it."""
    latest: tuple[PullRequest, T] | None = None

    @wraps(compute)
    def cached(pr: PullRequest) -> T:
        nonlocal latest
        if (known := latest) is None or known[0] is not pr:
            latest = known = pr, compute(pr)
        return known[1]

    return cached
