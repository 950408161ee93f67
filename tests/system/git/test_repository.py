import asyncio

import pytest

from tests.system.git.checkout import Checkout
from wloop.core.errors import NeedsUser
from wloop.system.git.repository import GitFailed, Repository, git_version


async def test_a_folder_inside_a_worktree_leads_to_it_and_to_the_main_checkout(project, tmp_path, environ):
    project.git("worktree", "add", "--quiet", "-b", "feat/機能", str(tmp_path / "side tree"))
    (tmp_path / "side tree/deep").mkdir()
    found = await Repository.containing(tmp_path / "side tree/deep", environ)
    assert found.path == tmp_path / "side tree"
    assert await found.main_checkout() == await project.repo.main_checkout() == project.path
    assert await found.current_branch() == "feat/機能"
    assert await Repository.containing(tmp_path / "home", environ) is None
    assert await Repository.containing(tmp_path / "gone", environ) is None


async def test_names_are_resolved_and_are_never_options(project):
    head = project.git("rev-parse", "HEAD")
    project.git("checkout", "--quiet", "--detach")
    assert await project.repo.current_branch() is None
    assert await project.repo.resolve("main") == head
    for name in (
        "nowhere",
        "--all",
        "^main",
        "--output=x",
        "0" * 40,
        "main:app.py",
        "main@{upstream}",
        "main@{99}",
        "",
    ):
        assert await project.repo.resolve(name) is None


async def test_origin_and_upstream_come_first(project):
    for name in ("alice", "upstream", "origin"):
        project.git("remote", "add", name, f"git@forge.test:{name}/api.git")
    project.git("config", "remote.origin.promisor", "true")
    project.git("config", "remote.origin.partialCloneFilter", "blob:none")
    remotes = await project.repo.remotes()
    assert list(remotes) == ["origin", "upstream", "alice"]
    assert remotes["origin"] == "git@forge.test:origin/api.git"


async def test_only_files_are_read_and_as_they_were_saved(project, tmp_path):
    (tmp_path / "secret").write_text("private")
    (project.path / "link").symlink_to(tmp_path / "secret")
    project.commit({"crlf": "a\r\nb", "latin": b"caf\xe9\n", "dir/two\nlines missing": "odd", "empty": ""})
    project.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},module")
    project.git("commit", "--quiet", "--message", "Add a submodule")
    asked = ["no\nsuch", "dir", "module", "../secret", "", "a\0b", "crlf", "latin", "dir/two\nlines missing", "empty"]
    assert await project.repo.read_files("HEAD", [*asked, "link"]) == {
        "crlf": "a\r\nb",
        "latin": "caf\ufffd\n",
        "dir/two\nlines missing": "odd",
        "empty": "",
        "link": str(tmp_path / "secret"),
    }


async def test_a_daemon_started_from_a_git_hook_still_reads_the_right_repository(project, tmp_path, environ):
    other = Checkout.create(tmp_path / "other", environ)
    inherited = {"GIT_DIR": str(other.path / ".git"), "GIT_WORK_TREE": str(other.path), "GIT_INDEX_FILE": "/nowhere"}
    repo = await Repository.containing(project.path, environ | inherited)
    assert await repo.git("ls-files") == "app.py\nother.py"


async def test_a_folder_that_is_no_repository_does_not_fall_through_to_the_one_above(project, environ):
    (project.path / "inner").mkdir()
    with pytest.raises(GitFailed, match="not a git repository"):
        await Repository(project.path / "inner", environ).git("status")


async def test_a_commit_runs_no_hook_and_keeps_the_persons_identity(project, marker):
    project.script(".husky/pre-commit", marker)
    project.git("config", "core.hooksPath", ".husky")
    await project.repo.git("commit", "--allow-empty", "--message", "Fix")
    assert project.git("log", "-1", "--format=%an %s") == "Test Fix"
    assert not marker.exists()


async def test_an_old_git_is_refused_by_its_version(project, environ):
    assert await git_version(environ) in project.git("--version")
    project.write({"bin/git": "#!/bin/sh\necho git version 2.34.1\nexit 129\n"})
    (project.path / "bin/git").chmod(0o755)
    with pytest.raises(NeedsUser, match=r"2\.38 or later.*2\.34\.1"):
        await Repository(project.path, environ | {"PATH": str(project.path / "bin")}).read_files("HEAD", ["a"])


async def test_a_cancelled_git_leaves_no_lock_in_the_persons_checkout(project):
    lock = project.path / ".git/index.lock"
    waiting = {"GIT_EDITOR": "touch .git/editing; sleep 60; :"}
    commit = asyncio.create_task(project.repo.git("commit", "--all", "--allow-empty", env=waiting))
    while not (project.path / ".git/editing").exists():
        await asyncio.sleep(0.005)
    assert lock.exists()
    commit.cancel()
    await asyncio.gather(commit, return_exceptions=True)
    assert not lock.exists()
