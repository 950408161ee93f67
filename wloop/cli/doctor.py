"""`wloop doctor`: tries each thing that wloop needs, with the code that the daemon uses, and changes nothing."""

import asyncio
import os
import re
import socket
from collections.abc import Coroutine, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from wloop import __version__
from wloop.agents.claude import Claude
from wloop.agents.registry import make_agent
from wloop.cli.client import Client, DaemonError
from wloop.cli.output import Output
from wloop.core.config.schema import Config
from wloop.core.errors import NeedsUser, TryLater
from wloop.core.model.agent import AgentChoice
from wloop.core.model.confinement import Confinement
from wloop.core.model.record import TurnKind
from wloop.core.sync.remote_url import parse_remote_url
from wloop.core.text.wording import counted
from wloop.forges.registry import Forges
from wloop.profile.loading import load_profile
from wloop.store import schema
from wloop.system.announcement import running_daemon
from wloop.system.config_file import load_config
from wloop.system.git.repository import Repository, git_version
from wloop.system.home import Home
from wloop.system.notifications import notifier
from wloop.system.sandbox.dependencies import are_installed, find_dependencies
from wloop.system.sandbox.policy import home_of
from wloop.system.sandbox.running import check_sandbox, private_folder, run_confined
from wloop.workspaces.orca import OrcaManager

FORGE_PATIENCE = 20
_AGENT_FOLDERS = {"claude": "CLAUDE_CONFIG_DIR", "codex": "CODEX_HOME"}
_STYLES = {"ok": "green", "note": "dim", "problem": "bold red"}


@dataclass(frozen=True)
class CheckResult:
    text: str
    grade: Literal["ok", "note", "problem"] = "ok"
    fix: str = ""


Check = Coroutine[None, None, CheckResult]


def examine(home: Home, environ: Mapping[str, str], out: Output) -> bool:
    """Runs every check and prints the results. Returns True if none found a problem."""
    out.working("Checking")
    try:
        results = asyncio.run(_Doctor(home, environ).results())
    finally:
        out.working(None)
    rows = []
    for subject, result in results:
        rows.append([(result.grade, _STYLES[result.grade]), (subject, "bold"), (result.text, "")])
        if result.fix:
            rows.append([("", ""), ("", ""), (result.fix, "yellow")])
    out.table(rows, indent=0)
    problems = sum(result.grade == "problem" for _, result in results)
    out.heading(f"{counted(problems, 'problem')}." if problems else "All is well.")
    return not problems


async def _outcome(check: Check) -> CheckResult:
    try:
        return await check
    except NeedsUser as error:
        return CheckResult(error.problem.cause, "problem", error.problem.fix)
    except DaemonError as error:
        return CheckResult(error.cause, "problem", error.fix)
    except TryLater as error:
        return CheckResult(str(error), "problem", "Check the network and any proxy, then try again.")
    except OSError as error:
        return CheckResult(f"{error.filename}: {error.strerror}.", "problem", "Check its owner and permissions.")


