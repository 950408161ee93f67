from dataclasses import replace
from datetime import timedelta

import pytest

from tests.core.states import NOW, add_finding, changing, comment, pull_request, review, thread
from wloop.core.config.schema import WatchConfig
from wloop.core.model.publication import marker
from wloop.core.model.pull_request import Author
from wloop.core.model.round import Trigger
from wloop.core.model.watch import Stance
from wloop.core.planning.decisions import Conditions, Refresh, Start, Wait
from wloop.core.planning.planner import plan
from wloop.core.rounds.lifecycle import end_round, plan_round
from wloop.core.sync.conversation import review_triggers

OURS = comment("me", marker("1/F1"))
APPROVED = {"stance": Stance("approve", "a" * 40)}


def starts_a_round(said, *, has_findings=False, author="alice", **watch):
    pr = pull_request(author=Author(author))
    tx = changing(pr, **watch)
    if has_findings:
        add_finding(tx, status="open")
    tx.watch(pull_request=replace(pr, **said))
    return bool(review_triggers(tx.state))


@pytest.mark.parametrize(
    ("said", "details", "starts"),
    [
        ({"threads": (thread(OURS, comment("alice")),)}, {}, True),
        ({"threads": (thread(comment("bob"), comment("alice")),)}, {}, False),
        ({"threads": (thread(comment("bob"), comment("alice")),)}, {"has_findings": True}, True),
        ({"threads": (thread(OURS, comment("bob")),)}, {"has_findings": True}, False),
        ({"threads": (thread(OURS, comment("alice")),)}, APPROVED, False),
        ({"comments": (comment("alice", "Ready, @Me!"),)}, APPROVED, True),
        ({"comments": (comment("alice", "Ask @meg, or @me/team, or a@me"),)}, APPROVED, False),
        ({"comments": (comment("bob", "@me look"),)}, APPROVED, False),
        ({"comments": (comment("alice", marker("copied")),)}, {"has_findings": True}, True),
        ({"comments": (comment("me", marker("2")),)}, {"has_findings": True, "author": "me"}, False),
        ({"comments": (comment("renovate", is_bot=True),)}, {"has_findings": True, "author": "renovate"}, False),
        ({"reviews": (review("alice", "comment", "See my notes."),)}, {"has_findings": True}, True),
        ({"review_request": "1"}, APPROVED, True),
    ],
)
def test_what_starts_a_round(said, details, starts):
    assert starts_a_round(said, **details) == starts


def due(**watch):
    tx = changing(**watch)
    end_round(tx, tx.state.active, "done", "Done")
    tx.update(plan_round(tx, "review", [Trigger("reply", "@alice replied")], timedelta(0)), due_at=NOW)
    return tx.state


def test_the_conversation_is_read_again_before_a_round_starts():
    assert isinstance(plan(due(read_at=NOW - timedelta(seconds=4)), Conditions(NOW)), Refresh)
    assert isinstance(plan(due(), Conditions(NOW)), Start)


def test_the_daily_budget_holds_an_automatic_round_in_needs_me():
    state = due()
    state = replace(state, rounds=(replace(state.planned, due_at=None),))
    decision = plan(state, Conditions(NOW, WatchConfig(daily_budget_usd=20), cost_today=20.5))
    assert isinstance(decision, Wait)
    assert (decision.card, decision.reason) == ("needs-me", "Reached the daily cap of $20.00; @alice replied")
