"""`wloop fix` on the branch that is checked out."""

import asyncio
import threading

import pytest

from tests.doubles.model import hold, shell, wloop
from tests.programs import program
from tests.stories.fix.project import (
    FEATURE,
    FIXER,
    MEND,
    REVIEWER,
    SHADOW,
    TESTS,
    TITLE,
    decided,
    headline,
    prompts,
    raises,
)
from tests.world import done
from wloop.core.model.intake import Request
from wloop.daemon.fix import landing


async def test_a_failing_test_is_repaired_in_one_commit_that_blind_reviewers_then_pass(world, checkout):
    await world.configure({"fix.lenses": ["correctness", "checklist"]})
    checkout.write({"notes.txt": "Mine.\n", ".env": "KEY=1\n", ".git/info/exclude": ".env\n"})
    world.model.script(raises(), raises(), when=REVIEWER)
    world.model.script(MEND, shell(f"{TESTS} && echo '# Sums' > NEW.md"), decided(), when=FIXER)
    world.model.script(wloop("log"), wloop("pull_request"), wloop("blame", path="calc.py"), when=SHADOW)

    progress = await world.request("fix")

    assert progress.state == "done"
    assert headline(progress) == "Review passed after 1 iteration(s) (shadow agreed), with 0 advisory findings"
    assert f"The loop works in your checkout, {checkout.path}" in "\n".join(progress.steps)
    assert f"`{TESTS}`: passed (it failed before the first fix)" in progress.report
    assert checkout.subjects == ["Add total", "Count the first number"]
    assert checkout.git("show", "--name-only", "--format=%an").split() == ["Test", "NEW.md", "calc.py"]
    assert [line for line in checkout.status if "pycache" not in line] == ["?? notes.txt"]
    assert await world.findings("total") == {"F1": "fixed"}
    kinds = [turn.kind for turn in (await world.show("total")).turns]
    assert kinds == [*["fix-review"] * 2, "fix", *["fix-review"] * 2, "fix-check", *["shadow"] * 2]
    blind = [request.text for request in world.model.requests if request.is_about(SHADOW)] + prompts(world, "fix-check")
    assert not [text for text in blind if TITLE in text or "Count the first" in text]
    assert TITLE in prompts(world, "fix-review")[-1]
    assert world.github.writes == []


async def test_uncommitted_changes_stop_it_with_nothing_changed(world, checkout):
    checkout.write({"calc.py": "Half done.\n"})
    progress = await world.request("fix")
    assert "uncommitted changes to calc.py" in progress.problem.cause
    assert (checkout.status, world.model.requests, world.daemon.queries.rows()) == ([" M calc.py"], [], [])


async def test_without_a_sandbox_it_refuses_and_says_how_to_install_one(world, checkout):
    (programs := world.folder / "bin").mkdir()
    (programs / "git").symlink_to(program("git"))
    world.environ["PATH"] = str(programs)
    progress = await world.request("fix")
    assert "apt install bubblewrap" in progress.problem.fix


async def test_work_that_the_person_does_between_turns_stops_it_with_a_question_and_survives(world, checkout):
    reviewing = threading.Event()
    world.model.script(hold(reviewing), done("approve"), when=REVIEWER)
    await world.request("fix", agents=False)
    await world.until(lambda: world.model.requests)
    assert "Its loop is under way already" in (await world.request("fix", agents=False)).steps
    checkout.write({"README.md": "Mine.\n"})
    reviewing.set()
    await world.settle()
    assert "`README.md` changed" in (await world.row("total")).question.text
    assert checkout.status == [" M README.md"]

    checkout.commit({"calc.py": FEATURE["calc.py"].replace("[1:]", ""), "README.md": "Mine.\n"}, "Mend it by hand")
    await world.answer("total", text="Hm")
    assert "The branch has moved" in (await world.row("total")).question.text
    await world.answer("total", "continue")
    detail = await world.show("total")
    assert (detail.rounds[0].state, detail.turns[-1].head) == ("done", checkout.git("rev-parse", "HEAD"))
    assert checkout.subjects == ["Add total", "Mend it by hand"]


async def test_a_restart_just_after_the_branch_moved_leaves_one_commit(world, checkout, monkeypatch):
    land, landed = landing.land, asyncio.Event()

    async def land_and_die(*arguments):
        await land(*arguments)
        landed.set()
        await asyncio.Event().wait()

    monkeypatch.setattr(landing, "land", land_and_die)
    world.model.script(raises(), when=REVIEWER)
    world.model.script(MEND, decided(), when=FIXER)
    intake = await world.daemon.intakes.submit(Request("fix", cwd=world.cwd))
    await world.until(landed.is_set)
    monkeypatch.undo()
    await world.restart()
    assert (await world.daemon.intakes.progress(intake)).state == "done"
    assert checkout.subjects == ["Add total", "Count the first number"]
    assert checkout.git("status", "--porcelain", "--untracked-files=no") == ""


async def test_cancel_ends_a_check_that_is_running(world, checkout):
    await world.configure({"fix.verify": ["touch started; sleep 600"]})
    intake = await world.daemon.intakes.submit(Request("fix", cwd=world.cwd))
    await world.until((checkout.path / "started").exists)
    assert (await world.row("total")).reason == "Running `touch started; sleep 600`"
    await world.act("total", "cancel")
    assert (await world.daemon.intakes.progress(intake)).problem.cause == "Cancelled"


@pytest.mark.real_agent
async def test_the_fixer_and_the_checks_are_confined_and_a_credential_is_never_committed(world, checkout):
    (home := world.folder / "home").joinpath("secret.txt").write_text("hunter2-at-home")
    probe = f"cat {home}/secret.txt; env; echo x > {world.folder}/outside; echo x > .git/marker; echo probed"
    await world.configure({"fix.verify": [f"{probe}; grep -q 'sum(numbers)' calc.py"]})
    world.model.script(raises(), when=REVIEWER)
    leak = shell("printf 'KEY = \"ghp_%s\"\\n' a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8 > keys.py")
    world.model.script(shell(probe), MEND, leak, decided(), when=FIXER)

    progress = await world.request("fix")

    fixer = next(request for request in reversed(world.model.requests) if request.is_about(FIXER))
    for output in (fixer.prompt, fixer.tool_results[0].text):
        assert "probed\n" in f"{output}\n"
        assert not [secret for secret in ("hunter2", "FORGE_TOKEN", "sk-ant-dummy") if secret in output]
    assert not [path for path in (world.folder / "outside", checkout.path / ".git/marker") if path.exists()]
    assert progress.problem.cause == "The fix puts a GitHub token into keys.py, so its commit is held."
    assert checkout.subjects == ["Add total"]


@pytest.mark.parametrize("is_linked", [False, True])
async def test_a_shadow_with_a_shell_cannot_read_the_commit_messages(world, checkout, is_linked):
    codex = {"agent.roles.shadow.name": "codex", "agent.roles.shadow.command": world.model.command("codex")}
    await world.configure({"fix.verify": [], **codex})
    checkout.git("commit", "--allow-empty", "-qm", "Mend the thing\n\nMade-with: wloop")
    if is_linked:
        checkout.git("switch", "-q", "main")
    world.model.script(shell("git log; cat calc.py"), when=SHADOW)
    assert "(shadow agreed)" in headline(await world.request("fix", "total"))
    shadow = world.model.requests[-1]
    assert (shadow.agent, "def total" in shadow.tool_results[0].text) == ("codex", True)
    assert "Mend the thing" not in shadow.text
