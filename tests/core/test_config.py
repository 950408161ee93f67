from datetime import timedelta

import pytest
from pydantic import ValidationError

from wloop.core.config.schema import Config, FixConfig, ForgeConfig, WatchConfig
from wloop.core.model.agent import AgentChoice

CLAUDE = {"command": "claude-wrapper --flag", "model": "opus"}


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        *[(typed, 90) for typed in (90, 90.0, "90", "90s", " 90 S ", "1.5m", "1m30s", "90 seconds", "1 min 30 sec")],
        ("1h30m", 5400),
        ("100ms", 0.1),
        (0.1, 0.1),
        ("2d", 172800),
    ],
)
def test_durations_are_read_as_people_type_them(typed, seconds):
    assert WatchConfig(poll_interval=typed).poll_interval == timedelta(seconds=seconds)


@pytest.mark.parametrize("typed", ["", "soon", "1h30", "1,5s", "5 months", -1, True, float("inf"), "9" * 400, 0, "1ms"])
def test_an_unclear_or_absurd_interval_is_refused(typed):
    with pytest.raises(ValidationError, match="Write a duration"):
        WatchConfig(poll_interval=typed)


def test_the_approval_window_can_be_switched_off():
    assert WatchConfig(approval_window=0).approval_window == timedelta(0)


def test_one_string_stands_for_a_list():
    fix = FixConfig(verify="pytest -k 'a, b'", allowed_users="@ada, grace", lenses="tests")
    assert (fix.verify, fix.allowed_users, fix.lenses) == (("pytest -k 'a, b'",), ("ada", "grace"), ("tests",))
    config = Config(workspace_managers="git", review={"risky_paths": "db/, *.{sql,ddl}"})
    assert (config.workspace_managers, config.review.risky_paths) == (("git",), ("db/", "*.{sql,ddl}"))


def test_a_choice_is_read_in_any_letter_case_and_other_text_is_kept():
    config = Config(agent={"name": "Codex", "model": "GPT"}, forges=[{"url": "a.example", "kind": "Gitea"}])
    assert (config.agent.name, config.agent.model, config.forges[0].kind) == ("codex", "GPT", "gitea")


def test_a_role_inherits_only_from_its_own_agent():
    agent = Config(agent={**CLAUDE, "roles": {"shadow": "codex", "fix-check": {"model": "sonnet"}}}).agent
    assert agent.for_role("review") == AgentChoice(command=("claude-wrapper", "--flag"), model="opus")
    assert agent.for_role("fix-check") == AgentChoice(command=("claude-wrapper", "--flag"), model="sonnet")
    assert agent.for_role("shadow") == AgentChoice(name="codex")


def test_a_role_that_names_only_a_model_stays_with_the_chosen_agent():
    agent = Config(agent={"name": "codex", "roles": {"shadow": {"model": "small"}}}).agent
    assert agent.for_role("shadow") == AgentChoice(name="codex", model="small")


def test_a_repository_that_switches_agent_leaves_the_other_agents_command_and_model():
    config = Config(
        agent={**CLAUDE, "turn_timeout": "1h", "roles": {"shadow": {"model": "sonnet"}}},
        repos={"acme/api": {"agent": {"name": "codex", "roles": {"fix": {"model": "large"}}}}},
    )
    agent = config.for_repo("acme/api").agent
    assert agent.for_role("review") == AgentChoice(name="codex")
    assert agent.for_role("fix") == AgentChoice(name="codex", model="large")
    assert agent.for_role("shadow") == AgentChoice(command=("claude-wrapper", "--flag"), model="sonnet")
    assert agent.turn_timeout == timedelta(hours=1)


def test_a_repository_changes_only_the_keys_it_names():
    config = Config(
        agent=CLAUDE,
        review={"publish": "ask", "approve": "never"},
        repos={"Acme/API": {"agent": {"name": "claude"}, "review": {"approve": "trusted"}}},
    )
    own = config.for_repo("acme/api")
    assert (own.review.publish, own.review.approve, own.agent.model) == ("ask", "trusted", "opus")
    assert config.for_repo("acme/web").review.approve == "never"


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("GHE.Example.com", "https://ghe.example.com"),
        (" HTTPS://ghe.example.com:443/api/v3/ ", "https://ghe.example.com"),
        ("git.example.com:3000/Gitea/api/v1", "https://git.example.com:3000/Gitea"),
        ("https://api.github.com", "https://github.com"),
        ("http://127.0.0.1:8080/", "http://127.0.0.1:8080"),
        ("http://localhost:3000", "http://localhost:3000"),
        ("http://[::1]:3000", "http://[::1]:3000"),
    ],
)
def test_a_forge_has_one_spelling(typed, url):
    assert ForgeConfig(url=typed).url == url


@pytest.mark.parametrize(
    ("typed", "remedy"),
    [
        ("http://ghe.example.com", "Use https"),
        ("http://127.0.0.1.example.com", "Use https"),
        ("https://ada:pw@ghe.example.com", "Take the login out"),
        *[(typed, "Write the address") for typed in ("", "ssh://example.com", "example.com:port", "example.com?t=1")],
    ],
)
def test_a_forge_that_would_expose_the_token_is_refused(typed, remedy):
    with pytest.raises(ValidationError, match=remedy):
        ForgeConfig(url=typed)
