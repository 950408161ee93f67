"""The person goes on working in their checkout while a loop runs."""

import pytest

from tests.doubles.model import turn_end
from tests.programs import program
from tests.stories.fix.project import FEATURE, FIXER, MEND, REVIEWER, Checkout, decided, headline, raises, run

MINE = "# Mine.\n"
ASKS = turn_end(state="asked", summary="Unsure.", question={"text": "Go on?"})


@pytest.fixture
async def waiting(world, checkout):
    """The fixer has mended `calc.py`, and waits for an answer."""
    world.model.script(raises(), when=REVIEWER)
    world.model.script(MEND, ASKS, decided(), when=FIXER)
    await world.request("fix")


async def result(world):
    return (await world.show("total")).rounds[-1].outcome


def aside(checkout):
    return checkout.git("for-each-ref", "--format=%(subject)", "refs/heads/wloop/").splitlines()


async def test_uncommitted_work_does_not_stop_a_loop_and_is_out_of_its_reach(world, checkout):
    checkout.write({"README.md": MINE, "notes.txt": MINE, ".env": "KEY=mine\n", ".git/info/exclude": ".env\n"})
    world.model.script(raises(), when=REVIEWER)
    world.model.script(MEND, run("git clean -fdx; cat README.md notes.txt .env"), decided(), when=FIXER)
    progress = await world.request("fix")
    assert "Your uncommitted work is not part of the loop: README.md and notes.txt" in progress.steps
    assert (headline(progress)[:13], checkout.subjects) == ("Review passed", ["Add total", "Count the first number"])
    assert (checkout.status, (checkout.path / ".env").exists()) == ([" M README.md", "?? notes.txt"], True)
    assert not [
        request for request in world.model.requests if MINE.strip() in request.text or "KEY=mine" in request.text
    ]


async def test_the_branch_gets_its_commit_while_the_person_works_on_another(world, checkout, waiting):
    checkout.git("switch", "-q", "main")
    checkout.write({"calc.py": MINE})
    await world.answer("total", text="Yes.")
    assert ((checkout.path / "calc.py").read_text(), checkout.git("branch", "--show-current")) == (MINE, "main")
    assert checkout.git("log", "-1", "--format=%s", "total") == "Count the first number"


async def test_edits_in_the_way_make_the_commit_wait_until_they_are_stashed(world, checkout, waiting):
    checkout.write({"calc.py": MINE})
    await world.answer("total", text="Yes.")
    question = (await world.row("total")).question.text
    assert "your changes to `calc.py` are in the way. The loop's commits wait on `wloop/fix-" in question
    assert ((checkout.path / "calc.py").read_text(), aside(checkout)) == (MINE, ["Count the first number"])

    checkout.git("stash", "-q")
    await world.answer("total", "continue")
    assert (checkout.subjects, aside(checkout)) == (["Add total", "Count the first number"], [])
    assert await result(world) == "Review passed after 1 iteration(s) (shadow agreed), with 0 advisory findings"


async def test_the_fix_goes_on_top_of_a_commit_that_was_in_the_way(world, checkout, waiting):
    checkout.commit({"calc.py": MINE + FEATURE["calc.py"]}, "Mine")
    await world.answer("total", text="Yes.")
    assert "it has moved" in (await world.row("total")).question.text
    await world.answer("total", "continue")
    assert (checkout.subjects, aside(checkout)) == (["Add total", "Mine", "Count the first number"], [])
    assert (checkout.path / "calc.py").read_text() == MINE + FEATURE["calc.py"].replace("[1:]", "")
    assert (await world.row("total")).reason.startswith("Review passed after 1 iteration(s)")
    assert await world.findings("total") == {"F1": "fixed"}


