"""What 0.1.0 began, the current code carries on. Only the API, the forge, git and the agent's journal are looked at."""

import subprocess
import sys
from functools import cache, partial

import pytest

from tests.doubles.github.storage import git
from tests.programs import ROOT, program
from tests.reliability.reviewer import FILE
from tests.reliability.rig import SOAK, code, hosting, long
from tests.reliability.stories import STORIES, play, sample, visible

RELEASE = "6dfba1527c2010c6a2c1e6c0532d1245a7420aad"
NO_BUGS = f"! grep BUG {FILE}"
CLEAN = code()[FILE]

# Where a step is half done. `make soak` tries every point.
SAMPLE = {
    "review": ["after commit Finding"],
    "fix": ["after launch #2", "after git commit-tree"],
}


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    if sys.platform == "linux":
        program("socat")  # its fix loops ran in Claude Code's sandbox
    folder = tmp_path_factory.mktemp("release").resolve()
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, timeout=60)
    if archive.returncode:
        pytest.skip(f"This checkout lacks commit {RELEASE}, which is wloop 0.1.0")
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True, timeout=60)
    return folder


@pytest.fixture(scope="module")
def open_old_rig(open_rig, release):
    with hosting(release) as host:
        yield partial(open_rig, older_host=host)


@long
@pytest.mark.parametrize("story", [name for name in STORIES if name != "proof"] if SOAK else SAMPLE)
def test_after_a_crash_and_an_upgrade_the_result_is_a_clean_runs(open_old_rig, open_rig, story, subtests):
    """The versions may word things differently, so each part of the result may be as either gives it."""
    points, old = play(open_old_rig, story, judge=visible)
    current = cache(lambda: play(open_rig, story, judge=visible)[1])
    print(f"{story}: {len(points)} points")
    for point in points if SOAK else sample(points, SAMPLE[story]):
        with subtests.test(point):
            _, result = play(open_old_rig, story, point, judge=visible)
            if story == "address":  # a fixer's edits that wloop 0.1.0 had not taken in are set aside, and made again
                result["turns"] = list(dict.fromkeys(result["turns"]))
            changed = {part: value for part, value in result.items() if value != old[part]}
            assert changed == {part: current()[part] for part in changed}


@long
def test_work_in_every_state_opens_whole_and_carries_on(open_old_rig, release, subtests):
    program("bwrap", "sandbox-exec")
    with open_old_rig(SETTINGS) as rig:
        tellings = [scene(rig) for scene in SCENES]
        for telling in tellings:
            next(telling)
        before = everything_shown(rig)
        assert rig.process.cwd() == str(release)
        assert before["pull_requests"][0]["usage"]["cost_usd"] > 0
        journal = rig.journal

        rig.upgrade()
        rig.restart()
        assert rig.process.cwd() == str(ROOT.resolve())
        assert without_additions(everything_shown(rig), before) == before
        assert rig.journal == journal

        for telling in reversed(tellings):
            with subtests.test(telling.__name__):
                next(telling, None)
        assert (rig.crashes, rig.errors) == (0, [])
        assert [row["reason"] for row in rig.rows() if row["card"] in ("needs-me", "reviewing")] == []


def everything_shown(rig):
    status = rig.client.get("/status")
    numbers = sorted(row["id"] for row in status["pull_requests"])
    return {"paused": status["paused"], "pull_requests": [shown_of(rig, number) for number in numbers]}


def shown_of(rig, number):
    path = f"/pull-requests/{number}"
    shown = rig.client.get(path) | rig.client.get(f"{path}/steps")
    del shown["reason"], shown["move"]  # each version words them anew
    shown["actions"] = dict.fromkeys(shown["actions"], True)  # so that more may be offered
    if question := shown["question"]:
        question["options"] = {option["id"]: option for option in question["options"]}  # so that more may be offered
        del question["cautions"]  # 0.1.0 left out those that are in the text
    for round_ in shown["rounds"]:
        if round_["state"] == "active":
            del round_["outcome"]  # 0.1.0 kept the name of the next step there
    for turn in shown["turns"]:
        turn["instructions"] = instructions(rig, number, turn)
        if shown["card"] == "reviewing":
            del turn["state"]  # it lasts only until the round's next step
    return shown


def without_additions(new, old):
    """A later version may show more fields, and more lines in the timeline."""
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return [without_additions(*pair) for pair in zip(new, old, strict=True)]
    if isinstance(new, dict) and isinstance(old, dict):
        if "timeline" in old:
            new = new | {"timeline": new["timeline"][: len(old["timeline"])]}
        return {key: without_additions(new[key], old[key]) for key in old if key in new}
    return new


