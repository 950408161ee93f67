"""Notices change on each forge within its budget: a cheap pulse for all, and a whole read only of what differs."""

import asyncio
import logging
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from wloop.core.errors import NeedsUser, Problem, TryLater
from wloop.core.model.pull_request import LOCAL, PullRequest
from wloop.core.model.state import PullRequestState
from wloop.core.model.stored import NEVER
from wloop.daemon.clock import Pause
from wloop.daemon.services import Services
from wloop.daemon.sync.refresh import Refresher
from wloop.daemon.sync.review_requests import ReviewRequests
from wloop.forges.protocol import Quota

log = logging.getLogger(__name__)

HOT = 100  # the most recently active, which one query covers, are asked after at every poll
COLD_EVERY = 5  # polls: for the other pull requests, and for checks that a loop waits for
SLOW_EVERY = 15  # polls: for a whole read in turn
SEARCH_EVERY = 12
FAILED_SEARCH_EVERY = 2
SHORTEST_SEARCH = timedelta(seconds=2.5)  # GitHub allows 30 a minute
READS_AT_ONCE = 8


@dataclass(slots=True)
class Watched:
    pr: PullRequest  # without its conversation, which a pulse does not need
    active_at: datetime
    awaits_checks: bool
    is_gone: bool
    is_looked_at: bool = False
    tried_at: datetime = NEVER
    pause: Pause = field(default_factory=Pause)


@dataclass
class Sync:
    watched: dict[int, Watched] = field(default_factory=dict)
    polls: int = 0
    polled_at: datetime = NEVER
    pause: Pause = field(default_factory=Pause)
    searched_at: datetime = NEVER
    synced_at: datetime | None = None
    is_unreachable: bool = False
    problem: Problem | None = None
    search_problem: Problem | None = None
    slowed: str = ""


@dataclass(frozen=True)
class SyncView:
    forge: str
    watched: int
    synced_at: datetime | None
    quota: Quota | None
    problem: Problem | None
    slowed: str  # why it is polled less often than configured


