"""Where real Gitea differs from GitHub."""

import asyncio

import pytest

from tests.forges.samples import BASE, CHANGE, MARKER, address, finding, publication, publish, shared_repo
from wloop.core.errors import TryLater


@pytest.fixture
def forge(gitea, connect):
    return connect(gitea.url, "gitea", GITEA_TOKEN=gitea.token)


async def test_a_review_shows_once_and_whole_even_after_a_write_that_broke_off(gitea, forge):
    pull = shared_repo(gitea).pull(CHANGE)
    pr = await forge.find(address(pull))
    review = publication(pr, finding(5), finding(30))
    # Gitea adds a review's comments to a pending one, one at a time, and submits that last.
    pull.start_draft_review([{"path": "db.py", "line": 5, "body": review.comments[0].body}])
    assert await forge.own_review(pr, MARKER) is None
    begun = await forge.begin_review(pr, review)
    assert review.body not in pull.timeline
    await forge.submit_review(pr, begun, review)
    assert (pull.timeline.count(review.body), [c.line for c in pull.reviews[0].comments]) == (1, [5, 30])


async def test_several_in_a_repository_have_the_pulse_of_their_own_read_and_auto_merge_shows(gitea, forge):
    repo = gitea.repo("acme/several", BASE)
    first, second = repo.pull(CHANGE), repo.pull(CHANGE)
    await publish(forge, await forge.find(address(first)), finding())
    first.check("tests", "pending")
    first.merge(when_checks_pass=True)
    second.close()
    for _ in range(5):  # a pulse moves once more, when the second of the last change is over
        prs = [await forge.find(address(pull)) for pull in (first, second, first)]
        if (pulses := await forge.pulse(prs)) == {pr.id: pr.pulse for pr in prs}:
            break
    assert pulses == {pr.id: pr.pulse for pr in prs}
    assert [pr.auto_merge for pr in prs] == [True, False, True]
    assert forge.line_url(prs[0], "abc", "a b.py", 3) == f"{repo.url}/src/commit/abc/a%20b.py#L3"


async def test_of_two_computers_that_submit_at_once_one_publishes(gitea, connect, forge):
    pull = shared_repo(gitea).pull(CHANGE)
    pr = await forge.find(address(pull))
    computers = {5: forge, 30: connect(gitea.url, "gitea", GITEA_TOKEN=gitea.token)}
    attempts = (publish(computer, pr, finding(line)) for line, computer in computers.items())
    outcomes = await asyncio.gather(*attempts, return_exceptions=True)
    assert sum(isinstance(outcome, TryLater) for outcome in outcomes) == 1
    assert [len(review.comments) for review in pull.reviews] == [1]

    await publish(forge, await forge.find(address(pull)), finding())  # the lock is free again
    assert len(pull.reviews) == 2


async def test_a_dismissal_is_found_behind_pages_of_the_timeline_that_inline_comments_leave_empty(gitea, forge):
    pull = shared_repo(gitea).pull(CHANGE)
    pr = await forge.find(address(pull))
    await publish(forge, pr, *map(finding, range(1, 2 * gitea.page_size + 1)), verdict="approve")
    pull.dismiss(pull.reviews[0], "Not yet.")
    assert await forge.dismissal_reason(await forge.refresh(pr)) == "Not yet."
