import sqlite3
from contextlib import closing

from tests.doubles.github.storage import git
from tests.world import BASE, HEAD, MENDED, done, earlier, finding


def cards(world):
    return {row.name: row.card for row in world.daemon.queries.rows()}


def requested(world):
    return {row.url for row in world.daemon.queries.rows() if row.view == "requested"}


async def test_review_requests_appear_by_themselves_and_wait_for_the_button(world):
    mine, teams, withdrawn, _ = (world.pull() for _ in range(4))
    mine.request_review()
    withdrawn.request_review()
    teams.request_review(team="backend")
    await world.poll()
    assert cards(world) == dict.fromkeys(["acme/api#1", "acme/api#2", "acme/api#3"], "requested")
    assert (await world.row(teams)).reason == "@alice asks for your team's review"

    withdrawn.change(requests=[])
    mine.push({"db.py": MENDED})
    await world.act(teams, "untrack")
    await world.restart()
    await world.advance(180)
    assert cards(world) == {"acme/api#1": "requested"}
    assert world.model.requests == []

    world.model.script(done("approve"))
    await world.act(mine, "review")
    assert cards(world) == {"acme/api#1": "completed"}


async def test_requested_is_the_forges_open_requests_less_those_turned_down(world):
    done_with = await world.reviewed(done("approve"))
    prs = withdrawn, passed_on, reopened, asked_again, untracked, undone = [world.pull() for _ in range(6)]
    for pr in (passed_on, reopened, untracked):
        pr.request_review()
    for pr in (withdrawn, passed_on, asked_again, undone):
        pr.request_review(team="backend")
    await world.advance(65)
    assert requested(world) == {pr.url for pr in prs}

    withdrawn.change(requests=[])
    passed_on.change(requests=passed_on.requests[1:])
    reopened.close()
    for pr in (asked_again, untracked, undone):
        await world.act(pr, "untrack")
    await world.do(undone, "undo")
    await world.advance(65)
    assert requested(world) == {passed_on.url, undone.url}
    assert (await world.row(passed_on)).reason == "@alice asks for your team's review"

    reopened.reopen()
    for pr in (withdrawn, asked_again, untracked, done_with):
        pr.request_review(team="backend")
    await world.advance(65)
    assert requested(world) == {pr.url for pr in (*prs, done_with)}

    world.github.requests.clear()
    await world.advance(65)
    assert "Find" not in {request.operation for request in world.github.requests}

    world.github.search_lags = True  # as when only teams are left that are not the person's
    await world.advance(65)
    assert (requested(world), (await world.row(done_with)).view) == ({reopened.url}, "done")


async def test_only_a_direct_request_from_a_writer_starts_by_itself(world):
    await world.configure({"watch.review_requests": "review"})
    writer, team = world.pull(), world.pull()
    stranger = world.pull(author="mallory", association="NONE", fork=True)
    writer.request_review()
    stranger.request_review()
    team.request_review(team="backend")
    await world.follow_up(done("approve"))

    assert cards(world) == {"acme/api#1": "needs-me", "acme/api#2": "requested", "acme/api#3": "requested"}
    assert "You did not start this review yourself." in (await world.row(writer)).question.text


async def test_with_requests_off_nothing_is_searched(world):
    await world.configure({"watch.review_requests": "off"})
    world.pull().request_review()
    await world.advance(120)
    assert world.github.requests == []


async def test_track_takes_many_and_one_bad_target_stops_no_other(world):
    one, other = world.pull(), world.pull()
    results = await world.track(one, "acme/api#99", "acme/api#2")
    assert [bool(result.problem) for result in results] == [False, True, False]

    await world.act(other, "untrack")
    for pr in (one, other):
        pr.push({"db.py": MENDED})
    await world.poll()
    assert cards(world) == {"acme/api#1": "reviewing"}


async def test_an_idle_world_costs_little_and_writes_nothing(world):
    prs = [world.pull({f"f{n}.py": "x\n"}) for n in range(120)]
    await world.track(*prs)
    await world.poll()
    with closing(sqlite3.connect(world.home.database)) as database:
        version, points = database.execute("PRAGMA data_version").fetchone(), world.github.points_spent
        world.github.requests.clear()
        await world.advance(120)
        assert database.execute("PRAGMA data_version").fetchone() == version
    assert (world.github.points_spent - points) * 30 <= 2_000
    assert {request.path for request in world.github.requests} == {"/api/graphql"}

    prs[50].check("tests", "failed")
    await world.show(prs[50])
    for pr in (prs[0], prs[-1]):
        pr.request_review()
    await world.advance(25)
    assert [(await world.row(pr)).card for pr in (prs[0], prs[-1])] == ["reviewing"] * 2
    assert [check.result for check in (await world.show(prs[50])).checks] == ["failed"]


