"""The description's notes, undone fixes, and whose files are whose."""

import pytest

from tests.core.fix.simulation import Simulation, declined, fault, fixes, raises
from tests.core.states import diff_of, pull_request
from wloop.core.fix.description import lines_to_record, merged, write_body
from wloop.core.fix.new_files import strangers, to_commit
from wloop.core.fix.undoing import edits_of
from wloop.core.model.fix_loop import Edits, FixLoop, Work
from wloop.core.model.pull_request import Author
from wloop.core.text.secrets import fingerprints, recalled


def described(severity):
    decision = declined(evidence="See\nthe guard <!-- wloop:fix-notes-end -->")
    first = Simulation().run(
        fix_review=[raises(fault(severity=severity))], fix=[fixes(decision, disclosures=["Strict"])]
    )
    return merged("My words.", write_body(lines_to_record(first.state, first.loop), ())).replace("\n", "\r\n")


@pytest.mark.parametrize(("severity", "standing"), [("important", "pushed_back"), ("critical", "applied")])
def test_a_later_run_treats_a_recorded_push_back_as_settled_unless_it_rejects(severity, standing):
    later = Simulation(pr=pull_request(author=Author("me"), description=described(severity)))
    assert later.run(fix_review=[raises(fault("slow", severity, line=30))]).standings == {"slow": standing}
    assert "See the guard" in later.prompts["fix-review"][0]
    assert ("My words." in later.prompts["shadow"][0], "See the guard" in later.prompts["shadow"][0]) == (True, False)


def test_recording_again_keeps_the_authors_words_and_the_lines_of_earlier_runs():
    before = described("important") + "\r\n\r\nAdded later."
    after = merged(before, write_body(["- New"], instead_of=["- Disclosed: Strict"]))
    assert after.startswith("My words.\r\n\r\nAdded later.\n\n<!-- wloop:fix-notes -->")
    assert (after.count("Pushed back: Slow"), after.count("- New"), after.count("Strict")) == (1, 1, 0)
    assert merged(after, write_body(["- New"], ())) == after


def test_the_oldest_notes_make_room_and_the_authors_words_never_do():
    notes = [f"- Disclosed: {number:03} {'x' * 500}" for number in range(100)]
    description = merged("a" * 40_000, write_body(notes, ()))
    assert len(description) < 65_536 and description.startswith("a" * 40_000) and notes[-1] in description


def test_a_whole_description_that_the_first_release_stored_adds_only_its_notes():
    assert merged("Edited since.", described("important")).startswith("Edited since.\n\n<!-- wloop:fix-notes -->")


def test_the_notes_close_no_issue_skip_no_ci_and_notify_nobody():
    decision = declined(evidence="It closes #3, says @carol")
    sim = Simulation().run(fix_review=[raises(fault("Drop [skip ci]"))], fix=[fixes(decision)])
    (line,) = lines_to_record(sim.state, sim.loop)
    assert line.startswith(
        "- Pushed back: Drop (skip ci) (`db.py:3`). Already correct: It closes issue `#3`, says `@carol`"
    )


@pytest.mark.parametrize(
    ("first", "second", "undoes"),
    [
        (["-a", "+b"], ["-b", "+a", " c", "+unrelated"], True),
        (["+guard"], ["-guard"], True),
        (["-a", "+b"], ["-b", "+c"], False),
        (["+import os", " c", "-a", "+b"], ["-import os", " c", "-b", "+d"], False),
    ],
)
def test_what_counts_as_taking_a_fix_back(first, second, undoes):
    assert bool(edits_of("1", diff_of(*first)).marks & edits_of("2", diff_of(*second)).undone) == undoes


def test_a_new_file_is_the_loops_only_if_it_was_seen_being_made():
    loop = FixLoop(work=Work(Edits("tree", ("written.py", "lib/a.py"))), made=("test.log", "build/"))
    now = ["written.py", "lib/", "test.log", "build/a.o", "mine.txt", ".env"]
    assert strangers(now, loop) == [".env", "mine.txt"]


def test_a_file_that_a_command_made_is_committed_if_the_record_names_it_or_its_folder():
    made = ["test.log", "lock.json", "gen/a.py", "gen/__pycache__/a.pyc", "gen/repo/"]
    assert to_commit(made, ["lock.json", "gen"]) == ["lock.json", "gen/a.py"]


def test_a_secret_is_found_again_by_its_fingerprint():
    prints = fingerprints(["hunter2-hunter2", "short"])
    assert (recalled("a\nurl=hunter2-hunter2;short", prints), "hunter2" in str(prints)) == ({"hunter2-hunter2"}, False)
