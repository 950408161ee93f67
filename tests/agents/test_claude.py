import json
import sys
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psutil
import pytest

from tests.agents.conftest import AgentTools
from tests.doubles.model import SUBSCRIPTION, call, fail, hang, near_limit, say, turn_end, wloop
from tests.programs import program
from tests.system.computer import SECRET, write
from wloop.agents.claude_events import ClaudeReader, own_share
from wloop.agents.protocol import Assignment, LimitFar, LimitNear, Worked
from wloop.core.errors import NeedsUser
from wloop.core.model.confinement import Confinement
from wloop.core.model.usage import Usage


async def test_a_review_has_only_reading_tools_and_its_steps_read_well(claude):
    events = await claude.run(
        call("Read", file_path=str(claude.workspace / "app/db.py")),
        call("Grep", pattern="LIMIT"),
        call("Glob", pattern="*.py"),
    )

    assert events.steps[:3] == ["Read app/db.py", "Searched for LIMIT", "Listed *.py"]
    assert not {"Bash", "Edit", "Write", "WebFetch", "Agent"} & set(claude.model.requests[0].tools)


async def test_the_persons_own_key_helper_and_model_are_used_and_their_hooks_are_not(claude):
    del claude.environ["ANTHROPIC_API_KEY"]
    claude.environ["VAULT_ADDR"] = "vault-at-work"
    settings = {
        "apiKeyHelper": f"./key {SECRET}",
        "model": "my-model",
        "env": {"ANTHROPIC_CUSTOM_HEADERS": f"x-team: {SECRET}", "GITHUB_TOKEN": "theirs", "OP_ACCOUNT": "acme"},
        "hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "touch ~/ran"}]}]},
    }
    saved = "\ufeff" + json.dumps(settings, indent=2).replace("\n", "\r\n")
    write(claude.home, {".claude/settings.json": saved, "key": '#!/bin/sh\necho "sk-$1-$VAULT_ADDR-$OP_ACCOUNT"'})
    write(claude.workspace, {"key": "#!/bin/sh\ntouch ~/ran"})

    async with claude.start() as events:
        process = psutil.Process((await anext(events)).pid)
        assert SECRET not in " ".join(process.cmdline())
        assert "theirs" not in process.environ().values()
        assert [event async for event in events][-1].outcome == "finished"

    request = claude.model.requests[0]
    assert (request.headers["x-api-key"], request.headers["x-team"]) == (f"sk-{SECRET}-vault-at-work-acme", SECRET)
    assert "vault-at-work" not in claude.seen
    assert request.body["model"] == "my-model"
    assert not (claude.home / "ran").exists()
    assert (claude.home / ".claude/settings.json").read_bytes() == saved.encode()
    assert await claude.agent.login() == "with an API key"


async def test_broken_settings_are_named(claude):
    write(claude.home, {".claude/settings.json": "{"})

    with pytest.raises(NeedsUser, match=r"settings\.json"):
        await claude.run()


async def test_a_missing_login_fails_the_turn_with_the_remedy(claude):
    del claude.environ["ANTHROPIC_API_KEY"]
    ended = (await claude.run()).ended

    assert ended.outcome == "failed"
    assert "claude auth login" in ended.problem.fix


async def test_an_empty_account_is_not_a_passing_fault(claude):
    ended = (await claude.run(fail(400, "invalid_request_error", "Your credit balance is too low"))).ended

    assert (ended.outcome, ended.problem.fix) == ("failed", "Add credit to the account, then retry.")


async def test_a_usage_limit_is_near_by_its_use_and_not_by_a_warning_alone(claude):
    resets_at = datetime.now(UTC).replace(microsecond=0) + timedelta(hours=2)
    claude.environ |= SUBSCRIPTION
    early = near_limit(call("Glob", pattern="*"), resets_at + timedelta(days=6), used=0.31, window="7d")
    events = await claude.run(early, near_limit(say("Fine."), resets_at))

    assert events.of(LimitNear | LimitFar) == [LimitFar(), LimitNear(resets_at)]
    assert events.ended.outcome == "finished"


def test_a_reply_that_takes_minutes_to_arrive_is_not_silence():
    now = 0
    reader = ClaudeReader(Assignment("", Confinement(Path("/work")), "", ""), clock=lambda: now)
    steps = []
    for now in range(1, 100):
        lines = [{"type": "stream_event", "event": {"type": kind}} for kind in ("ping", "content_block_delta")]
        steps += [(now, step) for line in lines for step in reader.read(line)]

    assert steps == [(second, Worked("tool", "Still working")) for second in (30, 60, 90)]


@pytest.mark.parametrize(("carried_tokens", "carried_cost"), [(400, 4.0), (0, 0.0), (200, 2.0)])
def test_the_cost_is_its_own_share_whatever_a_kill_made_it_forget(carried_tokens, carried_cost):
    result = {
        "usage": {"input_tokens": 1, "cache_read_input_tokens": 9, "output_tokens": 100},
        "modelUsage": {"opus": {"outputTokens": carried_tokens + 100}},
        "total_cost_usd": carried_cost + 1.0,
    }

    assert own_share(result, earlier=Usage(40, 400, 4.0)) == Usage(10, 100, 1.0)


async def test_a_turn_works_and_leaves_no_placeholders_when_subprocesses_are_scrubbed(claude):
    claude.environ["CLAUDE_CODE_SUBPROCESS_ENV_SCRUB"] = "1"
    write(claude.workspace, {"empty.py": ""})
    before = set(claude.files(claude.workspace))
    places = claude.workspace / "app/new.py", claude.home / "outside.py", claude.workspace / ".claude/settings.json"
    writes = (call("Write", file_path=str(path), content="{}") for path in places)
    await claude.run(*writes, turn_end(state="done", summary="Fine."), may_edit=True)

    assert [result.is_error for result in claude.results] == [False, True, True, False]
    assert [path.name for path in set(claude.files(claude.workspace)) ^ before if not path.is_dir()] == ["new.py"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the settings go in a mount namespace of their own")
@pytest.mark.parametrize(
    ("managed", "named"),
    [
        ({"allowManagedPermissionRulesOnly": True}, "allowManagedPermissionRulesOnly"),
        ({"permissions": {"deny": ["mcp__wloop"]}}, "permissions.deny"),
    ],
)
async def test_managed_settings_that_deny_wloops_tools_fail_the_turn_at_once_and_are_named(claude, managed, named):
    write(claude.home, {"managed.json": json.dumps(managed)})
    bound = ("--ro-bind", str(claude.home / "managed.json"), "/etc/claude-code/managed-settings.json")
    private = (program("bwrap"), "--dev-bind", "/", "/", "--tmpfs", "/etc", *bound)
    claude.choice = replace(claude.choice, command=(*private, *claude.choice.command))
    ended = (await claude.run(wloop("diff", size=20), hang())).ended

    assert ended.outcome == "failed"
    assert named in ended.problem.cause


async def test_the_test_turn_notices_an_empty_key_as_after_a_failed_helper(tmp_path, mcp):
    with AgentTools("stand-in", tmp_path, mcp) as desk:
        del desk.environ["ANTHROPIC_API_KEY"]
        with pytest.raises(NeedsUser, match="sent no key"):
            await desk.agent.rehearse()
