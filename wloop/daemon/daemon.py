"""The wiring: which part hears of what, and the heartbeat."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from datetime import timedelta

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from wloop.core.controls import Controls
from wloop.core.loop import Loop
from wloop.core.round import Instructions, RoundKind, Step
from wloop.core.stored import Stored
from wloop.daemon.alerts import Alerts
from wloop.daemon.board import Board
from wloop.daemon.clock import Clock
from wloop.daemon.commands import Commands
from wloop.daemon.conductor import Conductor
from wloop.daemon.desk import Desk
from wloop.daemon.engine import Engine
from wloop.daemon.fixing.loops import FixLoops
from wloop.daemon.intakes import Intakes
from wloop.daemon.materials import Materials
from wloop.daemon.outbox import Outbox
from wloop.daemon.parts import Parts
from wloop.daemon.queries import Queries
from wloop.daemon.reader import Reader
from wloop.daemon.requests import Requests
from wloop.daemon.reviews import Reviews
from wloop.daemon.revisions import Revisions
from wloop.daemon.settings import Settings
from wloop.daemon.supervisor import Supervisor
from wloop.daemon.targets import Targets
from wloop.daemon.trials import Trials
from wloop.daemon.watcher import Watcher
from wloop.forges.registry import Forges
from wloop.store.store import Store
from wloop.system.home import Home
from wloop.workspaces.workspaces import Workspaces

HEARTBEAT = 0.2
TRANSCRIPTS_KEPT = timedelta(days=30)


class Daemon:
    def __init__(self, parts: Parts, controls: Controls, mcp_url: str) -> None:
        self.parts = parts
        self.board = board = Board(parts, controls)
        reader, materials = Reader(parts), Materials()
        revisions = Revisions(parts, materials)
        self.targets = targets = Targets(parts, board, reader)
        loops = FixLoops(parts, targets, reader, revisions, materials)
        conductors: dict[RoundKind, Conductor] = {
            "review": Reviews(parts, targets, revisions, materials),
            "trial": Trials(parts, targets, revisions, materials),
            "fix": loops,
            "loopfix": loops,
            "address": loops,
        }
        self.engine = Engine(parts, board, reader, revisions, Outbox(parts, board, reader), conductors)
        self.watcher = watcher = Watcher(parts, reader, Requests(parts, reader))
        self.supervisor = Supervisor(parts, board, conductors, mcp_url, self._set_controls, watcher.is_offline)
        self.desk = Desk(parts, materials, conductors)
        self.intakes = Intakes(parts, board, conductors)
        self.commands = Commands(parts, board, targets, conductors, self._set_controls)
        self.queries = Queries(parts, board, targets, materials, watcher, self.supervisor)
        self.alerts = Alerts(parts)
        board.listeners.append(self.alerts.row_changed)

    @classmethod
    @asynccontextmanager
    async def open(
        cls, home: Home, environ: Mapping[str, str], settings: Settings, clock: Clock, mcp_url: str
    ) -> AsyncIterator["Daemon"]:
        """Takes up whatever the store says is unfinished. Time moves only with `tick`, or inside `beating`."""
        async with Store.open(home.database, clock.now) as store:
            forges = Forges(environ, lambda: settings.config.forges, lambda: clock.now().timestamp())
            parts = Parts(
                home, environ, clock, settings, store, forges, Workspaces(home, environ, lambda: settings.config)
            )
            daemon = cls(parts, next(iter(await store.select(Controls)), Controls()), mcp_url)
            try:
                await daemon._recover()
                yield daemon
            finally:
                await daemon.halt()
                await forges.close()

    @asynccontextmanager
    async def beating(self) -> AsyncIterator[None]:
        # Every deadline is a stored time that a beat compares, so a late or lost beat loses nothing.
        scheduler = AsyncIOScheduler(timezone="UTC", job_defaults={"misfire_grace_time": None, "coalesce": True})
        scheduler.add_job(self.tick, "interval", seconds=HEARTBEAT)
        scheduler.add_job(self.clear_transcripts, "interval", hours=1)
        scheduler.start()
        self.parts.tasks.start("settings", self.parts.settings.follow(self.reconsider))
        try:
            yield
        finally:
            scheduler.shutdown(wait=False)

    async def halt(self) -> None:
        """Ends every stream, task and agent. What was unfinished goes on at the next start."""
        self.parts.feed.close()
        await self.parts.tasks.close()

    async def tick(self) -> None:
        for part in (self.watcher, self.engine, self.supervisor, self.commands, self.intakes):
            part.tick()

    async def clear_transcripts(self) -> None:
        for table in (Step, Instructions):
            await self.parts.store.delete_before(table, self.parts.clock.now() - TRANSCRIPTS_KEPT)

    async def reconsider(self) -> None:
        """Something that bears on every pull request has changed."""
        await self.parts.store.each_loop(self._observe)
        self.parts.feed.tell()

    async def _recover(self) -> None:
        # All are counted toward the daily caps before any may start a round.
        unsettled: list[Loop] = []

        def look(loop: Loop) -> None:
            self.watcher.observe(loop)
            self.commands.observe(loop)
            if not self.board.rests(loop):
                unsettled.append(loop)

        await self.parts.store.each_loop(look)
        self.parts.store.listeners.append(self._committed)
        for loop in unsettled:
            self._observe(loop)
        await self.intakes.recover()

    def _committed(self, loop: Loop | None, rows: Sequence[Stored]) -> None:
        if loop:
            self._observe(loop)
        row = rows[0]
        self.parts.feed.tell(("steps" if isinstance(row, Step) else "loop" if row.watch_id else "daemon", row.watch_id))

    def _observe(self, loop: Loop) -> None:
        for part in (self.watcher, self.engine, self.supervisor, self.commands):
            part.observe(loop)

    async def _set_controls(self, controls: Controls) -> None:
        if controls != self.board.controls:
            self.board.controls = await self.parts.store.save(controls)
            await self.reconsider()