class Poller:
    def __init__(self, services: Services, refresher: Refresher, requests: ReviewRequests) -> None:
        self._services, self._refresher, self._requests = services, refresher, requests
        self._syncs: dict[str, Sync] = {}
        self._reads = asyncio.Semaphore(READS_AT_ONCE)

    def observe(self, state: PullRequestState) -> None:
        watch, pr = state.watch, state.pr
        watched = self._syncs.setdefault(pr.address.forge, Sync()).watched
        if watch.state == "untracked" or pr.state == "merged" or state.is_damaged:
            watched.pop(state.id, None)
            return
        slim = replace(pr, description="", comments=(), reviews=(), threads=(), checks=(), issues=())
        live = state.active or state.planned
        active_at = max(pr.updated_at, live.created_at if live else NEVER) if pr.state == "open" else NEVER
        awaits_checks = "address" in watch.follows  # one that failed may pass when it is run again
        entry = watched.setdefault(state.id, Watched(slim, active_at, awaits_checks, watch.is_gone))
        entry.pr, entry.active_at, entry.awaits_checks, entry.is_gone = slim, active_at, awaits_checks, watch.is_gone

    def look_at(self, watch_id: int) -> None:
        """No pulse shows a check or a resolved thread, so what the person opens is read whole at the next poll."""
        fresh_for = COLD_EVERY * self._services.settings.config.watch.poll_interval
        for sync in self._syncs.values():
            if (entry := sync.watched.get(watch_id)) and not sync.slowed:
                entry.is_looked_at = _has_passed(fresh_for, entry.tried_at, self._services.clock.now())

    def is_offline(self) -> bool:
        return any(sync.is_unreachable for sync in self._syncs.values())

    def syncs(self) -> list[SyncView]:
        """Of the forges in use. Someone who only reviews local branches is not told that GitHub has no token."""
        configured = {forge.url for forge in self._services.settings.config.forges}
        return [
            SyncView(url, len(sync.watched), sync.synced_at, self._quota(url), self._problem(sync), sync.slowed)
            for url, sync in self._syncs.items()
            if sync.watched or url in configured or (sync.synced_at and url != LOCAL)
        ]

    def tick(self) -> None:
        now, config, tasks = self._services.clock.now(), self._services.settings.config.watch, self._services.tasks
        for url in self._services.forges.discoverable() if config.review_requests != "off" else ():
            sync = self._syncs.setdefault(url, Sync())
            polls = FAILED_SEARCH_EVERY if sync.search_problem and not sync.problem else SEARCH_EVERY
            if _has_passed(max(polls * config.poll_interval, SHORTEST_SEARCH), sync.searched_at, now):
                sync.searched_at = now
                tasks.start(("search", url), self._search(url, sync))
        for url, sync in self._syncs.items():
            is_due = sync.watched and _has_passed(config.poll_interval, sync.polled_at, now) and sync.pause.is_over(now)
            if is_due and ("poll", url) not in tasks:
                # On the beat, so that the heartbeat's own steps do not add up to a longer interval.
                on_time = sync.polled_at + config.poll_interval
                sync.polled_at = on_time if timedelta(0) <= now - on_time < config.poll_interval / 2 else now
                tasks.start(("poll", url), self._poll(url, sync))

    async def _poll(self, url: str, sync: Sync) -> None:
        interval = self._services.settings.config.watch.poll_interval.total_seconds()
        by_activity = sorted(sync.watched.items(), key=lambda item: item[1].active_at, reverse=True)
        asked = by_activity if sync.polls % COLD_EVERY == 0 else by_activity[:HOT]
        try:
            forge = self._services.forges.get(url)
            pulses = await forge.pulse([entry.pr for _, entry in asked])
            login = await forge.login()
            spacing, sync.slowed = forge.poll_spacing(interval)
        except (TryLater, NeedsUser) as error:
            return self._failed(sync, error)
        sync.pause = Pause(sync.polled_at, spacing if sync.slowed else 0)
        self._synced(sync)
        for watch_id, entry in _worth_reading(asked, pulses, login, sync.polls):
            if entry.pause.is_over(self._services.clock.now()):
                self._services.tasks.start(("read", watch_id), self._read(watch_id, entry))
        sync.polls += 1
        return None

    async def _read(self, watch_id: int, entry: Watched) -> None:
        async with self._reads:
            entry.tried_at, entry.is_looked_at = self._services.clock.now(), False
            try:
                await self._refresher.refresh(watch_id)
            except (TryLater, NeedsUser) as error:
                log.info("%s could not be read: %s", entry.pr.address, error)
                entry.pause = Pause(
                    entry.tried_at, 2 * self._services.settings.config.watch.poll_interval.total_seconds()
                )

    async def _search(self, url: str, sync: Sync) -> None:
        if sync.slowed:
            return
        try:
            await self._requests.discover(url)
        except (TryLater, NeedsUser) as error:
            log.debug("The search for review requests failed on %s: %s", url, error)
            problem = _problem_of(error)
            sync.search_problem = replace(problem, cause=f"The search for review requests failed. {problem.cause}")
            if not sync.watched:
                self._failed(sync, error)
        else:
            sync.search_problem = None
            if not sync.watched:
                self._synced(sync)

    def _problem(self, sync: Sync) -> Problem | None:
        is_searched = self._services.settings.config.watch.review_requests != "off"
        return sync.problem or (sync.search_problem if is_searched else None)

    def _synced(self, sync: Sync) -> None:
        sync.synced_at, sync.problem, sync.is_unreachable = self._services.clock.now(), None, False
        self._services.events.tell()

    def _failed(self, sync: Sync, error: TryLater | NeedsUser) -> None:
        sync.problem = _problem_of(error)
        if isinstance(error, TryLater):
            sync.is_unreachable = error.after is None
            sync.pause = Pause(self._services.clock.now(), error.after or 0)
        self._services.events.tell()

    def _quota(self, url: str) -> Quota | None:
        try:
            return self._services.forges.get(url).quota
        except NeedsUser:  # it has been taken out of the configuration
            return None


def _worth_reading(
    asked: list[tuple[int, Watched]], pulses: dict[str, str], login: str, polls: int
) -> list[tuple[int, Watched]]:
    wanted, unanswered = [], []
    for item in asked:
        entry, pulse = item[1], pulses.get(item[1].pr.id)
        if pulse is None:
            unanswered += [] if entry.is_gone else [item]
        elif (
            (pulse, login) != (entry.pr.pulse, entry.pr.viewer)
            or entry.is_gone
            or entry.is_looked_at
            or (entry.awaits_checks and polls % COLD_EVERY == 0)
        ):
            wanted.append(item)
    # One whole read in turn finds what no pulse shows, and tells a deleted pull request from an unlucky one.
    in_turn = unanswered or (asked if polls and polls % SLOW_EVERY == 0 else [])
    return wanted + sorted(in_turn, key=lambda item: item[1].tried_at)[:1]


def _problem_of(error: TryLater | NeedsUser) -> Problem:
    return Problem(str(error), "wloop keeps trying.") if isinstance(error, TryLater) else error.problem


def _has_passed(interval: timedelta, since: datetime, now: datetime) -> bool:
    return Pause(since, interval.total_seconds()).is_over(now)
