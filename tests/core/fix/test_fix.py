"""The policy of `wloop fix`."""

import pytest

from tests.core.fix.simulation import FAILS, Simulation, declined, fault, fixes, item, raises
from tests.core.states import pull_request
from wloop.core.config.schema import RepoConfig
from wloop.core.model.fix_loop import FixLoop
from wloop.core.model.pull_request import Author, Issue
from wloop.core.model.question import Answer
from wloop.core.planning import user_actions

PASSED = "Review passed after {} iteration(s) (shadow agreed), with 0 advisory findings"
GRAVE = fault("Leaks keys", "critical")
THREE = ["correctness", "tests", "checklist"]


def test_an_iteration_is_review_fix_verify_one_commit_and_the_review_of_that_commit():
    sim = Simulation().run(fix_review=[raises(fault(), fault("Racy", line=9))])
    assert sim.events == [
        *("run test", "fix-review", "fix", "edit", "run test", "commit"),
        *("fix-review", "fix-check", "shadow"),
    ]
    assert (sim.headline, sim.round.state) == (PASSED.format(1), "done")


def test_a_clean_change_is_still_verified_and_shadowed_by_every_lens():
    sim = Simulation(lenses=THREE).run()
    assert sim.events == ["run test", *["fix-review"] * 3, *["shadow"] * 3]
    assert [turn.label for turn in sim.state.turns] == THREE * 2


def test_one_reader_covers_every_lens_of_a_small_change():
    assert Simulation(lenses=THREE, lines=300).run().events == ["run test", "fix-review", "shadow"]
    sim = Simulation(lenses=[*THREE, "naming"], lines=300).run(fix_review=[raises(fault())])
    assert [turn.kind for turn in sim.state.turns] == ["fix-review", "fix", "fix-review", "fix-check", "shadow"]
    assert sim.headline == PASSED.format(1)
    for prompt in sim.prompts["fix-review"] + sim.prompts["shadow"]:
        assert prompt.count("# Your lens") == 4


def test_a_lens_that_fails_twice_is_no_pass_and_a_retry_runs_only_that_lens():
    sim = Simulation(lenses=THREE).run(fix_review=[{}, FAILS, FAILS, FAILS, {}])
    assert (sim.events.count("fix-review"), "shadow" in sim.events) == (5, False)
    assert sim.state.problem.cause == "Not verified: the fix-review (tests) did not read aaaaaaa. The model broke."
    assert "fix-review (checklist): 1 time" in sim.round.report
    assert (sim.retry().headline, sim.events.count("fix-review")) == (PASSED.format(0), 6)


def test_a_lens_that_failed_on_an_earlier_commit_does_not_keep_the_last_from_passing():
    sim = Simulation(lenses=THREE[:2]).run(fix_review=[raises(fault()), FAILS, FAILS])
    assert sim.headline == PASSED.format(1)
    assert "Coverage gap: the fix-review (tests) of aaaaaaa did not complete. The model broke." in sim.round.report


def test_a_review_that_nobody_completed_is_no_pass_and_a_retry_runs_it_again():
    sim = Simulation().run(fix_review=[FAILS, FAILS])
    assert sim.round.problem.cause == "No reviewer completed. The model broke."
    assert sim.retry().headline == PASSED.format(0)


def test_a_fixer_that_fails_parks_the_loop_and_its_half_work_is_not_committed():
    sim = Simulation().run(fix_review=[raises(fault())], fix=[FAILS])
    assert (sim.round.problem.cause, sim.loop.commits) == ("The fixer did not finish. The model broke.", ())
    assert sim.retry().headline == PASSED.format(1)


@pytest.mark.parametrize(
    ("review", "settings", "verdict"),
    [
        (raises(GRAVE), {}, "REJECT"),
        (raises(checklist=[item("fail")]), {}, "REJECT"),
        (raises(fault()), {"verdict_severity_threshold": "important"}, "REJECT"),
        (raises(fault()), {}, "Not converged"),
        (raises(GRAVE | {"decided_by": "Keys are logged"}), {}, "Not converged"),
    ],
)
def test_what_rejects(review, settings, verdict):
    sim = Simulation(max_iterations=1, **settings).run(fix_review=[review] * 2)
    assert sim.headline == f"{verdict}: 1 open after 1 iteration(s)"


def test_an_inconclusive_item_neither_rejects_nor_reaches_the_fixer_and_is_listed_as_deferred():
    sim = Simulation().run(fix_review=[raises(checklist=[item("inconclusive"), item("pass", "It sorts")])])
    assert (sim.headline, sim.prompts["fix"]) == (PASSED.format(0), [])
    assert "- 1 passed, 0 failed, 1 inconclusive\n- Inconclusive, so deferred: It pages" in sim.round.report


