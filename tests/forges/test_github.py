"""What is particular to GitHub, on a server that behaves."""

from dataclasses import replace

import pytest

from tests.doubles.github import GitHub
from tests.forges.samples import BASE, CHANGE, address, finding, note, publication, publish
from wloop.core.errors import NotFound
from wloop.core.model.publication import InlineComment
from wloop.core.model.pull_request import Author
from wloop.forges.github import parsing
from wloop.forges.github.forge import endpoints
from wloop.forges.protocol import CommentsRefused


@pytest.mark.parametrize(
    ("url", "rest", "graphql"),
    [
        ("https://github.com", "https://api.github.com", "https://api.github.com/graphql"),
        ("https://acme.ghe.com", "https://api.acme.ghe.com", "https://api.acme.ghe.com/graphql"),
        ("https://git.example.com", "https://git.example.com/api/v3", "https://git.example.com/api/graphql"),
    ],
)
def test_each_kind_of_github_has_its_own_addresses(url, rest, graphql):
    assert endpoints(url) == (rest, graphql)


async def test_a_whole_read_is_one_request_and_one_point_and_a_review_is_two_writes(github, forge, pull):
    pull.review("COMMENT", "Hm.", author="bob", comments=[note()])
    pull.reply(pull.threads[0], "Because.")
    pull.check("tests", "passed")
    pr = await forge.refresh(await forge.find(address(pull)))
    assert ([request.operation for request in github.requests], github.points_spent) == (["Find", "Refresh"], 2)
    await publish(forge, pr, finding())
    assert [request.is_write for request in github.requests[2:]] == [True, True]


async def test_watching_costs_a_point_for_a_hundred_and_no_rest_request(github, forge, pr):
    pulls = [repo.pull(CHANGE) for repo in (github.repo(f"acme/r{n}") for n in range(5)) for _ in range(50)]
    github.requests.clear()
    before = github.points_spent
    assert len(await forge.pulse([replace(pr, id=pull.id) for pull in pulls])) == 250
    assert ([request.operation for request in github.requests], github.points_spent - before) == (["Pulse"] * 3, 3)
    assert await forge.pulse([]) == {}


async def test_the_pulse_sees_what_updated_at_does_not(forge, pull):
    pull.review("COMMENT", "Hm.", comments=[note()])
    pull.request_review()
    for act in (lambda: pull.reply(pull.threads[0], "No."), pull.request_review, lambda: pull.retarget("release")):
        pr = await forge.find(address(pull))
        assert await forge.pulse([pr]) == {pr.id: pr.pulse}
        act()
        pull.updated_at = pr.updated_at.strftime("%Y-%m-%dT%H:%M:%SZ")
        assert (await forge.pulse([pr]))[pr.id] != pr.pulse


async def test_a_name_in_any_letter_case_gives_githubs_own_spelling(forge, pull):
    assert (await forge.find(replace(address(pull), repo="ACME/Api"))).address.repo == "acme/api"


async def test_an_issues_number_is_told_apart(forge, pull):
    with pytest.raises(NotFound, match="not an issue's"):
        await forge.find(replace(address(pull), number=pull.repo.issue("Slow").number))


async def test_bots_ghosts_and_strangers_are_known_as_such(forge, pull):
    for author in ("ci[bot]", None, "eve", "bob"):
        pull.comment("Hello", author=author)
    assert [comment.author for comment in (await forge.find(address(pull))).comments] == [
        Author("ci[bot]", is_bot=True),
        Author("ghost"),
        Author("eve"),
        Author("bob", is_insider=True),
    ]


async def test_a_wordless_review_counts_when_it_opens_a_thread_or_has_a_verdict(forge, pull):
    pull.review("COMMENT", comments=[note()])
    pull.reply(pull.threads[0], "And another thing.", author="me")
    pull.review("APPROVE", author="bob")
    assert [review.verdict for review in (await forge.find(address(pull))).reviews] == ["comment", "approve"]


async def test_a_push_dismisses_an_approval_moves_one_thread_and_outdates_another(forge, pull, pr):
    pull.repo.dismiss_stale_approvals = pull.auto_merge = True
    await publish(forge, pr, finding(5), finding(30), verdict="approve")
    pull.push({"db.py": "first\n" + CHANGE["db.py"].replace("five", "5")})
    pr = await forge.refresh(pr)
    assert (pr.reviews[0].verdict, [thread.line for thread in pr.threads], pr.auto_merge) == (
        "dismissed",
        [None, 31],
        True,
    )
    await forge.resolve(pr, pr.threads[0])
    assert [thread.resolved for thread in pull.threads] == [True, False]


async def test_a_long_thread_and_a_long_search_come_whole(github, forge, pull):
    github.page_size = 2
    pull.review("COMMENT", comments=[note(body="0")])
    for number in range(1, 5):
        pull.reply(pull.threads[0], str(number))
        pull.repo.pull(CHANGE).request_review()
    assert [comment.body for comment in (await forge.find(address(pull))).threads[0].comments] == list("01234")
    assert [request.address.number for request in await forge.review_requests()] == [2, 3, 4, 5]


