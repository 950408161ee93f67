"""The agents by name."""

from collections.abc import Mapping

from wloop.agents.claude import Claude
from wloop.agents.protocol import Agent
from wloop.core.config import AgentChoice


def make_agent(choice: AgentChoice, environ: Mapping[str, str]) -> Agent:
    return Claude(choice, environ)
