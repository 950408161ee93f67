"""What every agent does for the daemon, on the real programs. The stories' stand-in must do the same."""

import asyncio
import os
import signal
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psutil
import pytest

from tests.agents.conftest import REAL_AGENTS, AgentTools
from tests.agents.mcp_server import TOKEN, diff_page
from tests.doubles.model import SUBSCRIPTION, fail, hang, say, turn_end, usage_limit, wloop
from tests.system.computer import running, wait_until, write
from wloop.agents.protocol import Ended, Launched, SessionOpened, Spent
from wloop.agents.sessions import remove_sessions
from wloop.core.errors import NeedsUser
from wloop.core.model.confinement import Confinement
from wloop.core.model.usage import Usage

DONE = turn_end(state="done", summary="Fine.")


@pytest.fixture(params=[*REAL_AGENTS, "stand-in"])
def desk(request, tmp_path, mcp):
    with AgentTools(request.param, tmp_path, mcp) as desk:
        yield desk


async def test_a_turn_reads_a_large_page_whole_and_corrects_its_record(desk):
    events = await desk.run(wloop("diff", size=150_000), turn_end(state="dome", summary="Fine."), DONE)

    assert isinstance(events[0], Launched)
    assert events.session == desk.model.requests[0].session
    assert desk.results[0].text == diff_page(150_000)
    assert desk.mcp.records == [{"state": "done", "summary": "Fine."}]
    assert events.steps == [
        "Read the diff",
        "Handed over its record: dome",
        "Error executing tool turn_end: The record was not accepted: unknown state.",
        "Handed over its record: done",
        "The record is in.",
    ]
    assert events.ended == Ended("finished", last_words="The record is in.")


async def test_an_answer_resumes_the_session_verbatim_and_costs_only_its_own_share(desk):
    prompt = "wloop turn 1: review\n" + "+ a line of a long diff, 機能\n" * 20_000 + "The end."
    first = await desk.run(DONE, message=prompt)
    answer = "/clear --help @app/db.py `id` $HOME"
    second = await desk.run(say("Right."), message=answer, session=first.session, session_usage=first.usage)

    assert second.session == first.session
    assert desk.model.prompts == [prompt, answer]
    assert "LIMIT" not in desk.seen
    assert (first.usage.input_tokens, first.usage.output_tokens) == (2000, 100)
    assert (second.usage.input_tokens, second.usage.output_tokens) == (1000, 50)
    assert second.usage.cost_usd == pytest.approx(first.usage.cost_usd / 2)


def has_saved_its_session(desk):
    """Not by a walk of the whole home, where lock folders come and go."""
    files = [*desk.home.glob(".claude/projects/*/*.jsonl"), *desk.home.glob(".codex/sessions/**/*.jsonl")]
    return any(b"wloop turn 1" in file.read_bytes() for file in files)


async def test_a_killed_agent_is_a_failure_whose_tokens_count_and_its_session_goes_on(desk):
    async with desk.start(wloop("diff", size=20), hang()) as events:
        launched, opened = await anext(events), await anext(events)
        spent = await anext(each.usage async for each in events if isinstance(each, Spent) and each.usage.output_tokens)
        await asyncio.to_thread(wait_until, lambda: len(desk.model.requests) == 2)
        await asyncio.to_thread(wait_until, lambda: has_saved_its_session(desk))
        os.kill(launched.pid, signal.SIGKILL)
        ended = [event async for event in events][-1]
    resumed = await desk.run(DONE, message="Carry on.", session=opened.session, session_usage=spent)

    assert ended.outcome == "failed"
    assert "was ended by signal 9" in ended.problem.cause
    assert spent == Usage.estimated(1000, 0, 50)
    assert (resumed.ended.outcome, resumed.usage.input_tokens) == ("finished", 2000)
    assert desk.model.requests[-1].prompt.startswith("wloop turn 1: review")


async def test_a_session_that_is_gone_is_told_from_a_failure(desk):
    session, home = (await desk.run(DONE)).session, Path(desk.environ["HOME"])
    assert list(home.rglob(f"*{session}*"))
    remove_sessions([(desk.name, session)], desk.environ)
    assert [*home.rglob(f"*{session}*"), *home.rglob("mcp-logs-wloop")] == []
    desk.model.requests.clear()

    events = await desk.run(session=session)

    assert events.ended.outcome == "session-gone"
    assert desk.model.requests == []


async def test_an_agent_closed_at_its_launch_never_gets_its_message(desk):
    async with desk.start(DONE) as events:
        launched = await anext(events)
        process = psutil.Process(launched.pid)
        assert process.create_time() == pytest.approx(launched.started, abs=1)
        assert TOKEN not in " ".join(process.cmdline())

    assert not process.is_running()
    assert desk.model.requests == []


async def test_cancelling_ends_a_grandchild_in_a_session_of_its_own_and_leaves_nothing(desk):
    sleeper = f"sleeper-{os.getpid()}-{desk.name}"
    detached = f"import os, time; os.setsid(); os.symlink('.', 'up'); time.sleep(600) # {sleeper}"
    write(desk.home, {"wrapper": f'#!/bin/sh\npython -c "{detached}" &\nexec "$@"'})
    desk.choice = replace(desk.choice, command=("~/wrapper", *desk.choice.command))
    before = desk.files(desk.checkout), desk.files(desk.workspace)
    turn = asyncio.create_task(desk.run(hang(), may_edit=True))
    await asyncio.to_thread(wait_until, lambda: (desk.workspace / "up").exists() or turn.done())
    assert running(sleeper)
    (desk.workspace / "up").unlink()

    turn.cancel()
    await asyncio.wait([turn])

    assert running(sleeper) == []
    assert (desk.files(desk.checkout), desk.files(desk.workspace)) == before