def test_an_inconclusive_item_stays_listed_until_a_review_settles_it():
    first = raises(fault(), checklist=[item("inconclusive"), item("inconclusive", "It sorts")])
    sim = Simulation().run(fix_review=[first, raises(checklist=[item("pass", "It sorts")])])
    assert "- 1 passed, 0 failed, 1 inconclusive\n- Inconclusive, so deferred: It pages" in sim.round.report


@pytest.mark.parametrize(
    ("review", "settings", "is_sent"),
    [
        (raises(fault()), {}, True),
        (raises(fault(severity="suggestion")), {}, False),
        (raises(fault(severity="suggestion")), {"fix_severity_threshold": "suggestion"}, True),
        (raises(fault()), {"fix_severity_threshold": "critical"}, False),
        (raises(fault()), {"fix_severity_threshold": "critical", "verdict_severity_threshold": "important"}, True),
        (
            raises(fault(decided_by="It may be slow")),
            {"fix_severity_threshold": "critical", "verdict_severity_threshold": "important"},
            True,
        ),
        (raises(checklist=[item("fail", "Slow")]), {"fix_severity_threshold": "critical"}, True),
        (raises(fault(deferred="Its own change")), {}, False),
    ],
)
def test_what_reaches_the_fixer(review, settings, is_sent):
    sim = Simulation(**settings).run(fix_review=[review])
    assert ["F1 Slow" in prompt for prompt in sim.prompts["fix"]] == [True] * is_sent


def test_what_is_under_the_threshold_is_counted_as_advisory_and_never_shown_to_the_fixer():
    sim = Simulation().run(fix_review=[raises(fault(), fault("Wordy", "suggestion"))])
    assert "Wordy" not in sim.prompts["fix"][0]
    assert sim.headline.endswith("with 1 advisory finding")
    assert "F2 Wordy (`db.py:3`): Advisory" in sim.round.report


def test_a_critical_finding_that_the_review_defers_is_not_sent_and_still_rejects():
    sim = Simulation().run(fix_review=[raises(GRAVE | {"deferred": "Needs a migration"})])
    assert (sim.headline, sim.prompts["fix"]) == ("REJECT: 1 open after 0 iteration(s)", [])


def test_anything_that_the_check_of_a_fix_raises_reaches_the_fixer():
    sim = Simulation().run(fix_review=[raises(fault())], fix_check=[raises(fault("Stale comment", "suggestion"))])
    assert sim.standings == {"Slow": "applied", "Stale comment": "applied"}
    assert sim.events.count("fix-check") == sim.events.count("commit") == 2


def test_duplicates_of_several_reviewers_are_one_finding_with_the_gravest_grade_and_all_their_words():
    reviews = [
        raises(fault(severity="suggestion")),
        raises(fault("slow.", line=4)),
        raises(fault("No index", body="Add one")),
    ]
    sim = Simulation(lenses=THREE).run(fix_review=reviews)
    (finding,) = sim.state.findings
    assert (finding.title, finding.severity, finding.status) == ("Slow", "important", "fixed")
    assert "Also raised as: No index\n\nAdd one" in sim.prompts["fix"][0]


def test_two_findings_of_one_reviewer_on_one_line_stay_two_and_so_does_a_later_one_there():
    sim = Simulation().run(fix_review=[raises(fault(), fault("Racy")), raises(fault("Leaky"))])
    assert list(sim.standings) == ["Slow", "Racy", "Leaky"]


def test_a_finding_that_is_raised_after_its_fix_goes_back_to_the_fixer_under_its_own_id():
    reviews = [
        raises(fault()),
        raises(fault("Still slow", same_as="F1")),
        raises(earlier=[{"id": "F1", "status": "open"}]),
    ]
    sim = Simulation().run(fix_review=reviews)
    assert (sim.standings, sim.headline) == ({"Slow": "applied"}, PASSED.format(3))
    assert "An earlier fix did not settle it." in sim.prompts["fix"][1]


def test_applied_with_no_file_changed_is_not_believed():
    sim = Simulation(max_iterations=2).run(fix_review=[raises(fault())], fix=[fixes(writes={})] * 2)
    assert sim.headline == "Not converged: 1 open after 0 iteration(s)"
    assert "F1 was said to be applied, but no file has changed" in sim.notes


