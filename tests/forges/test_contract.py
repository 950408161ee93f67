"""What the daemon may count on from every forge. `make live` runs the cases named `github` on GitHub itself."""

from dataclasses import replace

import pytest

from tests.doubles.github.storage import Storage, git
from tests.forges.samples import BASE, CHANGE, MARKER, address, finding, note, publication, publish
from tests.forges.sites import hosted, on_a_whole_server
from wloop.core.errors import NeedsUser, NotFound
from wloop.core.model.publication import written_by_wloop
from wloop.forges.protocol import BadCredentials, OwnReview


def fetch(site, remote, ref, into):
    """The token stays out of git's arguments. A new pull request's ref can lag."""
    header = f"Authorization: {remote.authorization}" if remote.authorization else ""
    config = {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "http.extraHeader", "GIT_CONFIG_VALUE_0": header}
    environment = site.network | config | {"GIT_TERMINAL_PROMPT": "0"}
    git("init", "--bare", "--template=", into)
    for _ in site.attempts(f"git can fetch {ref}"):
        git("fetch", "--no-auto-gc", remote.url, f"+{ref}:refs/fetched/{ref}", cwd=into, env=environment, check=False)
        if commit := Storage(into).ref(f"refs/fetched/{ref}"):
            break
    return commit


async def until_listed(site, pr, expected):
    """The search has an index of its own, which lags."""
    for _ in site.attempts(f"the search gives {expected}"):
        if [(r.address, r.to_team) for r in await site.forge.review_requests() if r.id == pr.id] == expected:
            break


async def test_a_pull_request_is_read_and_fetched_whatever_its_branch_is_called(site, tmp_path):
    pull, pr = await site.opened(branch="#12-feat(x)/機能+b", title='Quote " and { brace', body="Much faster.")
    assert (pr.title, pr.description, pr.state) == ('Quote " and { brace', "Much faster.", "open")
    assert (pr.head, pr.head_branch, pr.base_branch) == (pull.head, pull.branch, site.base_branch)
    assert pr.head_branch.endswith("#12-feat(x)/機能+b")
    assert (pr.author.login, pr.author.is_insider, pr.is_own) == (site.author, True, False)
    assert pr.viewer == await site.forge.viewer()
    remote = await site.forge.remote(pr)
    assert fetch(site, remote, remote.head_ref, tmp_path / "fetched") == pr.head
    assert fetch(site, remote, remote.base_ref, tmp_path / "fetched") == pr.base
    assert not any(secret in remote.url for secret in site.forge.secrets)
    with pytest.raises(NotFound):
        await site.forge.find(replace(pr.address, number=999_999, branch="no-such-branch"))


async def test_the_pulse_rests_until_a_push_and_a_close_each_move_it(site):
    pull, pr = await site.opened()
    for _ in site.attempts("the pulse rests"):  # on Gitea it moves again when the second of the last change is over
        if await site.forge.pulse([pr]) == {pr.id: pr.pulse}:
            break
        pr = await site.forge.refresh(pr)
    pull.push({"new.py": "pass\n"})
    assert (await site.forge.pulse([pr]))[pr.id] != pr.pulse
    pushed = await site.forge.refresh(pr)
    assert (pushed.id, pushed.head) == (pr.id, pull.head)
    pull.close()
    assert (await site.forge.pulse([pushed]))[pr.id] != pushed.pulse
    assert (await site.forge.refresh(pushed)).state == "closed"


async def test_a_merged_pull_request_says_so(site):
    pull, pr = await site.opened({"merged.py": "pass\n"})
    pull.merge()
    assert (await site.forge.refresh(pr)).state == "merged"


async def test_a_review_that_is_begun_and_dropped_leaves_nothing(site):
    _, pr = await site.opened()
    review = await site.forge.begin_review(pr, publication(pr, finding()))
    unsubmitted = await site.forge.refresh(pr)
    assert (unsubmitted.reviews, unsubmitted.threads) == ((), ())
    for _ in range(2):
        await site.forge.drop_review(pr, review)
    assert await site.forge.own_review(pr, MARKER) is None


