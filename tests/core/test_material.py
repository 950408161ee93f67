import json

import pytest

from tests.core.loops import diff_of
from wloop.core.diff import Diff, FileDiff
from wloop.core.material import PAGE_CHARACTERS, Material


def added(path, count, text="x = 1"):
    return diff_of(*[f"+{text}"] * count, path=path).files[0]


def unread(material, parts, admitted=()):
    return material.account(frozenset(part.key for part in parts), admitted)[2]


@pytest.mark.parametrize(("count", "whole"), [(1000, True), (1001, False)])
def test_a_diff_of_a_thousand_lines_is_given_whole(count, whole):
    material = Material(Diff((added("a.py", 400), added("b.py", count - 400))))
    assert unread(material, material.inline) == ([] if whole else ["a.py", "b.py"])
    assert bool(material.listing()) != whole


def test_a_large_lock_file_does_not_push_the_code_out():
    material = Material(Diff((added("uv.lock", 5000), added("a.py", 3))), exempt=frozenset({"uv.lock"}))
    assert [part.path for part in material.inline] == ["a.py"]
    assert unread(material, material.inline) == []


def test_a_file_is_read_only_when_every_part_was_served():
    material = Material(Diff((added("bundle.js", 1, "x" * 3 * PAGE_CHARACTERS * 2),)))
    parts = material.pages.by_path["bundle.js"]
    assert max(len(part.text) for part in parts) < PAGE_CHARACTERS + 200
    assert sum(part.text.count("x") for part in parts) == 6 * PAGE_CHARACTERS
    assert (unread(material, parts[:-1]), unread(material, parts)) == (["bundle.js"], [])


def test_the_agent_can_add_to_the_unread_and_a_binary_that_may_be_code_is_among_them():
    binaries = [FileDiff(path, path, "added", is_binary=True) for path in ("logo.PNG", "hidden.js")]
    material = Material(Diff((added("a.py", 1), *binaries)))
    assert unread(material, material.inline, ["a.py"]) == ["a.py", "hidden.js"]


@pytest.mark.parametrize("name", ["vendor", "vendor/", "./vendor/a.py", "vendor/*.py"])
def test_a_folder_that_the_agent_left_unread_counts_as_its_files(name):
    material = Material(Diff((added("vendor/a.py", 1), added("vendored.py", 1))))
    assert unread(material, material.inline, [name]) == ["vendor/a.py"]


@pytest.mark.parametrize("path", ["two  spaces.py", "new\n=== line.py", " lead.py", "10.15\u202fAM.txt"])
def test_the_agent_is_shown_an_odd_name_as_it_is(path):
    (part,) = Material(Diff((added(path, 1),))).inline
    assert part.text.startswith(f"=== {json.dumps(path)} (")
