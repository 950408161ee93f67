import pytest

from tests.core.loops import changing
from wloop.core.config import ReviewConfig
from wloop.core.reviewing import decide
from wloop.core.round import Draft


@pytest.mark.parametrize(
    ("body", "held"),
    [
        ("Nice.\n/lgtm", True),
        ("/approve no-issue", True),
        ("@dependabot merge", True),
        ("bors r+", True),
        ("/api/users returns 500, and so does\n/health.json", False),
        ("@alice thanks. I would not merge it yet; try /help.", False),
    ],
)
def test_a_draft_that_would_command_a_merge_bot_is_held(body, held):
    change = changing()
    round_ = change.update(change.loop.active, draft=Draft("comment", body))
    decide(change, round_, round_.draft, ReviewConfig())
    assert (change.loop.question is not None, change.loop.writes == ()) == (held, held)
