"""What wloop quotes is only text to the forge."""

import pytest
from markdown_it import MarkdownIt

from wloop.core.text.quoting import as_text, escaped, inert


@pytest.mark.parametrize(
    ("said", "quoted"),
    [
        ("That will not fix #1", "That will not fix issue #1"),
        ("Closes: acme/api#7", "Closes: issue acme/api#7"),
        ("resolves https://github.com/a/b/issues/3", "resolves issue https://github.com/a/b/issues/3"),
        ("drop [skip ci], [CI SKIP] and [no ci]", "drop (skip ci), (CI SKIP) and (no ci)"),
        ("Ask @bob or @acme/security, not bob@example.com", "Ask @ bob or @ acme/security, not bob@example.com"),
        (
            "Thanks\n\nCo-authored-by: Bob <b@x>\nskip-checks: true",
            "Thanks\n\nCo-authored-by - Bob <b@x>\nskip-checks - true",
        ),
        ("/lgtm", "> /lgtm"),
        ("Fix the list[0] of #tags", "Fix the list[0] of #tags"),
    ],
)
def test_a_commit_message_obeys_no_quoted_words(said, quoted):
    assert inert(said) == quoted


@pytest.mark.parametrize(
    ("title", "html"),
    [
        ("Rename __init__ and *args* in List<T>", "Rename __init__ and *args* in List&lt;T&gt;"),
        ("`a*b*` beats [x](y) &amp; ~~z~~", "<code>a*b*</code> beats [x](y) &amp;amp; ~~z~~"),
        ("Ask @bob about #12", "Ask <code>@bob</code> about <code>#12</code>"),
        ("A lone ` and a \\", "A lone ` and a \\"),
    ],
)
def test_a_title_reads_the_same_on_the_forge(title, html):
    assert MarkdownIt("commonmark").enable("strikethrough").renderInline(escaped(title)) == html


def test_plain_names_stay_readable_in_the_source():
    assert escaped("max_rounds is off by 1") == "max_rounds is off by 1"


def test_foreign_text_in_markdown_closes_skips_commands_and_notifies_nothing():
    assert as_text("/merge\n@bob fix #1 [skip ci]") == "“/merge `@bob` fix issue `#1` (skip ci)”"
