"""The policy of `wloop loopfix`."""

import pytest

from tests.core.fix.simulation import CRITERIA, Simulation, declined, fault, fixes, raises
from wloop.core.errors import BadRecord

WIDER = CRITERIA | {"stop_boundary": "Anything"}


def goal(**settings):
    return Simulation("loopfix", **{"verify": [], "lenses": ["correctness", "tests"]} | settings)


def sure(title="Slow", **more):
    return fault(title, **{"evidence": "db.py:3 scans", "confidence": 80} | more)


def test_the_criteria_come_before_the_first_edit_and_each_iteration_has_one_reviewer():
    sim = goal(verify=["lint"]).run(fix_review=[raises(sure())])
    iteration = ["fix", "edit", "run unit", "run whole", "run lint", "commit", "fix-review"]
    assert sim.events == ["run lint", "criteria", *iteration, *iteration]
    assert sim.notes[1:6] == [
        "Goal: Totals are right",
        "Outcome in scope: total() counts every number",
        "Verification: `unit`, then `whole`",
        "Review condition: No fault in total()",
        "Stop boundary: Nothing but calc.py",
    ]
    assert (sim.headline, sim.round.state) == ("Goal reached after 2 iteration(s)", "done")


def test_work_that_is_done_already_is_verified_and_reviewed_without_a_commit():
    sim = goal().run(fix=[fixes(writes={})])
    assert (sim.events, sim.round.state) == (["criteria", "fix", "run unit", "run whole", "fix-review"], "done")


def test_a_finding_counts_only_with_a_confidence_of_80():
    sim = goal().run(fix_review=[raises(sure("Unsure", confidence=79), sure("Small", severity="suggestion"))])
    assert sim.standings == {"Small": "applied"}


@pytest.mark.parametrize(
    ("scripts", "problem"),
    [
        ({"criteria": [{"criteria": None}]}, "needs `criteria`"),
        ({"fix_review": [raises(fault(confidence=90))]}, "needs `evidence` and `confidence`"),
        ({"fix": [fixes(criteria_status=[])]}, "`criteria_status` must say"),
        ({"fix": [fixes(criteria_status=[{"outcome": "All outcomes", "holds": True}])]}, "counts every number"),
        ({"fix": [fixes(criteria=WIDER)]}, "change only through a question"),
    ],
)
def test_what_a_goal_loop_sends_back(scripts, problem):
    with pytest.raises(BadRecord, match=problem):
        goal().run(**scripts)


@pytest.mark.parametrize(
    ("answer", "record", "boundary"),
    [
        ({"option": "adopt"}, fixes(), "Anything"),
        ({"option": "keep"}, fixes(), "Nothing but calc.py"),
        ({"text": "Yes, do."}, fixes(criteria=WIDER), "Anything"),
        ({"text": "No."}, fixes(), "Nothing but calc.py"),
    ],
)
def test_the_criteria_change_only_through_a_question(answer, record, boundary):
    sim = goal().run(fix=[fixes(state="asked", question={"text": "Widen it?"}, criteria=WIDER, writes={})])
    assert "Stop boundary: Anything" in sim.state.question.text
    assert sim.loop.criteria.stop_boundary == "Nothing but calc.py"
    assert sim.answer(**answer, fix=[record]).loop.criteria.stop_boundary == boundary


def test_wrong_findings_are_rejected_and_broad_ones_deferred_and_each_pass_and_the_report_say_so():
    review = raises(sure(), sure("Wrong"), sure("Broad"), sure("Elsewhere", deferred="Another module"))
    second = fixes(declined("F2"), declined("F3", "deferred"), assumptions=["Rounds as sum() does"], risks=["Floats"])
    sim = goal().run(fix_review=[review], fix=[fixes(), second])
    start = sim.notes.index("Fixing now: F1 Slow") - 1
    assert sim.notes[start : start + 5] == [
        "Criteria: total() counts every number: holds",
        "Fixing now: F1 Slow",
        "Rejecting: F2 Wrong",
        "Deferring: F3 Broad",
        "Next: Running `unit`",
    ]
    sections = dict(part.split("\n\n", 1) for part in sim.round.report.split("\n## ")[1:])
    assert "2 iterations\n- Last review, of 2222222" in sections["Loop"]
    assert "total() counts every number: holds" in sections["Criteria"]
    assert ("F1 Slow" in sections["Fixes"], "F2 Wrong" in sections["Rejected"]) == (True, True)
    assert all(name in sections["Deferred to the final audit"] for name in ("F3 Broad", "F4 Elsewhere"))
    assert sections["Checks"] == "- `unit`: passed\n- `whole`: passed\n"
    assert (sections["Assumptions"], sections["Remaining risk"]) == ("- Rounds as sum() does\n", "- Floats\n")


def test_the_smallest_check_runs_first_and_its_failure_spares_the_rest():
    sim = goal(passes=lambda _, files: files["db.py"] != "bad").run(fix=[fixes(writes={"db.py": "bad"})])
    assert sim.events[1:9] == ["fix", "edit", "run unit", "fix", "edit", "run unit", "run whole", "commit"]


def test_an_outcome_that_does_not_hold_keeps_it_going():
    unmet = fixes(criteria_status=[{"outcome": "total() counts every number", "holds": False}])
    assert goal().run(fix=[unmet]).headline == "Goal reached after 2 iteration(s)"


def test_at_the_cap_it_asks_with_how_many_ran_what_recurs_what_was_tried_and_what_to_decide():
    tries = [fixes(summary="Add an index"), fixes(summary="Add a cache")]
    sim = goal(max_iterations=2).run(fix_review=[raises(sure())] * 2, fix=tries)
    text = sim.state.question.text
    assert text.startswith("2 iterations ran without converging.\n\nWhat recurs: F1 Slow (back 1 time).")
    assert "What was tried:\n1. Add an index\n2. Add a cache\n\nThe decision needed:" in text
    assert sim.answer(text="Page it.").round.state == "done"
    assert "Page it." in sim.prompts["fix"][-1]


def test_a_verification_that_never_passes_is_never_committed_and_ends_in_the_same_question():
    sim = goal(passes=lambda *_: False, max_iterations=3).run()
    assert (sim.events.count("fix"), "commit" in sim.events) == (3, False)
    assert "What recurs: `unit` fails." in sim.state.question.text
    assert sim.answer("stop").round.state == "failed"
