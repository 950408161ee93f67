"""What wloop has done and spent, day by day."""

import json
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from statistics import median

from wloop.store.store import Store

DAYS = 30

_ROUNDS = "SELECT date(started_at, 'localtime'), count(*) FROM round WHERE started_at >= ? GROUP BY 1"
_COSTS = """
    SELECT date(coalesce(ended_at, started_at), 'localtime'), sum(json_extract(usage, '$.cost_usd'))
    FROM turn WHERE coalesce(ended_at, started_at) >= ? GROUP BY 1
"""
# A round is planned the moment that its first push is seen.
_WAITS = """
    SELECT date(ended_at, 'localtime'), json_group_array((julianday(ended_at) - julianday(created_at)) * 86400)
    FROM round WHERE kind = 'review' AND state = 'done' AND ended_at >= ?
    AND json_extract(triggers, '$[0].kind') = 'push' GROUP BY 1
"""


@dataclass(frozen=True)
class Day:
    date: date  # in this computer's time zone
    rounds: int
    cost_usd: float
    push_to_review: float | None  # the median, in seconds


@dataclass(frozen=True)
class Activity:
    days: tuple[Day, ...]  # oldest first, ending today
    push_to_review: float | None


async def activity(store: Store, now: datetime) -> Activity:
    dates = [now.astimezone().date() - timedelta(days=back) for back in reversed(range(DAYS))]
    since = datetime.combine(dates[0], time()).astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%S")
    rounds = {row[0]: row[1] for row in await store.query(_ROUNDS, since)}
    costs = {row[0]: row[1] for row in await store.query(_COSTS, since)}
    waits = {row[0]: json.loads(row[1]) for row in await store.query(_WAITS, since)}
    days = (
        Day(day, rounds.get(str(day), 0), costs.get(str(day), 0.0), _median(waits.get(str(day), []))) for day in dates
    )
    return Activity(tuple(days), _median([seconds for each in waits.values() for seconds in each]))


def _median(values: list[float]) -> float | None:
    return median(values) if values else None
