"""Events in an order that nobody intends, played on the rules alone."""

from dataclasses import replace
from datetime import timedelta

import pytest

from tests.core.states import HEAD, NOW, REVISION, add_finding, changing, comment, review, take_step
from wloop.core.model.diff import Diff
from wloop.core.model.draft import Draft
from wloop.core.model.publication import marker
from wloop.core.model.record import DraftedReview, EarlierFinding
from wloop.core.model.round import Trigger
from wloop.core.model.watch import Reviewed, Stance
from wloop.core.planning import user_actions
from wloop.core.planning.apply import carry_out, reopen
from wloop.core.planning.decisions import Bookkeeping, Conditions, Dismissed, Wait
from wloop.core.planning.planner import plan
from wloop.core.review.findings import enter
from wloop.core.rounds.lifecycle import ask, end_round, plan_round, start_round
from wloop.core.turns.diff_pages import TurnDiff

GIVEN = Conditions(NOW)
APPROVED = {"stance": Stance("approve", HEAD, REVISION.diff_id, marker("1")), "is_approved": True}


def resting(**watch):
    tx = changing(reviewed=Reviewed(REVISION, frozenset()), **watch)
    end_round(tx, tx.state.active, "done", "Done")
    return tx


def happens(tx, revision=None, **fields):
    revision = revision or tx.state.watch.revision
    tx.watch(pull_request=replace(tx.state.pr, head=revision.head, **fields), revision=revision)
    while isinstance(decision := plan(tx.state, GIVEN), Bookkeeping):
        carry_out(tx, decision, GIVEN)
    return decision


def push(tx):
    happens(tx, replace(REVISION, head="c" * 40, diff_id="second"))


def close_and_reopen(tx):
    happens(tx, state="closed")
    reopen(tx)
    return happens(tx, state="open")


def test_closing_and_reopening_loses_no_push_and_no_approval():
    tx = resting(**APPROVED)
    assert close_and_reopen(tx).card == "completed"

    push(tx)
    assert close_and_reopen(tx).reason == "@alice pushed ccccccc; it was reopened"


def test_an_approval_counts_again_once_a_push_is_taken_back():
    tx = resting(**APPROVED)
    push(tx)
    assert happens(tx, REVISION).card == "completed"


def test_a_question_on_a_push_that_is_taken_back_gets_a_round_to_replace_it():
    tx = resting()
    push(tx)
    ask(tx, start_round(tx, tx.state.planned), None, "agent", "Does this block?", (), None)
    happens(tx, REVISION)
    assert tx.state.planned.due_at


@pytest.mark.parametrize(("status", "follows"), [("open", True), ("withdrawn", False)])
def test_a_comment_during_the_first_round_is_read_once_findings_are_open(status, follows):
    tx = changing()
    happens(tx, comments=(comment("alice", "The caller escapes it."),))
    assert tx.state.planned is None

    add_finding(tx, status=status)
    take_step(tx, phase="published", draft=Draft("comment"))
    assert bool(tx.state.planned) == follows


def test_a_re_request_outlives_the_round_that_a_push_replaced():
    tx = resting()
    for kind in ("request", "push"):
        start_round(tx, plan_round(tx, "review", [Trigger(kind, kind)], timedelta(0)))
    take_step(tx, phase="deciding", draft=Draft("comment", is_silent=True))
    assert [write.kind for write in tx.state.writes] == ["review"]


def test_a_paused_pull_request_is_not_approved_again_after_a_rebase():
    tx = resting(**APPROVED, paused=True)
    rebased = replace(REVISION, head="c" * 40)
    assert isinstance(happens(tx, rebased, reviews=(review("me", "dismissed", marker("1")),)), Wait)

    user_actions.act(tx, "resume")
    assert isinstance(plan(tx.state, GIVEN), Dismissed)


def test_a_retry_after_untracking_is_watched_again():
    tx = changing()
    tx.update(tx.state.active, started_at=NOW)
    user_actions.act(tx, "untrack")
    user_actions.act(tx, "retry")
    assert (tx.state.watch.state, tx.state.planned.cause) == ("watched", "you retried")


def test_a_fixed_finding_that_the_agent_calls_open_is_reopened():
    tx = changing()
    add_finding(tx, status="fixed", marker=marker("1/F1"))
    said = DraftedReview(verdict="approve", earlier=(EarlierFinding(id="F1", status="open"),))
    entries = enter(tx, tx.state.active, [said], TurnDiff(Diff()))
    assert [(update.status, update.reply) for update in entries.updates.values()] == [("open", "This is back.")]