@hosted
async def test_each_verdict_is_one_review_on_its_commit_with_each_comment_on_its_line(site):
    pull, pr = await site.opened()
    comments = finding(5), finding(30, side="old"), finding(31, start_line=29)
    states = {"comment": "COMMENTED", "request_changes": "CHANGES_REQUESTED", "approve": "APPROVED"}
    for count, (verdict, state) in enumerate(states.items(), 1):
        sent = await publish(site.forge, pr, *comments, verdict=verdict)
        review = pull.reviews[-1]
        assert (review.state, review.body, review.commit, review.author) == (state, sent.body, pr.head, site.person)
        assert [(c.line, c.side) for c in review.comments] == [(5, "RIGHT"), (30, "LEFT"), (31, "RIGHT")]
        pr = await site.forge.refresh(pr)
        seen = pr.reviews[-1]
        assert (len(pr.reviews), seen.verdict, seen.commit, written_by_wloop(seen, pr)) == (
            count,
            verdict,
            pr.head,
            True,
        )
    assert [(thread.path, thread.line) for thread in pr.threads] == [("db.py", 5), ("db.py", 30), ("db.py", 31)] * 3
    assert await site.forge.own_review(pr, MARKER) == OwnReview(pr.reviews[0].id, is_pending=False)
    assert not pull.pending


@hosted
async def test_replies_join_their_thread_and_are_no_reviews(site):
    pull, pr = await site.opened()
    await publish(site.forge, pr, finding(5), finding(30))
    pr = await site.forge.refresh(pr)
    pull.reply(pull.threads[0], "It has an index.")
    assert (await site.forge.pulse([pr]))[pr.id] != pr.pulse
    await site.forge.reply(pr, pr.threads[0], "So it has.")
    pull.resolve(pull.threads[1])
    pr = await site.forge.refresh(pr)
    first, second = pr.threads
    assert (first.comments[1].author.login, first.comments[1].body) == (site.author, "It has an index.")
    assert [c.author.login for c in (*first.comments, *pr.comments) if "So it has." in c.body] == [site.person]
    assert (first.is_resolved, second.is_resolved, len(second.comments), len(pr.reviews)) == (False, True, 1, 1)


@hosted
async def test_a_dismissal_by_hand_gives_its_reason(site):
    pull, pr = await site.opened()
    pull.review("APPROVE", "Fine.")
    assert await site.forge.dismissal_reason(pr) is None
    pull.dismiss(pull.reviews[0], "Not before the release.")
    assert (await site.forge.refresh(pr)).reviews[0].verdict == "dismissed"
    assert await site.forge.dismissal_reason(pr) == "Not before the release."


@hosted
async def test_a_second_finding_on_the_same_line_has_a_thread_of_its_own(site):
    _, pr = await site.opened()
    await publish(site.forge, pr, finding(5, "Slow."), finding(5, "Wrong."))
    await publish(site.forge, await site.forge.refresh(pr), finding(5, "Unsafe."))
    threads = (await site.forge.refresh(pr)).threads
    assert [[comment.body.split()[-1] for comment in t.comments] for t in threads] == [
        ["Slow."],
        ["Wrong."],
        ["Unsafe."],
    ]


@hosted
async def test_the_persons_browser_draft_is_left_intact_and_they_are_told(site):
    pull, pr = await site.opened()
    pull.start_draft_review(comments=[note(body="Half a thought")])
    with pytest.raises(NeedsUser, match="draft in your browser"):
        await publish(site.forge, pr, finding())
    assert [[comment.body for comment in draft.comments] for draft in pull.pending] == [["Half a thought"]]
    assert (pull.reviews, (await site.forge.refresh(pr)).threads) == ([], ())


@hosted
async def test_lists_longer_than_a_page_come_whole_and_a_copied_marker_is_not_ours(site):
    pull, pr = await site.opened()
    said = [f"comment {number}" for number in range(site.page_size + 2)]
    for words in said:
        pull.comment(words, author=site.colleague)
    for number in range(1, 8):
        pull.review("COMMENT", f"review {number} {MARKER}", author=site.colleague, comments=[note(number + 1)])
        pull.check(f"check {number}", "passed")
    assert await site.forge.own_review(pr, MARKER) is None
    await publish(site.forge, pr)
    assert await site.forge.own_review(pr, MARKER)
    pr = await site.forge.refresh(pr)
    assert [comment.body for comment in pr.comments] == said
    assert (len(pr.reviews), len(pr.threads), len(pr.checks)) == (8, 7, 7)


@hosted
async def test_a_request_is_listed_cleared_by_a_review_and_new_when_asked_again(site):
    pull, pr = await site.opened()
    assert pr.review_request is None
    await until_listed(site, pr, [])
    pull.request_review()
    first = (await site.forge.refresh(pr)).review_request
    assert first
    await until_listed(site, pr, [(pr.address, False)])
    await publish(site.forge, pr, verdict="request_changes")
    assert (await site.forge.refresh(pr)).review_request is None
    await until_listed(site, pr, [])
    pull.request_review()
    assert (await site.forge.refresh(pr)).review_request not in (None, first)


