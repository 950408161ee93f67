"""Events in an order that nobody intends, played on the rules alone."""

from dataclasses import replace
from datetime import timedelta

import pytest

from tests.core.loops import HEAD, NOW, REVISION, add_finding, changing, comment, review
from wloop.core import actions, ledger
from wloop.core.bookkeeping import carry_out, reopen
from wloop.core.config import ReviewConfig
from wloop.core.decisions import Bookkeeping, Conditions, Dismissed, Wait
from wloop.core.diff import Diff
from wloop.core.material import Material
from wloop.core.planner import plan
from wloop.core.publication import marker
from wloop.core.record import DraftedReview
from wloop.core.reviewing import decide
from wloop.core.round import Draft, Trigger
from wloop.core.rounds import ask, end_round, plan_round, start_round
from wloop.core.watch import Reviewed, Stance

GIVEN = Conditions(NOW)
APPROVED = {"stance": Stance("approve", HEAD, REVISION.diff_id, marker("1")), "is_approved": True}


def resting(**watch):
    change = changing(reviewed=Reviewed(REVISION, frozenset()), **watch)
    end_round(change, change.loop.active, "done", "Done")
    return change


def happens(change, revision=None, **fields):
    revision = revision or change.loop.watch.revision
    change.watch(pull_request=replace(change.loop.pr, head=revision.head, **fields), revision=revision)
    while isinstance(decision := plan(change.loop, GIVEN), Bookkeeping):
        carry_out(change, decision, GIVEN)
    return decision


def push(change):
    happens(change, replace(REVISION, head="c" * 40, diff_id="second"))


def close_and_reopen(change):
    happens(change, state="closed")
    reopen(change)
    return happens(change, state="open")


def test_closing_and_reopening_loses_no_push_and_no_approval():
    change = resting(**APPROVED)
    assert close_and_reopen(change).card == "completed"

    push(change)
    assert close_and_reopen(change).reason == "@alice pushed ccccccc; it was reopened"


def test_an_approval_counts_again_once_a_push_is_taken_back():
    change = resting(**APPROVED)
    push(change)
    assert happens(change, REVISION).card == "completed"


def test_a_question_on_a_push_that_is_taken_back_gets_a_round_to_replace_it():
    change = resting()
    push(change)
    ask(change, start_round(change, change.loop.planned), None, "agent", "Does this block?", (), None)
    happens(change, REVISION)
    assert change.loop.planned.due_at


@pytest.mark.parametrize(("status", "follows"), [("open", True), ("withdrawn", False)])
def test_a_comment_during_the_first_round_is_read_once_findings_are_open(status, follows):
    change = changing()
    happens(change, comments=(comment("alice", "The caller escapes it."),))
    assert change.loop.planned is None

    add_finding(change, status=status)
    decide(change, change.loop.active, Draft("comment", is_published=True), ReviewConfig())
    assert bool(change.loop.planned) == follows


def test_a_re_request_outlives_the_round_that_a_push_replaced():
    change = resting()
    for kind in ("request", "push"):
        round_ = start_round(change, plan_round(change, "review", [Trigger(kind, kind)], timedelta(0)))
    decide(change, round_, Draft("comment", is_silent=True), ReviewConfig())
    assert [write.kind for write in change.loop.writes] == ["review"]


def test_a_paused_pull_request_is_not_approved_again_after_a_rebase():
    change = resting(**APPROVED, paused=True)
    rebased = replace(REVISION, head="c" * 40)
    assert isinstance(happens(change, rebased, reviews=(review("me", "dismissed", marker("1")),)), Wait)

    actions.act(change, "resume")
    assert isinstance(plan(change.loop, GIVEN), Dismissed)


def test_a_retry_after_untracking_is_watched_again():
    change = changing()
    change.update(change.loop.active, started_at=NOW)
    actions.act(change, "untrack")
    actions.act(change, "retry")
    assert (change.loop.watch.state, change.loop.planned.cause) == ("watched", "you retried")


def test_a_fixed_finding_that_the_agent_calls_open_is_reopened():
    change = changing()
    add_finding(change, status="fixed", marker=marker("1/F1"))
    said = DraftedReview(verdict="approve", earlier=[{"id": "F1", "status": "open"}])
    entries = ledger.enter(change, change.loop.active, HEAD, said, Material(Diff()), {})
    assert [(update.status, update.reply) for update in entries.updates.values()] == [("open", "This is back.")]
