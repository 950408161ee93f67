"""Knows a case by its commits and the settings, so that none is paid for twice, and clears up after each."""

import asyncio
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from wloop import __version__
from wloop.core.backtest.standing import Standing, has_own_repository, standing_of
from wloop.core.errors import NeedsUser
from wloop.core.model.backtest import PastCase
from wloop.core.model.round import Depth
from wloop.core.model.state import PullRequestState
from wloop.core.review.readers import readers_at
from wloop.core.rounds.lifecycle import end_round
from wloop.core.sync.remote_url import parse_remote_url
from wloop.daemon.services import Services
from wloop.profile.layering import Subject
from wloop.system.git.copies import remove_tree
from wloop.system.git.repository import Repository


@dataclass(frozen=True)
class BacktestQuery:
    cwd: str
    case: PastCase
    depth: Depth | None = None


@dataclass(frozen=True)
class BacktestPlan:
    depth: Depth
    agent: str
    at_once: int
    standing: Standing


class Cases:
    def __init__(self, services: Services) -> None:
        self._services = services

    async def plan(self, query: BacktestQuery) -> BacktestPlan:
        settings = self._services.settings
        await asyncio.to_thread(settings.reload)  # a profile that was saved a moment ago must count
        for problem in settings.problems:
            raise NeedsUser(problem.cause, problem.fix)
        project = await project_of(await self.checkout(query.cwd))
        config = settings.for_repo(project)
        depth, agent = query.depth or config.review.depth, config.agent.for_role("review")
        standing = await self.standing(self.key(project, query.case, depth))
        name = f"{agent.name} ({agent.model})" if agent.model else agent.name
        return BacktestPlan(depth, name, settings.config.agent.max_parallel, standing)

    async def standing(self, key: str) -> Standing:
        watch_id = await self._services.store.lookups.watch_id(key)
        return standing_of(await self._services.store.state(watch_id)) if watch_id else Standing(key)

    async def checkout(self, cwd: str | None) -> Repository:
        if cwd and (repo := await Repository.containing(Path(cwd), self._services.environ)):
            return repo
        raise NeedsUser("This folder is not in a git repository.", "Run it inside a checkout.")

    def key(self, project: str, case: PastCase, depth: Depth) -> str:
        settings = self._services.settings
        config = settings.for_repo(project)
        roles = [*readers_at(depth), ("judge" if depth == "deep" else "review", ""), ("grade", "")]
        parts = (
            (__version__, project, case.base, case.head, [fault.commit for fault in case.faults]),
            settings.profile.applying(Subject(project, case.paths, case.author, (), "first")),
            [config.agent.for_role(kind, lens) for kind, lens in roles],
            (depth, config.review.run, self._services.environ.get("ANTHROPIC_MODEL")),
        )
        return f"backtest-{sha256(repr(parts).encode()).hexdigest()[:16]}"

    def folder(self, key: str) -> Path:
        """Holds the case's repository and its workspace."""
        return self._services.home.data_dir / "backtests" / key

    async def clear_leftovers(self) -> None:
        """A stop can come between making a repository and storing its round."""
        for folder in self.folder("").glob("backtest-*"):
            if (await self.standing(folder.name)).state != "running":
                await remove_tree(folder)

    def observe(self, state: PullRequestState) -> None:
        if _needs_clearing(state):
            self._services.tasks.start(("backtest", state.id), self._clear(state.id))

    async def _clear(self, watch_id: int) -> None:
        """Nobody is shown a backtest's problem in Needs me, so it ends the round, and the command tells of it."""
        store = self._services.store
        while _needs_clearing(state := await store.state(watch_id)):
            if not state.problem:
                await remove_tree(self.folder(state.watch.key))
            async with store.transaction(watch_id) as tx:
                if state.problem and (round_ := tx.state.active or tx.state.planned):
                    end_round(tx, round_, "failed", str(state.problem))
                tx.watch(problem=None, checkout=state.watch.checkout if state.problem else state.watch.near)


async def project_of(repo: Repository) -> str:
    """The name that a review of one of its branches has, for the profile and the settings."""
    names = [parsed[1] for url in (await repo.remotes()).values() if (parsed := parse_remote_url(url))]
    return names[0] if names else (await repo.main_checkout()).name


def _needs_clearing(state: PullRequestState) -> bool:
    """The planner removes the workspace first."""
    watch = state.watch
    is_in_use = state.active or state.planned or (watch.workspace and not watch.kept)
    return has_own_repository(state) and (bool(state.problem) or not is_in_use)
