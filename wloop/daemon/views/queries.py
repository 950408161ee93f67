"""What the person looks at. Nothing here asks a forge, except the profile of a pull request that is not watched."""

from dataclasses import dataclass
from datetime import datetime

from wloop.core.errors import NotFound, Problem
from wloop.core.model.turn import AgentStep, Turn
from wloop.core.views.detail import Detail, detail
from wloop.core.views.row import VIEWS, Row, View, is_in_view
from wloop.daemon.planning.intakes import Intakes, OpenIntake
from wloop.daemon.services import Services
from wloop.daemon.sync.poller import Poller, SyncView
from wloop.daemon.sync.targets import Targets
from wloop.daemon.turns.briefing import Occasion, subject
from wloop.daemon.turns.diff_cache import DiffCache
from wloop.daemon.turns.supervisor import Supervisor
from wloop.daemon.views.comparison import Comparison, compare
from wloop.daemon.views.rows import Rows
from wloop.profile.layering import Match
from wloop.system.git.diffs import diff
from wloop.system.git.fetch import fetch_revision, unpin

MOST_STEPS = 500
_NO_LIMIT = -1  # as SQLite says it


@dataclass(frozen=True)
class Overview:
    counts: dict[View, int]
    intakes: list[OpenIntake]  # those that failed count for Needs me
    forges: list[SyncView]
    paused: bool
    agents_working: int
    usage_limits: dict[str, datetime]  # by agent: when a limit that is reached resets
    problems: list[Problem]  # with the disk; or in config.toml or the profile, whose last good versions are in use


class Queries:
    def __init__(
        self,
        services: Services,
        rows: Rows,
        targets: Targets,
        diff_cache: DiffCache,
        poller: Poller,
        supervisor: Supervisor,
        intakes: Intakes,
    ) -> None:
        self._services, self._rows, self._targets = services, rows, targets
        self._diff_cache, self._poller, self._supervisor = diff_cache, poller, supervisor
        self._intakes = intakes

    def rows(self) -> list[Row]:
        return self._rows.listed()

    def overview(self) -> Overview:
        rows, controls, now = self.rows(), self._services.store.controls, self._services.clock.now()
        intakes, settings = list(self._intakes.open.values()), self._services.settings
        counts = {view: sum(is_in_view(row, view) for row in rows) for view in VIEWS}
        counts["needs-me"] += sum(intake.problem is not None for intake in intakes)
        return Overview(
            counts=counts,
            intakes=intakes,
            forges=self._poller.syncs(),
            paused=controls.paused,
            agents_working=self._supervisor.working,
            usage_limits={agent: until for agent, until in controls.limit_reached.items() if until > now},
            problems=[*self._services.store.problems, *settings.problems, *settings.renames],
        )

    async def detail(self, watch_id: int) -> Detail:
        notes = await self._services.store.lookups.timeline(watch_id)
        state = await self._services.store.state(watch_id)
        self._poller.look_at(watch_id)
        return detail(state, self._rows.by_id[watch_id], notes)

    async def steps(self, watch_id: int, after: int = 0, *, whole: bool = False) -> list[AgentStep]:
        """The agent's latest steps, or with `whole` all of them, oldest first."""
        return await self._services.store.lookups.latest_steps(watch_id, after, _NO_LIMIT if whole else MOST_STEPS)

    async def instructions(self, watch_id: int, turn_id: int) -> str:
        turn = await self._services.store.lookups.get(Turn, turn_id)
        if turn.watch_id != watch_id:
            raise NotFound(f"Turn {turn_id} belongs to another pull request.", "`wloop show` lists this one's turns.")
        return await self._services.store.lookups.instructions(turn_id)

    async def comparison(self, watch_id: int, *, whole: bool = False) -> Comparison | None:
        """What is new since the reviewed head, if there is one and `whole` is not asked for. None before any fetch."""
        state = await self._services.store.state(watch_id)
        if (revision := state.watch.revision) is None:
            return None
        return await compare(state, revision, self._services.repository(state), self._diff_cache, whole=whole)

    async def file_lines(self, watch_id: int, commit: str, path: str) -> list[str]:
        repo = self._services.repository(await self._services.store.state(watch_id))
        text = (await repo.read_files(commit, [path])).get(path)
        return text.removesuffix("\n").split("\n") if text else []

    async def profile(self, target: str, cwd: str | None, base: str | None) -> list[Match]:
        """Which files of the profile the next round would get, and why."""

        async def quietly(_: str) -> None: ...

        found = await self._targets.find(target, cwd, base)
        pr = found.pr
        remote = await self._services.forges.get(pr.address.forge).remote(pr)
        repo = await self._services.workspaces.locate(pr.address, remote, found.near, quietly)
        revision = await fetch_revision(repo, remote, pr)
        paths = (await diff(repo, revision.merge_base, revision.head)).paths
        if not await self._services.store.lookups.ids_at(pr.address.number, pr.address.branch, pr.id):
            await unpin(repo, pr)  # with no watch, nothing would ever remove them
        known = [await self._services.store.state(row.id) for row in self.rows() if row.url == pr.url]
        occasion: Occasion = "follow-up" if any(state.watch.reviewed for state in known) else "first"
        return self._services.settings.profile.explain(subject(found.project, pr, paths, occasion))
