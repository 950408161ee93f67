"""Experiments, the second look, several readers and the second opinion."""

import re
from pathlib import Path

import pytest

from tests.doubles.model import SECOND_OPINION, turn_end, wloop
from tests.programs import program
from tests.world import HEAD, MENDED, done, earlier, finding

PROBE = {"command": "sh probe.sh", "files": {"probe.sh": "pwd; ! grep -c \"'{name}'\" db.py"}}
DOUBT = {"text": "The pool may leak", "outcome": "unsettled", "would_block": True, "evidence": "Needs a server."}


@pytest.fixture
def sandbox():
    program("bwrap", "sandbox-exec")


def results(world):
    """What the latest session was given by its tools."""
    return [result.text for result in world.model.requests[-1].tool_results]


def offered(request):
    return {tool["name"].removeprefix("mcp__wloop__"): tool for tool in request.body["tools"]}


async def proven(world):
    return await world.reviewed(
        wloop("run", **PROBE),
        done("request_changes", [finding(proof="X9")]),
        done("request_changes", [finding(proof="X1")]),
    )


async def test_a_finding_is_published_with_what_really_ran_on_base_and_head(world, sandbox):
    pr = await proven(world)
    ran, refusal, *_ = results(world)
    assert ran == "X1\n=== head: exit 1\n$REPO\n1\n=== base: exit 0\n$REPO\n0"
    assert "X9 is not an experiment on this pull request" in refusal
    said = pr.threads[0].comments[0].body
    assert re.search(
        r"<summary>What I ran.*sh probe.sh.*Before the change, it exits with 0.*it exits with 1", said, re.S
    )
    assert str(world.folder) not in said
    proof = (await world.api.get("/api/pull-requests/1")).json()["findings"][0]["proof"]
    assert (proof["id"], proof["head"], proof["base"]["exit"]) == ("X1", {"exit": 1, "output": "$REPO\n1"}, 0)
    assert list(world.home.workspaces_dir.with_name("experiments").iterdir()) == []


async def test_each_experiment_starts_clean_and_writes_only_inside_its_copy(world, sandbox):
    outside = world.folder / "outside"
    outside.mkdir()
    steps = [
        wloop("run", command="echo spoilt > db.py; mkdir .git sealed; touch left sealed/x; chmod 0 sealed", on="head"),
        wloop("run", command="ls; head -1 db.py", on="head"),
        wloop("run", command="true", files={"link/x": "out"}, on="head"),
        wloop("run", command="true", files={"../x": "out"}),
    ]
    await world.reviewed(*steps, done(), files={"db.py": HEAD, "link": ("120000", str(outside))})
    _, clean, linked, climbed, *_ = results(world)
    assert clean == "X2\n=== head: exit 0\ndb.py\nlink\nimport sqlite3"
    assert ("not a path inside" in linked, "not a path inside" in climbed, list(outside.iterdir())) == (True, True, [])


@pytest.mark.parametrize(
    ("setting", "author", "runs"), [("trusted", "eve", False), ("always", "eve", True), ("never", "alice", False)]
)
async def test_whose_code_may_run(world, sandbox, setting, author, runs):
    await world.configure({"review.run": setting})
    pr = await world.reviewed(author=author)
    assert ("run" in offered(world.model.requests[0])) == runs
    assert any("Experiments" in lack for lack in (await world.show(pr)).rounds[0].missing) != runs


async def test_a_follow_up_runs_the_proof_again_and_fixed_against_it_needs_a_reason(world, sandbox):
    pr = await proven(world)
    pr.push({"db.py": HEAD + "# escaped\n"})
    await world.follow_up(done("approve", earlier=[earlier("fixed")]), done("comment", earlier=[earlier("open")]))
    assert "F1's proof, X1, still fails" in world.prompt
    assert "its proof still shows the fault" in world.refusals[0]
    pr.push({"db.py": MENDED})
    await world.follow_up(done("approve", earlier=[earlier("fixed")]))
    assert ("comes out differently" in world.prompt, pr.reviews[-1].state) == (True, "APPROVED")


