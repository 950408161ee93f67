import tomllib

import pytest

from wloop.core.config.schema import Config, ForgeConfig
from wloop.core.errors import NeedsUser
from wloop.forges.registry import Forges

GITHUB_COM, COMPANY = "https://github.com", "https://git.example.com"


def test_github_com_needs_no_entry_and_is_searched_unless_other_forges_take_its_place():
    configured = []
    forges = Forges({}, lambda: configured)
    assert (forges.urls(), forges.discoverable()) == ([GITHUB_COM], [GITHUB_COM])
    configured.append(ForgeConfig(url=COMPANY))
    assert (forges.urls(), forges.discoverable()) == ([COMPANY, GITHUB_COM], [COMPANY])
    configured.append(ForgeConfig(url=GITHUB_COM))
    assert forges.urls() == forges.discoverable() == [COMPANY, GITHUB_COM]


def test_an_unknown_host_shows_lines_that_make_it_known():
    with pytest.raises(NeedsUser) as unknown:
        Forges({}, list).get(COMPANY)
    config = Config(**tomllib.loads(unknown.value.problem.fix.partition("\n\n")[2]))
    assert Forges({}, lambda: config.forges).urls()[0] == COMPANY


async def test_an_edited_entry_takes_effect_and_its_old_token_stays_a_secret(github):
    configured = [ForgeConfig(url=github.url, token_env="OLD")]
    forges = Forges({"OLD": "dummy-old", "NEW": github.token, "GH_TOKEN": "dummy-com"}, lambda: configured)
    assert forges.get(github.url) is forges.get(f"{github.url}/")
    configured[0] = ForgeConfig(url=github.url, token_env="NEW")
    assert await forges.get(github.url).viewer() == "me"
    assert set(forges.secrets()) == {"dummy-old", github.token, "dummy-com"}
    configured.clear()
    with pytest.raises(NeedsUser):
        forges.get(github.url)
    await forges.close()
