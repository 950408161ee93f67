"""Which pull requests the person is writing on. No round starts there by itself meanwhile."""

from dataclasses import dataclass
from datetime import datetime, timedelta

LEASE = timedelta(seconds=90)  # a client renews it, and a hidden tab does so only once a minute
LONGEST = timedelta(minutes=15)


@dataclass(frozen=True)
class Writing:
    is_open: bool  # a client's dialog


class Writers:
    def __init__(self) -> None:
        self._spells: dict[int, tuple[datetime, datetime]] = {}  # when each began, and when it was last renewed

    def hear(self, watch_id: int, writing: Writing, now: datetime) -> None:
        began, renewed = self._spells.pop(watch_id, (now, now))
        if writing.is_open:
            self._spells[watch_id] = began if now < renewed + LEASE else now, now

    def until(self, watch_id: int, now: datetime) -> datetime | None:
        if watch_id not in self._spells:
            return None
        began, renewed = self._spells[watch_id]
        end = min(began + LONGEST, renewed + LEASE)
        return end if end > now else None
