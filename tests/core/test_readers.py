"""One draft from several readers, and the rule for when two findings are the same."""

from dataclasses import replace

import pytest

from tests.core.states import REVISION, add_finding, changing, diff_of, take_step
from wloop.core.config.schema import RepoConfig, ReviewConfig
from wloop.core.model.agent import AgentChoice
from wloop.core.model.publication import marker
from wloop.core.model.question import Answer
from wloop.core.model.record import RaisedFinding
from wloop.core.model.turn import Scope, Turn
from wloop.core.planning import user_actions
from wloop.core.review.draft import take_in
from wloop.core.review.second_look import with_second_look
from wloop.core.rounds.lifecycle import record_turn
from wloop.core.rounds.sameness import match_findings
from wloop.core.turns.diff_pages import TurnDiff
from wloop.core.turns.records import parse

DIFFS = TurnDiff(diff_of(" a", " b", "+c", "+d"))
WHOLE = frozenset(part.key for part in DIFFS.inline)


def fault(title="Slow", **more):
    return {"severity": "important", "title": title, "path": "db.py", "line": 3} | more


def reads(tx, verdict="comment", served=WHOLE, question=None, **review):
    turn = Turn(round_id=tx.state.active.id, kind="review", scope=Scope(REVISION), folder="", agent=AgentChoice())
    record = {"state": "asked" if question else "done", "summary": "Read.", "review": {"verdict": verdict, **review}}
    record_turn(tx, tx.add(replace(turn, served=served)), parse(record | {"question": question})[0])


def merged(tx):
    take_in(tx, tx.state.active, DIFFS, ReviewConfig())
    return tx.state.active.draft


def test_readers_who_agree_give_one_finding_with_the_gravest_grade_and_the_strictest_verdict():
    tx = changing()
    reads(tx, "approve", findings=[fault(severity="suggestion")])
    reads(tx, "request_changes", findings=[fault("No index", severity="critical"), fault("Racy", line=4)])
    draft = merged(tx)
    assert draft.verdict == "request_changes"
    assert [(f.title, f.severity) for f in tx.state.new_findings(draft)] == [
        ("No index", "critical"),
        ("Racy", "important"),
    ]
    assert "Also raised as: Slow" in tx.state.finding(1).body


@pytest.mark.parametrize(("second", "unread"), [(WHOLE, ()), (frozenset(), ("db.py",))])
def test_a_file_is_unread_only_if_no_reader_read_it(second, unread):
    tx = changing()
    reads(tx, served=frozenset())
    reads(tx, served=second)
    assert merged(tx).unread == unread


@pytest.mark.parametrize("statuses", [("open", "fixed"), ("fixed", "open")])
def test_an_earlier_finding_stays_open_if_any_reader_says_so(statuses):
    tx = changing()
    add_finding(tx, status="open", marker=marker("1/F1"))
    for status in statuses:
        reads(tx, earlier=[{"id": "F1", "status": status}])
    assert [update.status for update in merged(tx).updates] == ["open"]


def test_two_readers_ask_one_after_the_other_and_a_dropped_finding_stays_dropped():
    tx = changing()
    for text in ("First?", "Second?"):
        reads(tx, findings=[fault()], question={"text": text})
    merged(tx)
    take_step(tx)
    assert tx.state.question.text == "First?"
    user_actions.edit(tx, user_actions.Edit("F1", dropped=True), RepoConfig())
    user_actions.answer(tx, Answer(text="No."), RepoConfig())
    record_turn(tx, tx.state.turns[0], parse({"state": "done", "summary": "Fine."})[0])
    assert tx.state.new_findings(merged(tx)) == []
    take_step(tx)
    assert tx.state.question.text == "Second?"


@pytest.mark.parametrize(
    ("raised", "fellows", "matched"),
    [
        ([fault("slow.")], (), [1]),
        ([fault(line=40)], (), [1]),
        ([fault(line=40)], (1,), [None]),
        ([fault(line=40), fault()], (), [None, 1]),
        ([fault(line=40), fault(line=50)], (), [1, None]),
        ([fault(path="api.py")], (), [None]),
        ([fault("Other", path="api.py", same_as="f1")], (), [1]),
        ([fault(distinct_from=("F1",))], (1,), [None]),
        ([fault("Other")], (), [None]),
        ([fault("Other")], (1,), [1]),
        ([fault("Other", side="old")], (1,), [None]),
    ],
)
def test_which_known_finding_a_raised_one_is(raised, fellows, matched):
    known = [add_finding(changing())]
    assert match_findings([RaisedFinding(**each) for each in raised], known, fellows) == matched


@pytest.mark.parametrize(("line", "kept"), [(11, [11]), (80, [10, 80])])
def test_a_second_look_rewords_a_finding_and_replaces_none_of_that_title_elsewhere(line, kept):
    def record(at):
        return parse(
            {"state": "done", "summary": "Read.", "review": {"verdict": "comment", "findings": [fault(line=at)]}}
        )[0]

    assert [finding.line for finding in with_second_look(record(10), record(line)).findings] == kept