def test_a_push_back_is_settled_even_if_its_own_iteration_edits_that_file():
    reviews = [raises(fault(), fault("Racy")), raises(fault())]
    sim = Simulation().run(fix_review=reviews, fix=[fixes(declined())], shadow=[raises(fault())])
    assert (sim.standings["Slow"], sim.headline) == ("pushed_back", PASSED.format(1))
    assert "Settled. Do not raise these again:\n- F1 Slow" in sim.prompts["fix-review"][1]
    assert "F1 Slow (`db.py:3`): Pushed back. Already correct: See the guard." in sim.round.report


@pytest.mark.parametrize(("edited", "standing"), [("db.py", "applied"), ("api.py", "pushed_back")])
def test_a_push_back_is_checked_again_when_a_later_iteration_edits_its_file(edited, standing):
    reviews = [raises(fault(), fault("Racy")), raises(fault("Leaky")), raises(fault())]
    sim = Simulation().run(fix_review=reviews, fix=[fixes(declined()), fixes(writes={edited: "tight"})])
    assert sim.standings["Slow"] == standing
    assert ("raise it again if it holds:\n- F1 Slow" in sim.prompts["fix-review"][2]) == (edited == "db.py")


def test_deferred_and_calibrated_are_decisions_too():
    decisions = declined("F1", "deferred", reason="out_of_scope"), declined("F2", "calibrated", severity="suggestion")
    sim = Simulation().run(fix_review=[raises(fault(), fault("Racy"))], fix=[fixes(*decisions)])
    assert sim.headline == PASSED.format(0)
    assert "## Findings: important\n\n- F1 Slow (`db.py:3`): Deferred. Out of scope: See the guard." in sim.round.report
    assert (
        "## Findings: suggestion\n\n- F2 Racy (`db.py:3`): Severity calibrated. Graded suggestion" in sim.round.report
    )


def test_a_declined_rejection_is_lifted_only_by_a_second_review():
    sim = Simulation().run(fix_review=[raises(GRAVE)], fix=[fixes(declined())])
    assert (sim.events.count("fix-review"), sim.headline) == (2, PASSED.format(0))


def declined_twice(decision=None):
    return Simulation(max_iterations=1).run(fix_review=[raises(GRAVE)] * 2, fix=[fixes(decision or declined())] * 2)


@pytest.mark.parametrize("decision", [declined(), declined(decision="calibrated", severity="suggestion")])
def test_a_rejection_that_is_declined_twice_goes_to_the_person(decision):
    assert "F1 Leaks keys (`db.py:3`) rejects the change" in declined_twice(decision).state.question.text


def test_the_person_may_side_with_the_fixer_though_the_shadow_then_does_not_agree():
    sim = declined_twice().answer("accept", shadow=[raises(GRAVE)])
    assert sim.headline.startswith("Review passed after 0 iteration(s) (shadow agreement not verified)")


def test_the_person_may_side_with_the_reviewer_or_stop():
    assert declined_twice().answer("stop").headline == "REJECT: stopped at your word, with 1 open"
    sim = declined_twice().answer(text="Mask them.")
    assert ("Mask them." in sim.prompts["fix"][-1], sim.headline) == (True, PASSED.format(1))


def test_a_finding_that_the_person_dismisses_no_longer_holds_the_loop():
    sim = Simulation(max_iterations=1).run(fix_review=[raises(GRAVE)] * 2)
    user_actions.edit(sim.tx, user_actions.Edit("F1", dropped=True), RepoConfig())
    assert sim.retry().headline == PASSED.format(1)


def is_sound(command, files):
    return files["db.py"] != "broken"


def test_a_check_that_a_fix_broke_is_repaired_before_the_one_commit():
    sim = Simulation(passes=is_sound).run(fix_review=[raises(fault())], fix=[fixes(writes={"db.py": "broken"})])
    assert sim.events[2:9] == ["fix", "edit", "run test", "fix", "edit", "run test", "commit"]
    assert "`test` fails, and must pass:\n```text\nOw" in sim.prompts["fix"][1]
    assert sim.headline == PASSED.format(1)


def test_a_check_that_stays_broken_stops_the_loop_with_nothing_committed():
    sim = Simulation(passes=is_sound, max_iterations=2)
    sim.run(fix_review=[raises(fault())], fix=[fixes(writes={"db.py": "broken"})] * 2)
    assert sim.headline == "Not converged: `test` fails after the fix, which is not committed"
    assert "Left uncommitted in `/calc`: `db.py`." in sim.round.report
    assert sim.retry().headline == PASSED.format(1)


def is_touched(command, files):
    return files["db.py"] != "start"


