"""GitHub at its worst: each fault is sorted by who acts next, and no write is ever repeated."""

import asyncio
from dataclasses import replace

import pytest

from tests.doubles.github import GitHub
from tests.doubles.github.storage import git
from tests.forges.samples import CHANGE, MARKER, address, finding, note, publication, publish
from wloop.core.errors import NeedsUser, NotFound, TryLater
from wloop.forges import connection
from wloop.forges.protocol import BadCredentials, CommentsRefused


def many(pull, pr, count):
    return [replace(pr, id=pull.repo.pull(CHANGE).id) for _ in range(count)]


def batch_sizes(github):
    return [len(request.json["variables"]["ids"]) for request in github.requests if request.operation == "Pulse"]


@pytest.mark.parametrize(
    "fault",
    [
        *({"status": status} for status in (500, 502, 503, 504)),
        {"status": 200, "body": b"<html>Sign in to the hotel's network</html>"},
        {"status": 200, "body": {"data": None, "errors": [{"message": "Something went wrong"}]}},
        {"status": 200, "body": {"data": {"viewer": {"login": "me"}, "node": None}}},
        {"status": 200, "body": []},
    ],
)
async def test_a_broken_answer_means_later_and_never_gone(github, forge, pr, fault):
    github.fail("Refresh", **fault)
    with pytest.raises(TryLater):
        await forge.refresh(pr)
    assert await forge.refresh(pr) == pr


async def test_a_server_that_never_answers_is_given_up_on(github, forge, pr, monkeypatch):
    monkeypatch.setattr(connection, "TIMEOUT", 0.05)
    github.hang("Refresh")
    with pytest.raises(TryLater, match="did not answer"):
        await forge.refresh(pr)


async def test_hours_offline_end_with_everything_as_it_was(github, forge, pull, pr, clock):
    github.offline = True
    for _ in range(3):
        with pytest.raises(TryLater, match="Cannot reach"):
            await forge.pulse([pr])
        clock.advance(3600)
    github.heal()
    assert (await forge.pulse([pr]), forge.poll_spacing(5)) == ({pr.id: pr.pulse}, (5, ""))


@pytest.mark.parametrize("lose", ["fail", "disconnect"])
async def test_a_write_whose_reply_is_lost_is_sent_once_and_found_by_its_marker(github, forge, pull, pr, lose):
    review = publication(pr, finding())
    getattr(github, lose)("POST .*/reviews", after_write=True, times=2)
    with pytest.raises(TryLater):
        await forge.begin_review(pr, review)
    begun = await forge.own_review(pr, MARKER)
    with pytest.raises(TryLater):
        await forge.submit_review(pr, begun.id, review)
    assert (begun.is_pending, await forge.own_review(pr, MARKER)) == (True, replace(begun, is_pending=False))
    assert (len(github.writes), len(pull.reviews), pull.pending) == (2, 1, [])


@pytest.mark.parametrize("errors", [{}, {"errors": ["Bad line"]}, {"errors": [{"code": "invalid"}, {"message": "x"}]}])
async def test_a_422_of_any_shape_may_leave_a_review_behind(github, forge, pr, errors):
    github.fail("POST .*/reviews$", 422, after_write=True, body={"message": "Validation Failed"} | errors)
    with pytest.raises(CommentsRefused, match="Validation Failed"):
        await forge.begin_review(pr, publication(pr, finding()))
    assert (await forge.own_review(pr, MARKER)).is_pending


async def test_a_token_that_may_not_write_is_told_so(forge, pull, pr):
    pull.review("COMMENT", comments=[note()])
    pr = await forge.refresh(pr)
    pull.repo.read_only = True
    for write in (publish(forge, pr), forge.resolve(pr, pr.threads[0])):
        with pytest.raises(NeedsUser, match=r"not accessible.*permission to write"):
            await write
    assert not await forge.can_write(pr, "alice")


async def test_single_sign_on_is_named_and_is_not_gone(github, forge, pull, pr):
    pull.repo.needs_sso = True
    with pytest.raises(NeedsUser, match="single sign-on") as refusal:
        await forge.refresh(pr)
    assert not isinstance(refusal.value, NotFound)
    with pytest.raises(NeedsUser, match=f"{github.url}/orgs/acme/sso"):
        await forge.comment(pr, "Hello")


