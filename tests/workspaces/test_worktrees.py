import asyncio
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.system.git.checkout import Checkout
from wloop.core.errors import NeedsUser
from wloop.core.model.pull_request import LOCAL, Address
from wloop.core.model.workspace import Workspace
from wloop.workspaces.idle import is_nobodys
from wloop.workspaces.worktree import Worktree


@pytest.fixture
def inside(environ):
    return lambda workspace: Checkout(Path(workspace.path), environ)


def text(workspace, name="app.py"):
    return Path(workspace.path, name).read_text()


async def test_a_workspace_follows_the_head_and_the_persons_checkout_is_untouched(desk, project, heads, inside):
    project.write({"app.py": "staged\n"})
    project.git("add", "app.py")
    project.write({"app.py": "unstaged\n"})
    before = project.git("status", "--porcelain=v2", "--branch"), project.git("branch", "--format=%(refname)")
    first = await desk.prepare(project, heads[0])
    assert (first.name, first.head, text(first)) == ("REVIEW feature", heads[0], "first\n")
    second = await desk.prepare(project, heads[1], first)
    assert (second.path, text(second)) == (first.path, "second\n")
    assert await inside(second).repo.current_branch() is None
    assert await desk.workspaces.remove(second) is None
    assert await desk.workspaces.remove(second) is None
    assert not Path(second.path).exists() and len(project.git("worktree", "list").split("\n")) == 1
    assert (project.git("status", "--porcelain=v2", "--branch"), project.git("branch", "--format=%(refname)")) == before


async def test_odd_and_colliding_names_each_get_a_workspace_of_their_own(desk, project, heads):
    branches = ["#12-fix", "feat/機能", "feat/修正", "feat(x)-y", "a+b", "a-b"]
    wanted = [{"branch": name, "address": Address(LOCAL, str(project.path), branch=name)} for name in branches]
    hosted = [("https://a.test", "a/b-c", 1), ("https://a.test", "a-b/c", 1), ("https://b.test", "a/b-c", 1)]
    wanted += [{"branch": "main", "address": Address(*address)} for address in hosted]
    wanted += [wanted[-1] | {"purpose": "FIX"}]
    made = await asyncio.gather(*(desk.prepare(project, heads[0], **about) for about in wanted))
    assert [workspace.name for workspace in made[:6]] == [f"REVIEW {name}" for name in branches]
    assert made[-1].name == "FIX main"
    assert len({workspace.path for workspace in made}) == len(wanted)
    assert {text(workspace) for workspace in made} == {"first\n"}


async def test_nothing_in_the_pull_request_runs(desk, project, marker, tmp_path):
    module = Checkout.create(tmp_path / "module", project.environ)
    for script in (".husky/post-checkout", ".husky/reference-transaction", ".husky/post-index-change", "tool"):
        project.script(script, marker)
    project.git("checkout", "--quiet", "-b", "feature")
    project.git("-c", "protocol.file.allow=always", "submodule", "add", str(module.path), "module")
    first = project.commit({".gitattributes": "*.py filter=lfs\n*.txt filter=a=b.c\n", "a.txt": "a\n"})
    second = project.commit({"app.py": "second\n"})
    project.on("main")
    tool = project.script(".git/tool", marker)
    with (project.path / ".git/config").open("a") as config:
        config.write(
            f'[core]\nhooksPath=.husky\nfsmonitor={tool}\n[submodule]\nrecurse\n[filter "lfs"]\nprocess={tool}\n'
            f'required\n[filter "a=b.c"]\nsmudge={tool}\nclean={tool}\n'
        )
    workspace = await desk.prepare(project, second, await desk.prepare(project, first))
    assert text(workspace) == "second\n"
    assert list(Path(workspace.path, "module").iterdir()) == []
    assert await desk.workspaces.remove(workspace) is None
    assert not marker.exists()


