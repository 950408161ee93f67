"""What stories use of Claude Code beyond the contract. Each play must come out the same on it and on its stand-in."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.agents.conftest import AgentTools
from tests.doubles.model import SUBSCRIPTION, call, fail, near_limit, say, wloop
from wloop.agents.protocol import LimitNear, Worked

RESET = datetime.now(UTC).replace(microsecond=0) + timedelta(hours=2)


async def a_review_near_the_usage_limit(desk):
    desk.environ |= SUBSCRIPTION
    allowed = call("Read", file_path="app/db.py"), call("Grep", pattern="LIMIT"), call("Glob", pattern="*.py")
    unreadable = call("Read", file_path="gone.py"), call("Read", file_path=__file__)
    not_offered = call("Bash", command="touch new.py"), call("Write", file_path="new.py", content="x")
    events = await desk.run(*allowed, *unreadable, *not_offered, near_limit(say("Fine."), RESET))
    read, *searches = (result.text for result in desk.results[:3])
    return events, [read.strip(), *("app/db.py" in text for text in searches)]


async def a_fix(desk):
    commands = wloop("run", command="pytest"), wloop("run", command="ruff check")
    written = call("Write", file_path="new/a.py", content="x = 1\n")
    edits = [call("Edit", file_path="new/a.py", old_string=old, new_string="2") for old in ("1", "absent")]
    events = await desk.run(*commands, written, *edits, may_edit=True)
    return events, [result.text for result in desk.results[:2]]


async def a_model_that_recovers_once(desk):
    desk.environ["CLAUDE_CODE_MAX_RETRIES"] = "1"
    overloaded = fail(529, "overloaded_error")
    events = await desk.run(fail(500), wloop("diff", size=20), overloaded, overloaded)
    return events, [result.text for result in desk.results]


async def outcome(play, desk):
    """Everything but the words of an error and the price of a token."""
    with desk:
        events, texts = await play(desk)
    return {
        "texts": texts,
        "steps": [step.kind if step.kind == "error" else step.text for step in events.of(Worked)],
        "warnings": events.of(LimitNear),
        "ending": events.ended.outcome,
        "tokens": (events.usage.input_tokens, events.usage.output_tokens),
        "tools": [set(request.tools) - {"DeferredToolPlaceholder"} for request in desk.model.requests],
        "results": [(result.tool, result.is_error) for result in desk.results],
        "files": {path.name: data for path, data in desk.files(desk.workspace).items() if path.name != ".git"},
    }


@pytest.mark.slow
@pytest.mark.parametrize("play", [a_review_near_the_usage_limit, a_fix, a_model_that_recovers_once])
async def test_the_daemon_and_the_model_cannot_tell_it_from_the_real_one(play, tmp_path, mcp):
    stand_in = await outcome(play, AgentTools("stand-in", tmp_path / "stand-in", mcp))
    real = await outcome(play, AgentTools("claude", tmp_path / "real", mcp))

    assert stand_in == real