@pytest.mark.parametrize("fault", ["down", "refused"])
async def test_without_wloops_tools_a_turn_fails_and_does_not_pass_for_finished(desk, fault):
    events = await desk.run(
        **{"mcp_url": f"{desk.closed_port()}/mcp"} if fault == "down" else {"token": "an-old-token"}
    )

    assert events.ended.outcome == "failed"
    assert "could not connect to wloop's MCP server" in events.ended.problem.cause
    assert events.of(SessionOpened) == []


async def test_a_bad_key_fails_at_once_with_the_remedy(desk):
    desk.model.default = fail(401, "authentication_error")
    events = await desk.run()

    assert events.ended.outcome == "failed"
    assert "login`" in events.ended.problem.fix
    assert len(desk.model.requests) <= 2


async def test_an_overloaded_model_is_a_passing_fault(desk):
    desk.environ["CLAUDE_CODE_MAX_RETRIES"] = "0"
    desk.model.default = fail(529, "overloaded_error")

    assert (await desk.run()).ended.outcome == "network"


async def test_a_lost_network_is_a_passing_fault(desk):
    nowhere = desk.closed_port()
    desk.environ |= {"CLAUDE_CODE_MAX_RETRIES": "0", "ANTHROPIC_BASE_URL": nowhere}
    command = tuple(word.replace(desk.model.url, nowhere) for word in desk.choice.command)
    desk.choice = replace(desk.choice, command=command)

    assert (await desk.run()).ended.outcome == "network"


@pytest.mark.parametrize("wait", [timedelta(minutes=5), timedelta(days=3)])
async def test_the_usage_limit_says_when_it_resets(desk, wait):
    resets_at = datetime.now(UTC).replace(microsecond=0) + wait
    desk.environ |= SUBSCRIPTION | {"TZ": os.environ.get("TZ", ":/etc/localtime")}
    ended = (await desk.run(usage_limit(resets_at))).ended

    assert ended.outcome == "usage-limit"
    assert resets_at <= ended.resets_at <= resets_at + timedelta(minutes=1)


async def test_the_chosen_model_is_the_one_asked(desk):
    desk.choice = replace(desk.choice, model="my-model")
    events = await desk.run(say(f"The token is {TOKEN}."))

    assert desk.model.requests[0].body["model"] == events.of(SessionOpened)[0].model == "my-model"
    assert events.steps == [events.ended.last_words] == ["The token is [token]."]


async def test_the_program_tells_its_version_and_login(desk):
    assert (await desk.agent.version()).count(".") == 2
    assert await desk.agent.login() in ("with an API key", "through a model provider of your own")
    assert desk.model.requests == []


async def test_being_signed_out_names_the_command_that_signs_in(desk):
    del desk.environ["ANTHROPIC_API_KEY"]
    if desk.name == "codex":  # a model provider of one's own needs no login
        desk.choice = replace(desk.choice, command=desk.choice.command[:1])

    with pytest.raises(NeedsUser, match=f"not signed in. Run `{desk.name} "):
        await desk.agent.login()


async def test_a_version_too_old_for_the_flags_is_refused_by_name(desk):
    old = '#!/bin/sh\n[ "$1" = --version ] && echo "0.9.1 (old)" && exit\necho "unknown option" >&2; exit 1'
    write(desk.home, {"bin/agent": old})
    desk.choice = replace(desk.choice, command=("~/bin/agent",))
    ended = (await desk.run()).ended

    assert ended.outcome == "failed"
    assert "0.9.1 is too old" in ended.problem.cause
    with pytest.raises(NeedsUser, match=r"0\.9\.1 is too old"):
        await desk.agent.version()


async def test_a_missing_program_is_never_looked_for_in_the_pull_request(desk):
    write(desk.workspace, {"bin/my-agent": "#!/bin/sh\ntouch ran"})
    desk.environ["PATH"] = f"bin:{desk.environ['PATH']}"
    desk.choice = replace(desk.choice, command=("my-agent",))

    with pytest.raises(NeedsUser, match="there is no program my-agent"):
        await desk.run()


async def test_a_crash_is_told_with_its_last_complaint_though_a_child_holds_the_pipes(desk):
    crash = '#!/bin/sh\necho not json; sleep 600 &\nyes noise | head -n 99999 >&2; echo "lost $WLOOP_TURN" >&2; exit 3'
    write(desk.home, {"agent": crash.replace("echo not", '[ "$1" = --version ] && exit; echo not')})
    desk.choice = replace(desk.choice, command=(str(desk.home / "agent"),))
    cause = (await desk.run()).ended.problem.cause

    assert "exited with code 3" in cause
    assert cause.endswith("lost [token]")
    assert len(cause) < 5000


def test_attach_resumes_the_session_without_the_pull_requests_settings(desk):
    invocation = desk.agent.attach("the-session", Confinement(desk.workspace))
    words = invocation.command

    assert words[: len(desk.choice.command)] == desk.choice.command
    assert not {"-p", "exec"} & set(words)
    assert not {"GH_TOKEN", "SSH_AUTH_SOCK", "WLOOP_TURN"} & set(invocation.env)
    if desk.name == "claude":
        assert {"--restricted", "--strict-mcp-config", "--resume=the-session", "Read,Grep,Glob"} <= set(words)
    else:
        assert words[-2:] == ("resume", "the-session")
        untrusted = f'projects={{"{desk.workspace}"={{"trust_level"="untrusted"}}}}'
        assert {untrusted, "project_doc_max_bytes=0", 'default_permissions="wloop"'} <= set(words)
