"""Faults of the forge in the middle of a round. Once they stop, the forge shows what a clean run leaves."""

import time

import pytest

from tests.reliability import stories
from tests.reliability.rig import SOAK, code, long

API = ["Refresh", "POST .*/reviews$", "/events$", "Resolve", "/replies$"]
LIMIT_LASTS = 200  # seconds; a follow-up that ignored it would be over in 100


def primary_limit(github, step):
    reset = int(time.time()) + LIMIT_LASTS
    headers = {"X-RateLimit-Remaining": 0, "X-RateLimit-Limit": 5000, "X-RateLimit-Reset": reset}
    message = "API rate limit exceeded for user ID 1."
    if "/" in step:
        github.fail(step, 403, body={"message": message}, headers=headers)
    else:
        github.fail(step, 200, body={"errors": [{"type": "RATE_LIMITED", "message": message}]}, headers=headers)


FAULTS = {
    "5xx": lambda github, step: github.fail(step, 503, times=3),
    "5xx after the write": lambda github, step: github.fail(step, 502, after_write=True),
    "cut after the write": lambda github, step: github.disconnect(step, after_write=True),
    "timeout": lambda github, step: github.hang(step),
    "timeout after the write": lambda github, step: github.hang(step, after_write=True),
    "secondary limit": lambda github, step: github.throttle(step, retry_after=LIMIT_LASTS),
    "primary limit": primary_limit,
}
EVERY = [(fault, step) for fault in FAULTS for step in API] + [(fault, "git-upload-pack") for fault in [*FAULTS][:3]]
SAMPLE = [("timeout after the write", "/replies$"), ("secondary limit", "/events$"), ("primary limit", "Resolve")]


@pytest.fixture(scope="module")
def clean(open_rig):
    with open_rig() as rig:
        (pr,) = stories.follow_up(rig)
        return stories.outcome(rig, pr)


@long
@pytest.mark.parametrize(("fault", "step"), EVERY if SOAK else SAMPLE)
def test_a_passing_fault_in_a_follow_up_changes_nothing(rig, clean, fault, step):
    telling = stories.follow_up(rig)
    pr = next(telling)
    rig.ask("set_forge_timeout", 1 if "timeout" in fault else 30)
    FAULTS[fault](rig.github, step)
    repeats = []
    rig.github.before(step, lambda: repeats.append(rig.now), times=None)
    began = rig.now
    next(telling, None)

    assert (stories.outcome(rig, pr), rig.errors) == (clean, [])
    if "limit" in fault:
        assert (repeats[0] - began).total_seconds() > LIMIT_LASTS - 50


def test_a_token_revoked_in_mid_publication_keeps_the_draft_for_the_next_one(rig):
    pr, github = rig.pull(code("leak")), rig.github
    github.after("POST .*/reviews$", lambda: setattr(github, "token", "ghp_" + "dummy1" * 6))
    rig.review(pr)
    rig.jump(11)
    assert (rig.row(pr)["card"], "revoked" in rig.row(pr)["reason"]) == ("needs-me", True)
    requests = len(github.requests)
    rig.jump(3600)
    assert len(github.requests) <= requests + 2

    rig.environ["FORGE_TOKEN"] = github.token
    rig.restart()
    rig.act(pr, "retry")
    assert (len(pr.reviews), len(pr.threads), pr.pending, rig.turns(pr)) == (1, 1, [], ["done"])


def test_a_request_that_cannot_be_read_hides_no_other(rig):
    broken, sound = rig.pull(code()), rig.pull(code())
    for pr in (broken, sound):
        pr.request_review()
    broken.broken = "reviewThreads"
    rig.jump(60)
    assert [row["url"] for row in rig.rows()] == [sound.url]

    broken.broken = None
    rig.jump(60)
    assert len(rig.rows()) == 2


def test_a_repository_deleted_in_mid_publication_needs_me_and_holds_up_no_other(rig):
    doomed, other = rig.github.repo("acme/old").pull(code("leak")), rig.pull(code("leak"))
    rig.github.after("POST .*/reviews$", doomed.repo.delete)
    rig.review(doomed)
    rig.review(other)

    assert (rig.row(doomed)["card"], len(other.reviews)) == ("needs-me", 1)
    rig.act(doomed, "untrack")
    assert [row["url"] for row in rig.rows()] == [other.url]
