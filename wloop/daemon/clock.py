"""Time, passed in so that nothing has to sleep through a window to be tested."""

import asyncio
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from wloop.core.model.stored import NEVER


class Clock:
    def now(self) -> datetime:
        return datetime.now(UTC)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


@dataclass(frozen=True, slots=True)
class Pause:
    """A wait that knows its start, so that a clock which is set back ends it and does not lengthen it."""

    since: datetime = NEVER
    seconds: float = 0

    @property
    def until(self) -> datetime:
        return self.since + timedelta(seconds=self.seconds)

    def is_over(self, now: datetime) -> bool:
        return not self.since <= now < self.until