def instructions(rig, number, turn):
    return rig.client.get(f"/pull-requests/{number}/instructions/{turn['id']}")["text"]


def latest_review_instructions(rig, pr):
    shown = rig.show(pr)
    return instructions(rig, shown["id"], [turn for turn in shown["turns"] if turn["kind"] == "review"][-1])


def agent_runs(rig, pr, kind):
    """The journal's entries for this pull request's turns of that kind."""
    turns = [turn["id"] for turn in rig.show(pr)["turns"] if turn["kind"] == kind]
    return [entry for entry in rig.journal if entry["turn"] in turns]


def edit(rig, pr, **changes):
    assert rig.post(f"/pull-requests/{rig.row(pr)['id']}/edit", **changes)


def guide(rig, pr, text):
    assert rig.post(f"/pull-requests/{rig.row(pr)['id']}/actions", action="guide", text=text)


def options(rig, pr):
    return [option["id"] for option in rig.row(pr)["question"]["options"]]


def verdicts(pr):
    return [review.state for review in pr.reviews if review.state != "COMMENTED"]


def statuses(rig, pr):
    return {finding["title"]: finding["status"] for finding in rig.show(pr)["findings"]}


def last_round(rig, pr):
    return rig.show(pr)["rounds"][-1]


def comes_to_rest(rig, pr):
    rig.until(lambda: last_round(rig, pr)["state"] == "done")


# Scenes. Each plays under 0.1.0 up to its `yield`, and goes on from there after the upgrade.


def answered_by_option(rig):
    pr = rig.reviewed("leak", "race", asks=True)
    edit(rig, pr, body="My own words.")
    edit(rig, pr, finding="F1", title="My own title", body="My own reasons.", severity="critical", suggestion="close()")
    edit(rig, pr, finding="F2", dropped=True)
    version = rig.row(pr)["question"]["version"]
    yield
    rig.answer(pr, option="block", version=version)
    (review,), (thread,) = pr.reviews, pr.threads
    assert (review.state, "My own words." in review.body, "race" in review.body) == ("CHANGES_REQUESTED", True, False)
    for words in ("My own title", "My own reasons.", "close()"):
        assert words in thread.comments[0].body
    assert statuses(rig, pr) == {"My own title": "open", "race": "dismissed"}
    assert len(agent_runs(rig, pr, "review")) == 1


def answered_by_text(rig):
    pr = rig.reviewed("leak", asks=True)
    yield
    rig.answer(pr, text="answer-1")
    assert (verdicts(pr), len(pr.threads), "answer-1" in pr.reviews[0].body) == (["CHANGES_REQUESTED"], 1, True)
    first, second = agent_runs(rig, pr, "review")
    assert (second["turn"], second["answers"]) == (first["turn"], ["answer-1"])


def approval_question(rig):
    pr = rig.pull(code(), author="eve")
    rig.review(pr)
    (approve,) = [option["id"] for option in rig.row(pr)["question"]["options"] if option["verdict"] == "approve"]
    yield
    assert pr.reviews == []
    rig.answer(pr, option=approve)
    assert (verdicts(pr), rig.row(pr)["card"], len(agent_runs(rig, pr, "review"))) == (["APPROVED"], "completed", 1)


def held_draft(rig):
    pr = rig.github.repo("acme/held").pull(code("leak"))
    rig.review(pr)
    edit(rig, pr, body="My own words.")
    (block,) = [each["id"] for each in rig.row(pr)["question"]["options"] if each["verdict"] == "request_changes"]
    yield
    assert pr.reviews == []
    rig.answer(pr, option=block)
    assert (verdicts(pr), len(pr.threads), "My own words." in pr.reviews[0].body) == (["CHANGES_REQUESTED"], 1, True)


def failed_turn(rig):
    pr = rig.pull(code("leak"))
    rig.close_gate()
    rig.request("review", pr, guidance="Mind the locks.")
    rig.ask("kill_agent")
    rig.settle()
    rig.open_gate()
    assert rig.turns(pr) == ["failed"]
    yield
    rig.act(pr, "retry")
    assert (verdicts(pr), rig.turns(pr)) == (["CHANGES_REQUESTED"], ["failed", "done"])
    assert "Mind the locks." in latest_review_instructions(rig, pr)


def closed_in_mid_round(rig):
    rig.close_gate()
    pr = rig.reviewed("leak")
    pr.close()
    rig.until(lambda: rig.row(pr)["card"] == "completed")
    rig.open_gate()
    yield
    assert pr.reviews == []
    pr.reopen()
    rig.until(lambda: pr.reviews, beat=30)
    assert (verdicts(pr), len(pr.threads)) == (["CHANGES_REQUESTED"], 1)


