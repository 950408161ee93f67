"""The configuration and the profile, as last saved without a fault."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from pathlib import Path

from watchfiles import awatch

from wloop.core.config.schema import LastGoodReviewConfig, RepoConfig
from wloop.core.errors import NeedsUser, Problem
from wloop.core.model.state import PullRequestState
from wloop.profile.loading import load_profile
from wloop.system.config_file import load_config
from wloop.system.home import Home


class Settings:
    def __init__(self, home: Home) -> None:
        """Raises on a broken file: there is no last good version to fall back on, and defaults may be laxer."""
        self._home = home
        self._saved = self._stamp()
        self.config = load_config(home.config_file)
        self.config_mistake: Problem | None = None
        self.profile = load_profile(home.profile_dir)
        self.problems: list[Problem] = []
        self._reloading = asyncio.Lock()
        self._former_names: dict[str, str] = {}  # of repositories, by their present names

    @property
    def is_behind(self) -> bool:
        """The file was saved a moment ago, and the watcher has not told of it yet."""
        return self._reloading.locked() or self._stamp() != self._saved

    def observe(self, state: PullRequestState) -> None:
        if not state.pr.address.is_local:
            self.note_rename(state.watch.project, state.pr.address.repo)

    def note_rename(self, old: str, new: str) -> None:
        if old != new and self.config.table_of(old):
            self._former_names[new] = old

    def project(self, repo: str) -> str:
        """A renamed repository keeps its settings, until the config has a table of its new name."""
        old = self._former_names.get(repo)
        return old if old and self.config.table_of(old) and not self.config.table_of(repo) else repo

    @property
    def renames(self) -> list[Problem]:
        moved = ((old, new) for new, old in self._former_names.items() if self.project(new) == old)
        return [Problem(f"{old} is now {new}.", f"Rename its table in {self._home.config_file}.") for old, new in moved]

    def for_repo(self, repo: str) -> RepoConfig:
        config = self.config.for_repo(repo)
        if self.config_mistake is None:
            return config
        return config.model_copy(update={"review": LastGoodReviewConfig.model_construct(**dict(config.review))})

    def reload(self) -> None:
        self._saved, mistake, problems = self._stamp(), None, []
        try:
            self.config = load_config(self._home.config_file)
        except NeedsUser as error:
            problems.append(mistake := error.problem)
        try:
            self.profile = load_profile(self._home.profile_dir)
        except NeedsUser as error:
            problems.append(error.problem)
        self.config_mistake, self.problems = mistake, problems

    async def follow(self, reloaded: Callable[[], Awaitable[None]]) -> None:
        """Until it is cancelled, which the watcher's thread would otherwise notice only at its timeout."""
        stop = threading.Event()
        watching = asyncio.create_task(self._watch(reloaded, stop))
        try:
            await asyncio.shield(watching)
        finally:
            stop.set()
            watching.cancel()
            await asyncio.wait([watching])

    async def _watch(self, reloaded: Callable[[], Awaitable[None]], stop: threading.Event) -> None:
        """Watches folder by folder, since a recursive watch of `WLOOP_HOME` would take in every workspace."""
        self._home.config_dir.mkdir(parents=True, exist_ok=True)
        while not stop.is_set():
            folders = await asyncio.to_thread(self._folders)
            # The first, empty round of each watch catches what was saved before it began.
            saves = awatch(
                *folders, recursive=False, step=100, rust_timeout=1_000, yield_on_timeout=True, stop_event=stop
            )
            is_first = True
            try:
                async for changes in saves:
                    if changes or is_first:
                        is_first = False
                        await self.reload_and_tell(reloaded)
                        if await asyncio.to_thread(self._folders) != folders:
                            break
            except FileNotFoundError:
                continue  # a folder went between listing and watching
            finally:
                await saves.aclose()

    async def reload_and_tell(self, reloaded: Callable[[], Awaitable[None]]) -> None:
        async with self._reloading:
            before = self.config, self.problems
            await asyncio.to_thread(self.reload)
            if (self.config, self.problems) != before:
                await reloaded()

    def _folders(self) -> set[Path]:
        profile = self._home.profile_dir.resolve()
        inside = [path for path in profile.rglob("*") if path.is_dir() and "/." not in str(path)[len(str(profile)) :]]
        # Dotfile managers link config.toml to a file elsewhere.
        around = [self._home.config_dir, self._home.config_file.resolve().parent, profile]
        return {folder for folder in (*around, *inside) if folder.is_dir()}

    def _stamp(self) -> tuple[int, int] | None:
        try:
            found = self._home.config_file.stat()
        except OSError:
            return None
        return found.st_mtime_ns, found.st_size
