"""The screen and the forge get the same Markdown, with nothing hidden in it."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from wloop.core.text.markdown import closed, pieces, with_nothing_hidden

FORGE = MarkdownIt("commonmark").enable("table")


@pytest.mark.parametrize(
    "text",
    [
        '[a](https://a.example "SECRET")',
        "[a](https://a.example\n'SECRET')",
        "[a](<https://a.example> (SECRET))",
        "![SECRET](https://a.example/a.png)",
        "[x]: https://a.example/SECRET",
        "> - [x]: SECRET",
        "```py SECRET\nx\n```",
        "- a\n  ~~~py SECRET\n  x\n  ~~~",
        "| a | b |\n|---|---|\n| 1 | 2 | SECRET |",
        "a | b\n--|--\n1 | 2 | SECRET",
        "<!-- SECRET -->",
        "a <b title=SECRET>b</b>",
        "# List<SECRET>",
        "<details>\n\n`a` <SECRET>",
    ],
)
def test_whatever_is_published_can_be_read(text):
    published = with_nothing_hidden(text)
    assert ("SECRET" in published) == ("SECRET" in re.sub("<[^>]*>", "", FORGE.render(published)))
    assert with_nothing_hidden(published) == published


@pytest.mark.parametrize(
    "text",
    [
        'Use `List<T>`, `[a](b "c")` and a < b. See <https://a.example> and [b](https://b.example/(1)).',
        '```python\n<!-- x --> ![a](b "c")\n[x]: y\n```',
        "    <indented>",
        "| a | b |\n|---|---|\n| `1` | 2 \\| 3 |",
    ],
)
def test_code_links_and_tables_stay_as_they_are(text):
    assert with_nothing_hidden(text) == text


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(["word ", "\n", "\n\n", "\n```py\n", "\n```\n", "word" * 80, " /lgtm "]), max_size=200))
def test_pieces_fit_lose_nothing_and_leave_no_fence_open(parts):
    text = closed("".join(parts))
    split = list(pieces(text, 200))
    assert all(len(piece) <= 200 and closed(piece) == piece for piece in split)
    assert sum(piece.count("w") for piece in split) == text.count("w")
