import shutil

import pytest

from tests.programs import clean_environment
from tests.system.git.checkout import Checkout
from wloop.core.errors import NeedsUser, NotFound
from wloop.core.model.pull_request import LOCAL, Address
from wloop.forges.local import LocalForge


@pytest.fixture
def project(tmp_path):
    return Checkout.create(tmp_path / "my project", clean_environment(tmp_path / "home"))


@pytest.fixture
def forge(project):
    return LocalForge(project.environ)


def branch_of(checkout, name="feature"):
    return Address(LOCAL, str(checkout.path), branch=name)


async def test_a_branch_reads_as_a_pull_request(forge, project):
    base = project.git("rev-parse", "main")
    head = project.branch("feature", {"a": "1"}, "Add an index\n\nLookups were slow.")
    pr = await forge.find(branch_of(project))
    assert (pr.id, pr.head, pr.base, pr.base_branch) == (f"{project.path}#feature", head, base, "main")
    assert (pr.title, pr.description, pr.state) == ("Add an index", "Lookups were slow.", "open")
    assert pr.author.is_insider and not pr.is_own and pr.viewer == await forge.viewer() == "you"
    project.commit({"a": "2"}, "Test it")
    pr = await forge.refresh(pr)
    assert (pr.title, pr.description) == ("Add an index", "- Add an index\n\n  Lookups were slow.\n\n- Test it")


async def test_odd_branch_names_work_and_their_urls_stay_whole(forge, project):
    quoted = {
        "#12-fix": "%2312-fix",
        "feat/機能": "feat/%E6%A9%9F%E8%83%BD",
        "feat(x)-y": "feat%28x%29-y",
        "a+b": "a%2Bb",
    }
    for name, fragment in quoted.items():
        project.git("tag", name, "main")
        head = project.branch(name)
        pr = await forge.find(branch_of(project, name))
        assert pr.head == head and pr.url.endswith(f"/my%20project#{fragment}")
    for name in ("feat", "--all", "*", "main~1", ""):
        with pytest.raises(NotFound, match="There is no branch"):
            await forge.find(branch_of(project, name))


async def test_the_base_is_origins_default_then_main_then_master(forge, project, tmp_path):
    project.git("branch", "--move", "trunk")
    mine = project.clone(tmp_path / "mine")
    mine.git("branch", "main")
    mine.git("branch", "master")
    mine.branch("feature")
    for base, dropping in [
        ("origin/trunk", "remote remove origin"),
        ("main", "branch -D main"),
        ("master", "branch -D master"),
    ]:
        assert (await forge.find(branch_of(mine))).base_branch == base
        mine.git(*dropping.split())
    with pytest.raises(NeedsUser, match="--base"):
        await forge.find(branch_of(mine))


async def test_a_given_base_is_kept(forge, project):
    release = project.branch("release")
    project.branch("feature")
    by_branch, by_count = await forge.find(branch_of(project), "release"), await forge.find(branch_of(project), "HEAD~")
    project.commit()
    assert (await forge.refresh(by_branch)).base == (await forge.refresh(by_count)).base == release
    moved = project.on("release").commit()
    assert (await forge.refresh(by_branch)).base == moved
    with pytest.raises(NotFound, match="There is no --all"):
        await forge.find(branch_of(project), "--all")


async def test_a_branch_without_commits_stays_open_while_the_base_moves(forge, project):
    project.git("branch", "feature")
    pr = await forge.find(branch_of(project))
    project.commit()
    assert (pr.state, pr.title, (await forge.refresh(pr)).state) == ("open", "feature", "open")


async def test_work_on_the_base_itself_is_measured_from_where_it_began(forge, project):
    pr = await forge.find(branch_of(project, "main"))
    head = project.commit()
    now = await forge.refresh(pr)
    assert (now.state, now.base, now.head) == ("open", pr.head, head)


@pytest.mark.parametrize(
    ("steps", "state"),
    [
        (["merge feature"], "merged"),
        (["merge feature", "branch -d feature"], "merged"),
        (["branch -D feature"], "closed"),
    ],
)
async def test_a_branch_ends_merged_or_closed_and_stays_so(forge, project, steps, state):
    project.branch("feature", message="Add an index")
    pr = await forge.find(branch_of(project))
    project.on("main")
    for step in steps:
        project.git(*step.split())
    pr = await forge.refresh(pr)
    assert (pr.state, pr.title, await forge.pulse([pr])) == (state, "Add an index", {pr.id: pr.pulse})
    project.commit()
    assert (await forge.refresh(pr)).state == state


async def test_the_pulse_moves_with_a_commit_and_leaves_out_what_cannot_be_read(forge, project, tmp_path):
    project.branch("quiet")
    project.branch("feature")
    unplugged = project.clone(tmp_path / "unplugged")
    addresses = [branch_of(project, "quiet"), branch_of(project), branch_of(unplugged)]
    quiet, busy, _ = prs = [await forge.find(address) for address in addresses]
    assert await forge.pulse(prs) == {pr.id: pr.pulse for pr in prs}
    project.commit()
    shutil.rmtree(unplugged.path)
    assert await forge.pulse(prs) == {quiet.id: quiet.pulse, busy.id: (await forge.refresh(busy)).pulse}
    assert (await forge.pulse([busy]))[busy.id] != busy.pulse


async def test_pushes_go_to_the_branchs_push_remote(forge, project):
    project.branch("feature")
    pr = await forge.find(branch_of(project))
    with pytest.raises(NeedsUser, match="no remote to push to"):
        await forge.head_remote(pr)
    project.git("remote", "add", "origin", "https://me:secret@forge.test/acme/api.git")
    assert (await forge.head_remote(pr)).url == "origin"
    project.git("remote", "add", "fork", "git@forge.test:me/api.git")
    project.git("config", "branch.feature.pushRemote", "fork")
    remote = await forge.head_remote(pr)
    assert (remote.url, remote.head_ref) == ("git@forge.test:me/api.git", "refs/heads/feature")
