"""How much may be asked of GitHub, and when. No I/O.

https://docs.github.com/graphql/overview/rate-limits-and-query-limits-for-the-graphql-api
"""

from collections import Counter, deque
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from statistics import fmean
from typing import Literal

from wloop.forges.protocol import Quota
from wloop.forges.replies import RateLimited, quota_figures

# Each lane has its own rate limit, so a limited search stops neither watching nor publishing.
Lane = Literal["graphql", "rest", "search"]

_LARGEST_BATCH = 100
_SMALLEST_BATCH = 12
_SMALL_BATCHES_LAST = 300  # seconds
_RESERVE = 0.05  # of the limit, for reading a pull request before publishing to it
_SHARE = 0.5  # of what remains over the reserve; the rest is for the person's other tools
_LONGEST_SPACING = 300
_RESPONSE_SECONDS = 30  # of response time per minute; GitHub allows 60
_FIRST_WAIT = 60  # when a limit names no time
_LONGEST_WAIT = 900


class Budget:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._quota: Quota | None = None
        self._holds: dict[Lane, tuple[float, float]] = {}  # from when, and until when
        self._refusals: Counter[Lane] = Counter()
        self._responses: deque[tuple[float, float]] = deque()  # when each came, and how long it took
        self._poll_costs = deque([1], maxlen=12)
        self._batch, self._batch_until = _LARGEST_BATCH, 0.0

    @property
    def quota(self) -> Quota | None:
        return self._quota

    @property
    def batch_size(self) -> int:
        return self._batch if self._now() < self._batch_until else _LARGEST_BATCH

    def halve_batches(self, failed_size: int) -> bool:
        """Halves the batch size for a while. Returns False if the batch was too small for its size to be the cause."""
        if failed_size <= _SMALLEST_BATCH:
            return False
        self._batch, self._batch_until = max(failed_size // 2, _SMALLEST_BATCH), self._now() + _SMALL_BATCHES_LAST
        return True

    def restore_batches(self) -> None:
        self._batch_until = 0

    def admit(self, lane: Lane) -> None:
        """Raises while the lane is rate limited, since asking anyway can get the person banned."""
        if (wait := self._wait(lane)) > 0:
            raise RateLimited("GitHub's rate limit is reached.", wait)

    def hold(self, lane: Lane, after: float | None) -> float:
        wait = min(_FIRST_WAIT * 2 ** self._refusals[lane], _LONGEST_WAIT) if after is None else after
        self._refusals[lane] += 1
        self._holds[lane] = self._now(), self._now() + wait
        return float(wait)

    def note_success(self, lane: Lane) -> None:
        del self._refusals[lane]

    def note_quota(self, headers: Mapping[str, str]) -> None:
        if headers.get("x-ratelimit-resource", "graphql") == "graphql" and (figures := quota_figures(headers)):
            remaining, limit, resets_in = figures
            self._quota = Quota(remaining, limit, datetime.fromtimestamp(self._now() + resets_in, UTC))

    def note_response_time(self, seconds: float) -> None:
        self._responses.append((self._now(), seconds))
        while self._responses and not self._is_recent(self._responses[0][0]):
            self._responses.popleft()

    def note_poll(self, points: int) -> None:
        self._poll_costs.append(points)

    def spacing(self, wanted: float) -> tuple[float, str]:
        busy = sum(seconds for at, seconds in self._responses if self._is_recent(at))
        return max(
            (wanted, ""),
            (self._wait("graphql"), "GitHub's rate limit is reached"),
            (wanted + busy - _RESPONSE_SECONDS, "GitHub is answering slowly"),
            self._spacing_for_quota(),
            key=lambda choice: choice[0],
        )

    def _is_recent(self, at: float) -> bool:
        return 0 <= self._now() - at <= 60

    def _wait(self, lane: Lane) -> float:
        since, until = self._holds.get(lane, (0, 0))
        return until - self._now() if since <= self._now() else 0  # a clock that is set back must not lengthen it

    def _spacing_for_quota(self) -> tuple[float, str]:
        """The first half of the quota is spent at the person's pace. The rest is made to last until the reset."""
        quota = self._quota
        if quota is None or quota.remaining > quota.limit / 2:
            return 0, ""
        until_reset = quota.resets_at.timestamp() - self._now()
        polls = (quota.remaining - quota.limit * _RESERVE) * _SHARE / fmean(self._poll_costs)
        spacing = min(until_reset / max(polls, 1), _LONGEST_SPACING)
        return spacing, f"GitHub's quota is low: {quota.remaining:,} of {quota.limit:,} points left"
