"""The places where the contract is held: GitHub or its double, real Gitea, and plain git."""

import functools
import os
import signal
from collections.abc import Callable
from dataclasses import dataclass, field

import pytest

from tests.doubles.github.storage import Storage, git
from tests.forges.samples import BASE, CHANGE, address, shared_repo
from tests.live.pace import Pace, PatientForge
from tests.live.rehearsal import variables_for
from tests.live.scratch import scratch_repository
from tests.live.settings import SWITCH, read_settings
from wloop.core.model.pull_request import LOCAL, Address

GITEA = pytest.param("gitea", marks=pytest.mark.slow)
hosted = pytest.mark.parametrize("site", ["github", GITEA], indirect=True)
on_github = pytest.mark.parametrize("site", ["github"], indirect=True)
# For a test that reaches beyond one repository, which `make live` must not.
on_a_whole_server = pytest.mark.parametrize("site", ["double", GITEA], indirect=True)


@dataclass
class Site:
    forge: object
    pull: Callable
    address: Callable = address
    repo: object = None
    server: object = None
    connect: Callable | None = None  # the same forge with another FORGE_TOKEN
    person: str = "me"
    author: str = "alice"
    colleague: str = "bob"
    team: str = "core"
    base_branch: str = "main"
    to_default_branch: dict = field(default_factory=dict)  # what `pull` needs for that
    page_size: int = 5
    network: dict = field(default_factory=dict, repr=False)
    attempts: Callable = Pace(0.02).attempts

    async def opened(self, files=CHANGE, **details):
        pull = self.pull(files, **details)
        return pull, await self.forge.find(self.address(pull))


class LocalBranch:
    def __init__(self, storage, files, branch="add-index", title="Add an index", body=""):
        self.storage, self.branch, self.head = storage, branch, storage.ref("refs/heads/main")
        self.push(files, f"{title}\n\n{body}")

    def push(self, files, message="Address the review"):
        self.head = self.storage.commit(self.head, files, [self.head], message, "alice")
        self.storage.set_ref(f"refs/heads/{self.branch}", self.head)

    def merge(self):
        self.storage.set_ref("refs/heads/main", self.head)

    def close(self):
        self.storage.delete_ref(f"refs/heads/{self.branch}")


@pytest.fixture(params=["github", GITEA, "local"])
def site(request):
    return request.getfixturevalue(f"{request.param}_site")


@pytest.fixture
def github_site(request, connect):
    """GitHub itself under `make live`, and otherwise the double. Either is reached through the public API alone."""
    if SWITCH in os.environ:
        settings, page_size = read_settings(os.environ), 100
        # asyncio replaces the default handler, and would put Ctrl-C off until the next `await`, minutes later.
        signal.signal(signal.SIGINT, functools.partial(signal.default_int_handler))
    else:
        double = request.getfixturevalue("github")
        page_size = double.page_size = Site.page_size
        settings = read_settings(variables_for(double))
    with_token = functools.partial(connect, settings.url, "github", "FORGE_TOKEN", **settings.network)
    with scratch_repository(settings, BASE) as repo:
        yield Site(
            PatientForge(with_token(FORGE_TOKEN=settings.tokens["person"]), repo.pace),
            repo.pull,
            repo=repo,
            connect=with_token,
            person=repo.person.login,
            author=repo.author.login,
            colleague=repo.colleague.login,
            team=settings.team,
            base_branch=repo.base_branch,
            to_default_branch={"base": repo.default_branch},
            page_size=page_size,
            network=settings.network,
            attempts=repo.pace.attempts,
        )


@pytest.fixture
def double_site(github, connect):
    return _whole_server(github, "github", github.repo("acme/api", BASE), connect)


@pytest.fixture
def gitea_site(gitea, connect):
    return _whole_server(gitea, "gitea", shared_repo(gitea), connect)


@pytest.fixture
def local_site(connect, tmp_path):
    git("init", "--initial-branch=main", tmp_path / "api")
    storage = Storage(tmp_path / "api/.git")
    storage.set_ref("refs/heads/main", storage.commit(None, BASE, [], "Start", "bob"))
    return Site(
        connect(LOCAL),
        functools.partial(LocalBranch, storage),
        lambda pull: Address(LOCAL, str(tmp_path / "api"), branch=pull.branch),
    )


def _whole_server(server, kind, repo, connect):
    with_token = functools.partial(connect, server.url, kind, "FORGE_TOKEN")
    return Site(with_token(FORGE_TOKEN=server.token), repo.pull, repo=repo, server=server, connect=with_token)