async def test_the_second_look_adds_to_the_first_record_and_can_take_back(world):
    world.model.looks_again = True
    first = done(
        "comment", [finding(), finding(title="Wrong", line=16, quote=None)], "Two worries.", brief="Read db.py."
    )
    second = done("comment", [finding(title="No import", path="new.py", line=1, quote="x")], retracted=["Wrong"])
    pr = await world.reviewed(first, second, files={"db.py": HEAD, "new.py": "x\n"})
    assert "# Hunks without a finding\n\n```text\n- new.py:1-1\n```" in results(world)[0]
    shown = await world.show(pr)
    assert ([found.title for found in shown.findings], shown.brief) == (["SQL injection", "No import"], "Read db.py.")
    assert (pr.reviews[0].state, "Two worries." in pr.reviews[0].body, "Read db.py" in pr.reviews[0].body) == (
        "COMMENTED",
        True,
        False,
    )


@pytest.mark.real_agent
async def test_a_quick_review_is_one_request(world):
    pr = world.pull()
    world.model.script(done("request_changes", [finding()]))
    await world.request("review", pr, depth="quick")
    assert (len(world.model.requests), len(pr.reviews), (await world.show(pr)).usage.cost_usd > 0) == (1, 1, True)


@pytest.mark.parametrize("judge_fails", [False, True])
async def test_a_deep_review_has_a_reader_for_each_lens_and_then_a_judge(world, judge_fails):
    pr = world.pull()
    world.model.script(done("approve"), when="lens: what used to work")
    world.model.script(done("comment", [finding(title="Slow", line=16, quote=None)]), when="lens: the promise")
    world.model.script(done("request_changes", [finding()], suspicions=[DOUBT]), when="lens: state and failure")
    verdict = turn_end(state="failed", summary="No.") if judge_fails else done("request_changes", [finding()])
    world.model.script(verdict, when=": judge")
    await world.request("review", pr, depth="deep")
    assert [turn.kind for turn in (await world.show(pr)).turns] == ["review", "review", "review", "judge"]
    assert all(words in world.prompt for words in ("Slow", "SQL injection", "The pool may leak"))
    assert (pr.reviews[0].state, len(pr.threads)) == ("CHANGES_REQUESTED", 2 if judge_fails else 1)


async def test_a_large_diff_is_split_and_each_file_has_one_reader(world):
    files = {f"m{n}.py": "x = 1\n" * 800 for n in range(5)}

    def read_own_share(request):
        return done() if request.tool_results or "What is here" in request.prompt else wloop("diff")

    world.model.default = read_own_share
    pr = world.pull(files)
    await world.review(pr)
    shares = [re.findall(r"^(?:=== )?(m\d.py) \(added", prompt, re.M) for prompt in world.model.prompts]
    assert (len(shares), sorted(path for share in shares for path in share)) == (3, list(files))
    assert (len(pr.reviews), (await world.show(pr)).rounds[0].left_out) == (1, ())


async def test_the_second_opinion_sees_only_the_code(world):
    pr = world.pull(title="PLANTED", body="PLANTED", branch="PLANTED")
    pr.comment("PLANTED")
    world.model.script(
        wloop("log"), wloop("commit", id=pr.head), wloop("pull_request"), done("approve"), when=SECOND_OPINION
    )
    await world.review(pr, done("approve", body="PLANTED"))
    assert world.model.requests[-1].is_second_opinion
    assert ("def find" in world.model.requests[-1].prompt, "PLANTED" in world.model.requests[-1].text) == (True, False)
    assert pr.reviews[0].state == "APPROVED"


@pytest.mark.parametrize(
    ("opinion", "caution"),
    [
        (done("request_changes", [finding()]), "objects: `SQL injection`"),
        (done("approve", suspicions=[DOUBT]), "objects: `The pool may leak`"),
        (done("approve", not_reviewed=["db.py"]), "left unread: `db.py`"),
        (turn_end(state="failed", summary="I cannot."), "No second opinion could be had"),
    ],
)
async def test_its_objection_goes_to_the_person_and_never_to_the_author(world, opinion, caution):
    world.model.script(opinion, when=SECOND_OPINION)
    pr = await world.reviewed(done("approve"))
    assert (pr.reviews, caution in (await world.row(pr)).question.text) == ([], True)
    assert len((await world.show(pr)).draft.second_opinion) == ("SQL" in caution)
    await world.answer(pr, "approve")
    assert (pr.reviews[0].state, pr.threads, "SQL" in pr.reviews[0].body) == ("APPROVED", [], False)


