"""The adapters that the daemon works with."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from wloop.core.config.schema import RepoConfig
from wloop.core.errors import NeedsUser
from wloop.core.model.confinement import Confinement, Dependencies
from wloop.core.model.state import PullRequestState
from wloop.core.model.stored import Note
from wloop.core.text.secrets import holds_credential
from wloop.daemon.clock import Clock
from wloop.daemon.settings import Settings
from wloop.daemon.tasks import Tasks
from wloop.daemon.views.events import EventFeed
from wloop.forges.protocol import Forge
from wloop.forges.registry import Forges
from wloop.store.store import Store
from wloop.system.git.repository import Repository
from wloop.system.home import Home
from wloop.workspaces.protocol import Say
from wloop.workspaces.workspaces import Workspaces

_SECRET_NAME = re.compile(r"(TOKEN|SECRET|PASSWORD|API_KEY|ACCESS_KEY)$")


@dataclass(frozen=True)
class Services:
    home: Home
    environ: Mapping[str, str] = field(repr=False)
    clock: Clock
    settings: Settings
    store: Store
    forges: Forges
    workspaces: Workspaces
    tasks: Tasks = field(default_factory=Tasks)
    events: EventFeed = field(default_factory=EventFeed)
    own_tokens: set[str] = field(default_factory=set, repr=False)  # those that wloop issued and that still work
    env_values: set[str] = field(default_factory=set, repr=False)  # from the `.env` files that commands may read
    dependencies: dict[Path, Dependencies] = field(default_factory=dict)  # of each copy that commands run in

    def forge(self, state: PullRequestState) -> Forge:
        return self.forges.get(state.pr.address.forge)

    def config(self, state: PullRequestState) -> RepoConfig:
        address = state.pr.address
        return self.settings.for_repo(state.watch.project if address.is_local else self.settings.project(address.repo))

    def repository(self, state: PullRequestState) -> Repository:
        if state.watch.checkout is None:
            raise NeedsUser(f"{state.pr.address} has not been fetched yet.")
        return Repository(Path(state.watch.checkout), self.environ)

    def confinement(self, folder: Path, *, may_edit: bool) -> Confinement:
        """What an agent's own tools may touch. Its commands go through `Sandboxed`."""
        return Confinement(folder, may_edit, hidden=(self.home.state_dir, self.home.config_file))

    def secrets(self) -> list[str]:
        given = [value for name, value in self.environ.items() if _SECRET_NAME.search(name) and len(value) >= 8]
        return [*self.forges.secrets(), *self.own_tokens, *self.env_values, *given]

    def check_typed(self, text: str, limit: int) -> None:
        """What the person types is stored, shown, and sent to a model."""
        if len(text) > limit:
            raise NeedsUser(f"That text is over the limit of {limit:,} characters.", "Shorten it; nothing was changed.")
        if kind := holds_credential(text, self.secrets()):
            raise NeedsUser(f"That text holds {kind}.", "Take it out; nothing was changed.")

    def narrator(self, state: PullRequestState) -> Say:
        """Writes a step on the timeline, where a command that follows the round prints it."""
        round_ = state.planned or state.active

        async def say(text: str) -> None:
            await self.store.save(Note(watch_id=state.id, round_id=round_.id if round_ else None, text=text))

        return say
