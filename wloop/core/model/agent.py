"""Which agent program a turn runs."""

from dataclasses import dataclass
from typing import Literal

AgentName = Literal["claude", "codex"]


@dataclass(frozen=True)
class AgentChoice:
    name: AgentName = "claude"
    command: tuple[str, ...] = ()  # if empty, the agent's usual name is looked up on PATH
    model: str | None = None
