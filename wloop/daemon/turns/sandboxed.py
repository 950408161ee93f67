"""Runs the commands of agents and checks in the sandbox, in a copy of the repository that wloop made."""

import asyncio
import hashlib
import os
import re
import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from weakref import WeakValueDictionary

from pydantic import TypeAdapter

from wloop.core.backtest.standing import has_own_repository
from wloop.core.errors import NeedsUser
from wloop.core.fix.updates import loop_of, save
from wloop.core.model.confinement import Confinement, Dependencies
from wloop.core.model.pull_request import Revision
from wloop.core.model.state import PullRequestState
from wloop.core.text.secrets import fingerprints, recalled, redact
from wloop.core.text.wording import code, one_line, short
from wloop.daemon.services import Services
from wloop.system.git.names import path_text
from wloop.system.git.repository import Repository
from wloop.system.git.submodules import exported
from wloop.system.sandbox.dependencies import are_installed, files_named, find_dependencies
from wloop.system.sandbox.env_files import ENV_FILE, secret_values
from wloop.system.sandbox.running import check_sandbox, run_confined
from wloop.system.sandbox.watching import CommandTimedOut
from wloop.workspaces.protocol import Say
from wloop.workspaces.worktree import Worktree

_COLOUR = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\(B)")
_LOCK_FILE = re.compile(
    rb"[\t/](.*[.-]lock\w?(\.\w+)?|npm-shrinkwrap\.json|package\.json|go\.(mod|sum)|.*requirements.*\.txt"
    rb"|pyproject\.toml|setup\.(py|cfg)|pom\.xml|Gemfile|Cargo\.toml|composer\.json)$"
)
_MANIFESTS = ("package.json", "pyproject.toml", "setup.py", "requirements.txt", "composer.json")
_LISTING = TypeAdapter(Dependencies)
_RESULTS_KEPT = 3  # of `fix.setup`, for each repository
_setting_up: WeakValueDictionary[Path, asyncio.Lock] = WeakValueDictionary()


@dataclass(frozen=True)
class CommandResult:
    exit_code: int | None  # None if it was stopped at the timeout
    output: str  # stdout and stderr together, without secrets or colour codes

    @property
    def timed_out(self) -> bool:
        return self.exit_code is None


