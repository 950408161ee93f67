import pytest

from wloop.agents.environment import agent_environment

SHARED = ["HOME", "LANG", "SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS", "AWS_PROFILE", "GOOGLE_APPLICATION_CREDENTIALS"]
OWN = {
    "claude": ["ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN", "CLAUDE_CODE_USE_BEDROCK", "DISABLE_TELEMETRY"],
    "codex": ["OPENAI_API_KEY", "CODEX_API_KEY", "CODEX_HOME"],
}
NEVER = ["GH_TOKEN", "GITHUB_TOKEN", "GITEA_TOKEN", "MY_TOKEN", "AZURE_DEVOPS_EXT_PAT", "SSH_AUTH_SOCK", "GIT_DIR"]
OF_THE_SESSION_THAT_STARTED_WLOOP = ["CLAUDECODE", "CLAUDE_CODE_SESSION_ID", "CODEX_THREAD_ID"]


@pytest.mark.parametrize("agent", OWN)
def test_an_agent_gets_its_own_login_and_no_one_elses(agent):
    names = [*SHARED, *OWN["claude"], *OWN["codex"], *NEVER, *OF_THE_SESSION_THAT_STARTED_WLOOP]

    assert set(agent_environment(agent, dict.fromkeys(names, "x"))) == {"PATH", *SHARED, *OWN[agent]}


@pytest.mark.parametrize(
    ("own", "direct"), [({}, "127.0.0.1"), ({"NO_PROXY": ".corp"}, ".corp,127.0.0.1"), ({"no_proxy": "*"}, "*")]
)
def test_a_proxy_reaches_the_agent_but_never_stands_between_it_and_wloop(own, direct):
    env = agent_environment("claude", {"http_proxy": "http://proxy:3128", **own})

    assert (env["http_proxy"], env["no_proxy"], env["NO_PROXY"]) == ("http://proxy:3128", direct, direct)


def test_a_clouds_own_key_helper_can_reach_its_key_store():
    stores = dict.fromkeys(("VAULT_ADDR", "OP_ACCOUNT", "DBUS_SESSION_BUS_ADDRESS"), "x")

    assert stores.keys() <= agent_environment("claude", stores | {"CLAUDE_CODE_USE_BEDROCK": "1"}).keys()
    assert stores.keys().isdisjoint(agent_environment("claude", stores))
