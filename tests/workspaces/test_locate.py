import asyncio
import base64

import pytest

from tests.doubles.github import GitHub
from tests.system.git.checkout import Checkout
from wloop.core.config.schema import Config
from wloop.core.errors import NeedsUser
from wloop.core.model.pull_request import LOCAL, Address, Remote

ADDRESS = Address("https://forge.test", "acme/api", 7)


def checkout_with(path, environ, **remotes):
    checkout = Checkout.create(path, environ)
    for name, url in remotes.items():
        checkout.git("remote", "add", name, url)
    return checkout


@pytest.fixture
def locate(desk, tmp_path, environ):
    hosted = Checkout.create(tmp_path / "hosted/api", environ, {"app.py": "x\n"})
    return lambda near=None: desk.workspaces.locate(ADDRESS, hosted.remote, near, desk.say)


@pytest.fixture
def src(desk, tmp_path):
    desk.config = Config(workspace_managers=("git",), projects_dir="~/my src")
    return tmp_path / "home/my src"


async def test_a_checkout_whose_origin_is_the_persons_fork_is_found_from_its_worktree(locate, tmp_path, environ):
    remotes = {"origin": "https://forge.test/me/api", "upstream": "git@Forge.test:ACME/Api.git"}
    mine = checkout_with(tmp_path / "mine", environ, **remotes)
    mine.git("worktree", "add", "--quiet", str(tmp_path / "side"))
    assert (await locate(tmp_path / "side")).path == mine.path


async def test_projects_dir_is_searched_past_lookalikes(locate, desk, src, project, environ):
    checkout_with(src / "api", environ, origin="https://elsewhere.test/acme/api.git")
    checkout_with(src / "api-docs", environ, origin="https://forge.test/acme/api-docs.git")
    (src / "broken").mkdir()
    (src / "broken/.git").write_text("gitdir: /nowhere\n")
    mine = checkout_with(src / "work/acme/renamed", environ, company="ssh://git@forge.test:2222/acme/api")
    assert (await locate(near=project.path)).path == mine.path
    assert desk.said == []


async def test_asking_twice_at_once_and_again_after_a_restart_clones_once(locate, desk):
    first, second = await asyncio.gather(locate(), locate())
    desk.restart()
    assert first == second == await locate()
    assert first.path.is_relative_to(desk.home.clones_dir)
    assert desk.said == [f"Cloning acme/api into {first.path}"]


async def test_a_clone_in_projects_dir_is_a_normal_one_and_takes_nobodys_folder(locate, src, environ):
    (src / "api").mkdir(parents=True)
    (src / ".acme-api.wloop-clone-crashed/clone/.git").mkdir(parents=True)
    clone = Checkout((await locate()).path, environ)
    assert sorted(path.name for path in src.iterdir()) == ["acme-api", "api"]
    assert clone.git("status", "--short", "--branch") == "## main...origin/main"
    assert (clone.path / "app.py").exists()


async def test_a_private_clone_keeps_no_token_and_a_refused_one_leaves_nothing(desk, src, tmp_path):
    with GitHub(tmp_path) as github:
        address, url = Address(github.url, "acme/api", 1), f"{github.repo().url}.git"
        with pytest.raises(NeedsUser, match="was refused"):
            await desk.workspaces.locate(address, Remote(url, "", ""), None, desk.say)
        assert list(src.iterdir()) == []
        secret = base64.b64encode(f"x-access-token:{github.token}".encode()).decode()
        repo = await desk.workspaces.locate(address, Remote(url, "", "", f"Basic {secret}"), None, desk.say)
    assert await repo.remotes() == {"origin": url}
    assert not any(secret.encode() in file.read_bytes() for file in repo.path.rglob("*") if file.is_file())


async def test_a_local_branch_is_in_its_own_checkout(desk, project, tmp_path):
    def at(path):
        return desk.workspaces.locate(Address(LOCAL, str(path), branch="main"), project.remote, None, desk.say)

    assert await at(project.path) == project.repo
    with pytest.raises(NeedsUser, match="is gone"):
        await at(tmp_path / "deleted")