async def test_a_suspicion_is_for_the_person_and_a_failed_claim_for_the_author_too(world):
    claims = [{"claim": "It pages", "result": "fail", "evidence": "No LIMIT."}, {"claim": "It sorts", "result": "pass"}]
    pr = await world.reviewed(done("approve", suspicions=[DOUBT], checklist=claims))
    assert (await world.row(pr)).question.cautions == (
        "A claim does not hold: `It pages`.",
        "It could not settle something that would block: `The pool may leak`.",
    )
    await world.answer(pr, "comment")
    assert ("- It pages: No LIMIT." in pr.reviews[0].body, re.search("pool|sorts", pr.reviews[0].body)) == (True, None)


async def test_blockers_and_five_suggestions_go_on_their_lines_and_the_rest_in_one_fold(world):
    nits = [finding(severity="suggestion", title=f"Nit {n}") for n in range(8)]
    pr = await world.reviewed(done("request_changes", [*nits, finding()]))
    assert len(pr.threads) == 6
    assert re.findall(r"<summary>(.*)</summary>|: (Nit \d)", pr.reviews[0].body) == [
        ("3 further suggestions", ""),
        *(("", f"Nit {n}") for n in (5, 6, 7)),
    ]


async def test_hold_keeps_this_one_draft(world):
    pr = world.pull()
    world.model.script(done("request_changes", [finding()]))
    await world.request("review", pr, hold=True)
    assert (pr.reviews, (await world.row(pr)).question.text) == ([], "The draft is ready. Publish it?")


async def test_the_instructions_keep_to_their_budget_and_the_rest_can_be_fetched(world):
    services = [f"service{n}" for n in range(60)]
    world.repo.commit({f"{name}/AGENTS.md": f"{name} " + "rule\n" * 2_800 for name in services})
    files = {f"{name}/a.py": f"x = '{'y' * 300}'\n" * 15 for name in services}
    pr = world.pull(files, body="word\n" * 12_000 + "THE END")
    for number in range(100):
        pr.comment(f"Remark {number}. " + "long " * 900)
    pr.check("tests", "failed", "noise\n" * 3_000 + "1 failed")
    fetches = [wloop("pull_request", page=page) for page in (2, 10)]
    await world.review(
        pr, *fetches, wloop("file_at_base", path="service9/AGENTS.md"), wloop("check_log", name="tests"), done()
    )
    assert len(world.prompt) < 280_000
    assert all(words in world.prompt for words in ("Remark 99.", "`service9/AGENTS.md`", "1 failed"))
    description, newest, rules, log, *_ = results(world)
    assert ("THE END" in description, "Remark 99." in newest, rules.count("rule"), log.count("noise")) == (
        True,
        True,
        2_800,
        3_000,
    )


async def test_the_commit_that_blame_names_can_be_opened(world):
    await world.reviewed(wloop("commit", id=f"^{world.repo.head[:11]}"), wloop("commit", id="--all"), done())
    assert ("+import sqlite3" in results(world)[0], "is not a commit" in results(world)[1]) == (True, True)


async def test_a_reader_is_offered_only_its_own_fields(world):
    await world.reviewed(turn_end(state="done", summary="Fine.", review={"verdict": "approve"}, decisions=[], risks=[]))
    reader, second = (
        str(offered(request)["turn_end"]) for request in (world.model.requests[0], world.model.requests[-1])
    )
    assert [name in reader for name in ("'brief'", "'decisions'", "'confidence'")] == [True, False, False]
    assert [name in second for name in ("'findings'", "'brief'", "'earlier'")] == [True, False, False]


async def test_an_experiment_gets_the_dependencies_and_nothing_that_is_lent_to_fix_loops(world, sandbox):
    (shelf := world.folder / "shelf").mkdir()
    (shelf / "note").write_text("private\n")
    await world.configure({"fix.readable_paths": [".env"], "fix.writable_paths": [str(shelf)]})
    world.repo.commit({"package.json": "{}"})
    pr = await world.reviewed(done())
    assert "The project's dependencies" in (await world.show(pr)).rounds[0].missing[0]

    checkout = Path((await world.daemon.services.store.state(await world.id(pr))).watch.checkout)
    (checkout / ".env").write_text("KEY=short\n")
    (checkout / "node_modules").mkdir()
    (checkout / "node_modules/library.js").write_text("source\n")
    await world.review(pr, wloop("run", command=f"cat node_modules/* .env {shelf}/* 2>/dev/null", on="head"), done())
    assert results(world)[0] == "X1\n=== head: exit 1\nsource"
    assert sum(bool(receipt.missing) for receipt in (await world.show(pr)).rounds) == 1


