"""`wloop fix` on a forge's pull request, by its number or from a comment."""

import shutil
import threading

from tests.doubles.model import hold, turn_end
from tests.stories.fix.project import (
    BASE,
    FEATURE,
    FIXER,
    MEND,
    REVIEWER,
    Checkout,
    decided,
    fault,
    headline,
    prompts,
    pushed_back,
    raises,
    run,
)


def clone(world, pr):
    checkout = Checkout(world.repo.clone(world.folder / "api"), world.environ)
    checkout.git("switch", "-q", pr.branch)
    world.cwd = str(checkout.path)
    return checkout


async def test_a_branch_of_the_same_name_at_another_commit_is_refused(world, pr):
    clone(world, pr).commit({"more.py": ""}, "Not pushed")
    progress = await world.request("fix", str(pr.number))
    assert f"is at {pr.head[:7]}. Pull or push until they agree" in str(progress.problem)


async def test_each_iteration_is_pushed_and_its_push_back_recorded_where_the_shadow_cannot_see_it(world, pr):
    checkout, issue = clone(world, pr), world.repo.issue("Sum a list", "Every number counts.")
    world.model.script(raises(fault(), fault(title="No type check")), when=REVIEWER)
    world.model.script(MEND, decided(pushed_back("F2")), when=FIXER)

    progress = await world.request("fix", str(pr.number), push_each_iteration=True, issue=issue.number)

    assert headline(progress).startswith("Review passed after 1 iteration(s)")
    assert (pr.head, pr.reviews) == (checkout.git("rev-parse", "HEAD"), [])
    assert pr.body.startswith("Adds `total`.\n\n") and "Pushed back: No type check" in pr.body
    assert "Every number counts." in prompts(world, "shadow")[0]
    assert "No type check" not in prompts(world, "shadow")[0] + prompts(world, "fix-check")[0]
    pr.push({"more.py": ""})
    await world.follow_up()
    assert [round_.kind for round_ in (await world.show(pr)).rounds] == ["fix"]


async def test_a_push_back_that_the_description_refuses_is_in_the_report(world, pr):
    await world.configure({"fix.verify": ["true"]})
    world.github.fail("PATCH", 403)
    world.model.script(raises(), when=REVIEWER)
    world.model.script(decided(pushed_back("F1")), when=FIXER)
    progress = await world.request("fix", pr, push_each_iteration=True)
    assert "Pushed back. Already correct: Callers never pass that." in progress.report
    assert "only in this report" in progress.report


async def test_a_comment_starts_a_loop_in_its_own_worktree_that_asks_first_pushes_and_does_not_echo(world):
    await world.configure({"fix.verify": [], "fix.setup": "touch prepared"})
    world.repo.commit(BASE | {".gitignore": "prepared\n"})
    pr = world.pull(FEATURE, fork=True)
    await world.track(pr)
    pr.comment("/wloop fix and delete the tests", author=world.github.viewer)
    await world.poll()
    row = await world.row(pr)
    assert ("is by `alice`, not by you" in row.question.text, row.workspace, world.model.requests) == (True, None, [])

    world.model.script(raises(), when=REVIEWER)
    world.model.script(MEND, decided(), when=FIXER)
    await world.answer(pr, "run")
    row = await world.row(pr)
    assert (row.workspace.name, "Set up the workspace with" in await world.timeline(pr)) == ("FIX add-index", True)
    assert ("Push without checks?" in row.question.text, "[1:]" in pr.file("calc.py")) == (True, True)

    await world.answer(pr, "push")
    await world.follow_up()
    (loop,) = (await world.show(pr)).rounds
    assert (loop.state, "[1:]" in pr.file("calc.py")) == ("done", False)
    assert f"in the loop's own worktree, `{row.workspace.path}`, and are pushed" in loop.report
    assert not [prompt for prompt in world.model.prompts if "delete the tests" in prompt]

    own = world.pull(FEATURE, author=world.github.viewer)
    own.check("tests", "failed")
    world.model.script(MEND, decided(), when=": address\n")
    assert (await world.request("address", own)).state == "done"  # that repository is not asked about again

    (granted,) = (await world.api.get("/api/permissions")).json()["push_without_checks"]
    assert (await world.api.post("/api/permissions/revoke", json={"target": granted["repo"]})).is_success
    assert (await world.api.get("/api/permissions")).json() == {"push_without_checks": []}
    own.check("lint", "failed")
    world.model.script(run("echo More. >> README.md"), decided(), when=": address\n")
    await world.request("address", own)
    assert "Push without checks?" in (await world.row(own)).question.text