async def test_a_sparse_checkout_still_gives_a_whole_workspace(desk, project):
    first, second = project.commit({"lib/a.py": "a\n"}), project.commit({"lib/a.py": "b\n"})
    project.git("sparse-checkout", "set", "elsewhere")
    workspace = await desk.prepare(project, first)
    assert text(workspace, "lib/a.py") == "a\n"
    assert text(await desk.prepare(project, second, workspace), "lib/a.py") == "b\n"
    assert not (project.path / "lib").exists()


async def test_a_workspace_deleted_by_hand_comes_back_at_the_same_path(desk, project, heads):
    workspace = await desk.prepare(project, heads[0])
    shutil.rmtree(workspace.path)
    again = await desk.prepare(project, heads[1], workspace)
    assert (again.path, text(again)) == (workspace.path, "second\n")
    shutil.rmtree(workspace.path)
    assert await desk.workspaces.remove(again) is None
    assert workspace.path not in project.git("worktree", "list")


async def test_a_workspace_that_a_crash_kept_out_of_the_store_is_reused(desk, project, heads):
    stale = await desk.prepare(project, heads[0])
    await desk.prepare(project, heads[1])
    assert text(await desk.prepare(project, heads[0], stale)) == "first\n"


async def test_a_crash_while_git_adds_the_worktree_is_repaired(desk, project, heads):
    workspace = await desk.prepare(project, heads[0])
    await desk.workspaces.remove(workspace)
    project.git("worktree", "add", "--detach", "--no-checkout", "--lock", workspace.path)
    assert text(await desk.prepare(project, heads[0])) == "first\n"


@pytest.fixture
async def half_moved(desk, project, heads, inside):
    """As a killed checkout leaves it: the index locked, one file new, one empty."""
    workspace = await desk.prepare(project, heads[0])
    (inside(workspace).repo.git_dir / "index.lock").touch()
    with pytest.raises(NeedsUser, match=r"index\.lock"):
        await desk.prepare(project, heads[1], workspace)
    inside(workspace).write({"app.py": "second\n", "new.py": ""})
    return workspace


async def test_a_checkout_that_was_cut_short_is_finished(desk, project, heads, half_moved):
    assert text(await desk.prepare(project, heads[1], half_moved), "new.py") == "new\n"


async def test_an_edit_made_after_a_crash_is_not_taken_for_its_debris(desk, project, heads, half_moved, inside):
    inside(half_moved).write({"other.py": "mine\n"})
    with pytest.raises(NeedsUser, match=r"edits \(other\.py\)"):
        await desk.prepare(project, heads[1], half_moved)
    assert text(half_moved, "other.py") == "mine\n"


@pytest.mark.parametrize(
    ("work", "named"),
    [
        (lambda there: there.write({"other.py": "mine\n"}), "edits (other.py)"),
        (lambda there: (there.write({"other.py": "mine\n"}), there.git("add", ".")), "edits (other.py)"),
        (lambda there: there.commit({"other.py": "mine\n"}), "commits that are not pushed"),
        (lambda there: there.branch("mine", {"other.py": "mine\n"}), "commits that are not pushed"),
        (lambda there: there.write({"other.py": "mine\n", ".git": None}), "belong to no repository"),
    ],
)
async def test_somebodys_work_is_neither_overwritten_nor_removed(desk, project, heads, inside, work, named):
    workspace = await desk.prepare(project, heads[0])
    work(inside(workspace))
    with pytest.raises(NeedsUser) as refusal:
        await desk.prepare(project, heads[1], workspace)
    assert named in refusal.value.problem.cause and workspace.path in refusal.value.problem.cause
    assert named in await desk.workspaces.remove(workspace)
    assert text(workspace, "other.py") == "mine\n"


async def test_untracked_notes_let_the_workspace_move_but_keep_it(desk, project, heads, inside):
    workspace = await desk.prepare(project, heads[0])
    inside(workspace).write({"notes.md": "mine\n"})
    workspace = await desk.prepare(project, heads[1], workspace)
    assert await desk.workspaces.remove(workspace) == f"{workspace.path} holds untracked files (notes.md)."


