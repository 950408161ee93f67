"""An agent's program: where it is, and whether it is new enough."""

import re
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from wloop.core.errors import NeedsUser
from wloop.system.processes import Finished, ProgramMissing, run
from wloop.system.sandbox.policy import home_of


class TooOld(NeedsUser):
    pass


@dataclass(frozen=True)
class Program:
    title: str
    words: tuple[str, ...]
    oldest: tuple[int, int, int]
    install: str

    def command(self, env: Mapping[str, str]) -> tuple[str, ...]:
        """Returns the command with an absolute path, since a relative one would run a file of the pull request."""
        name, *rest = self.words
        found = shutil.which(home_of(env) / name.removeprefix("~/") if "/" in name else name, path=env["PATH"])
        if found is None:
            fix = f"Install it with `{self.install}`, or set `command` under [agent] in config.toml."
            raise ProgramMissing(f"{self.title} was not found: there is no program {name}.", fix=fix)
        return (str(found), *rest)

    async def ask(self, *arguments: str, env: Mapping[str, str]) -> Finished:
        """Runs the program outside any project, so that it reads no project's settings."""
        return await run([*self.command(env), *arguments], env=env, timeout=30, cwd=Path("/"))

    async def version(self, env: Mapping[str, str]) -> str:
        answer = await self.ask("--version", env=env)
        found = re.search(r"\d+\.\d+\.\d+", answer.text)
        if found is None:
            cause = f"{self.words[0]} did not tell its version: {answer.complaint or answer.text.strip()}"
            raise NeedsUser(cause, fix=f"Install {self.title} again with `{self.install}`.")
        if tuple(map(int, found[0].split("."))) < self.oldest:
            cause = f"{self.title} {found[0]} is too old: wloop needs {'.'.join(map(str, self.oldest))} or later."
            raise TooOld(cause, fix=f"Update it with `{self.install}`.")
        return found[0]
