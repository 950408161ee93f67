import html
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from wloop.core.model.diff import Diff, FileDiff, Hunk
from wloop.server.cockpit import diff_pages
from wloop.server.cockpit.highlighting import hunk_lines


def hunk_of(lines, start=1):
    old, new = (sum(line[0] != other for line in lines) for other in "+-")
    return Hunk(start, old, start, new, tuple(lines))


def plain(line):
    return html.unescape(re.sub(r"<[^>]*>", "", line.html))


@settings(max_examples=40, deadline=None)
@given(
    st.sampled_from(["a.py", "a.html", "Makefile", "a.md", "a.unknown"]),
    st.lists(st.from_regex(r"[-+ ][ a<>&\"'#`\\\t]{0,12}", fullmatch=True), max_size=8),
)
def test_colouring_never_changes_the_code(path, lines):
    assert [line.sign + plain(line) for line in hunk_lines(path, hunk_of(lines))] == lines


def test_a_removed_quote_does_not_colour_what_was_added():
    _, added = hunk_lines("a.py", hunk_of(['-text = """', "+return 1"]))
    assert added.html == '<span class="t-keyword">return</span> <span class="t-number">1</span>'


def test_characters_that_would_reorder_or_hide_code_are_shown():
    (line,) = hunk_lines("a.txt", hunk_of(["+a\u202eb\rc\r"]))
    assert plain(line) == "a‹U+202E›b‹U+000D›c"


def test_the_pages_of_a_diff_hold_each_file_and_line_once_with_its_numbers():
    sizes = {"a.py": [1000, 7], "logo.png": [], "b.py": [185], "c.py": [300, 1]}
    files = [
        FileDiff(path, path, "modified", tuple(hunk_of([f"{'+- '[n % 3]}{n}" for n in range(k)], k) for k in hunks))
        for path, hunks in sizes.items()
    ]
    pages = [diff_pages.page(Diff(tuple(files)), 0)]
    while pages[-1].next:
        pages.append(diff_pages.page(Diff(tuple(files)), pages[-1].next))
    pieces = [piece for page in pages for piece in page.pieces]
    assert len(pages) == 11
    assert [piece.file.path for piece in pieces if piece.is_first] == list(sizes)
    assert [line for piece in pieces for hunk, _ in piece.hunks for line in hunk.numbered()] == [
        line for file in files for hunk in file.hunks for line in hunk.numbered()
    ]
