"""A forge's token: where it is found, and when it may be used."""

import asyncio
import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

from wloop.core.config.schema import ForgeConfig
from wloop.forges.protocol import BadCredentials
from wloop.forges.replies import TurnedAway
from wloop.system.processes import ProgramMissing, run

_GH_TIMEOUT = 15
_WAITS = (10, 120, 600, 1800)  # seconds, after each refusal in a row
_LOOK_AGAIN_AFTER = 3  # seconds, so that a missing login does not start `gh` for every pull request


def is_hosted_by_github(url: str) -> bool:
    host = urlsplit(url).netloc
    return host == "github.com" or host.endswith(".ghe.com")


def _variables(config: ForgeConfig) -> tuple[str, ...]:
    if config.token_env:
        return (config.token_env,)
    if config.kind == "gitea":
        return ("GITEA_TOKEN", "FORGEJO_TOKEN")
    if is_hosted_by_github(config.url):
        return ("GH_TOKEN", "GITHUB_TOKEN")
    return ("GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN")


@dataclass(frozen=True)
class _Refusals:
    count: int
    last_at: float

    def wait_left(self, now: float) -> float:
        wait = _WAITS[min(self.count, len(_WAITS)) - 1]
        return max(self.last_at + wait - now, 0) if self.last_at <= now else 0  # the clock may have been set back


class Token:
    """GitHub sends stray 401s, but repeated ones lock the person out. So a refused token rests for ever longer."""

    def __init__(self, config: ForgeConfig, environ: Mapping[str, str], now: Callable[[], float]) -> None:
        self._host = urlsplit(config.url).netloc
        self._variables = _variables(config)
        self._asks_gh = config.kind == "github" and not config.token_env
        self._environ = environ
        self._now = now
        self._value = ""
        self._refused: dict[str, _Refusals] = {}
        self._accepted: set[str] = set()
        self._looked_at = -math.inf
        self._looking = asyncio.Lock()

    @property
    def secrets(self) -> tuple[str, ...]:
        return tuple(sorted({*self._exported().values(), self._value, *self._refused, *self._accepted} - {""}))

    async def get(self) -> str:
        async with self._looking:
            is_due = abs(self._now() - self._looked_at) >= _LOOK_AGAIN_AFTER  # also after a clock is set back
            if (not self._value or self._value in self._refused) and is_due:
                self._value = next(iter(self._exported().values()), "") or await self._from_gh()
                self._looked_at = self._now()
        if not self._value:
            raise BadCredentials(f"There is no token for {self._host}.", fix=self._remedy())
        if not re.fullmatch(r"[!-~]+", self._value):
            raise self.refuse(self._value)
        if self._is_resting(self._value):
            raise self._refusal(self._value)
        return self._value

    def accept(self, value: str) -> None:
        self._accepted.add(value)
        self._refused.pop(value, None)

    def refuse(self, value: str) -> BadCredentials | TurnedAway:
        if not self._is_resting(value):  # requests that were under way together count once
            earlier = self._refused[value].count if value in self._refused else 0
            self._refused[value] = _Refusals(earlier + 1, self._now())
        return self._refusal(value)

    def _is_resting(self, value: str) -> bool:
        return value in self._refused and self._refused[value].wait_left(self._now()) > 0

    def _refusal(self, value: str) -> BadCredentials | TurnedAway:
        refusals = self._refused[value]
        if refusals.count == 1 and value in self._accepted:
            cause = f"{self._host} refused the token once, which may be a passing fault."
            return TurnedAway(cause, refusals.wait_left(self._now()))
        return BadCredentials(f"The token for {self._host} is wrong, expired or revoked.", fix=self._remedy())

    def _exported(self) -> dict[str, str]:
        return {name: value for name in self._variables if (value := self._environ.get(name, "").strip())}

    def _remedy(self) -> str:
        exported = self._exported()
        name = next(iter(exported), self._variables[0])
        export = f"{name} to a valid token and run `wloop stop`, so that the next command starts wloop with it."
        if self._asks_gh and not exported:
            return f"Run `gh auth login --hostname {self._host}`, or set {export}"
        return f"Set {export}"

    async def _from_gh(self) -> str:
        if not self._asks_gh:
            return ""
        try:
            asked = await run(["gh", "auth", "token", "--hostname", self._host], env=self._environ, timeout=_GH_TIMEOUT)
        except ProgramMissing:
            return ""
        return asked.text.strip() if asked.code == 0 else ""
