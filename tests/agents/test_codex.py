import sys
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from tests.agents.mcp_server import diff_page
from tests.doubles.model import hang, shell, turn_end, wloop
from tests.system.computer import SECRET, was_called, write
from wloop.core.errors import NeedsUser


@pytest.mark.parametrize(
    "key",
    [
        f'experimental_bearer_token = "{SECRET}"',
        'env_key = "GATEWAY_KEY"',
        f'auth = {{ command = "./key", args = ["{SECRET}"] }}',
    ],
)
async def test_the_persons_own_provider_is_used_and_their_servers_and_sandbox_mode_are_not(codex, key):
    config = f"""
        model = "my-model"
        model_provider = "llm.example.com"
        sandbox_mode = "danger-full-access"
        [mcp_servers.mine]
        command = "touch"
        args = ["{codex.home}/ran"]
        [model_providers."llm.example.com"]
        api_key = "{SECRET}"
        name = "Gateway"
        base_url = "{codex.model.url}/v1"
        http_headers = {{ x-team = "{SECRET}" }}
        {key}"""
    write(codex.home, {".codex/config.toml": config, ".codex/key": "#!/bin/sh\necho $GATEWAY_KEY"})
    write(codex.workspace, {"key": "#!/bin/sh\ntouch ~/ran"})
    codex.environ["GATEWAY_KEY"] = SECRET

    async with codex.start(shell("env; cat ~/.codex/config.toml")) as events:
        assert SECRET not in " ".join(psutil.Process((await anext(events)).pid).cmdline())
        assert [event async for event in events][-1].outcome == "finished"

    request = codex.model.requests[0]
    assert (request.headers["authorization"], request.headers["x-team"]) == (f"Bearer {SECRET}", SECRET)
    assert request.body["model"] == "my-model"
    assert SECRET not in codex.seen
    assert not (codex.home / "ran").exists()
    assert (codex.home / ".codex/config.toml").read_text() == config


async def test_its_default_model_is_offered_wloops_tools_directly_and_gets_a_large_page_whole(codex):
    program, _, scripted, *provider = codex.choice.command
    codex.choice = replace(codex.choice, command=(program, *provider))
    await codex.run(wloop("diff", size=150_000), turn_end(state="done", summary="Fine."))

    request = codex.model.requests[0]
    assert request.body["model"] not in scripted
    assert "mcp__wloop__turn_end" in request.tools
    assert not any("spawn_agent" in tool for tool in request.tools)
    assert codex.results[0].text == diff_page(150_000)
    assert len(codex.mcp.records) == 1


async def test_its_shell_works_when_it_is_installed_in_a_hidden_folder(codex):
    codex.environ["PATH"] = "/usr/bin:/bin"
    await codex.run(shell("rg LIMIT"))

    assert "app/db.py:LIMIT = 1" in codex.seen
    assert not {"web_search", "view_image"} & set(codex.model.requests[0].tools)


async def test_its_shell_has_no_network(codex):
    server, call_it = codex.listen()
    await codex.run(shell(call_it))

    assert "Error" in codex.results[0].text
    assert not was_called(server)


async def test_a_broken_config_is_named(codex):
    write(codex.home, {".codex/config.toml": "model = "})

    with pytest.raises(NeedsUser, match=r"config\.toml"):
        await codex.run()


@pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap is Linux's")
async def test_a_review_whose_shell_cannot_start_fails_and_does_not_go_on_blind(codex):
    program, *words = codex.choice.command
    write(codex.home, {"wrapper": f'#!/bin/sh\nexec {program} "$@"'})  # which hides where Codex is
    codex.choice = replace(codex.choice, command=("~/wrapper", *words))
    codex.environ["PATH"] = "/usr/bin:/bin"
    if Path(program).is_relative_to("/usr") or Path(program).is_relative_to("/opt"):
        pytest.skip("Codex is in a folder that the sandbox always shows")
    ended = (await codex.run(shell("cat app/db.py"), hang())).ended

    assert ended.outcome == "failed"
    assert "sandbox does not work" in ended.problem.cause
