"""`wloop fix` on the branch that is checked out."""

import asyncio
import json
import re
from pathlib import Path

import psutil
import pytest

from tests.doubles.model import call, shell, turn_end, wloop
from tests.programs import program
from tests.stories.fix.project import (
    FIXER,
    MEND,
    REVIEWER,
    SHADOW,
    TESTS,
    TITLE,
    decided,
    fault,
    headline,
    prompts,
    raises,
    run,
    write,
)
from tests.world import done
from wloop.core.model.intake import Request
from wloop.daemon.fix import delivery


async def test_a_failing_test_is_repaired_in_one_commit_that_blind_reviewers_then_pass(world, checkout):
    await world.configure({"fix.lenses": ["correctness", "checklist"]})
    checkout.write({"notes.txt": "Mine.\n", ".env": "KEY=1\n", ".git/info/exclude": ".env\n"})
    world.model.script(raises(), when=REVIEWER)
    world.model.script(MEND, run(TESTS), write("NEW.md", "# Sums\n"), decided(), when=FIXER)
    world.model.script(wloop("log"), wloop("pull_request"), wloop("blame", path="calc.py"), when=SHADOW)

    progress = await world.request("fix")

    assert progress.state == "done"
    assert headline(progress) == "Review passed after 1 iteration(s) (shadow agreed), with 0 advisory findings"
    assert f"The commits are on `total` in your checkout, `{checkout.path}`" in progress.report
    assert f"`{TESTS}`: passed (it failed before the first fix)" in progress.report
    assert checkout.subjects == ["Add total", "Count the first number"]
    assert checkout.git("show", "--name-only", "--format=%an").split() == ["Test", "NEW.md", "calc.py"]
    assert checkout.status == ["?? notes.txt"]
    assert await world.findings("total") == {"F1": "fixed"}
    kinds = [turn.kind for turn in (await world.show("total")).turns]
    assert kinds == ["fix-review", "fix", "fix-review", "fix-check", "shadow"]
    blind = [request.text for request in world.model.requests if request.is_about(SHADOW)] + prompts(world, "fix-check")
    assert not [text for text in blind if TITLE in text or "Count the first" in text]
    assert TITLE in prompts(world, "fix-review")[-1]
    assert world.github.writes == []
    offers = {
        request.prompt.partition("\n")[0].rpartition(" ")[2]
        for request in world.model.requests
        if "mcp__wloop__run" in request.tools
    }
    assert offers == {"fix"}


async def test_without_a_sandbox_it_refuses_and_says_how_to_install_one(world, checkout):
    (programs := world.folder / "bin").mkdir()
    (programs / "git").symlink_to(program("git"))
    world.environ["PATH"] = str(programs)
    progress = await world.request("fix")
    assert "apt install bubblewrap" in progress.problem.fix


async def test_a_restart_just_after_the_branch_moved_leaves_one_commit(world, checkout, monkeypatch):
    land, landed = delivery.fast_forward, asyncio.Event()

    async def land_and_die(*arguments):
        await land(*arguments)
        landed.set()
        await asyncio.Event().wait()

    monkeypatch.setattr(delivery, "fast_forward", land_and_die)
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
    await world.until(lambda: list(world.home.workspaces_dir.glob("*/started")))
    assert (await world.row("total")).reason == "Running `touch started; sleep 600`"
    await world.act("total", "cancel")
    assert (await world.daemon.intakes.progress(intake)).problem.cause == "Cancelled"


@pytest.mark.real_agent
async def test_the_fixer_and_the_checks_are_confined_and_a_credential_is_never_committed(world, checkout):
    (home := world.folder / "home").joinpath("secret.txt").write_text("hunter2-at-home")
    probe = f"cat {home}/secret.txt; env; echo x > {world.folder}/outside; echo x > .git/marker; echo probed"
    await world.configure({"fix.verify": [f"{probe}; grep -q 'sum(numbers)' calc.py"]})
    world.model.script(raises(), when=REVIEWER)
    leak = run("printf 'KEY = \"ghp_%s\"\\n' a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8 > keys.py")
    world.model.script(run(probe), MEND, leak, decided(new_files=["keys.py"]), when=FIXER)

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


async def test_a_file_that_a_command_made_is_committed_only_if_the_record_names_it(world, checkout):
    await world.configure({"fix.verify": [f"test ! -e test.log && {TESTS} 2> checks.log"]})
    making = run("echo x > test.log; echo {} > lock.json; mkdir gen; echo x > gen/a.py; exit 3")
    world.model.script(raises(), when=REVIEWER)
    world.model.script(MEND, making, decided(), decided(new_files=["./lock.json", "gen/", "typo.py"]), when=FIXER)

    progress = await world.request("fix")

    fixer = next(each for each in reversed(world.model.requests) if each.is_about(FIXER))
    told = fixer.tool_results[1].text
    assert "gen/a.py, lock.json and test.log" in fixer.messages[-1]
    assert "Made by the fixer, and not committed: `test.log`." in progress.report
    assert told.startswith("Exit code 3\nIt made `gen/a.py`, `lock.json` and `test.log`.")
    assert checkout.git("show", "--name-only", "--format=").split() == ["calc.py", "gen/a.py", "lock.json"]
    assert "Made by the fixer's commands, and not committed: test.log" in progress.steps
    assert "Named for the commit, but missing, unchanged or ignored by git: typo.py" in progress.steps
    await world.act("total", "untrack")
    assert list(world.home.workspaces_dir.glob("*")) == []


