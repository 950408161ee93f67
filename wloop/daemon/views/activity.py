"""What wloop has done and spent, day by day."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from statistics import median

from wloop.core.model.usage import Usage
from wloop.store.lookups import DailyFigures
from wloop.store.store import Store

DAYS = 30


@dataclass(frozen=True)
class Day:
    date: date  # in this computer's time zone
    rounds: int
    cost_usd: float
    is_estimate: bool
    push_to_review: float | None  # the median, in seconds


@dataclass(frozen=True)
class Activity:
    days: tuple[Day, ...]  # oldest first, ending today
    push_to_review: float | None


async def activity(store: Store, now: datetime) -> Activity:
    dates = [now.astimezone().date() - timedelta(days=back) for back in reversed(range(DAYS))]
    figures = await store.lookups.daily_figures(datetime.combine(dates[0], time()).astimezone())
    waits = [seconds for each in figures.waits.values() for seconds in each]
    return Activity(tuple(_day(day, figures) for day in dates), _median(waits))


def _day(day: date, figures: DailyFigures) -> Day:
    spent, waits = figures.costs.get(str(day), Usage()), figures.waits.get(str(day), [])
    return Day(day, figures.rounds.get(str(day), 0), spent.cost_usd, spent.is_estimate, _median(waits))


def _median(values: list[float]) -> float | None:
    return median(values) if values else None
