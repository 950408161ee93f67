"""`wloop backtest`, from the list of cases to the score."""

import html
import re
import signal
import threading

import httpx2
import pytest

from tests.doubles.model import call, hold, turn_end
from tests.doubles.model import wloop as tool
from tests.programs import program
from tests.system.git.checkout import Checkout
from tests.world import done

TOTAL = "def total(numbers):\n    return sum(numbers[1:])\n"
MEAN = "def mean(numbers):\n    return sum(numbers) // len(numbers)\n"
REVIEW, GRADE = ": review\n", ": grade\n"
SKIPS = {"severity": "important", "title": "The first number is skipped", "path": "calc.py", "line": 2}
QUICK = ("backtest", "--quick", "--yes")


def graded(outcome="missed", **more):
    grade = {"fault": 1, "outcome": outcome, "reason": "It left out a number.", **more}
    return turn_end(state="done", summary="Graded.", grades=[grade])


def play(wloop, *outcomes):
    for outcome in outcomes or ["missed"]:
        wloop.model.script(done("approve"), when=REVIEW)
        wloop.model.script(graded(outcome), when=GRADE)


def kinds(wloop):
    return re.findall(r"^wloop turn \d+: (.*)", "\n".join(wloop.model.prompts), re.M)


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def leftovers(wloop):
    return [*wloop.home.data_dir.glob("backtests/*"), *wloop.home.data_dir.glob("workspaces/*")]


@pytest.fixture(autouse=True)
def project(wloop):
    project = Checkout.create(wloop.folder / "calc", wloop.environ, {"AGENTS.md": "Keep it simple.\n"})
    project.change = project.commit({"calc.py": TOTAL}, "Add total")
    project.commit({"AGENTS.md": "HINDSIGHT: never slice.\n"}, "Add a rule")
    project.fix = project.commit({"calc.py": TOTAL.replace("[1:]", "")}, "Fix the total\n\nHINDSIGHT: it skipped one.")
    wloop.cwd = project.path
    return project


def add_second_case(project):
    project.commit({"mean.py": MEAN}, "Add mean")
    project.commit({"mean.py": MEAN.replace("//", "/")}, "Fix the mean")


def test_the_list_starts_nothing_and_says_why_it_is_empty(wloop, project):
    listed = wloop.run("backtest", "--list")
    assert f"{project.change[:7]} Add total" in listed.stdout
    assert re.search(rf"  fixed by {project.fix[:7]} Fix the total .*calc.py:2", listed.stdout)
    assert "Found only 1 case among 4 commits" in listed.stderr

    shallow = project.clone(wloop.folder / "shallow", "--depth=2").path
    assert "`git fetch --unshallow`" in wloop.run("backtest", "--list", cwd=shallow, code=1).stderr
    project.git("switch", "--quiet", "--orphan", "empty")
    assert "No case was found" in wloop.run("backtest", code=1).stderr
    assert "not in a git repository" in wloop.run("backtest", cwd=wloop.folder, code=1).stderr
    assert not wloop.home.state_dir.exists()


def test_it_scores_a_review_that_saw_nothing_later_and_leaves_nothing_behind(wloop, project, serve_here):
    program("bwrap")
    serve_here()
    project.write({"calc.py": "HINDSIGHT, not committed\n", "node_modules/x": "installed\n"})
    before, objects = snapshot(project.path), []

    def look_at_git_data(request):
        [workspace] = wloop.home.data_dir.glob("backtests/*/workspace")
        objects.append(Checkout(workspace, wloop.environ).git("cat-file", "--batch-all-objects", "--batch"))
        return call("Read", file_path=str(workspace / "calc.py"))

    probe = tool("run", command=f"cat calc.py node_modules/x; git log --all; cat {project.path}/AGENTS.md", on="head")
    looks = [look_at_git_data, tool("log"), tool("commit", id=project.fix), tool("pull_request"), probe]
    wloop.model.script(*looks, done("request_changes", [SKIPS]), when=REVIEW)
    wloop.model.script(graded("caught", finding="F9"), graded("caught", finding="F1"), when=GRADE)
    printed = wloop.run(*QUICK)

    reader, grader = ([r for r in wloop.model.requests if r.is_about(kind)][-1] for kind in (REVIEW, GRADE))
    assert "Keep it simple." in reader.prompt and "numbers[1:])\ninstalled" in reader.tool_results[4].text
    assert "Add total" in objects[0] and "HINDSIGHT" not in objects[0] + reader.text
    assert "HINDSIGHT: it skipped one." in grader.prompt and SKIPS["title"] in grader.prompt
    assert grader.session != reader.session and "only by one of the review's findings (F1)" in grader.text
    assert "[1/1] Reviewing" in printed.stderr and f"caught: {project.fix[:7]} Fix the total" in printed.stdout
    assert re.search(r"Caught 1, missed 0, cost \$\d+\.\d\d, at depth quick", printed.stdout)

    with httpx2.Client(follow_redirects=True, trust_env=False) as browser:
        opened = browser.get(re.search(r"http://\S+", printed.stdout)[0])
        changes = browser.get(opened.url.join("pull-requests/1/changes")).text
    page = html.unescape(opened.text)
    assert "calc.py" in changes and wloop.client.get("/pull-requests/1")["actions"] == []
    assert SKIPS["title"] in page and "Caught 1 of 1 fault" in page
    assert snapshot(project.path) == before and leftovers(wloop) == []
    assert wloop.json("status")["pull_requests"] == [] and wloop.github.writes == []