def own(rig, repo, *bugs):
    return rig.github.repo(repo).pull(code(*bugs), author=rig.github.viewer)


def assert_fixed_once(rig, pr):
    comes_to_rest(rig, pr)
    assert last_round(rig, pr)["outcome"].startswith("Review passed after 1 iteration")
    assert (pr.file(FILE), statuses(rig, pr), len(agent_runs(rig, pr, "fix"))) == (CLEAN, {"leak": "fixed"}, 1)


def fix_awaiting_consent(rig):
    pr = rig.pull(code("leak"))
    rig.request("fix", pr, push_each_iteration=True)
    assert options(rig, pr) == ["run", "stop"]
    yield
    assert rig.turns(pr) == []
    rig.answer(pr, option="run")
    assert_fixed_once(rig, pr)


def fix_with_no_checks(rig):
    pr = own(rig, "acme/unchecked", "leak")
    rig.request("fix", pr, push_each_iteration=True)
    assert options(rig, pr) == ["push", "local"]
    yield
    assert pr.file(FILE) != CLEAN
    rig.answer(pr, option="push")
    assert_fixed_once(rig, pr)


def checkout_of(rig, pr, name):
    checkout = pr.repo.clone(rig.folder / name)
    git("switch", pr.branch, cwd=checkout)
    return checkout


def commit_during_the_review(rig, pr, checkout):
    rig.close_gate()
    rig.request("fix", pr, push_each_iteration=True, cwd=str(checkout))
    (checkout / "NOTES").write_text("Mine.\n")
    git("add", "NOTES", cwd=checkout)
    git("-c", "user.name=Me", "-c", "user.email=me@example.com", "commit", "-m", "Add notes", cwd=checkout)
    rig.open_gate()
    rig.settle()
    assert (options(rig, pr), statuses(rig, pr)) == (["continue", "stop"], {"leak": "open"})


def fix_whose_branch_moved(rig):
    pr = own(rig, "acme/moved", "leak")
    checkout = checkout_of(rig, pr, "moved")
    commit_during_the_review(rig, pr, checkout)
    yield
    rig.answer(pr, option="continue")
    assert_fixed_once(rig, pr)
    assert (pr.file("NOTES"), git("status", "--porcelain", cwd=checkout)) == ("Mine.\n", "")


def fix_with_a_dismissed_finding(rig):
    pr = own(rig, "acme/dismissed", "leak")
    commit_during_the_review(rig, pr, checkout_of(rig, pr, "dismissed"))
    edit(rig, pr, finding="F1", dropped=True)
    yield
    rig.answer(pr, option="continue")
    comes_to_rest(rig, pr)
    assert (statuses(rig, pr), agent_runs(rig, pr, "fix")) == ({"leak": "dismissed"}, [])
    assert pr.file(FILE) == code("leak")[FILE]


def parked_fix(rig):
    pr = own(rig, "acme/parked", "leak")
    rig.request("fix", pr, push_each_iteration=True)
    assert rig.row(pr)["problem"]["cause"].startswith("Not converged")
    yield
    rig.write_config({'repos."acme/parked".fix.verify': [NO_BUGS]})
    rig.restart()
    rig.act(pr, "retry")
    assert_fixed_once(rig, pr)
    assert len(rig.show(pr)["rounds"]) == 1


def goal_with_a_question(rig):
    pr = own(rig, "acme/goal", "leak")
    checkout = checkout_of(rig, pr, "goal")
    assert rig.post("/intakes", kind="loopfix", cwd=str(checkout), guidance="Take the bugs out.")
    (row,) = [row for row in rig.rows() if row["question"] and row["question"]["text"] == "May the checks go?"]
    yield
    (checkout / "customers.csv").write_text("Mine.\n")
    path = f"/pull-requests/{row['id']}"
    assert rig.post(f"{path}/answer", question=row["question"]["id"], text="answer-2")
    shown = rig.client.get(path)
    assert shown["rounds"][-1]["outcome"].startswith("Goal reached after 1 iteration")
    assert [turn["kind"] for turn in shown["turns"]] == ["criteria", "fix", "fix-review"]
    assert git("show", f"{pr.branch}:{FILE}", cwd=checkout).strip() == CLEAN.strip()
    assert git("status", "--porcelain", cwd=checkout).strip() == "?? customers.csv"


