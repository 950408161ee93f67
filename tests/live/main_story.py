"""The main story, played in the scratch repository. Only `make live` collects this file."""

import os

import pytest

from tests.live.scratch import scratch_repository
from tests.live.settings import SWITCH, read_settings
from tests.stories.test_main_story import open_tab, test_from_the_first_command_to_the_approval  # noqa: F401
from tests.world import BASE


@pytest.fixture(params=["github"])
def repo(wloop):
    assert SWITCH in os.environ, "run this through `make live`"
    settings = read_settings(os.environ)
    with scratch_repository(settings, {"db.py": BASE}) as scratch:
        wloop.environ |= settings.network | {"FORGE_TOKEN": settings.tokens["person"]}
        wloop.forges = f'[[forges]]\nurl = "{settings.url}"\ntoken_env = "FORGE_TOKEN"\n'
        projects = scratch.clone(wloop.folder / "projects" / "anywhere").parent
        # With the search on, wloop would read every pull request that asks for this account's review.
        wloop.write_config({"projects_dir": str(projects), "watch.poll_interval": "2s", "watch.review_requests": "off"})
        yield scratch
        wloop.close()
