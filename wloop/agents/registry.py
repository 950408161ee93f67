"""The agents by name."""

from collections.abc import Mapping

from wloop.agents.claude import Claude
from wloop.agents.codex import Codex
from wloop.agents.protocol import Agent
from wloop.core.model.agent import AgentChoice


def make_agent(choice: AgentChoice, environ: Mapping[str, str]) -> Agent:
    return Codex(choice, environ) if choice.name == "codex" else Claude(choice, environ)