def addressed(rig):
    """The remark has no thread that could be resolved, so only wloop remembers that it was dealt with."""
    pr = rig.pull(code("leak"), author=rig.github.viewer)
    pr.review("REQUEST_CHANGES", author="bob", comments=[{"path": FILE, "line": 2, "body": "This leaks."}])
    pr.comment("Please mend the leak.", author="bob")
    rig.request("address", pr)
    (thread,) = pr.threads
    assert (thread.resolved, len(thread.comments), pr.file(FILE)) == (True, 2, CLEAN)
    head, comments = pr.head, len(pr.comments)
    yield
    assert (pr.head, len(pr.comments), len(thread.comments)) == (head, comments, 2)
    assert len(agent_runs(rig, pr, "address")) == 1

    pr.push(code("race"))
    pr.review("REQUEST_CHANGES", author="bob", comments=[{"path": FILE, "line": 2, "body": "This races."}])
    rig.until(lambda: pr.threads[1].resolved, beat=30)
    assert ([len(each.comments) for each in pr.threads], len(pr.comments), pr.file(FILE)) == ([2, 2], comments, CLEAN)


def paused_pull_request(rig):
    pr = rig.reviewed("leak")
    rig.act(pr, "pause")
    pr.push(code())
    yield
    rig.jump(120)
    assert len(agent_runs(rig, pr, "review")) == 1
    rig.act(pr, "resume")
    rig.until(lambda: pr.threads[0].resolved, beat=30)
    assert (verdicts(pr), statuses(rig, pr)) == (["CHANGES_REQUESTED", "APPROVED"], {"leak": "fixed"})


def planned_round_under_a_pause_of_all(rig):
    pr = rig.reviewed("leak")
    assert rig.post("/pause", paused=True)
    pr.push(code("leak", "race"))
    rig.until(lambda: last_round(rig, pr)["state"] == "planned")
    guide(rig, pr, "Mind the locks.")
    yield
    rig.jump(120)
    assert len(agent_runs(rig, pr, "review")) == 1
    assert rig.post("/pause", paused=False)
    comes_to_rest(rig, pr)
    assert (len(pr.reviews), len(pr.threads), statuses(rig, pr)) == (2, 2, {"leak": "open", "race": "open"})
    assert "Mind the locks." in latest_review_instructions(rig, pr)


def unsent_writes(rig):
    """One review has not reached the forge, one waits there unsubmitted, and a reply is still to be sent."""
    unsent, pending, replied = rig.pull(code("leak")), rig.pull(code("leak")), rig.reviewed("leak", "race")
    for route in (f"{unsent.number}/reviews", f"{pending.number}/reviews/.*/events", f"{replied.number}/.*/replies"):
        rig.github.fail(f"POST .*/pulls/{route}$", times=None)
    replied.push(code("race"))
    replied.reply(replied.threads[1], "reply-1")
    for pr in (replied, pending, unsent):
        rig.review(pr)
        assert rig.row(pr)["card"] == "reviewing"
    assert (unsent.reviews, unsent.pending, pending.reviews, len(pending.pending)) == ([], [], [], 1)
    assert len(replied.threads[1].comments) == 2
    yield
    rig.github.heal()
    for pr in (unsent, pending):
        comes_to_rest(rig, pr)
        assert (verdicts(pr), len(pr.threads), pr.pending) == (["CHANGES_REQUESTED"], 1, [])
        assert len(agent_runs(rig, pr, "review")) == 1
    comes_to_rest(rig, replied)
    mended, disputed = replied.threads
    assert (mended.resolved, disputed.resolved, len(disputed.comments)) == (True, False, 3)
    assert "On reply-1." in disputed.comments[2].body
    assert len(agent_runs(rig, replied, "review")) == 2


SETTINGS = {
    "fix.lenses": ["correctness"],
    "fix.verify": [NO_BUGS],
    'repos."acme/held".review.publish': "ask",
    'repos."acme/unchecked".fix.verify': [],
    'repos."acme/dismissed".fix.verify': ["true"],
    'repos."acme/parked".fix.verify': [NO_BUGS, "false"],
}
# They go on in reverse order, so the forge's faults and the pause of all, which come last, are lifted first.
SCENES = [
    answered_by_option,
    answered_by_text,
    approval_question,
    held_draft,
    failed_turn,
    closed_in_mid_round,
    fix_awaiting_consent,
    fix_with_no_checks,
    fix_whose_branch_moved,
    fix_with_a_dismissed_finding,
    parked_fix,
    goal_with_a_question,
    addressed,
    paused_pull_request,
    planned_round_under_a_pause_of_all,
    unsent_writes,
]
