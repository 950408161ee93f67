"""What a loop's turns may hand over."""

import pytest

from tests.core.fix.simulation import Simulation, declined, fault, fixes, raises
from wloop.core.errors import BadRecord


def refusal(*decisions):
    with pytest.raises(BadRecord) as refused:
        Simulation().run(fix_review=[raises(fault())], fix=[fixes(*decisions)])
    return str(refused.value)


@pytest.mark.parametrize(
    ("decision", "problem"),
    [
        ({"id": "F1"}, "`decisions` lacks F1 Slow"),
        ({"id": "F9", "decision": "applied"}, "F9 is not a finding of this loop"),
        (declined(reason=None), "F1 is pushed_back, which needs `reason`"),
        (declined(decision="deferred", evidence=" "), "F1 is deferred, which needs `evidence`"),
        (declined(decision="calibrated"), "F1 is calibrated, which needs `severity`"),
        (declined(reason="only polish"), "Input should be 'already_correct'"),
        (declined(evidence="It's only polish."), "no ground to decline"),
    ],
)
def test_a_decision_without_its_grounds_goes_back(decision, problem):
    assert problem in refusal(decision)


def test_every_problem_is_listed_at_once():
    assert refusal(declined(reason=None, evidence="")).count("\n- ") == 2


def test_a_decision_on_a_finding_that_was_not_sent_changes_nothing():
    review = raises(fault(), fault("Wordy", "suggestion"))
    sim = Simulation().run(fix_review=[review], fix=[fixes({"id": "f2", "decision": "applied"})])
    assert sim.standings == {"Slow": "applied", "Wordy": "advisory"}


def test_the_fixer_asks_through_the_usual_question_and_no_option_can_publish():
    question = {"text": "Which index?", "options": [{"id": "name", "label": "On name", "verdict": "approve"}]}
    sim = Simulation().run(fix_review=[raises(fault())], fix=[fixes(state="asked", question=question, writes={})])
    assert [option.verdict for option in sim.state.question.options] == [None]
    assert sim.answer("name").round.state == "done"
