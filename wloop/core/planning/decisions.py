"""What the planner can decide, and the facts beyond one pull request that it decides on."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from wloop.core.config.schema import RepoConfig, WatchConfig
from wloop.core.model.round import Round
from wloop.core.model.workspace import Card
from wloop.core.model.write import Write
from wloop.core.rounds.steps import Step

Move = Literal["you", "author", "reviewers", "agent", "wloop", "nobody"]


@dataclass(frozen=True)
class Conditions:
    now: datetime
    watch: WatchConfig = field(default_factory=WatchConfig)
    repo: RepoConfig = field(default_factory=RepoConfig)
    all_paused: bool = False
    limit_reached_until: datetime | None = None
    limit_near_until: datetime | None = None
    automatic_rounds_today: int = 0
    cost_today: float = 0.0
    writing_until: datetime | None = None  # the person has a dialog open on this pull request


@dataclass(frozen=True)
class Decision:
    reason: str


@dataclass(frozen=True)
class Wait(Decision):
    card: Card = "reviewing"
    move: Move = "wloop"
    until: datetime | None = None


@dataclass(frozen=True)
class Refresh(Decision):
    """Read the pull request from its forge."""


@dataclass(frozen=True)
class Examine(Decision):
    """Fetch the head, and find out whether the diff has changed."""


@dataclass(frozen=True)
class Send(Decision):
    write: Write


@dataclass(frozen=True)
class Advance(Decision):
    """The active round takes its next step."""

    round: Round
    step: Step


@dataclass(frozen=True)
class Tidy(Decision):
    """Remove the workspace, if nothing would be lost."""


@dataclass(frozen=True)
class Clear(Decision):
    """Remove the refs and the agent's sessions of a pull request that is finished."""


@dataclass(frozen=True)
class Bookkeeping(Decision):
    """Changes only the store, so it is decided and carried out in one transaction."""


@dataclass(frozen=True)
class Retire(Bookkeeping):
    """The pull request is merged or closed."""


@dataclass(frozen=True)
class Forget(Bookkeeping):
    """Take it out of the views."""


@dataclass(frozen=True)
class Weigh(Bookkeeping):
    """Something has happened on the forge."""


@dataclass(frozen=True)
class Recall(Bookkeeping):
    """Another wloop has written in the person's name."""


@dataclass(frozen=True)
class Dismissed(Bookkeeping):
    """The forge no longer counts our verdict."""


@dataclass(frozen=True)
class Withdraw(Bookkeeping):
    write: Write


@dataclass(frozen=True)
class SetWindow(Bookkeeping):
    round: Round
    due_at: datetime | None


@dataclass(frozen=True)
class Drop(Bookkeeping):
    round: Round


@dataclass(frozen=True)
class Start(Bookkeeping):
    round: Round
