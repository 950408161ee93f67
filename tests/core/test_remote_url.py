import pytest

from wloop.core.sync.remote_url import parse_remote_url


@pytest.mark.parametrize(
    "url",
    [
        "https://github.com/acme/api",
        "https://github.com/acme/api.git/",
        "HTTPS://me:secret@GitHub.com:443/acme/api.git",
        " git@github.com:acme/api.git\n",
        "github.com:/acme/api",
        "ssh://git@ssh.github.com:443/acme/api.git",
        "git://www.github.com/acme/api",
    ],
)
def test_every_spelling_of_a_remote_names_the_same_repository(url):
    assert parse_remote_url(url) == ("github.com", "acme/api")


def test_a_forge_under_a_path_or_on_a_bare_address():
    assert parse_remote_url("https://example.com/gitea/Acme/my.api.git") == ("example.com", "Acme/my.api")
    assert parse_remote_url("http://[::1]:3000/acme/api") == ("::1", "acme/api")


@pytest.mark.parametrize("url", ["", "/src/acme/api", "../a:b/c/d", "file:///src/acme/api", "https://github.com/acme"])
def test_a_folder_or_half_a_url_names_none(url):
    assert parse_remote_url(url) is None
