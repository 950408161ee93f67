from tests.core.loops import HEAD, add_finding, changing
from wloop.core.composing import MAX_BODY, compose
from wloop.core.publication import marker
from wloop.core.round import Draft

MARKER = marker("round")


def published(change, body="", signature="Reviewed with wloop"):
    draft = Draft("comment", body, tuple(finding.number for finding in change.loop.findings))
    return compose(change.loop, draft, HEAD, MARKER, signature, lambda finding: f"https://forge/{finding.line}")


def test_the_gravest_finding_comes_first_and_no_signature_leaves_no_gap():
    change = changing()
    add_finding(change, severity="suggestion", title="Rename", anchor="lines")
    add_finding(change, severity="critical", title="Data loss", anchor="lines", start_line=2)
    review = published(change, "Nearly there.", signature="")

    assert review.body == f"{MARKER}\n\nI read aaaaaaa and have 1 critical finding and 1 suggestion.\n\nNearly there."
    assert [(comment.start_line, comment.body.split("**")[1]) for comment in review.comments] == [
        (2, "Critical: Data loss"),
        (None, "Suggestion: Rename"),
    ]


def test_a_suggestion_block_is_made_only_where_it_replaces_the_right_lines():
    change = changing()
    add_finding(change, anchor="lines", suggestion='doc = """\n```\n"""')
    add_finding(change, anchor="lines", suggestion="")
    add_finding(change, anchor="last-line", start_line=1, suggestion="x")
    add_finding(change, anchor="lines", side="old", suggestion="x")
    fenced, removal, partly_outside, removed = (comment.body for comment in published(change).comments)

    assert fenced.endswith('````suggestion\ndoc = """\n```\n"""\n````')
    assert removal.endswith("```suggestion\n```")
    assert partly_outside.endswith("Suggested for lines 1 to 3:\n\n```\nx\n```")
    assert "```suggestion" not in removed


def test_the_agent_cannot_plant_a_marker():
    change = changing()
    add_finding(change, anchor="lines", body=marker("other/F9"))
    review = published(change, f"Look {marker('other')} here")
    assert "other" not in review.body + review.comments[0].body


def test_a_body_that_is_too_long_is_shortened_and_still_names_every_finding():
    change = changing()
    for number in range(30):
        add_finding(change, title=f"Fault {number}", body="word " * 1000)
    add_finding(change, title="Short", severity="critical", body="Whole.")
    body = published(change, "x" * 40_000).body

    assert len(body) <= MAX_BODY
    assert "Whole.\n\n**Important" in body
    assert all(f"Fault {number}**" in body for number in range(30))
    assert body.endswith("(Shortened to fit.)\n\nReviewed with wloop")


def test_a_code_fence_that_is_left_open_swallows_nothing():
    body = published(changing(), "```inline``` is fine, but:\n````python\nx = 1\n```").body
    assert body.endswith("x = 1\n```\n````\n\nReviewed with wloop")
