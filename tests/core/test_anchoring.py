import difflib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.states import add_finding, changing, diff_of
from wloop.core.model.diff import FileDiff, Hunk
from wloop.core.model.record import RaisedFinding
from wloop.core.turns.anchoring import Misplaced, SourceFile, anchor, followed, is_touched, locate

TEXT = "\ufeffimport os\r\n\r\ndef f():\r\n    return 1\r\n\x0c\r\ndef g():\r\n    return 1\r\n    return 10"


def raised(**fields):
    return RaisedFinding(**{"severity": "important", "title": "Wrong", "path": "db.py"} | fields)


@pytest.mark.parametrize(
    ("given_", "place"),
    [
        ({"line": 1, "quote": "import os"}, (None, 1)),
        ({"line": 2, "quote": "def f():"}, (None, 3)),
        ({"line": 99, "quote": "return 1"}, (None, 7)),  # the nearest whole line, not `return 10`
        ({"line": 5, "quote": "return 1"}, (None, 4)),
        ({"quote": "g()"}, (None, 6)),
        ({"start_line": 1, "line": 2, "quote": "  return 1"}, (3, 4)),
        ({"start_line": 3, "line": 4, "quote": "def f():"}, (3, 4)),
        ({"line": 1, "quote": "def g():\n    return 1\n"}, (6, 7)),
        ({"line": 8}, (None, 8)),
        ({}, (None, None)),
    ],
)
def test_the_quote_decides_the_line(given_, place):
    found = locate(raised(**given_), SourceFile(TEXT))
    assert (found.start_line, found.line) == place


@pytest.mark.parametrize(
    ("given_", "why"),
    [
        ({"line": 1, "quote": "import sys"}, "nowhere"),
        ({"line": 9}, "only 8 lines"),
        ({"start_line": 4, "line": 3}, "after"),
    ],
)
def test_a_finding_that_is_nowhere_is_refused(given_, why):
    with pytest.raises(Misplaced, match=why):
        locate(raised(**given_), SourceFile(TEXT))


def test_a_range_must_lie_in_one_hunk():
    diff, tx = diff_of(" a", "+b", " c", start=10), changing()
    places = [(10, 12), (8, 11), (None, 13)]
    assert [anchor(add_finding(tx, start_line=s, line=n), diff) for s, n in places] == [
        "lines",
        "last-line",
        "body",
    ]


def test_context_is_not_touched_but_the_neighbours_of_a_removal_are():
    tx = diff_of(" 1", "-old", "+2", " 3", " 4", "-gone", " 5", " 6")
    assert [n for n in range(1, 8) if is_touched(raised(line=n), tx)] == [2, 4, 5]


def test_a_suggestion_does_not_survive_a_change_to_its_lines():
    finding = add_finding(changing(), start_line=2, line=3, suggestion="x")
    moved = followed(finding, diff_of("+new", " 1", " 2", " 3", path="users.py", old_path="db.py"))
    assert moved == {"path": "users.py", "start_line": 3, "line": 4}
    assert followed(finding, diff_of(" 1", " 2", "-3", "+three"))["suggestion"] is None


def test_the_excerpt_is_renumbered_with_its_finding_or_shows_what_changed_there():
    finding = add_finding(changing(), line=3, excerpt=Hunk(2, 1, 2, 2, (" 2", "+3")))
    moved = followed(finding, diff_of("+new", " 1"))
    assert [new for _, new, _ in moved["excerpt"].numbered()] == [3, moved["line"]]
    assert followed(finding, diff_of(" 1", " 2", "-3", "+three"))["excerpt"].numbered()[-1] == (None, 3, "+three")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.sampled_from(["keep", "keep", "keep", "keep", "drop", "add", "edit"]), min_size=1, max_size=40),
    st.integers(0, 3),
)
def test_an_unchanged_line_is_followed_to_itself(edits, context):
    old = [f"line {n}" for n in range(len(edits))]
    becomes = {"keep": ["{}"], "drop": [], "add": ["before {}", "{}"], "edit": ["edited {}"]}
    new = [form.format(line) for line, edit in zip(old, edits, strict=True) for form in becomes[edit]]
    hunks = []
    for group in difflib.SequenceMatcher(None, old, new, autojunk=False).get_grouped_opcodes(context):
        lines = []
        for tag, a, b, c, d in group:
            same = tag == "equal"
            lines += [("-", " ")[same] + text for text in old[a:b]] + ["+" + text for text in new[c:d] if not same]
        (_, a, _, c, _), (_, _, b, _, d) = group[0], group[-1]
        hunks.append(Hunk(a + (b > a), b - a, c + (d > c), d - c, tuple(lines)))
    file = FileDiff("f", "f", "modified", tuple(hunks))

    for number, text in enumerate(old, 1):
        line, unchanged = file.follow(number)
        assert unchanged == (text in new)
        assert not unchanged or new[line - 1] == text