async def test_a_revoked_token_is_doubted_once_and_then_tried_ever_more_rarely(github, forge, pr, clock):
    right, github.token = github.token, "dummy-rotated"
    github.requests.clear()
    with pytest.raises(TryLater, match="passing fault"):
        await forge.pulse([pr])
    clock.advance(11)
    for call in (forge.pulse([pr]), forge.refresh(pr), forge.review_requests(), publish(forge, pr), forge.remote(pr)):
        with pytest.raises(BadCredentials, match="GH_ENTERPRISE_TOKEN"):
            await call
    for _ in range(60):
        clock.advance(60)
        with pytest.raises(BadCredentials):
            await forge.viewer()
    assert len(github.requests) == 5

    github.token = right
    clock.advance(1800)
    assert await forge.viewer() == "me"


async def test_a_redirect_to_another_origin_is_not_followed(github, forge, pr, tmp_path):
    with GitHub(tmp_path) as elsewhere:
        github.fail("comments", 307, headers={"Location": f"{elsewhere.url}/api/v3/x"})
        with pytest.raises(NeedsUser, match="redirects"):
            await forge.comment(pr, "Hello")
    assert elsewhere.requests == []


async def test_partial_data_for_one_pull_request_holds_up_no_other(github, forge, pull, pr):
    [other] = many(pull, pr, 1)
    gone = github.repo("acme/gone").pull(CHANGE)
    gone.repo.delete()
    for field in ("reviews", "headRefOid"):  # one is nullable, and the other takes its node with it
        pull.broken = field
        assert list(await forge.pulse([pr, replace(pr, id=gone.id), other])) == [other.id]
        with pytest.raises(TryLater):
            await forge.refresh(pr)


async def test_a_lost_further_page_fails_the_whole_read(github, forge, pull, pr):
    github.page_size = 1
    pull.review("COMMENT", comments=[note()])
    pull.reply(pull.threads[0], "No.")
    github.fail("MoreReviews")
    github.before("MoreReplies", lambda: github.nodes.pop(pull.threads[0].id))
    for _ in range(2):
        with pytest.raises(TryLater):
            await forge.refresh(pr)


async def test_a_batch_that_times_out_is_halved_and_grows_back(github, forge, pull, pr, clock):
    prs = many(pull, pr, 100)
    github.largest_batch = 30
    assert len(await forge.pulse(prs)) == len(await forge.pulse(prs)) == 100
    github.largest_batch = 100
    clock.advance(301)
    await forge.pulse(prs)
    assert batch_sizes(github) == [100, 50, *[25] * 8, 100]


async def test_an_outage_costs_few_requests_and_leaves_batches_whole(github, forge, pull, pr):
    prs = many(pull, pr, 100)
    github.fail("Pulse", times=None)
    with pytest.raises(TryLater):
        await forge.pulse(prs)
    github.heal()
    await forge.pulse(prs)
    assert batch_sizes(github) == [100, 50, 25, 12, 12, 100]


async def test_a_pull_request_that_fails_its_batch_costs_only_its_neighbours(github, forge, pull, pr):
    prs = [pr, *many(pull, pr, 99)]
    github.fail(lambda request: pr.id in request.json["variables"]["ids"], times=None)
    assert len(await forge.pulse(prs)) == 88


async def test_a_spent_quota_is_waited_out_without_asking(github, forge, pr, clock):
    github.set_quota(graphql=0, resets_in=600)
    github.requests.clear()
    for _ in range(2):
        with pytest.raises(TryLater, match="rate limit") as limited:
            await forge.pulse([pr])
        assert limited.value.after == pytest.approx(600, abs=60)
    spacing, reason = forge.poll_spacing(5)
    assert (len(github.requests), forge.quota.remaining, spacing > 500, "rate limit" in reason) == (1, 0, True, True)
    github.set_quota(graphql=5000)
    clock.advance(602)
    assert await forge.pulse([pr])
    assert forge.poll_spacing(5) == (5, "")


