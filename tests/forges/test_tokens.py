import shlex

import pytest

from tests.forges.samples import address
from wloop.core.config.schema import ForgeConfig
from wloop.core.errors import NeedsUser
from wloop.forges.protocol import BadCredentials
from wloop.forges.tokens import Token

EVERY = {name: f"dummy-{name}" for name in ("GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITEA_TOKEN", "MINE")}


@pytest.fixture
def gh(tmp_path):
    """A `gh` that prints the file `token` beside it, and notes how it was called."""
    folder = tmp_path / "bin"
    folder.mkdir()
    (folder / "gh").write_text(f'#!/bin/sh\ncd {shlex.quote(str(folder))}\necho "$@" >>calls\nexec /bin/cat token\n')
    (folder / "gh").chmod(0o755)
    return folder


@pytest.mark.parametrize(
    ("forge", "variable"),
    [
        ({"url": "https://github.com"}, "GH_TOKEN"),
        ({"url": "https://acme.ghe.com"}, "GH_TOKEN"),
        ({"url": "https://git.example.com"}, "GH_ENTERPRISE_TOKEN"),
        ({"url": "https://github.com.example.com"}, "GH_ENTERPRISE_TOKEN"),
        ({"url": "https://git.example.com", "kind": "gitea"}, "GITEA_TOKEN"),
        ({"url": "https://github.com", "token_env": "MINE"}, "MINE"),
    ],
)
async def test_each_forge_takes_its_own_variable(forge, variable, clock):
    assert await Token(ForgeConfig(**forge), EVERY, clock).get() == f"dummy-{variable}"


@pytest.mark.parametrize("settings", [{}, {"kind": "gitea"}, {"token_env": "UNSET"}])
async def test_the_token_for_github_com_goes_to_no_other_forge(github, connect, settings, tmp_path):
    forge = connect(github.url, **settings, GH_TOKEN=github.token, GITHUB_TOKEN=github.token, PATH=str(tmp_path))
    with pytest.raises(BadCredentials, match=r"There is no token for 127\.0\.0\.1"):
        await forge.viewer()
    assert github.requests == []


async def test_a_new_gh_login_ends_a_401_without_a_restart(github, connect, gh, clock):
    (gh / "token").write_text("dummy-expired\n")
    forge = connect(github.url, PATH=str(gh))
    assert not (gh / "calls").exists()
    for _ in range(3):
        with pytest.raises(BadCredentials, match="gh auth login --hostname"):
            await forge.viewer()
    (gh / "token").write_text(f"{github.token}\n")
    clock.advance(5)
    assert [await forge.viewer(), await forge.viewer()] == ["me", "me"]
    assert [request.status for request in github.requests] == [401, 200, 200]
    assert (gh / "calls").read_text() == f"auth token --hostname {github.url.removeprefix('http://')}\n" * 2
    assert set(forge.secrets) == {"dummy-expired", github.token}


async def test_a_pasted_token_is_trimmed_and_a_mangled_one_is_not_sent_or_shown(github, connect):
    assert await connect(github.url, GH_ENTERPRISE_TOKEN=f" {github.token}\r\n").viewer() == "me"
    with pytest.raises(BadCredentials) as refusal:
        await connect(github.url, GH_ENTERPRISE_TOKEN="dummy\nsecrét").viewer()
    assert ("secrét" in str(refusal.value), len(github.requests)) == (False, 1)


async def test_a_proxy_never_sees_a_token_in_the_clear(github, connect, pull):
    proxies = dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY", "all_proxy"), github.url)
    await connect(github.url, GH_ENTERPRISE_TOKEN=github.token, **proxies).find(address(pull))
    assert github.requests[0].target == "/api/graphql"  # a proxy is sent the whole URL


async def test_a_missing_certificate_file_is_named(github, connect, tmp_path):
    secure = github.url.replace("http", "https")
    with pytest.raises(NeedsUser, match="SSL_CERT_FILE"):
        await connect(secure, GH_ENTERPRISE_TOKEN=github.token, SSL_CERT_FILE=str(tmp_path / "none.pem")).viewer()
