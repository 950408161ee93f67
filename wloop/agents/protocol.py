"""What the daemon asks of an agent: one process for each message."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, Protocol

from wloop.core.errors import Problem
from wloop.core.model.confinement import Confinement
from wloop.core.model.usage import Usage

# The `meta` of every MCP tool. Without it, Claude Code withholds a large result from the model.
WHOLE_RESULTS = {"anthropic/maxResultSizeChars": 500_000}
# The daemon limits each command of the `run` tool, so an agent's own limit on a call must never be the first to end.
TOOL_PATIENCE_SECONDS = 20 * 24 * 3600  # a timer in JavaScript holds at most 24 days


@dataclass(frozen=True)
class Assignment:
    message: str
    confinement: Confinement
    mcp_url: str
    token: str = field(repr=False)
    session: str | None = None  # the one to resume
    session_usage: Usage = field(default_factory=Usage)  # spent before this process; agents report totals


@dataclass(frozen=True)
class Launched:
    """The first event. The agent gets its message only once the caller asks for the next one."""

    pid: int
    started: float  # with the pid, tells this process from a later one of the same number
    mark: str  # a variable's value that finds its descendants, even after it has exited


@dataclass(frozen=True)
class SessionOpened:
    session: str
    model: str


@dataclass(frozen=True)
class Worked:
    """One readable step, such as `Read app/db.py`."""

    kind: Literal["said", "tool", "error"]
    text: str


@dataclass(frozen=True)
class Edited:
    """Its own edit tools have finished writing or deleting these files."""

    paths: tuple[str, ...]  # from the top of the workspace
    moves: int = 0  # how many of them went to a path that the agent does not report


@dataclass(frozen=True)
class Spent:
    """What this process alone has spent so far. Each takes the place of the one before."""

    usage: Usage


@dataclass(frozen=True)
class LimitNear:
    resets_at: datetime | None


@dataclass(frozen=True)
class LimitFar:
    """No usage limit is near, whatever an earlier reply said."""


@dataclass(frozen=True)
class Ended:
    """The last event, sent once the process and its children are gone.

    `finished` only means that it exited normally. The daemon checks whether it handed over a record.
    """

    outcome: Literal["finished", "failed", "session-gone", "usage-limit", "network"]
    last_words: str = ""
    problem: Problem | None = None  # set unless the outcome is `finished`
    resets_at: datetime | None = None


AgentEvent = Launched | SessionOpened | Worked | Edited | Spent | LimitNear | LimitFar | Ended


@dataclass(frozen=True)
class Invocation:
    command: tuple[str, ...]
    env: dict[str, str] = field(repr=False)


class Agent(Protocol):
    def run(self, assignment: Assignment) -> AsyncGenerator[AgentEvent, None]:
        """Raises `NeedsUser` if it cannot start. Closing the generator ends the process and all its descendants."""

    async def version(self) -> str:
        """Raises `NeedsUser` if the program is missing or too old."""

    async def login(self) -> str:
        """How it is signed in, in a few words, with no model call. Raises `NeedsUser` if it is not."""

    def attach(self, session: str, confinement: Confinement) -> Invocation:
        """Opens the session in the agent's own interface, still without the pull request's settings."""