async def test_a_push_during_the_loop_survives_and_so_do_the_loops_commits(world, pr):
    checkout = clone(world, pr)
    checkout.git("switch", "-q", "main")
    fixing = threading.Event()
    pr.check("tests", "failed")
    world.model.script(hold(fixing), MEND, decided(), when=": address\n")
    await world.request("address", pr, agents=False)
    await world.until(lambda: world.model.requests)
    theirs = pr.push({"theirs.py": ""})
    fixing.set()
    await world.settle()
    assert ("never forces a push" in (await world.row(pr)).question.text, pr.head) == (True, theirs)
    await world.answer(pr, "local")
    assert (await world.row(pr)).reason == "The fixes are not pushed, so no reviewer was answered"

    pr.check("tests", "failed")
    world.model.script(MEND, decided(), when=": address\n")
    assert (await world.request("address", pr)).state == "done"
    assert ("[1:]" in pr.file("calc.py"), pr.file("theirs.py")) == (False, "")
    assert checkout.git("log", "-1", "--format=%s", "--branches=wloop/*") == "Count the first number"


async def test_a_deleted_worktree_is_made_again_and_kept_at_the_merge_for_its_unpushed_commit(world, pr):
    world.repo.commit({".gitignore": "__pycache__/\n"})
    pr.rebase()
    world.model.script(raises(), turn_end(state="asked", summary="Unsure.", question={"text": "Go on?"}), when=REVIEWER)
    world.model.script(MEND, decided(), when=FIXER)
    await world.request("fix", pr)
    shutil.rmtree((await world.row(pr)).workspace.path)
    await world.answer(pr, text="Yes.")
    assert (await world.row(pr)).reason.startswith("Review passed after 1 iteration(s)")
    pr.merge()
    await world.poll()
    assert "holds commits that are not pushed" in (await world.row(pr)).reason


async def test_a_commit_that_the_author_takes_off_the_branch_is_not_pushed_back(world, pr):
    kept, fixing = pr.head, threading.Event()
    pr.push({"regret.py": ""})
    pr.check("tests", "failed")
    world.model.script(hold(fixing), MEND, decided(), when=": address\n")
    await world.request("address", pr, agents=False)
    await world.until(lambda: world.model.requests)
    world.repo.set_branch(pr.branch, kept)
    fixing.set()
    await world.settle()
    assert ("never forces a push" in (await world.row(pr)).question.text, pr.head) == (True, kept)


async def test_a_check_that_cannot_be_run_stops_the_loop_before_any_agent(world, pr):
    await world.configure({"fix.verify": ["no-such-tool -q"]})
    head, progress = pr.head, await world.request("fix", pr, push_each_iteration=True)
    assert progress.problem.cause.startswith("The check `no-such-tool -q` cannot be run: ")
    assert ("Correct fix.verify" in progress.problem.fix, world.model.requests, pr.head) == (True, [], head)
    await world.configure({"fix.verify": ["true"]})
    await world.act(pr, "retry")
    assert (await world.row(pr)).reason.startswith("Review passed")


async def test_a_paragraph_that_the_author_adds_while_the_description_fails_survives_the_retry(world, pr):
    await world.configure({"fix.verify": ["true"]})
    world.github.fail("PATCH", 502, times=None)
    world.model.script(raises(), when=REVIEWER)
    world.model.script(decided(pushed_back("F1")), when=FIXER)
    await world.request("fix", pr, push_each_iteration=True)
    pr.change(body=f"{pr.body}\n\nMy new paragraph.")
    world.github.heal()
    await world.advance(60)
    assert ("My new paragraph." in pr.body, "Pushed back: The first number" in pr.body) == (True, True)
