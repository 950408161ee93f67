import sys
from contextlib import aclosing

import pytest

from tests.agents.mcp_server import TOKEN, McpServer
from tests.doubles.model import Model
from tests.programs import program
from tests.system.computer import Computer
from wloop.agents.protocol import Assignment, SessionOpened, Spent, Worked
from wloop.agents.registry import make_agent
from wloop.core.model.agent import AgentChoice
from wloop.core.model.confinement import Confinement
from wloop.core.model.usage import Usage

REAL_AGENTS = [pytest.param(name, marks=pytest.mark.slow) for name in ("claude", "codex")]


class Events(list):
    def of(self, kind):
        return [event for event in self if isinstance(event, kind)]

    @property
    def ended(self):
        return self[-1]

    @property
    def session(self):
        return self.of(SessionOpened)[0].session

    @property
    def usage(self):
        return [Spent(Usage()), *self.of(Spent)][-1].usage

    @property
    def steps(self):
        return [step.text for step in self.of(Worked)]


class AgentTools(Computer):
    """An agent on that computer, with the scripted model and an MCP server."""

    def __init__(self, kind, folder, mcp):
        """`kind` is "claude", "codex", or "stand-in" for the program that takes Claude Code's place in stories."""
        name = "claude" if kind == "stand-in" else kind
        model = Model(stand_in=kind == "stand-in")
        super().__init__(folder, model_url=model.url)
        self.name, self.mcp, self.model = name, mcp, self.enter_context(model)
        self.choice = AgentChoice(name=name, command=tuple(model.command(name)))
        mcp.records.clear()
        if sys.platform == "linux":
            program("bwrap")

    @property
    def agent(self):
        return make_agent(self.choice, self.environ)

    def start(self, *steps, message="wloop turn 1: review", may_edit=False, **assignment):
        self.model.script(*steps)
        usual = {"confinement": Confinement(self.workspace, may_edit), "mcp_url": self.mcp.url, "token": TOKEN}
        return aclosing(self.agent.run(Assignment(message, **usual | assignment)))

    async def run(self, *steps, **assignment):
        async with self.start(*steps, **assignment) as events:
            return Events([event async for event in events])

    @property
    def results(self):
        return self.model.requests[-1].tool_results

    @property
    def seen(self):
        """Everything that reached the model."""
        return self.model.requests[-1].text


@pytest.fixture(scope="module")
def mcp():
    with McpServer() as server:
        yield server


@pytest.fixture(params=REAL_AGENTS)
def desk(request, tmp_path, mcp):
    with AgentTools(request.param, tmp_path, mcp) as desk:
        yield desk


@pytest.fixture
def claude(tmp_path, mcp):
    with AgentTools("claude", tmp_path, mcp) as desk:
        yield desk


@pytest.fixture
def codex(tmp_path, mcp):
    with AgentTools("codex", tmp_path, mcp) as desk:
        yield desk
