"""What wloop has done and spent, day by day."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from statistics import median

from wloop.store.store import Store

DAYS = 30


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
    figures = await store.lookups.daily_figures(datetime.combine(dates[0], time()).astimezone())
    rounds, costs, waits = figures.rounds, figures.costs, figures.waits
    days = (
        Day(day, rounds.get(str(day), 0), costs.get(str(day), 0.0), _median(waits.get(str(day), []))) for day in dates
    )
    return Activity(tuple(days), _median([seconds for each in waits.values() for seconds in each]))


def _median(values: list[float]) -> float | None:
    return median(values) if values else None