async def test_a_fine_grained_token_gets_the_pull_request_without_checks(github, forge, pull):
    pull.check("tests", "failed")
    github.can_read_checks = False
    pr = await forge.find(address(pull))
    assert (pr.head, pr.checks) == (pull.head, ())


async def test_a_log_on_another_host_is_fetched_without_the_token_or_the_annotations_stand_in(
    github, forge, pull, tmp_path
):
    pull.check("tests", "failed", log="1 failed")
    pull.check("deploy", "failed", log="No such bucket", is_status=True)
    pr = await forge.find(address(pull))
    with GitHub(tmp_path) as elsewhere:
        github.log_storage = elsewhere.url
        elsewhere.nodes = github.nodes
        assert [await forge.check_log(pr, check) for check in pr.checks] == ["1 failed", "No such bucket"]
        elsewhere.fail("", 403)
        assert await forge.check_log(pr, pr.checks[0]) == ".github:1: Process completed with exit code 1."
    assert ["Authorization" in request.headers for request in elsewhere.requests] == [False, False]


async def test_a_comment_outside_the_diff_refuses_the_review_and_the_hunks_say_where_it_may_sit(github, forge):
    github.page_size = 1
    repo = github.repo("acme/api", BASE | {"gone.py": "a\n", "old.py": "b\n" * 9})
    pull = repo.pull(
        CHANGE | {"gone.py": None, "old.py": None, "moved.py": "b\n" * 9, "logo.png": b"\0\xff", "é.py": "c"}
    )
    pr = await forge.find(address(pull))
    for outside in (finding(15), finding(30, start_line=5), InlineComment("moved.py", "Why?", 1)):
        with pytest.raises(CommentsRefused):
            await forge.begin_review(pr, publication(pr, finding(5), outside))
    assert await forge.commentable_lines(pr) == {
        ("db.py", "old"): [range(2, 9), range(27, 34)],
        ("db.py", "new"): [range(2, 9), range(27, 34)],
        ("gone.py", "old"): [range(1, 2)],
        ("é.py", "new"): [range(1, 2)],
    }
    await publish(forge, pr, finding(5, start_line=5), InlineComment("gone.py", "Still used.", 1, side="old"))
    assert len(pull.reviews[0].comments) == 2


async def test_a_link_to_a_line_survives_an_odd_path(github, forge, pr):
    assert forge.line_url(pr, "abc", "a b/#1).py", 3) == f"{github.url}/acme/api/blob/abc/a%20b/%231%29.py#L3"
    assert forge.line_url(pr, "abc", "README.md", 3).endswith("README.md?plain=1#L3")


def test_a_reply_with_only_the_barest_fields_is_read(pull):
    bare = {"id": "1", "url": pull.url, "state": "OPEN", "updatedAt": "2026-01-01T00:00:00Z", "body": None}
    bare |= {"headRefOid": "a", "headRefName": "b", "baseRefName": "main", "comments": {"nodes": [None]}}
    pr = parsing.pull_request(address(pull), "me", bare | {"commits": {"nodes": []}, "reviews": None})
    assert (pr.author, pr.description, pr.comments, pr.checks) == (Author("ghost"), "", (), ())


async def test_only_the_latest_run_of_a_check_counts_and_a_cancelled_one_is_no_failure(forge, pull):
    pull.check("tests", "cancelled")
    pull.check("tests", "passed")
    pull.check("title", "passed")
    pull.check("title", "failed").created_at = "2020-01-01T00:00:00Z"
    pull.check("build", "failed", event="push")
    pull.check("build", "failed", workflow="Docs")
    pull.check("build", "passed")
    pull.check("deploy", "cancelled")
    pull.check("lint", "failed")
    pull.check("lint", "pending").created_at = None

    assert [f"{check.name} {check.result}" for check in (await forge.find(address(pull))).checks] == [
        *("tests passed", "title passed", "build failed", "build failed", "build passed"),
        *("deploy cancelled", "lint pending"),
    ]


async def test_a_request_to_a_team_that_the_token_cannot_see_is_not_personal(forge, pull):
    pull.request_review(team="security", is_secret=True)
    assert (await forge.find(address(pull))).review_request is None


async def test_a_private_member_is_known_by_their_permission_which_is_asked_for_once(github, forge, pull, clock):
    pull.repo.private_members = {"alice", "bob"}
    pull.review("COMMENT", "Hm.", author="bob", comments=[note()])
    pull.reply(pull.threads[0], "Me too.", author="eve")
    pr = await forge.refresh(await forge.find(address(pull)))

    authors = [pr.author, pr.reviews[0].author, *(comment.author for comment in pr.threads[0].comments)]
    assert [author.is_insider for author in authors] == [True, True, True, False]
    assert sum(request.path.endswith("/permission") for request in github.requests) == 3

    clock.advance(1000)
    pull.repo.associations["alice"] = "NONE"
    assert not (await forge.refresh(pr)).author.is_insider