@pytest.mark.parametrize("ignored", ["", "new.py\n"])
async def test_a_push_does_not_overwrite_a_file_of_the_same_name(desk, project, heads, inside, ignored):
    project.write({".git/info/exclude": ignored})
    workspace = await desk.prepare(project, heads[0])
    inside(workspace).write({"new.py": "mine\n"})
    with pytest.raises(NeedsUser, match=r"would overwrite \(new\.py\)"):
        await desk.prepare(project, heads[1], workspace)
    assert text(workspace, "new.py") == "mine\n"


async def test_pushed_commits_do_not_keep_a_workspace(desk, project, heads, inside):
    workspace = await desk.prepare(project, heads[0])
    project.git("update-ref", "refs/remotes/origin/feature", inside(workspace).commit({"app.py": "fixed\n"}))
    assert await desk.workspaces.remove(workspace) is None


async def test_files_committed_against_their_own_line_ending_rule_are_not_edits(desk, project):
    commits = []
    for content in ("a\r\n", "b\r\n"):
        project.commit({"run 機能.bat": content})
        project.write({".gitattributes": "*.bat text\n"})
        project.git("add", ".gitattributes")
        project.git("commit", "--quiet", "--message", "Add attributes")
        commits.append(project.git("rev-parse", "HEAD"))
        project.write({".gitattributes": None})
    workspace = None
    for head in commits:
        workspace = await desk.prepare(project, head, workspace)
        Path(workspace.path, "run 機能.bat").touch()
    assert text(workspace, "run 機能.bat") == "b\n"
    assert await desk.workspaces.remove(workspace) is None


async def test_a_workspace_moves_to_another_checkout_of_the_same_repository(desk, project, heads, tmp_path):
    workspace = await desk.prepare(project, heads[0])
    other = project.clone(tmp_path / "other")
    moved = await desk.prepare(other, other.commit({"app.py": "only here\n"}), workspace)
    assert (moved.path, moved.checkout, text(moved)) == (workspace.path, str(other.path), "only here\n")
    assert workspace.path not in project.git("worktree", "list")


@pytest.mark.parametrize("name", [".GIT", "x" * 300])
async def test_a_head_that_cannot_be_checked_out_does_not_block_the_next(desk, project, heads, name):
    workspace = await desk.prepare(project, heads[0])
    entry = f"100644 blob {project.git('rev-parse', 'main:app.py')}\t{name}\n"
    broken = project.git("commit-tree", "-m", "Break", await project.repo.git("mktree", stdin=entry.encode()))
    with pytest.raises(NeedsUser, match=name[:4]):
        await desk.prepare(project, broken, workspace)
    assert text(await desk.prepare(project, heads[1], workspace)) == "second\n"


async def test_a_workspace_deleted_with_its_checkout_counts_as_removed(desk, project, heads):
    workspace = await desk.prepare(project, heads[0])
    shutil.rmtree(project.path)
    assert "belong to no repository" in await desk.workspaces.remove(workspace)
    shutil.rmtree(workspace.path)
    assert await desk.workspaces.remove(workspace) is None


async def test_a_workspace_that_the_person_locked_is_kept(desk, project, heads):
    workspace = await desk.prepare(project, heads[0])
    project.git("worktree", "lock", workspace.path)
    assert "git worktree lock" in await desk.workspaces.remove(workspace)
    assert text(workspace) == "first\n"


async def test_the_persons_own_checkouts_are_never_removed(desk, project, heads, tmp_path):
    project.git("update-ref", "refs/remotes/origin/feature", heads[1])
    project.git("worktree", "add", str(tmp_path / "side"), "feature")
    for path, why in [(project.path, "a repository of its own"), (tmp_path / "side", "wloop did not make")]:
        assert why in await desk.workspaces.remove(Workspace("FIX feature", str(path), str(project.path), heads[1]))
        assert (path / "app.py").exists()


