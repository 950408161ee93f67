import pytest

from tests.core.states import changing, take_step
from wloop.core.model.draft import Draft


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
    take_step(tx, phase="deciding", draft=Draft("comment", body))
    assert (tx.state.question is not None, tx.state.writes == ()) == (held, held)
