import json

import pytest

from tests.core.states import diff_of
from wloop.core.model.diff import Diff, FileDiff
from wloop.core.turns.diff_pages import PAGE_CHARACTERS, TurnDiff


def added(path, count, text="x = 1"):
    return diff_of(*[f"+{text}"] * count, path=path).files[0]


def unread(diffs, parts, admitted=()):
    return diffs.account(frozenset(part.key for part in parts), admitted)[2]


@pytest.mark.parametrize(("count", "whole"), [(1000, True), (1001, False)])
def test_a_diff_of_a_thousand_lines_is_given_whole(count, whole):
    diffs = TurnDiff(Diff((added("a.py", 400), added("b.py", count - 400))))
    assert unread(diffs, diffs.inline) == ([] if whole else ["a.py", "b.py"])
    assert bool(diffs.listing()) != whole


def test_a_large_lock_file_does_not_push_the_code_out():
    diffs = TurnDiff(Diff((added("uv.lock", 5000), added("a.py", 3))), exempt=frozenset({"uv.lock"}))
    assert [part.path for part in diffs.inline] == ["a.py"]
    assert unread(diffs, diffs.inline) == []


def test_a_file_is_read_only_when_every_part_was_served():
    diffs = TurnDiff(Diff((added("bundle.js", 1, "x" * 3 * PAGE_CHARACTERS * 2),)))
    parts = diffs.pages.by_path["bundle.js"]
    assert max(len(part.text) for part in parts) < PAGE_CHARACTERS + 200
    assert sum(part.text.count("x") for part in parts) == 6 * PAGE_CHARACTERS
    assert (unread(diffs, parts[:-1]), unread(diffs, parts)) == (["bundle.js"], [])


def test_the_agent_can_add_to_the_unread_and_a_binary_that_may_be_code_is_among_them():
    binaries = [FileDiff(path, path, "added", is_binary=True) for path in ("logo.PNG", "hidden.js")]
    diffs = TurnDiff(Diff((added("a.py", 1), *binaries)))
    assert unread(diffs, diffs.inline, ["a.py"]) == ["a.py", "hidden.js"]


@pytest.mark.parametrize("name", ["vendor", "vendor/", "./vendor/a.py", "vendor/*.py"])
def test_a_folder_that_the_agent_left_unread_counts_as_its_files(name):
    diffs = TurnDiff(Diff((added("vendor/a.py", 1), added("vendored.py", 1))))
    assert unread(diffs, diffs.inline, [name]) == ["vendor/a.py"]


@pytest.mark.parametrize("path", ["two  spaces.py", "new\n=== line.py", " lead.py", "10.15\u202fAM.txt"])
def test_the_agent_is_shown_an_odd_name_as_it_is(path):
    (part,) = TurnDiff(Diff((added(path, 1),))).inline
    assert part.text.startswith(f"=== {json.dumps(path)} (")