async def test_whatever_the_person_did_in_a_workspace_keeps_it_from_being_reused(desk, project, environ, inside):
    project.git("update-index", "--add", "--cacheinfo", f"160000,{project.git('rev-parse', 'HEAD')},module")
    project.git("commit", "--quiet", "--message", "Add a submodule")
    project.write({".git/info/exclude": ".env\n"})
    there = inside(await desk.prepare(project, head := project.git("rev-parse", "HEAD")))
    worktree = Worktree(there.path, environ)
    for name in (".env", "notes.md", "module/.mine"):
        there.write({name: "mine\n"})
        assert not await is_nobodys(worktree), name
        there.write({name: None})
    (there.path / "module").mkdir(exist_ok=True)
    for deed, undoing in [
        ("update-index --assume-unchanged app.py", "update-index --no-assume-unchanged app.py"),
        ("commit --allow-empty --message Mine", f"reset --hard {head}"),
        ("checkout -b mine", "checkout --detach"),
        ("worktree lock .", "worktree unlock ."),
    ]:
        there.git(*deed.split())
        assert not await is_nobodys(worktree), deed
        there.git(*undoing.split())
    # wloop passes over its own children, so the shell starts another.
    with subprocess.Popen(["sh", "-c", "(echo; cat); :"], cwd=there.path, stdin=-1, stdout=-1, env=environ) as shell:
        shell.stdout.readline()
        assert not await is_nobodys(worktree)
    assert await is_nobodys(worktree)


async def test_a_commit_that_head_has_left_keeps_the_workspace_until_it_is_on_a_branch(desk, project, heads, inside):
    there = inside(workspace := await desk.prepare(project, heads[0]))
    mine = there.commit({"other.py": "mine\n"})
    there.git("checkout", "--detach", heads[0])
    assert not await is_nobodys(Worktree(there.path, desk.environ))
    assert f"on no branch ({mine[:7]}" in await desk.workspaces.remove(workspace)
    project.git("branch", "saved", mine)
    assert await desk.workspaces.remove(workspace) is None


@pytest.mark.parametrize("flag", ["--skip-worktree", "--assume-unchanged"])
async def test_an_edit_that_git_passes_over_is_neither_reviewed_nor_removed(desk, project, heads, inside, flag):
    there = inside(workspace := await desk.prepare(project, heads[0]))
    there.git("update-index", flag, "app.py")
    there.write({"app.py": "mine\n"})
    with pytest.raises(NeedsUser, match=r"pass over \(app.py\)"):
        await desk.prepare(project, heads[0], workspace)
    assert "pass over" in await desk.workspaces.remove(workspace)


async def test_notes_stay_though_a_push_ignores_them_or_they_lie_in_a_submodules_folder(desk, project, inside):
    project.git("update-index", "--add", "--cacheinfo", f"160000,{project.git('rev-parse', 'HEAD')},module")
    project.git("commit", "--quiet", "--message", "Add a submodule")
    (project.path / "module").mkdir()
    there = inside(workspace := await desk.prepare(project, project.git("rev-parse", "HEAD")))
    there.write({"notes.txt": "mine\n", "module/more.md": "mine\n"})
    workspace = await desk.prepare(project, project.commit({".gitignore": "*.txt\n"}), workspace)
    assert "untracked files (notes.txt, module)" in await desk.workspaces.remove(workspace)
    there.write({"notes.txt": None, "module/more.md": None})
    assert await desk.workspaces.remove(workspace) is None


async def test_a_repository_inside_a_tracked_folder_keeps_the_workspace(desk, project, inside):
    there = inside(workspace := await desk.prepare(project, project.commit({"lib/deep/a.py": "a\n"})))
    there.git("init", "lib")
    assert "lib/.git" in await desk.workspaces.remove(workspace)
