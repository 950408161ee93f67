import time

import pytest

from tests.doubles.gitea import gitea  # noqa: F401
from tests.forges.samples import BASE, CHANGE, address
from tests.forges.sites import double_site, gitea_site, github_site, local_site, site  # noqa: F401
from tests.programs import clean_environment
from wloop.core.config.schema import ForgeConfig
from wloop.forges.registry import Forges


class Clock:
    def __init__(self):
        self.seconds = time.time()

    def __call__(self):
        return self.seconds

    def advance(self, seconds):
        self.seconds += seconds


@pytest.fixture
def clock(request):
    """Time stands still, except in the contract, where a real rate limit may have to pass."""
    return time.time if "site" in request.fixturenames else Clock()


@pytest.fixture
async def connect(tmp_path, clock):
    """Gives the forge at a URL, which sees only the variables that are passed."""
    opened = []

    def forge_at(url, kind="github", token_env=None, **variables):
        configured = [] if url == "local" else [ForgeConfig(url=url, kind=kind, token_env=token_env)]
        opened.append(Forges(clean_environment(tmp_path / "home", **variables), lambda: configured, clock))
        return opened[-1].get(url)

    yield forge_at
    for forges in opened:
        await forges.close()


@pytest.fixture
def forge(github, connect):
    return connect(github.url, GH_ENTERPRISE_TOKEN=github.token)


@pytest.fixture
def pull(github):
    return github.repo("acme/api", BASE).pull(CHANGE)


@pytest.fixture
async def pr(forge, pull):
    return await forge.find(address(pull))