class _Doctor:
    def __init__(self, home: Home, environ: Mapping[str, str]) -> None:
        self._home, self._environ = home, environ
        self._config: Config | None = None

    async def results(self) -> list[tuple[str, CheckResult]]:
        first = "config", await _outcome(self._read_config())
        checks = [("profile", self._profile()), ("store", self._store()), ("git", self._git())]
        checks += [("sandbox", self._sandbox()), *(self._configured(self._config) if self._config else ())]
        outcomes = await asyncio.gather(*(_outcome(check) for _, check in checks))
        results = [first, *((subject, outcome) for (subject, _), outcome in zip(checks, outcomes, strict=True))]
        # Don't fall back to the defaults: that could send a token to a forge that the config does not list.
        unchecked = (
            "the rest",
            CheckResult("Forges, agents and managers are checked once the config can be read.", "note"),
        )
        return results if self._config else [*results, unchecked]

    def _configured(self, config: Config) -> Iterator[tuple[str, Check]]:
        forges = Forges(self._environ, lambda: config.forges)
        for url in forges.urls():
            yield url.partition("://")[2], self._forge(forges, url)
        tables = [config, *map(config.for_repo, config.repos)]
        choices = [table.agent.for_role(kind) for table in tables for kind in get_args(TurnKind)]
        for choice in {(choice.name, choice.command): choice for choice in choices}.values():
            yield choice.name, self._agent(choice)
        if any(table.fix.verify for table in tables):
            yield "verify", self._verify(config)
        if "orca" in config.workspace_managers:
            yield "orca", self._orca(config)
        yield "notifications", self._notifications(config)
        yield "daemon", asyncio.to_thread(self._daemon, config)

    async def _read_config(self) -> CheckResult:
        file = self._home.config_file
        self._config = load_config(file)
        return CheckResult(str(file) if file.exists() else f"The defaults, since there is no {file}")

    async def _profile(self) -> CheckResult:
        own = load_profile(self._home.profile_dir).layers
        return CheckResult(f"{counted(len(own), 'file')} in {self._home.profile_dir}" if own else "The bundled default")

    async def _store(self) -> CheckResult:
        database = self._home.database
        nearest = next(path for path in (database, *database.parents) if path.exists())
        if not os.access(nearest, os.W_OK) or (nearest != database and not nearest.is_dir()):
            raise NeedsUser(f"wloop cannot write in {nearest}.", "Make it a folder of yours, or set WLOOP_HOME to one.")
        await asyncio.to_thread(schema.inspect, database)
        return CheckResult(str(database) if nearest == database else f"Nothing yet; it goes in {database.parent}")

    async def _git(self) -> CheckResult:
        return CheckResult(await git_version(self._environ))

    async def _sandbox(self) -> CheckResult:
        await check_sandbox(self._environ)
        return CheckResult("A command ran in it")

    async def _verify(self, config: Config) -> CheckResult:
        """Looks for each command's program as a loop would, from the checkout that the person stands in."""
        if (here := await Repository.containing(Path.cwd(), self._environ)) is None:
            return CheckResult("Run `wloop doctor` in a checkout to check its `fix.verify`", "note")
        names = [parsed[1] for url in (await here.remotes()).values() if (parsed := parse_remote_url(url))]
        fix, found = config.for_repo(names[0] if names else str(here.path)).fix, await find_dependencies(here)
        if fix.setup and not are_installed(found):
            return CheckResult("Not checked, since `fix.setup` makes the dependencies", "note")
        readable = tuple(path for path in map(Path, fix.readable_paths) if path.is_absolute())
        for command in fix.verify:
            program = next((word for word in command.split() if "=" not in word), "")
            if not re.fullmatch(r"[\w./+-]+", program) or await here.read_files("HEAD", [program.removeprefix("./")]):
                continue
            async with private_folder() as copy:
                confinement = Confinement(copy, readable=readable, dependencies=found)
                probe = await run_confined(f'test -n "$(command -v {program})"', confinement, self._environ, 30)
            if probe.code != 0:
                remedy = (
                    "Install it in your checkout or on PATH, set fix.setup, or add its folder to fix.readable_paths."
                )
                raise NeedsUser(f"The sandbox has no {program}, which `{command}` needs.", remedy)
        return CheckResult(f"Looked for the programs of {counted(len(fix.verify), 'command')} in {here.path}")

    async def _forge(self, forges: Forges, url: str) -> CheckResult:
        if url not in forges.discoverable():
            return CheckResult("Not checked, since [[forges]] lists only others", "note")
        forge = forges.get(url)
        try:
            async with asyncio.timeout(FORGE_PATIENCE):
                login = await forge.viewer()
                await forge.review_requests()
        except TimeoutError:
            raise TryLater(f"{url} did not answer within {FORGE_PATIENCE} s.") from None
        finally:
            await forge.close()
        return CheckResult(f"Signed in as {login}")

    async def _agent(self, choice: AgentChoice) -> CheckResult:
        is_set_up = any(home_of(self._environ).glob(f".{choice.name}*"))
        async with private_folder() as scratch:
            # An agent creates its folder on first use, and the doctor must change nothing.
            elsewhere = {} if is_set_up else {_AGENT_FOLDERS[choice.name]: str(scratch)}
            agent = make_agent(choice, {**elsewhere, **self._environ})
            found = f"{await agent.version()}, signed in {await agent.login()}"
            if not isinstance(agent, Claude):
                return CheckResult(found)
            await agent.rehearse()
            return CheckResult(f"{found}; a test turn ran")

    async def _orca(self, config: Config) -> CheckResult:
        try:
            await OrcaManager(self._environ, lambda: config).check()
        except (NeedsUser, TryLater) as error:
            cause = error.problem.cause if isinstance(error, NeedsUser) else str(error)
            if "git" not in config.workspace_managers:
                return CheckResult(cause, "problem", 'Install and start Orca, or add "git" to `workspace_managers`.')
            return CheckResult(f"{cause} Workspaces are plain git worktrees.", "note")
        return CheckResult("Running")

    async def _notifications(self, config: Config) -> CheckResult:
        if not config.notifications:
            return CheckResult("Switched off", "note")
        if program := notifier(self._environ):
            return CheckResult(f"Through {program}")
        return CheckResult("No desktop was found; an open cockpit can notify instead", "note")

    def _daemon(self, config: Config) -> CheckResult:
        if (daemon := running_daemon(self._home)) is None:
            try:
                socket.create_server(("127.0.0.1", config.port)).close()
            except OSError:
                fix = f"Stop what is using it, or set another `port` in {self._home.config_file}."
                raise NeedsUser(f"It is not running, and its port {config.port} is not free.", fix) from None
            return CheckResult("Not running; any command starts it", "note")
        if daemon.version != __version__:
            return CheckResult(
                f"wloop {daemon.version} is running; the next command restarts it as {__version__}", "note"
            )
        # The daemon may have been started with another environment than ours, so ask it about its forges too.
        for forge in Client(self._home, patience=10).get("/status")["forges"]:
            if forge["problem"]:
                raise NeedsUser(forge["problem"]["cause"], forge["problem"]["fix"])
        return CheckResult(f"Running on port {daemon.port}, as process {daemon.pid}")