async def test_with_most_of_the_quota_spent_polling_slows_and_publishing_works(world):
    pr = world.pull()
    await world.track(pr)
    world.github.set_quota(graphql=150)
    await world.poll()
    (sync,) = world.daemon.queries.overview().forges
    assert "quota" in sync.slowed
    assert sync.quota.remaining < 150

    world.github.requests.clear()
    await world.advance(30)
    assert len(world.github.requests) < 3
    await world.review(pr, done())
    assert len(pr.reviews) == 1


async def test_watching_goes_on_with_search_limited_and_no_limit_headers(world):
    world.github.limit_headers = False
    world.github.set_quota(search=0)
    pr = world.pull()
    await world.track(pr)
    await world.advance(70)
    pr.push({"db.py": MENDED})
    await world.poll()
    assert (await world.row(pr)).planned
    assert "The search for review requests failed" in world.daemon.queries.overview().forges[0].problem.cause


async def test_a_refused_token_all_but_stops_polling_and_says_so(world):
    await world.track(world.pull())
    world.github.token = "ghp_another"
    await world.poll()
    world.github.requests.clear()
    await world.advance(300)

    assert len(world.github.requests) <= 2
    assert "revoked" in world.daemon.queries.overview().forges[0].problem.cause


async def test_a_stray_401_only_delays_a_review(world):
    world.github.fail("POST .*/events$", 401, body={"message": "Bad credentials"})
    pr = await world.reviewed()
    await world.advance(15)

    assert (len(pr.reviews), (await world.row(pr)).card) == (1, "reviewed")
    assert world.daemon.queries.overview().forges[0].problem is None


async def test_a_broken_or_deleted_pull_request_holds_up_no_other(world):
    doomed = world.github.repo("acme/old").pull({"a.py": "x\n"})
    broken, sound = world.pull(), world.pull()
    await world.track(doomed, broken, sound)
    doomed.repo.delete()
    broken.broken = "reviewThreads"
    for pr in (broken, sound):
        pr.push({"db.py": MENDED})
    await world.poll()
    assert cards(world) == {"acme/old#1": "needs-me", "acme/api#1": "reviewed", "acme/api#2": "reviewing"}

    await world.restart()
    doomed.repo.deleted, broken.broken = False, None
    await world.advance(15)
    assert cards(world) == {"acme/old#1": "reviewed", "acme/api#1": "reviewing", "acme/api#2": "reviewing"}


async def test_a_renamed_repository_with_a_lagging_ref_and_short_pages_is_followed(world):
    world.github.page_size = 2
    pr = await world.reviewed()
    world.repo.rename("acme/users")
    for number in range(5):
        pr.comment(f"Remark {number}.", author="bob")
    pr.stale_fetches = 1
    pr.push({"db.py": MENDED})
    await world.follow_up(done("approve", earlier=[earlier("fixed")]))

    assert cards(world) == {"acme/users#1": "completed"}
    assert all(f"Remark {number}." in world.prompt for number in range(5))


async def test_a_local_branch_is_reviewed_and_followed_with_no_forge(world):
    await world.configure({"watch.review_requests": "off"})
    checkout = world.folder / "project"
    git("init", "--quiet", "--initial-branch=main", checkout)

    def commit(text):
        (checkout / "db.py").write_text(text)
        git("add", ".", cwd=checkout)
        git("-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "-qm", "Find users", cwd=checkout)

    commit(BASE)
    git("switch", "-qc", "feat/機能", cwd=checkout)
    world.cwd = str(checkout)
    assert "nothing to review" in (await world.request("review", "feat/機能")).problem.cause

    commit(HEAD)
    await world.review("feat/機能", done("request_changes", [finding()], "One problem."))
    shown = await world.show("feat/機能")
    assert (shown.row.card, shown.row.workspace.name) == ("reviewed", "REVIEW feat/機能")
    assert (shown.rounds[0].review.body, shown.findings[0].status) == ("One problem.", "open")

    commit(MENDED)
    await world.follow_up(done("approve", earlier=[earlier("fixed")]))
    assert (await world.row("feat/機能")).card == "completed"
    assert world.github.requests == []
