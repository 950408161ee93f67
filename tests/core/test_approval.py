import pytest

from tests.core.states import add_finding, changing, comment, pull_request, review, thread
from wloop.core.config.schema import ReviewConfig
from wloop.core.model.draft import Draft, Update
from wloop.core.model.publication import marker
from wloop.core.model.pull_request import Author
from wloop.core.review.approval import objections

APPROVAL = Draft("approve")
OURS = marker("1")


def objections_to(pr=None, draft=APPROVAL, approve="trusted", **watch):
    return objections(changing(pr, **watch).state, draft, ReviewConfig(approve=approve))


@pytest.mark.parametrize(
    ("found", "why"),
    [
        (objections_to(approve="ask"), 'approve = "ask"'),
        (objections_to(started_by_person=False), "did not start this review"),
        (objections_to(pull_request(author=Author("mallory"))), "not an owner, member or collaborator"),
        (objections_to(pull_request(reviews=(review("me", "request_changes"),))), "requested changes yourself"),
        (objections_to(pull_request(threads=(thread(comment("me")),))), "1 open thread in which you wrote"),
        (objections_to(draft=Draft("approve", unread=("a.py",))), "Left unread: `a.py`"),
        (objections_to(draft=Draft("approve", paths=("CODEOWNERS",))), "risky path: `CODEOWNERS`"),
        (objections_to(pull_request(auto_merge=True)), "Auto-merge is on"),
    ],
)
def test_each_condition_alone_holds_an_approval(found, why):
    assert [why in objection.text for objection in found] == [True]


def test_a_comment_or_wloops_own_verdict_does_not_lift_the_persons_change_request():
    later = (review("me", "comment"), review("me", "request_changes", OURS))
    assert objections_to(pull_request(reviews=(review("me", "request_changes"), *later)))


def test_what_does_not_hold_an_approval():
    reviews = (
        review("me", "request_changes"),
        review("me", "approve"),
        review("me", "request_changes", OURS),
        review("bob", "request_changes"),
        review("bob", "dismissed"),
    )
    threads = (thread(comment("me"), resolved=True), thread(comment("me", OURS)), thread(comment("bob")))
    assert objections_to(pull_request(reviews=reviews, threads=threads)) == []


@pytest.mark.parametrize(
    ("status", "update", "blocks"),
    [
        ("open", None, True),
        ("open", "open", True),
        ("open", "fixed", False),
        ("open", "withdrawn", False),
        ("fixed", "open", True),
        ("dismissed", "open", False),
    ],
)
def test_an_earlier_blocker_counts_as_the_draft_would_leave_it(status, update, blocks):
    tx = changing()
    add_finding(tx, status=status)
    add_finding(tx, status="open", severity="suggestion")
    draft = Draft("approve", updates=(Update(1, update, "important"),) if update else ())
    found = [concern.text for concern in objections(tx.state, draft, ReviewConfig())]
    assert found == (["Still open: F1 (important)."] if blocks else [])