@hosted
async def test_a_request_to_a_team_is_listed_and_is_not_the_persons(site):
    pull, pr = await site.opened()
    pull.request_review(team=site.team)
    await until_listed(site, pr, [(pr.address, True)])
    pr = await site.forge.refresh(pr)
    assert (pr.review_request, len(pr.team_requests)) == (None, 1)
    assert [request.ids for request in await site.forge.review_requests() if request.id == pr.id] == [pr.request_ids]


@hosted
async def test_an_author_sees_issues_and_checks_and_can_describe_comment_and_ask(site):
    issue = site.repo.issue("Slow list", "It takes 9 s.")
    body = f"Fixes #{issue.number}, fixes #999999"  # GitHub heeds this only on the way to the default branch
    pull, pr = await site.opened(author=site.person, body=body, draft=True, **site.to_default_branch)
    assert (pr.is_own, pr.is_draft) == (True, True)
    for _ in site.attempts("the issue is linked"):
        if (pr := await site.forge.refresh(pr)).issues:
            break
    assert [(linked.title, linked.body) for linked in pr.issues] == [("Slow list", "It takes 9 s.")]
    assert await site.forge.can_write(pr, site.colleague)
    assert await site.forge.issue(pr, issue.number) == pr.issues[0]
    pull.check("tests", "pending")
    pull.check("lint", "pending")
    pull.check("tests", "failed", log="1 failed")
    pull.ready()
    await site.forge.describe(pr, "Better words")
    await site.forge.comment(pr, "Ready.")
    await site.forge.request_reviews(pr, [site.author])
    await site.forge.request_reviews(pr, [site.colleague])
    assert (pull.body, [c.body for c in pull.comments], set(pull.requested)) == (
        "Better words",
        ["Ready."],
        {site.author, site.colleague},
    )
    pr = await site.forge.refresh(pr)
    checks = {check.name: check for check in pr.checks}
    assert ({name: check.result for name, check in checks.items()}, pr.is_draft) == (
        {"tests": "failed", "lint": "pending"},
        False,
    )
    assert await site.forge.check_log(pr, checks["tests"]) == "1 failed"
    with pytest.raises(NeedsUser, match="your own pull"):
        await publish(site.forge, pr, verdict="approve")


@on_a_whole_server
async def test_a_strangers_fork_is_fetched_even_after_it_is_deleted(site, tmp_path):
    pull = site.pull(CHANGE, author="eve", fork=True)
    pr = await site.forge.find(address(pull))
    assert not pr.author.is_insider
    assert [await site.forge.can_write(pr, login) for login in ("eve", "alice", "nobody")] == [False, True, False]
    fork = await site.forge.head_remote(pr)
    assert "/eve/" in fork.url and fork.head_ref == f"refs/heads/{pull.branch}"
    pull.delete_fork()
    pr = await site.forge.refresh(pr)
    remote = await site.forge.remote(pr)
    assert (pr.head_repo, pr.head_branch, pr.head) == (None, pull.branch, pull.head)
    assert fetch(site, remote, remote.head_ref, tmp_path / "fetched") == pull.head
    with pytest.raises(NeedsUser, match="deleted"):
        await site.forge.head_remote(pr)


@on_a_whole_server
async def test_a_renamed_repository_is_followed_and_a_deleted_one_is_gone(site):
    repo = site.server.repo("contract/old-name", BASE)
    pull = repo.pull(CHANGE)
    pr = await site.forge.find(address(pull))
    repo.rename("contract/new-name")
    assert pr.id in await site.forge.pulse([pr])
    renamed = await site.forge.refresh(pr)
    assert (renamed.id, renamed.address.repo, renamed.url) == (pr.id, "contract/new-name", pull.url)
    await publish(site.forge, pr, finding())
    assert len(pull.reviews) == 1
    repo.delete()
    assert await site.forge.pulse([renamed]) == {}
    with pytest.raises(NotFound):
        await site.forge.refresh(renamed)


@hosted
async def test_a_wrong_token_is_named_by_its_variable_and_never_shown(site):
    with pytest.raises(BadCredentials, match="FORGE_TOKEN") as refusal:
        await site.connect(FORGE_TOKEN="dummy-wrong-token").viewer()
    assert "dummy-wrong-token" not in str(refusal.value)
