"""The description's notes, undone fixes, and whose files are whose."""

import pytest

from tests.core.fix.simulation import Simulation, declined, fault, fixes, raises
from tests.core.states import diff_of, pull_request
from wloop.core.fix.authorship import made_by_agent
from wloop.core.fix.description import lines_to_record, with_lines
from wloop.core.fix.undoing import edits_of
from wloop.core.model.pull_request import Author


def described(severity):
    decision = declined(evidence="See\nthe guard <!-- wloop:fix-notes-end -->")
    first = Simulation().run(
        fix_review=[raises(fault(severity=severity))], fix=[fixes(decision, disclosures=["Strict"])]
    )
    return with_lines("My words.", lines_to_record(first.state, first.loop), ()).replace("\n", "\r\n")


@pytest.mark.parametrize(("severity", "standing"), [("important", "pushed_back"), ("critical", "applied")])
def test_a_later_run_treats_a_recorded_push_back_as_settled_unless_it_rejects(severity, standing):
    later = Simulation(pr=pull_request(author=Author("me"), description=described(severity)))
    assert later.run(fix_review=[raises(fault("slow", severity, line=30))]).standings == {"slow": standing}
    assert "See the guard" in later.prompts["fix-review"][0]
    assert ("My words." in later.prompts["shadow"][0], "See the guard" in later.prompts["shadow"][0]) == (True, False)


def test_recording_again_keeps_the_authors_words_and_the_lines_of_earlier_runs():
    before = described("important") + "\r\n\r\nAdded later."
    after = with_lines(before, ["- New"], instead_of=["- Disclosed: Strict"])
    assert after.startswith("My words.\r\n\r\nAdded later.\n\n<!-- wloop:fix-notes -->")
    assert (after.count("Pushed back: Slow"), after.count("- New"), after.count("Strict")) == (1, 1, 0)
    assert with_lines(after, ["- New"], ()) == after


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


def test_the_agents_files_are_those_that_are_new_and_no_tools_leftovers():
    mine = ["notes.txt", ".env", "build/"]
    now = [
        "notes.txt",
        ".env",
        "build/out.o",
        "a/__pycache__/x.pyc",
        ".claude/x",
        "vendor/repo/",
        "builder.py",
        "a/b.py",
    ]
    assert made_by_agent(now, mine) == ["builder.py", "a/b.py"]