async def test_a_spent_rest_quota_stops_writes_and_not_watching(github, forge, pr):
    github.set_quota(rest=0, resets_in=600)
    with pytest.raises(TryLater) as limited:
        await publish(forge, pr)
    assert limited.value.after == pytest.approx(600, abs=60)
    assert await forge.pulse([pr])


@pytest.mark.parametrize("status", [403, 429])
async def test_a_secondary_limit_is_obeyed_for_as_long_as_it_says(github, forge, pull, pr, clock, status):
    github.throttle("POST .*/reviews$", retry_after=30, status=status)
    for left in (30, 10):
        with pytest.raises(TryLater) as limited:
            await publish(forge, pr)
        assert limited.value.after == pytest.approx(left)
        clock.advance(20)
    await publish(forge, pr)
    assert (len(pull.reviews), len(github.writes)) == (1, 3)


async def test_a_limit_that_names_no_time_backs_off_from_a_minute(github, forge, pr, clock):
    github.throttle("reviews", retry_after=None)
    github.fail("reviews", 422, body={"message": "Validation Failed", "errors": ["was submitted too quickly"]})
    for wait in (60, 120):
        with pytest.raises(TryLater) as limited:
            await publish(forge, pr, finding())
        assert limited.value.after == wait
        clock.advance(wait + 1)


async def test_polling_slows_as_other_tools_spend_the_quota_and_publishing_still_works(github, forge, pull, pr):
    spacings = []
    for left in (4000, 1000, 400, 50):
        github.set_quota(graphql=left)
        await forge.pulse([pr])
        spacings.append(forge.poll_spacing(5))
    assert [seconds for seconds, _ in spacings] == pytest.approx([5, 9.6, 48, 300], rel=0.05)
    assert (spacings[0][1], spacings[-1][1]) == ("", "GitHub's quota is low: 49 of 5,000 points left")
    await publish(forge, await forge.refresh(pr))
    assert len(pull.reviews) == 1


@pytest.mark.parametrize("limit", [lambda github: github.set_quota(search=0), lambda github: github.throttle("Search")])
async def test_a_limited_search_stops_neither_watching_nor_publishing(github, forge, pull, pr, limit):
    limit(github)
    with pytest.raises(TryLater):
        await forge.review_requests()
    assert (await forge.pulse([pr]), forge.poll_spacing(5)) == ({pr.id: pr.pulse}, (5, ""))
    await publish(forge, await forge.refresh(pr))
    assert len(pull.reviews) == 1


async def test_a_server_without_limit_headers_is_watched_at_full_pace(github, forge, pull):
    github.limit_headers = False
    pr = await forge.find(address(pull))
    assert (await forge.pulse([pr]), forge.quota, forge.poll_spacing(5)) == ({pr.id: pr.pulse}, None, (5, ""))


async def test_the_api_knows_a_push_that_the_pull_ref_does_not_show_yet(forge, pull, pr, tmp_path):
    pull.stale_fetches = 1
    pull.push({"new.py": "pass\n"})
    pushed, remote = await forge.refresh(pr), await forge.remote(pr)
    listing = [
        "-c",
        f"http.extraHeader=Authorization: {remote.authorization}",
        "ls-remote",
        remote.url,
        remote.head_ref,
    ]
    assert [git(*listing, cwd=tmp_path).split()[0] for _ in range(2)] == [pr.head, pushed.head]


async def test_a_crowd_of_reads_stays_under_the_limit_on_requests_at_once(github, forge, pr):
    github.latency = 0.01
    await asyncio.gather(*(forge.viewer() for _ in range(120)))
    assert max(sum(r.start <= at.start < r.end for r in github.requests) for at in github.requests) <= 10


async def test_a_missing_right_is_named(github, forge, pull):
    pull.review("COMMENT", comments=[note()])
    pr = await forge.find(address(pull))
    github.can_write_contents = False
    with pytest.raises(NeedsUser, match="Contents: write"):
        await forge.resolve(pr, pr.threads[0])
    github.fail("comments", 403, headers={"X-Accepted-GitHub-Permissions": "issues=write"})
    with pytest.raises(NeedsUser, match="issues=write"):
        await forge.comment(pr, "Hello")