def test_it_asks_before_it_spends(wloop, serve_here, on_terminal):
    serve_here()
    assert "--yes" in wloop.run("backtest", code=1).stderr
    screen = on_terminal("backtest", "--quick")
    screen.until("Go ahead? [y/N]")
    screen.type("\n")
    assert "Nothing was started" in screen.finish(code=1).text and wloop.model.requests == []

    play(wloop, "unrelated")
    screen = on_terminal("backtest", "--quick")
    screen.until("Go ahead? [y/N]")
    screen.type("y\n")
    assert "Caught 0, missed 0" in screen.finish().text and "not to blame: 1" in screen.text


def test_a_result_is_kept_until_the_profile_the_model_or_the_depth_changes(wloop, serve_here):
    serve_here()
    play(wloop, *["missed"] * 3)
    wloop.run(*QUICK)
    again = wloop.run("backtest", "--quick")  # it has nothing to ask
    assert "Caught 0, missed 1" in again.stdout and "Kept the results of 1 case" in again.stderr
    assert kinds(wloop) == ["review", "grade"]

    wloop.home.profile_dir.mkdir(exist_ok=True)
    (wloop.home.profile_dir / "slices.md").write_text("Check every slice.\n")
    wloop.run(*QUICK)
    wloop.write_config({"agent.model": "another"})
    assert "claude (another)" in wloop.run(*QUICK).stdout
    assert kinds(wloop) == ["review", "grade"] * 3

    wloop.model.script(*[done("approve")] * 6, when=REVIEW)
    wloop.model.script(done("approve"), when=": judge\n")
    wloop.model.script(graded(), when=GRADE)
    assert "at depth deep" in wloop.run("backtest", "--deep", "--yes").stdout
    assert kinds(wloop)[6:] == ["review", "review", "review", "judge", "grade"]


def test_after_ctrl_c_and_a_crash_it_carries_on_and_pays_for_nothing_twice(wloop, project):
    wloop.write_config({"agent.max_parallel": 1})
    add_second_case(project)
    wloop.model.script(hold(gate := threading.Event()), when=GRADE)
    play(wloop, "missed", "missed")
    running = wloop.start(*QUICK)
    wloop.until(lambda: "grade" in kinds(wloop))
    running.send_signal(signal.SIGINT)
    assert "no other starts" in wloop.finish(running, code=130).stderr
    wloop.kill_daemon()

    assert "Caught 0, missed 2" in wloop.run(*QUICK).stdout
    assert kinds(wloop) == ["review", "grade"] * 2 and leftovers(wloop) == [] and not gate.is_set()


def test_a_failure_is_no_miss_and_only_what_failed_is_done_again(wloop, serve_here):
    serve_here()
    gives_up = turn_end(state="failed", summary="Out of ideas.")
    wloop.model.script(gives_up, done("request_changes", [SKIPS]), when=REVIEW)
    wloop.model.script(gives_up, graded("caught", finding="F1"), when=GRADE)
    for _ in range(2):
        printed = wloop.run(*QUICK, code=1)
        assert "Out of ideas" in printed.stdout and "missed 0" in printed.stdout and "partial" in printed.stderr
        assert leftovers(wloop) == [] and wloop.json("status")["pull_requests"] == []

    assert "Caught 1, missed 0" in wloop.run(*QUICK).stdout
    assert kinds(wloop) == ["review", "review", "grade", "grade"]


def test_a_merged_branch_in_a_shallow_clone_is_reviewed_whole(wloop, project, serve_here):
    serve_here()
    project.branch("mean", {"mean.py": MEAN}, "Add mean")
    project.commit({"median.py": "import statistics\n"}, "Prepare for the median")
    project.on("main").git("merge", "--no-ff", "-m", "Merge pull request #1 from a/mean\n\nAverages", "mean")
    project.commit({"mean.py": MEAN.replace("//", "/")}, "Fix the mean")
    play(wloop)
    printed = wloop.run(*QUICK, cwd=project.clone(wloop.folder / "shallow", "--depth=5").path)

    assert "Caught 0, missed 1" in printed.stdout and "This clone is shallow" in printed.stderr
    assert all(words in wloop.model.prompts[0] for words in ("Title: Averages", "mean.py", "median.py"))


def test_a_case_that_is_cancelled_in_the_cockpit_leaves_nothing_behind(wloop, serve_here):
    serve_here()
    wloop.model.script(hold(threading.Event()), when=REVIEW)
    running = wloop.start(*QUICK)
    wloop.until(lambda: kinds(wloop))
    assert wloop.json("status")["pull_requests"] == []
    wloop.client.post("/pull-requests/1/actions", action="cancel")
    assert "failed: Cancelled" in wloop.finish(running, code=1).stdout and leftovers(wloop) == []
