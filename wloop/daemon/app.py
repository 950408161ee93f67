"""The wiring: which part hears of what, and the heartbeat."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from datetime import timedelta

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from wloop.core.model.round import RoundKind
from wloop.core.model.state import PullRequestState
from wloop.core.model.stored import Stored
from wloop.core.model.turn import AgentStep, Instructions
from wloop.core.planning.planner import DAY, is_at_rest
from wloop.daemon.backtest.cases import Cases
from wloop.daemon.backtest.effects import BacktestEffects
from wloop.daemon.clock import Clock
from wloop.daemon.fix.effects import LoopEffects
from wloop.daemon.planning.backoffs import Backoffs
from wloop.daemon.planning.commands import Commands
from wloop.daemon.planning.conditions import ConditionsSource
from wloop.daemon.planning.engine import Engine
from wloop.daemon.planning.intakes import Intakes
from wloop.daemon.review.effects import ReviewEffects
from wloop.daemon.review.experiments import Experiments
from wloop.daemon.review.trial_effects import TrialEffects
from wloop.daemon.rounds.effects import Effects
from wloop.daemon.rounds.runner import Runner
from wloop.daemon.services import Services
from wloop.daemon.settings import Settings
from wloop.daemon.sync.leftovers import Leftovers
from wloop.daemon.sync.outbox import Outbox
from wloop.daemon.sync.poller import Poller
from wloop.daemon.sync.refresh import Refresher
from wloop.daemon.sync.review_requests import ReviewRequests
from wloop.daemon.sync.revisions import Revisions
from wloop.daemon.sync.targets import Targets
from wloop.daemon.together.asking import Asker
from wloop.daemon.together.comments import Comments
from wloop.daemon.turns.diff_cache import DiffCache
from wloop.daemon.turns.supervisor import Supervisor
from wloop.daemon.turns.tools import AgentTools
from wloop.daemon.views.alerts import Alerts
from wloop.daemon.views.queries import Queries
from wloop.daemon.views.rows import Rows
from wloop.daemon.views.saved_rows import SavedRow, save_rows, take_rows
from wloop.forges.registry import Forges
from wloop.store.store import Store
from wloop.system.home import Home
from wloop.workspaces.workspaces import Workspaces

HEARTBEAT = 0.2
TRANSCRIPTS_KEPT = timedelta(days=30)


class Daemon:
    def __init__(self, services: Services, mcp_url: str) -> None:
        self.services = services
        self.rows = rows = Rows(services.events)
        self.conditions = conditions = ConditionsSource(services, self.reconsider)
        backoffs, refresher = Backoffs(services.clock), Refresher(services)
        self.diff_cache = diff_cache = DiffCache()
        self.revisions = revisions = Revisions(services, diff_cache)
        self.targets = targets = Targets(services, rows, refresher, backoffs)
        self.experiments = experiments = Experiments(services)
        loops = LoopEffects.wired(services, targets, refresher, revisions, diff_cache, experiments)
        reviews = ReviewEffects(services, targets, revisions, diff_cache, experiments)
        trials = TrialEffects(services, targets, revisions, diff_cache, experiments)
        effects: dict[RoundKind, Effects] = {
            "review": reviews,
            "trial": trials,
            "backtest": BacktestEffects(services, targets, revisions, diff_cache, experiments),
            "fix": loops,
            "loopfix": loops,
            "address": loops,
        }
        self.runner, outbox = Runner(services.store, effects), Outbox(services, conditions, refresher)
        leftovers = Leftovers(services)
        self.engine = Engine(services, conditions, backoffs, rows, refresher, revisions, outbox, self.runner, leftovers)
        self.poller = poller = Poller(services, refresher, ReviewRequests(services, refresher))
        self.supervisor = Supervisor(services, effects, mcp_url, conditions, poller.is_offline)
        reviews.promise_agent = trials.promise_agent = self.supervisor.promise_agent
        self.tools = AgentTools(services, diff_cache, experiments, loops.commands)
        self.intakes = Intakes(services, rows, effects)
        comments, asking = Comments(services, revisions, diff_cache), Asker(services, revisions, diff_cache, reviews)
        self.commands = Commands(services, conditions, backoffs, targets, effects, refresher, comments, asking)
        self.queries = Queries(services, rows, targets, diff_cache, poller, self.supervisor, self.intakes)
        self.alerts = Alerts(services)
        self.backtests = Cases(services)
        rows.listeners.append(self.alerts.row_changed)
        self._unread: list[int] = []  # those that so far have only their saved rows
        self._resting: list[SavedRow] = []

    @classmethod
    @asynccontextmanager
    async def open(
        cls, home: Home, environ: Mapping[str, str], settings: Settings, clock: Clock, mcp_url: str
    ) -> AsyncIterator["Daemon"]:
        """Takes up whatever the store says is unfinished. Time moves only with `tick`, or inside `beating`."""
        saved = take_rows(home, clock.now())
        async with Store.open(home.database, clock.now) as store:
            forges = Forges(environ, lambda: settings.config.forges, lambda: clock.now().timestamp())
            services = Services(
                home, environ, clock, settings, store, forges, Workspaces(home, environ, lambda: settings.config)
            )
            daemon = cls(services, mcp_url)
            try:
                await daemon._recover(saved)
                yield daemon
            finally:
                await daemon.halt()
                await forges.close()
        save_rows(home, daemon._resting)

    @asynccontextmanager
    async def beating(self) -> AsyncIterator[None]:
        # Every deadline is a stored time that a beat compares, so a late or lost beat loses nothing.
        scheduler = AsyncIOScheduler(timezone="UTC", job_defaults={"misfire_grace_time": None, "coalesce": True})
        scheduler.add_job(self.tick, "interval", seconds=HEARTBEAT)
        scheduler.add_job(self.clear_old_data, "interval", hours=1)
        scheduler.start()
        self.services.tasks.start("settings", self.services.settings.follow(self.reconsider))
        try:
            yield
        finally:
            scheduler.shutdown(wait=False)

    async def halt(self) -> None:
        """Ends every stream, task and agent. What was unfinished goes on at the next start."""
        self.services.events.close()
        if not self.services.tasks.is_closed:
            self._resting = self.engine.resting()
        await self.services.tasks.close()

    async def tick(self) -> None:
        if self._unread:
            self.services.tasks.start(("read the rest",), self._read_the_rest())
        for part in (self.poller, self.engine, self.supervisor, self.commands, self.intakes):
            part.tick()
        if not self.supervisor.working:
            self.diff_cache.rest()

    async def clear_old_data(self) -> None:
        self.conditions.forget_old()
        for table in (AgentStep, Instructions):
            await self.services.store.delete_before(table, self.services.clock.now() - TRANSCRIPTS_KEPT)

    async def notice_saved_config(self) -> None:
        """A command that follows a save at once must see it."""
        if self.services.settings.is_behind:
            await self.services.settings.reload_and_tell(self.reconsider)

    async def reconsider(self) -> None:
        """Something that bears on every pull request has changed."""
        store = self.services.store
        await store.each_state(self._observe, await store.lookups.live_ids())
        self.services.events.tell()

    async def _recover(self, saved: list[SavedRow]) -> None:
        # Every pull request is counted toward the daily caps before any may start a round.
        unsettled: list[PullRequestState] = []

        def look(state: PullRequestState) -> None:
            self.services.settings.observe(state)
            self.conditions.count((*state.rounds, *state.turns))
            if is_at_rest(state, self.conditions.of(state)):
                self._observe(state)
            else:
                unsettled.append(state)

        store = self.services.store
        store.on_load = self._loaded
        self.experiments.clear_leftovers()
        for each in saved:
            self.engine.take_over(each)
        done = await store.lookups.done_ids()
        listed = {*await store.lookups.live_ids(), *done}
        needed = (listed - self.rows.by_id.keys()) | await store.lookups.ids_at_work(self.services.clock.now() - DAY)
        await store.each_state(look, sorted(needed))
        self._unread = sorted(watch_id for watch_id in listed - needed if not done.get(watch_id))  # a merge is final
        store.listeners.append(self._committed)
        for state in unsettled:
            self._observe(state)
        await self.backtests.clear_leftovers()
        await self.intakes.recover()

    async def _read_the_rest(self) -> None:
        await self.services.store.each_state(self._observe, self._unread)
        self._unread = []

    def _loaded(self, state: PullRequestState) -> None:
        """A finished pull request gets its row only when somebody asks for it."""
        if state.id not in self.rows.by_id:
            self._observe(state)

    def _committed(self, state: PullRequestState | None, rows: Sequence[Stored]) -> None:
        self.conditions.count(rows)
        if state:
            self._observe(state)
        row = rows[0]
        self.services.events.tell(
            ("steps" if isinstance(row, AgentStep) else "state" if row.watch_id else "daemon", row.watch_id)
        )

    def _observe(self, state: PullRequestState) -> None:
        for part in (
            self.services.settings,
            self.poller,
            self.engine,
            self.runner,
            self.revisions.downloads,
            self.revisions.pool,
            self.experiments,
            self.supervisor,
            self.diff_cache,
            self.commands,
            self.backtests,
        ):
            part.observe(state)
