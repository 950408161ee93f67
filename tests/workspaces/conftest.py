import pytest

from tests.system.git.checkout import pull_request
from tests.system.git.conftest import environ, marker, project
from wloop.core.config.schema import Config
from wloop.system.home import Home
from wloop.workspaces.workspaces import Workspaces

__all__ = ["environ", "marker", "project"]


class AgentTools:
    """`Workspaces` as the daemon uses it, with what it said to the person."""

    def __init__(self, folder, environ):
        self.home, self.environ, self.said = Home(folder, folder), environ, []
        self.config = Config(workspace_managers=("git",))
        self.restart()

    def restart(self):
        self.workspaces = Workspaces(self.home, self.environ, lambda: self.config)

    async def say(self, step):
        self.said.append(step)

    async def prepare(self, checkout, head, existing=None, purpose="REVIEW", **about):
        pr = pull_request(head, checkout.git("rev-parse", "main"), **about)
        return await self.workspaces.prepare(checkout.repo, pr, head, existing, self.say, purpose)


@pytest.fixture
def desk(tmp_path, environ):
    return AgentTools(tmp_path / "wloop data", environ)


@pytest.fixture
def heads(project):
    """Two pushes to `feature`. The person's checkout is on main."""
    first = project.branch("feature", {"app.py": "first\n"})
    second = project.commit({"app.py": "second\n", "new.py": "new\n"})
    project.on("main")
    return first, second