async def test_a_finding_that_has_become_graver_gets_its_new_words_and_proof_in_its_thread(world, sandbox):
    pr = await world.reviewed(done("comment", [finding(severity="suggestion", title="Untidy", body="Optional.")]))
    pr.push({"db.py": HEAD.replace("SELECT *", "SELECT id")})
    graver = finding(severity="critical", same_as="F1", proof="X1", quote=None)
    await world.follow_up(wloop("run", **PROBE), done("request_changes", [graver]))
    (thread,) = pr.threads
    assert re.search(
        "critical now, at db.py:17. SQL injection.*ends the string.*probe.sh", thread.comments[1].body, re.S
    )
    assert "- Still open, now critical: Untidy" in [review.body for review in pr.reviews if review.body][-1]
    (kept,) = (await world.show(pr)).findings
    assert (kept.severity, kept.proof.id, "ends the string" in kept.body) == ("critical", "X1", True)


async def test_an_experiment_says_when_the_change_asks_for_other_dependencies(world, sandbox):
    world.repo.commit({"package.json": '{"dependencies": {"dep": "1"}}', ".gitignore": "node_modules\n"})
    world.cwd = str(checkout := world.repo.clone(world.folder / "checkout"))
    (checkout / "node_modules/dep").mkdir(parents=True)
    (checkout / "node_modules/dep/index.js").touch()
    files = {"db.py": HEAD, "package.json": '{"dependencies": {"dep": "2"}}'}
    pr = await world.reviewed(wloop("run", **PROBE), done("comment", [finding(proof="X1")]), files=files)
    caveat = "The change edits `package.json`, but this ran with the dependencies that were installed before."
    assert caveat in results(world)[0] and caveat in pr.threads[0].comments[0].body


@pytest.mark.parametrize(
    ("reader", "judged", "what"),
    [
        (done("comment", earlier=[earlier("open")]), "withdrawn", "SQL injection"),
        (done("comment", [finding(same_as="F1")]), "fixed", "SQL injection"),
        (done("request_changes", earlier=[earlier("fixed")]), "fixed", "Read it."),
    ],
)
async def test_a_judge_who_closes_what_its_readers_hold_against_the_change_asks(world, reader, judged, what):
    pr = await world.reviewed()
    await world.configure({"review.depth": "deep"})
    pr.push({"db.py": HEAD + "# Soon.\n"})
    world.model.script(done("approve", earlier=[earlier(judged)]), when=": judge\n")
    await world.follow_up(*[reader] * 3)
    assert (await world.row(pr)).question.cautions == (f"A judge or second look overruled `{what}`.",)


async def test_the_agents_words_name_no_folder_of_this_computer(world):
    def record(_):
        (folder,) = world.home.workspaces_dir.iterdir()
        said = f"See [db.py]({folder}/db.py:17), `{folder}/db.py`, {world.environ['HOME']}/lib and /var/log/app."
        return done("request_changes", [finding(body=said)], said)

    pr = await world.reviewed(record)
    for body in (pr.reviews[0].body, pr.threads[0].comments[0].body):
        assert "See db.py, `./db.py`, ~/lib and /var/log/app." in body


async def test_a_second_look_that_rewords_a_finding_opens_one_thread_and_loses_nothing(world, sandbox):
    world.model.looks_again = True
    again = finding(title="SQL injection in find()", body="So does a backslash.")
    other = finding(title="No limit", body="It may give every row.")
    pr = await world.reviewed(
        wloop("run", **PROBE), done("request_changes", [finding(proof="X1")]), done("request_changes", [again, other])
    )
    first, _ = (thread.comments[0].body for thread in pr.threads)
    assert all(words in first for words in ("So does a backslash.", "ends the string.", "What I ran"))


async def test_a_second_look_keeps_the_first_ones_reply_and_doubles_no_finding_on_the_whole(world):
    pr = await world.reviewed()
    pr.push({"more.py": "x = 1\n" * 70})
    world.model.looks_again = True
    whole = finding(title="No test for it", body="Nothing calls it.", path=None, line=None, quote=None)
    await world.follow_up(
        done("request_changes", [whole], earlier=[earlier("open", reply="Bind it.")]),
        done("request_changes", [whole | {"title": "Untested"}], earlier=[earlier("open")]),
    )
    assert "Bind it." in pr.threads[0].comments[-1].body and pr.reviews[1].body.count("Nothing calls it.") == 1