def test_a_check_that_fails_from_the_start_is_shown_to_the_reviewers_and_is_a_finding_for_the_fixer():
    sim = Simulation(passes=is_touched).run(fix=[fixes({"id": "F1"})])  # the check tells, so it needs no decision
    assert (sim.standings, sim.headline) == ({"The check `test` fails": "applied"}, PASSED.format(1))
    assert "`test` fails:\n```text\nOw" in sim.prompts["fix-review"][0]
    assert "`test` passes." in sim.prompts["shadow"][0]


def test_a_failing_check_that_the_fixer_declines_is_no_pass_and_a_retry_gives_it_to_the_fixer_again():
    sim = Simulation(passes=is_touched).run(fix=[fixes(declined())])
    assert sim.headline == "Not converged after 0 iteration(s); `test` fails, as it did before the first fix"
    assert sim.retry().headline == PASSED.format(1)


@pytest.mark.parametrize(("verify", "pushes"), [(["lint"], 0), (["lint", "test"], 2)])
def test_a_commit_is_pushed_only_if_some_check_passed_on_it(verify, pushes):
    sim = Simulation(
        state=FixLoop(pushes=True), passes=lambda check, _: check == "test", verify=verify, max_iterations=2
    )
    assert sim.run().headline.startswith("Not converged: 1 open after 2 iteration(s); `lint` fails")
    assert sim.events.count("push") == pushes


def test_without_verify_the_headline_says_that_no_checks_ran():
    assert Simulation(verify=[]).run().headline == PASSED.format(0) + "; no checks ran"


@pytest.mark.parametrize(("answer", "pushes"), [("push", 2), ("local", 0)])
def test_without_verify_it_asks_once_before_it_pushes(answer, pushes):
    sim = Simulation(state=FixLoop(pushes=True), verify=[]).run(fix_review=[raises(fault()), raises(fault("Racy"))])
    assert ("No checks ran" in sim.state.question.text, "push" in sim.events) == (True, False)
    assert (sim.answer(answer).events.count("push"), sim.round.state) == (pushes, "done")


def test_commits_stay_local_unless_asked():
    sim = Simulation().run(fix_review=[raises(fault())])
    assert "push" not in sim.events
    assert "The commits are in the loop's own worktree, `/calc`, and are not pushed." in sim.round.report


def test_a_reviewer_who_always_finds_something_new_is_stopped_at_the_cap_after_a_closing_review():
    sim = Simulation().run(fix_review=[raises(fault(f"Fault {n}")) for n in range(8)])
    assert (sim.events.count("commit"), sim.events[-2:]) == (5, ["fix-review", "fix-check"])
    assert sim.state.problem.cause == "Not converged: 1 open after 5 iteration(s)"
    assert sim.retry().headline == PASSED.format(8)


def undoing():
    edits = [fixes(writes={"db.py": "B"}), fixes(writes={"db.py": "start", "api.py": "new"})]
    return Simulation().run(fix_review=[raises(fault()), raises(fault("Too fast"))], fix=edits)


def test_fixes_that_undo_each_other_stop_the_loop_with_a_question():
    sim = undoing()
    assert ("takes back 1111111" in sim.state.question.text, sim.events.count("commit")) == (True, 1)
    assert undoing().answer("commit").headline == PASSED.format(2)
    assert undoing().answer("stop").round.state == "failed"
    assert "Keep both." in undoing().answer(text="Keep both.").prompts["fix"][-1]


def test_the_shadow_and_the_check_of_a_fix_are_told_nothing_of_what_went_before():
    sim = Simulation().run(fix_review=[raises(fault(), fault("Racy"))], fix=[fixes(declined(), summary="Lock it")])
    for prompt in sim.prompts["shadow"] + sim.prompts["fix-check"]:
        assert not [word for word in ("Slow", "Racy", "See the guard", "Lock it") if word in prompt]


def test_a_new_important_shadow_finding_starts_another_iteration_under_any_threshold():
    sim = Simulation(fix_severity_threshold="critical").run(shadow=[raises(fault())])
    assert (sim.events.count("shadow"), sim.headline) == (2, PASSED.format(1))


@pytest.mark.parametrize(
    ("severity", "result"), [("important", "Review approved with unresolved shadow findings"), ("critical", "REJECT")]
)
def test_a_shadow_finding_with_no_iteration_left(severity, result):
    sim = Simulation(max_iterations=1).run(fix_review=[raises(fault())], shadow=[raises(fault("Racy", severity))])
    assert sim.state.problem.cause == f"{result}: 1 open after 1 iteration(s)"


