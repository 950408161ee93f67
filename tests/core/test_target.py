from contextlib import suppress
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wloop.core.errors import NeedsUser
from wloop.core.model.pull_request import LOCAL, Address
from wloop.core.sync.target import Branch, Number, Short, parse_target

GITHUB = "https://github.com"
FORGES = [GITHUB, "https://example.com/Git", "http://127.0.0.1:3000", "http://127.0.0.1:3001", "http://[::1]:3000"]
URL = f"{GITHUB}/acme/api/pull/7"


@pytest.mark.parametrize(
    "text",
    [
        *[URL + tail for tail in ("", "/", "/files", "/commits/abc", "#discussion_r1", "?w=1", "/files?a=b@c#d")],
        *[URL + tail for tail in (".", ",", ").", "?", "。", ".diff", "\u200b", "\r\n")],
        *[form.format(URL) for form in (" {} ", "<{}>", "< {} >.", '"{}"', "“{}”", "`{}`", "({})", "**{}**")],
        f"[Add an index]({URL})",
        f"<{URL}|Add an index>",
        "HTTPS://GitHub.COM/acme/api/PULL/7",
        "github.com/acme/api/pull/7",
        "http://www.github.com/acme/api/pull/7",
        "https://github.com:443//acme/api/pull/007",
    ],
)
def test_a_url_is_read_as_people_paste_it(text):
    assert parse_target(text, FORGES) == Address(GITHUB, "acme/api", 7)


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("https://example.com/git/acme/api/pulls/7/files", Address("https://example.com/Git", "acme/api", 7)),
        ("127.0.0.1:3001/acme/.github/pulls/7", Address("http://127.0.0.1:3001", "acme/.github", 7)),
        ("http://[::1]:3000/pull/pull/pull/7", Address("http://[::1]:3000", "pull/pull", 7)),
        (" <Acme/api.js#7>, ", Short("Acme/api.js", 7)),
        ("7", Number(7)),
        ("#7", Number(7)),
        ("(#7).", Number(7)),
        ("refs/heads/7", Branch("7")),
        ("'main'", Branch("main")),
    ],
)
def test_other_forges_and_short_forms(text, target):
    assert parse_target(text, FORGES) == target


@pytest.mark.parametrize(
    "name",
    [
        "#12-fix",
        "feat/機能",
        "feat(x)-y",
        "feat(x)",
        "a+b",
        "v1.2/fix",
        "v1.2/pull/3",
        "next.js/issues/3",
        "v1.x/a/b/pull/3",
        "fix/issues/7",
        "7-up",
        "٧",
        "a@b",
        "100%",
    ],
)
def test_odd_branch_names_stay_whole(name):
    assert parse_target(name, FORGES) == Branch(name)
    url = f"file://{quote('/home/zoë/my #1 repo')}#{quote(name)}"
    assert parse_target(url, FORGES) == Address(LOCAL, "/home/zoë/my #1 repo", branch=name)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (f"{GITHUB}/acme/api/issues/7", "is an issue, acme/api#7, not a pull request"),
        (f"{GITHUB}/acme/api", "the repository acme/api, not a pull request"),
        (f"{GITHUB}/acme/api/pull/new/topic", "the repository acme/api"),
        (f"{GITHUB}/acme/api/pull/7x", "the repository acme/api"),
        ("git@github.com:acme/api.git", "the repository acme/api,"),
        (f"{GITHUB}/acme/../pull/7", "is not a pull request"),
        (GITHUB, "is not a pull request"),
        ("https://example.com/acme/api/pulls/7", "outside the forge at https://example.com/Git"),
        ("https://github.com.example.org/acme/api/pull/7", "github.com.example.org is an unknown host"),
        ("https://github.com@example.org/acme/api/pull/7", "example.org is an unknown host"),
        ("example.org/acme/api/-/merge_requests/7", "example.org is an unknown host"),
        ("http://127.0.0.1:9/acme/api/pull/7", "127.0.0.1:9 is an unknown host"),
        ("https://", "not a URL"),
        ("file:///repo", "needs a repository and a branch"),
        ("file:///repo#--force", "cannot be the name of a branch"),
        ("acme/api#0", "No pull request has the number 0"),
        ("99999999999", "No pull request has the number"),
        (" <> ", "empty"),
        pytest.param("a" * 5000, "too long", id="long"),
        *[(text, "cannot be the name of a branch") for text in ("a b", "-x", "a..b", "HEAD", "a~1", "a.lock", "a/")],
        ("a\x1b[2J", "'a\\x1b[2J'"),
    ],
)
def test_what_is_not_a_pull_request_is_called_by_its_name(text, says):
    with pytest.raises(NeedsUser) as raised:
        parse_target(text, FORGES)
    assert says in raised.value.problem.cause
    assert raised.value.problem.fix


PIECES = st.sampled_from([*FORGES, URL, "file://", "/pull/", "example.org", "a", "7", *"/#?@:.<>[]()% \n"])


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.lists(PIECES, max_size=8).map("".join))
def test_no_text_crashes_or_leads_to_an_unknown_forge(text):
    with suppress(NeedsUser):
        target = parse_target(text, FORGES)
        assert not isinstance(target, Address) or target.forge in (*FORGES, LOCAL)
