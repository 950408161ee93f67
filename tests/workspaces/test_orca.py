import shlex
from pathlib import Path

import pytest

from tests.doubles.orca import Orca
from tests.system.git.checkout import Checkout
from wloop.core.config.schema import Config
from wloop.core.errors import NeedsUser
from wloop.core.model.pull_request import Address, Remote

FOLLOW = ["wloop", "log", "-f", "file:///my src/it's#a+b"]


@pytest.fixture
def orca(tmp_path, environ, desk):
    orca = Orca(tmp_path / "orca")
    environ |= orca.environment
    desk.config = Config()
    return orca


async def test_a_card_crosses_the_board_with_one_terminal(desk, orca, project, heads):
    workspace = await desk.prepare(project, heads[0], branch="feat/機能")
    assert (workspace.manager, Path(workspace.path, "app.py").read_text()) == ("orca", "first\n")
    assert project.git("branch", "--format=%(refname:short)").split() == ["feature", "main"]
    for card in ("reviewing", "needs-me", "reviewed", "completed"):
        desk.restart()
        await desk.workspaces.show(workspace, card, "--a reason", FOLLOW)
        [shown] = orca.worktrees
        assert (shown["workspace-status"], shown["comment"]) == (card, f"{card}: --a reason")
    assert shown["display-name"] == "REVIEW feat/機能" and shown["unread"]
    assert [shlex.split(command) for command in shown["terminals"]] == [FOLLOW]
    assert await desk.workspaces.remove(workspace) is None
    assert orca.worktrees == [] and not Path(workspace.path).exists()
    again = await desk.prepare(project, heads[1], workspace)
    assert (again.path, Path(again.path, "app.py").read_text()) == (workspace.path, "second\n")
    await desk.workspaces.show(again, "reviewing", "again", FOLLOW)
    assert [shown["comment"] for shown in orca.worktrees] == ["reviewing: again"]


async def test_on_the_stock_board_columns_are_mapped_or_the_comment_tells(desk, orca, project, heads):
    orca.change(columns=["todo", "in-progress"])
    desk.config = Config(orca={"columns": {"reviewing": "in-progress"}})
    workspace = await desk.prepare(project, heads[0])
    await desk.workspaces.show(workspace, "reviewing", "reading", FOLLOW)
    await desk.workspaces.show(workspace, "needs-me", "a question", FOLLOW)
    [shown] = orca.worktrees
    assert (shown["workspace-status"], shown["comment"]) == ("in-progress", "needs-me: a question")


async def test_orcas_own_checkout_never_sees_the_pull_requests_hook(desk, orca, project, marker):
    project.script(".husky/post-checkout", marker)
    head = project.branch("feature")
    project.git("config", "core.hooksPath", ".husky")
    workspace = await desk.prepare(project.on("main"), head)
    assert workspace.manager == "orca" and Path(workspace.path, ".husky/post-checkout").exists()
    assert not marker.exists()


async def test_a_crash_before_the_store_knew_makes_no_second_worktree(desk, orca, project, heads):
    assert (await desk.prepare(project, heads[0])).path == (await desk.prepare(project, heads[1])).path
    assert len(orca.worktrees) == len(orca.state["repos"]) == 1


async def test_orca_quitting_between_rounds_fails_nothing(desk, orca, project, heads):
    workspace = await desk.prepare(project, heads[0])
    orca.quit()
    await desk.workspaces.show(workspace, "reviewed", "published", FOLLOW)
    workspace = await desk.prepare(project, heads[1], workspace)
    assert Path(workspace.path, "app.py").read_text() == "second\n"
    assert await desk.workspaces.remove(workspace) is None
    assert not Path(workspace.path).exists()
    assert (await desk.prepare(project, heads[1], workspace)).path == workspace.path


@pytest.mark.parametrize(
    ("trouble", "reason"),
    [
        (lambda orca: orca.quit(), "Orca is not running."),
        (lambda orca: orca.command.unlink(), "Orca is not installed"),
        (lambda orca: orca.command.write_text("#!/bin/sh\necho Usage\n"), "cannot be read: Usage"),
    ],
)
async def test_git_takes_over_and_the_person_is_told_why(desk, orca, project, heads, trouble, reason):
    trouble(orca)
    assert (await desk.prepare(project, heads[0])).manager == "git"
    assert len(desk.said) == 1 and reason in desk.said[0]


async def test_with_no_manager_left_the_error_names_the_setting(desk, orca, project, heads):
    orca.quit()
    desk.config = Config(workspace_managers=("orca",))
    with pytest.raises(NeedsUser, match=r"Orca is not running.*workspace_managers"):
        await desk.prepare(project, heads[0])


async def test_a_checkout_that_only_orca_knows_is_found(desk, orca, tmp_path, environ):
    mine = Checkout.create(tmp_path / "anywhere", environ)
    mine.git("remote", "add", "upstream", "git@forge.test:acme/api.git")
    orca.know(tmp_path / "deleted")
    orca.know(mine.path)
    address, remote = Address("https://forge.test", "acme/api", 7), Remote(f"{tmp_path}/api.git", "", "")
    assert await desk.workspaces.locate(address, remote, None, desk.say) == mine.repo


async def test_the_card_moves_in_an_orca_that_cannot_mark_it_unread(desk, orca, project, heads):
    orca.change(is_old=True)
    await desk.workspaces.show(await desk.prepare(project, heads[0]), "needs-me", "a question", FOLLOW)
    assert orca.worktrees[0]["workspace-status"] == "needs-me"