def test_lesser_shadow_findings_are_counted_under_coverage_and_not_fixed():
    sim = Simulation(fix_severity_threshold="suggestion").run(shadow=[raises(fault("Wordy", "suggestion"))])
    assert sim.headline == PASSED.format(0)
    assert "## Coverage\n\n- No gaps.\n- 1 lesser shadow finding, not fixed:\n- F1 Wordy" in sim.round.report


def test_a_shadow_that_lacks_a_lens_is_no_pass():
    sim = Simulation(lenses=THREE[:2]).run(shadow=[FAILS, {}, FAILS])
    assert sim.state.problem.cause.startswith("Not verified: the shadow (correctness) did not read")
    assert (sim.retry().headline, sim.events.count("shadow")) == (PASSED.format(0), 4)


def test_a_shadow_that_rejects_has_not_verified_agreement():
    assert "(shadow agreement not verified)" in Simulation().run(shadow=[raises(verdict="request_changes")]).headline


def test_the_report_has_every_part_in_order_and_no_review_is_posted():
    issue = Issue(4, "Page the list", "It must page.", "")
    review = raises(fault(), GRAVE, checklist=[item("fail")])
    sim = Simulation(state=FixLoop(issue=issue))
    sim.run(fix_review=[review, raises(checklist=[item("pass")])], fix=[fixes(disclosures=["Pages hold 50, not 100"])])
    assert [line[3:] for line in sim.round.report.splitlines() if line.startswith("## ")] == [
        *("Findings: critical", "Findings: important", "Issue compliance", "Reviewers that completed", "Coverage"),
        *("Checklist", "Disclosures", "Checks", "Commits and cost"),
    ]
    assert "F3 It pages: Applied in 1111111" in sim.round.report
    assert "#4 Page the list: every item of the checklist passed" in sim.round.report
    assert ("It must page." in sim.prompts["fix-review"][0], sim.state.writes) == (True, ())


def test_a_later_review_is_not_asked_to_account_for_a_loops_findings():
    sim = Simulation().run(fix_review=[raises(fault("Wordy", "suggestion"))]).state
    assert (sim.finding(1).status, sim.finding(1).is_known, sim.open_findings) == ("open", False, [])


def test_another_authors_code_runs_only_at_the_commit_that_the_person_agreed_to():
    sim = Simulation(pr=pull_request(author=Author("mallory"))).run()
    assert (sim.events, sim.state.question.recommend) == ([], "stop")
    assert sim.answer(text="Hm, maybe").events == []
    sim.move_head("c" * 40)
    assert (sim.answer("run").events, "ccccccc" in sim.state.question.text) == ([], True)
    assert sim.answer("run").round.state == "done"


@pytest.mark.parametrize(
    ("second", "count"),
    [(fault("It skipped a row", line=5), 1), (fault("It skipped a row", line=9), 2), (fault("Racy", line=4), 2)],
)
def test_two_readers_reports_of_one_fault_on_neighbouring_lines_are_merged(second, count):
    sim = Simulation(lenses=THREE[:2]).run(fix_review=[raises(fault("The loop skips one")), raises(second)])
    assert len(sim.standings) == count


ASKS = {"state": "asked", "question": {"text": "Is Slow meant?", "options": [{"id": "no", "label": "Not meant"}]}}


def test_guidance_and_words_added_to_an_answer_reach_every_later_turn():
    sim = Simulation().run(fix_review=[ASKS])
    assert "guide" in user_actions.available(sim.state, all_paused=False)
    assert "next turn" in user_actions.act(sim.tx, "guide", "Keep the API.")
    user_actions.answer(sim.tx, Answer("no", "Mind the locks."), sim.config)
    assert "Keep the API." in sim.state.turns[0].message
    sim.run(fix_review=[raises(fault())])
    seeing, blind = sim.prompts["fix"] + sim.prompts["fix-review"][1:], sim.prompts["fix-check"] + sim.prompts["shadow"]
    assert [("Keep the API." in prompt, "Mind the locks." in prompt) for prompt in seeing + blind] == [(True, True)] * 4
    assert ["Is Slow meant?" in prompt for prompt in seeing + blind] == [True, True, False, False]
    assert sim.state.watch.guidance == ""


def test_words_added_to_an_answer_to_the_loops_own_question_reach_its_first_turn():
    sim = Simulation(pr=pull_request(author=Author("mallory"))).run().answer("run", "Leave the tests alone.")
    assert "Leave the tests alone." in sim.prompts["fix-review"][0]


def test_words_that_no_turn_was_left_to_get_are_kept_for_the_next_round():
    assert declined_twice().answer("stop", "Next time, mask them.").state.watch.guidance == "Next time, mask them."
