"""Waits after a passing fault. They are not stored, since forgetting one in a restart only means trying sooner."""

from dataclasses import dataclass

from wloop.core.errors import TryLater
from wloop.core.planning.decisions import Decision
from wloop.daemon.clock import Clock, Pause

FIRST_DELAY = 2.0  # an unclear write must be looked for within five seconds
LONGEST_DELAY = 120.0


@dataclass(frozen=True, slots=True)
class Backoff:
    decision: type[Decision]
    cause: str
    pause: Pause
    attempts: int


class Backoffs:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_watch: dict[int, Backoff] = {}

    def of(self, watch_id: int, decision: Decision) -> Backoff | None:
        backoff = self._by_watch.get(watch_id)
        return backoff if backoff and backoff.decision is type(decision) else None

    def add(self, watch_id: int, decision: Decision, fault: TryLater) -> None:
        earlier = self._by_watch.get(watch_id)
        attempts = earlier.attempts + 1 if earlier else 1
        seconds = max(fault.after or 0, min(FIRST_DELAY * 2 ** min(attempts - 1, 10), LONGEST_DELAY))
        self._by_watch[watch_id] = Backoff(type(decision), str(fault), Pause(self._clock.now(), seconds), attempts)

    def forget(self, watch_id: int) -> None:
        self._by_watch.pop(watch_id, None)
