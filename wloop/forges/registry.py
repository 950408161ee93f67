"""The forges that wloop may talk to: those in the configuration, github.com, and `local`."""

import time
from collections.abc import Callable, Mapping, Sequence

from wloop.core.config.schema import ForgeConfig
from wloop.core.errors import NeedsUser
from wloop.core.model.pull_request import LOCAL
from wloop.forges.gitea.forge import GiteaForge
from wloop.forges.github.forge import GitHubForge
from wloop.forges.local import LocalForge
from wloop.forges.protocol import Forge

_KINDS: dict[str, type[GitHubForge | GiteaForge]] = {"github": GitHubForge, "gitea": GiteaForge}
_GITHUB_COM = ForgeConfig(url="https://github.com")


class Forges:
    """`now` is the wall clock in seconds, by which a rate limit is waited out."""

    def __init__(
        self,
        environ: Mapping[str, str],
        configured: Callable[[], Sequence[ForgeConfig]],
        now: Callable[[], float] = time.time,
    ) -> None:
        self._environ = environ
        self._configured = configured
        self._now = now
        self._local: Forge = LocalForge(environ)
        # A forge whose config was edited stays here until shutdown, since a call to it may be in flight.
        self._hosted: dict[ForgeConfig, Forge] = {}

    def get(self, url: str) -> Forge:
        if url == LOCAL:
            return self._local
        config = next((config for config in self._known() if config.url.lower() == url.lower().rstrip("/")), None)
        if config is None:
            raise NeedsUser(
                f"wloop does not know the forge at {url}, so it sends no token there.",
                fix=f'If you trust it, add to config.toml:\n\n[[forges]]\nurl = "{url}"\nkind = "github"  # or "gitea"',
            )
        if config not in self._hosted:
            self._hosted[config] = _KINDS[config.kind](config, self._environ, self._now)
        return self._hosted[config]

    def urls(self) -> list[str]:
        return list(dict.fromkeys(config.url for config in self._known()))

    def discoverable(self) -> list[str]:
        """Returns the forges to search for review requests: those in the config, or github.com if it lists none."""
        return list(dict.fromkeys(config.url for config in self._configured() or [_GITHUB_COM]))

    def secrets(self) -> tuple[str, ...]:
        forges = [*map(self.get, self.urls()), *self._hosted.values()]
        return tuple(dict.fromkeys(secret for forge in forges for secret in forge.secrets))

    async def close(self) -> None:
        for forge in [self._local, *self._hosted.values()]:
            await forge.close()

    def _known(self) -> list[ForgeConfig]:
        return [*self._configured(), _GITHUB_COM]