async def test_a_file_that_a_command_made_before_a_restart_is_not_taken_for_the_fixers(world, checkout):
    world.model.script(raises(), when=REVIEWER)
    world.model.script(
        run("echo x > test.log; sleep 600"), write("NEW.md", "Sums\n"), MEND, decided(), decided(), when=FIXER
    )
    await world.daemon.intakes.submit(Request("fix", cwd=world.cwd))
    await world.until(lambda: list(world.home.workspaces_dir.glob("*/test.log")))
    await world.restart()
    assert checkout.git("show", "--name-only", "--format=").split() == ["NEW.md", "calc.py"]


async def test_a_long_command_is_not_silence_and_cancel_ends_it_and_the_next_loop_starts_clean(world, checkout):
    await world.configure({"agent.silence_timeout": "10s"})
    world.model.script(raises(), when=REVIEWER)
    world.model.script(MEND, run("touch started; sleep 601"), when=FIXER)
    await world.daemon.intakes.submit(Request("fix", cwd=world.cwd))
    await world.until(lambda: list(world.home.workspaces_dir.glob("*/started")))
    await world.advance(30, agents=False)
    assert await world.turns("total") == ["done", "running"]

    await world.act("total", "cancel")
    assert not [child for child in psutil.Process().children(recursive=True) if "601" in child.cmdline()]
    assert checkout.status == []

    world.model.script(MEND, decided(), when=FIXER)
    progress = await world.request("fix")
    assert (progress.state, checkout.git("show", "--name-only", "--format=")) == ("done", "calc.py")
    kept = re.search(r"so moved to (.*): calc.py and started", "\n".join(progress.steps))[1]
    assert "return sum(numbers)" in Path(kept, "calc.py").read_text()


async def test_what_a_cancelled_loop_left_open_is_not_open_once_the_next_has_fixed_it(world, checkout):
    world.model.script(raises(), raises(), when=REVIEWER)
    world.model.script(run("touch started; sleep 600"), MEND, decided(), when=FIXER)
    await world.daemon.intakes.submit(Request("fix", cwd=world.cwd))
    await world.until(lambda: list(world.home.workspaces_dir.glob("*/started")))
    await world.act("total", "cancel")
    await world.request("fix")
    assert [finding.status for finding in (await world.show("total")).findings] == ["withdrawn", "fixed"]


async def test_a_check_that_rewrites_a_tracked_file_is_asked_about(world, checkout):
    await world.configure({"fix.verify": ["echo Tidy. > README.md"]})
    await world.request("fix")
    assert "`README.md` changed" in (await world.row("total")).question.text
    await world.answer("total", "continue")
    assert (checkout.path / "README.md").read_text() == "Tidy.\n"


async def test_a_reader_that_leaves_a_file_unread_or_never_gets_its_record_right_is_no_pass(world, checkout):
    await world.configure({"fix.verify": ["true"]})
    world.model.script(done(not_reviewed=["calc.py"]), when=REVIEWER)
    progress = await world.request("fix")
    assert (progress.state, progress.problem.cause[:28]) == ("failed", "Not verified: the fix-review")
    assert progress.problem.cause.endswith("It left `calc.py` unread.")

    world.model.script(done(not_reviewed=["*"]), when=SHADOW)
    await world.act("total", "retry")
    assert (await world.row("total")).reason.startswith("Not verified: the shadow")

    world.model.default = turn_end(state="asked", summary="It has no question.")
    await world.act("total", "retry")
    assert "record was refused 10 times" in (await world.row("total")).reason


@pytest.mark.parametrize("signs_off", ["by setting", "as the branch does", None])
async def test_a_commit_follows_the_projects_customs_and_gives_no_orders(world, checkout, signs_off):
    checkout.git(
        "commit", "-q", "--allow-empty", "-m", "docs: say more", *(["-s"] if signs_off == "as the branch does" else [])
    )
    checkout.git("config", "format.signOff", str(signs_off == "by setting"))
    for subject in ("feat(calc): add more", "test: cover it"):
        checkout.git("commit", "-q", "--allow-empty", "-m", subject)
    world.model.script(raises(fault(title="That will not fix #1, @bob")), when=REVIEWER)
    world.model.script(MEND, decided(summary="Drop [skip ci]"), when=FIXER)
    await world.request("fix")
    signature = checkout.git("log", "-1", "--format=Signed-off-by: %cn <%ce>") + "\n" if signs_off else ""
    message = f"fix: drop (skip ci)\n\n- That will not fix issue #1, @ bob\n\n{signature}Made-with: wloop"
    assert checkout.git("log", "-1", "--format=%B") == message
    assert "feat(calc): add more" in prompts(world, "fix")[0]


async def test_codex_fixes_through_its_patches_and_the_run_tool(world, checkout):
    codex, _, _, *provider = world.model.command("codex")  # only its default model has the patch tool
    await world.configure({"agent.roles.fix.name": "codex", "agent.roles.fix.command": [codex, *provider]})
    moving = "*** Update File: README.md\n*** Move to: MOVED.md\n@@\n-A calculator.\n+It adds."
    patch = f"*** Begin Patch\n{moving}\n*** Add File: NEW.md\n+Sums\n*** End Patch"
    patching = call("exec", script=f"text(await tools.apply_patch({json.dumps(patch)}))")
    world.model.script(patching, MEND, run("echo x > test.log"), decided(), decided(), when=FIXER)
    assert (await world.request("fix")).state == "done"
    assert {request.agent for request in world.model.requests if request.is_about(FIXER)} == {"codex"}
    assert checkout.git("show", "--name-only", "--format=").split() == ["MOVED.md", "NEW.md", "README.md", "calc.py"]
