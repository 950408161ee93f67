from tests.core.states import HEAD, add_finding, changing
from wloop.core.model.draft import Draft
from wloop.core.model.experiment import Proof, RunResult
from wloop.core.model.publication import marker
from wloop.core.review.markdown import compose
from wloop.core.review.proofs import as_published

MARKER = marker("round")


def published(tx, body="", signature="Reviewed with wloop"):
    draft = Draft("comment", body, tuple(finding.number for finding in tx.state.findings))
    return compose(tx.state, draft, HEAD, MARKER, signature, lambda finding: f"https://forge/{finding.line}")


def test_the_gravest_finding_comes_first_and_no_signature_leaves_no_gap():
    tx = changing()
    add_finding(tx, severity="suggestion", title="Rename", anchor="lines")
    add_finding(tx, severity="critical", title="Data loss", anchor="lines", start_line=2)
    review = published(tx, "Nearly there.", signature="")

    assert review.body == f"{MARKER}\n\nI read aaaaaaa and have 1 critical finding and 1 suggestion.\n\nNearly there."
    assert [(comment.start_line, comment.body.split("**")[1]) for comment in review.comments] == [
        (2, "Critical: Data loss"),
        (None, "Suggestion: Rename"),
    ]


def test_a_suggestion_block_is_made_only_where_it_replaces_the_right_lines():
    tx = changing()
    add_finding(tx, anchor="lines", suggestion='doc = """\n```\n"""')
    add_finding(tx, anchor="lines", suggestion="")
    add_finding(tx, anchor="last-line", start_line=1, suggestion="x")
    add_finding(tx, anchor="lines", side="old", suggestion="x")
    fenced, removal, partly_outside, removed = (comment.body for comment in published(tx).comments)

    assert fenced.endswith('````suggestion\ndoc = """\n```\n"""\n````')
    assert removal.endswith("```suggestion\n```")
    assert partly_outside.endswith("Suggested for lines 1 to 3:\n\n```\nx\n```")
    assert "```suggestion" not in removed


def test_the_agent_cannot_plant_a_marker():
    tx = changing()
    add_finding(tx, anchor="lines", body=marker("other/F9"))
    review = published(tx, f"Look {marker('other')} here")
    assert "other" not in review.body + review.comments[0].body


def test_a_code_fence_that_is_left_open_swallows_nothing():
    body = published(changing(), "```inline``` is fine, but:\n````python\nx = 1\n```").body
    assert body.endswith("x = 1\n```\n````\n\nReviewed with wloop")


def test_a_long_proof_is_cut_to_where_base_and_head_differ():
    def output(middle):
        return RunResult(0, "\n".join([*map(str, range(2000)), middle, *map(str, range(2000))]))

    shown = as_published(Proof("X1", "probe", "a" * 40, head=output("wrong"), base=output("right")))
    assert "1999\nwrong\n0" in shown.head.output and "1999\nright\n0" in shown.base.output
    assert len(shown.head.output) < 1600