class Sandboxed:
    """Keeps nothing of its own, so any number of them may be made."""

    def __init__(self, services: Services) -> None:
        self._services = services

    async def prepare(self, state: PullRequestState, folder: Path, say: Say) -> None:
        """Finds or makes the dependencies. It is cheap to repeat. Raises `NeedsUser` if commands cannot run."""
        await check_sandbox(self._services.environ)
        known = self._services.dependencies
        for gone in [copy for copy in known if not copy.exists()]:
            del known[gone]
        known[folder] = await self._dependencies(state, say)

    async def run(
        self,
        state: PullRequestState,
        folder: Path,
        command: str,
        timeout: float,
        *,
        network: bool = False,
        is_published: bool = False,
    ) -> CommandResult:
        """A command whose output may be published gets nothing of the person's but the dependencies."""
        if (found := self._services.dependencies.get(folder)) is None:  # as after a restart
            found = self._services.dependencies[folder] = await self._dependencies(
                state, self._services.narrator(state)
            )
        confinement = replace(await self._confinement(state, folder), network=network, dependencies=found)
        if is_published:
            confinement = replace(confinement, readable=(), writable=(), lent=(), local_servers=False)
        else:
            confinement = replace(
                confinement, lent=(*confinement.lent, *(await self._submodules(state, folder)).items())
            )
        result = await self._run(state, command, confinement, timeout)
        # The command saw the copy at the checkout's path, where the agent's own tools must not go.
        return replace(result, output=result.output.replace(f"{found.checkout}/", f"{folder}/"))

    async def lacks_dependencies(self, state: PullRequestState) -> bool:
        """Whether the project names some, and neither a checkout nor `fix.setup` supplies them."""
        checkouts, environ = await self._checkouts(state), self._services.environ
        if self._services.config(state).fix.setup or not state.watch.revision:
            return False
        names = await self._services.repository(state).run("ls-tree", state.watch.revision.head, "--", *_MANIFESTS)
        found = [await find_dependencies(Repository(path, environ)) for path in checkouts] if names.stdout else []
        return bool(found) and not any(map(are_installed, found))

    async def unmet_manifests(self, state: PullRequestState, folder: Path, revision: Revision) -> list[str]:
        """The files in which the change asks for other dependencies than those of the copy in that folder."""
        found, repo = self._services.dependencies.get(folder), self._services.repository(state)
        if not (found and are_installed(found)):
            return []
        listing = await repo.run("diff-tree", "-r", "-z", "--name-only", revision.merge_base, revision.head)
        paths = [path_text(name) for name in listing.stdout.split(b"\0") if _LOCK_FILE.search(b"/" + name)]
        wanted = await repo.read_files(revision.head, paths)
        installed = {path: found.checkout / path for path in wanted}
        return [
            path for path, file in installed.items() if not file.is_file() or file.read_bytes() != wanted[path].encode()
        ]

    async def secrets(self, state: PullRequestState, text: str = "") -> list[str]:
        """wloop's own, and from now on the values in the `.env` files that `fix.readable_paths` names.

        A loop keeps their fingerprints, so those in `text` are known even after a change to the file and a restart.
        """
        known, values = self._services.env_values, set()
        if names := self._services.config(state).fix.readable_paths:
            checkout = (await self._checkouts(state))[0]
            known.update(values := await asyncio.to_thread(secret_values, [checkout / name for name in names]))
        if state.active and (loop := state.active.loop):
            if forgotten := loop.secrets - fingerprints(known):
                known.update(await asyncio.to_thread(recalled, text, forgotten))
            if new := fingerprints(values) - loop.secrets:
                async with self._services.store.transaction(state.id) as tx:
                    if tx.state.round(state.active.id).state == "active":
                        save(tx, secrets=loop_of(tx.state).secrets | new)
        return self._services.secrets()

    async def _run(
        self, state: PullRequestState, command: str, confinement: Confinement, timeout: float
    ) -> CommandResult:
        await self.secrets(state)  # as they are when it starts
        try:
            finished = await run_confined(command, confinement, self._services.environ, timeout)
        except CommandTimedOut as error:
            exit_code, output = None, error.output
        else:
            exit_code, output = finished.code, finished.text
        output = await asyncio.to_thread(_COLOUR.sub, "", output)
        return CommandResult(exit_code, await asyncio.to_thread(redact, output, await self.secrets(state, output)))

    async def _confinement(self, state: PullRequestState, folder: Path) -> Confinement:
        home, fix = self._services.home, self._services.config(state).fix
        checkout = (await self._checkouts(state))[0]
        named = [Path(os.path.normpath(checkout / name)) for name in fix.readable_paths]
        lent = tuple((str(path.relative_to(checkout)), path) for path in named if checkout in path.parents)
        readable = tuple(path for path in named if not path.is_relative_to(checkout))
        writable = tuple(path for path in map(Path, fix.writable_paths) if not path.is_relative_to(checkout))
        inside = await asyncio.to_thread(lambda: [f for path in named for f in files_named(ENV_FILE, path.resolve())])
        unnamed = set(inside) - {path.resolve() for path in named}
        return Confinement(folder, True, readable, writable, (home.state_dir, home.config_file, *unnamed), lent=lent)

    async def _submodules(self, state: PullRequestState, folder: Path) -> dict[str, Path]:
        """For a loop's worktree. They are only lent, since no commit could take an edit to them."""
        loop = state.active.loop if state.active else None
        if not (loop and Path(loop.folder) == folder and (folder / ".gitmodules").exists()):
            return {}
        repo, store, found = self._services.repository(state), Repository(folder, {}).git_dir / "wloop-submodules", {}
        for checkout in reversed(await self._checkouts(state)):
            found.update(await exported(repo, loop.head, checkout, store))
        return found

    async def _checkouts(self, state: PullRequestState) -> list[Path]:
        """The person's checkouts of this repository, the likeliest first."""
        repo, loop = self._services.repository(state), state.active.loop if state.active else None
        near = await Repository.containing(Path(state.watch.near), repo.environ) if state.watch.near else None
        is_same_project = near and (near.common_dir == repo.common_dir or has_own_repository(state))
        if near and (not is_same_project or Worktree(near.path, repo.environ).note("head").exists()):
            near = None
        paths = [loop.checkout if loop else None, near.path if near else None, repo.path]
        return list(dict.fromkeys(Path(path).resolve() for path in paths if path))

    async def _dependencies(self, state: PullRequestState, say: Say) -> Dependencies:
        environ, setup = self._services.environ, self._services.config(state).fix.setup
        found = [await find_dependencies(Repository(path, environ)) for path in await self._checkouts(state)]
        installed = next(filter(are_installed, found), None)
        return installed or (await self._set_up(state, setup, say) if setup else found[0])

    async def _set_up(self, state: PullRequestState, setup: str, say: Say) -> Dependencies:
        """Another author's scripts never get the network, so for their pull request it runs on the base."""
        repo, revision = self._services.repository(state), state.watch.revision
        assert revision
        commit = revision.head if state.pr.is_own or state.pr.address.is_local else revision.base
        files = (await repo.run("ls-tree", "-r", "-z", commit)).stdout.split(b"\0")
        locks = await asyncio.to_thread(lambda: [file for file in files if _LOCK_FILE.search(file)])
        results = self._services.home.data_dir.resolve() / "dependencies" / _digest(bytes(repo.common_dir))
        result = results / _digest(setup.encode(), *locks)
        async with _setting_up.setdefault(results, asyncio.Lock()):
            if not (listing := result / "listing.json").exists():
                await say(f"Running {code(setup)} on {short(commit)}")
                made = await self._make(state, setup, commit, result)
                self._services.home.write_private(listing, _LISTING.dump_json(made).decode())
                await say(f"Set up the workspace with {code(setup)}")
            result.touch()
            for old in sorted(results.iterdir(), key=lambda path: path.stat().st_mtime)[:-_RESULTS_KEPT]:
                await asyncio.to_thread(shutil.rmtree, old, ignore_errors=True)
            return _LISTING.validate_json(listing.read_bytes())

    async def _make(self, state: PullRequestState, setup: str, commit: str, result: Path) -> Dependencies:
        """It makes a checkout of wloop's own, which copies then borrow from as they would from the person's."""
        repo, home = self._services.repository(state), result / "home"
        copy, timeout = Repository(result / "checkout", repo.environ), self._services.config(state).fix.verify_timeout
        await asyncio.to_thread(shutil.rmtree, result, ignore_errors=True)
        home.mkdir(parents=True, exist_ok=True)
        await Worktree(copy.path, repo.environ).put_at(repo, commit, asyncio.Lock())
        try:
            confinement = replace(await self._confinement(state, copy.path), network=True, home=home)
            ran = await self._run(state, setup, confinement, timeout.total_seconds())
            if ran.exit_code != 0:
                fate = "did not finish within fix.verify_timeout" if ran.timed_out else "failed"
                cause = f"The set-up command {code(setup)} {fate}: {one_line(ran.output)[-500:]}"
                raise NeedsUser(cause, "Correct fix.setup, or install the dependencies in your checkout, then retry.")
            return await find_dependencies(copy, home=home)
        finally:
            shutil.rmtree(copy.git_dir)  # which takes it off the person's list of worktrees


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:12]