async def test_a_conflict_is_left_to_the_person_and_the_loop_goes_on_from_their_merge(world, checkout, waiting):
    checkout.commit({"calc.py": FEATURE["calc.py"].replace("[1:]", "[2:]")}, "Mine")
    await world.answer("total", text="Yes.")
    await world.answer("total", "continue")
    assert "it conflicts with" in (await world.row("total")).question.text
    checkout.git("merge", "-q", "--no-edit", "-Xtheirs", checkout.git("branch", "--list", "wloop/*").strip())
    await world.answer("total", "continue")
    detail = await world.show("total")
    assert (detail.rounds[0].state, detail.turns[-1].head) == ("done", checkout.git("rev-parse", "HEAD"))


async def test_the_person_may_keep_the_commits_off_their_branch(world, checkout, waiting):
    checkout.write({"calc.py": MINE})
    await world.answer("total", text="Yes.")
    await world.answer("total", "aside")
    assert (checkout.subjects, aside(checkout)) == (["Add total"], ["Count the first number"])
    assert (await result(world)).endswith("`, not on `total`")


async def test_a_pass_says_so_if_the_branch_has_moved_since(world, checkout):
    await world.configure({"fix.verify": ["true"]})
    world.model.script(ASKS, when=REVIEWER)
    await world.request("fix")
    checkout.commit({"more.py": MINE}, "Mine")
    await world.answer("total", text="Yes.")
    assert (await result(world)).endswith("and `total` has moved since")


async def test_a_check_uses_the_checkouts_tools_and_a_retry_finds_one_that_was_installed_meanwhile(world, checkout):
    await world.configure({"fix.verify": [".venv/bin/check"]})
    assert "`.venv/bin/check` cannot be run" in (await world.request("fix")).problem.cause
    checkout.write({".git/info/exclude": ".venv\n", ".venv/pyvenv.cfg": ""})
    checkout.write({".venv/bin/check": "#!/bin/sh\n! grep '1:' calc.py\n"})
    (checkout.path / ".venv/bin/check").chmod(0o755)
    world.model.script(MEND, decided(), when=FIXER)
    await world.act("total", "retry")
    assert (await world.row("total")).reason.startswith("Review passed after 1 iteration(s)")


async def test_a_value_of_an_env_file_that_the_person_lends_reaches_no_model_and_no_commit(world, checkout):
    await world.configure({"fix.readable_paths": [".env"]})
    checkout.write({".env": "DB_PASSWORD=hunter2-hunter2\n", ".git/info/exclude": ".env\n"})
    world.model.script(MEND, run("cat .env | tee test.log"), ASKS, when=FIXER)
    world.model.script(run("cat test.log"), decided(new_files=["test.log"]), when=FIXER)
    await world.request("fix")
    checkout.write({".env": "DB_PASSWORD=another-password\n"})
    await world.restart()
    await world.answer("total", text="Yes.")
    assert "into test.log, so its commit is held" in (await world.row("total")).reason
    assert any("DB_PASSWORD=[redacted]" in request.text for request in world.model.requests)
    assert not any("hunter2" in request.text for request in world.model.requests)


async def test_checks_get_the_lfs_files_and_submodules_that_the_checkout_holds(world, checkout):
    program("git-lfs")
    (library := Checkout(world.folder / "library", world.environ)).path.mkdir()
    library.git("init", "-q")
    library.commit({"lib.txt": "shared\n"}, "Start")
    checkout.git("lfs", "install", "--local")
    checkout.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", "../library", "deps/library")
    checkout.commit({".gitattributes": "*.bin filter=lfs -text\n", "model.bin": "weights\n"}, "Use them")
    checkout.write({"deps/library/lib.txt": MINE})
    await world.configure({"fix.verify": ["grep weights model.bin && grep shared deps/library/lib.txt"]})
    world.model.script(raises(), when=REVIEWER)
    world.model.script(MEND, decided(), when=FIXER)
    assert (await world.request("fix")).state == "done"
    assert checkout.git("show", "--name-only", "--format=") == "calc.py"
    (filled,) = world.home.workspaces_dir.glob("*/model.bin")
    filled.touch()
    await world.act("total", "untrack")
    assert not filled.exists()
