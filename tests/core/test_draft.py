import pytest

from tests.core.states import changing
from wloop.core.config.schema import ReviewConfig
from wloop.core.model.draft import Draft
from wloop.core.review.draft import decide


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
    tx = changing()
    round_ = tx.update(tx.state.active, draft=Draft("comment", body))
    decide(tx, round_, round_.draft, ReviewConfig())
    assert (tx.state.question is not None, tx.state.writes == ()) == (held, held)
