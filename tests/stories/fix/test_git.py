"""The daemon's commits and pushes, with real git."""

import subprocess

import pytest

from tests.programs import clean_environment, program
from tests.stories.fix.project import BASE, Checkout
from wloop.core.errors import NeedsUser
from wloop.core.model.pull_request import Remote
from wloop.system.git.branches import fast_forward
from wloop.system.git.commits import land, make_commit, refuse_filtered, status, tree_with
from wloop.system.git.push import push
from wloop.system.git.repository import Repository


@pytest.fixture
def looping():
    """These need no daemon."""


@pytest.fixture
def checkout(tmp_path):
    checkout = Checkout(tmp_path / "calc", clean_environment(tmp_path / "home"))
    checkout.path.mkdir()
    checkout.git("init", "-q")
    checkout.git("init", "-q", "--bare", "../origin.git")
    checkout.commit(BASE, "Start")
    return checkout


def repo_of(checkout):
    return Repository(checkout.path, checkout.environ)


async def committed(checkout, *new):
    repo = repo_of(checkout)
    (repo.git_dir / "HEAD").write_text(checkout.git("rev-parse", "HEAD"))  # detached, as a loop's worktree is
    seen = await status(repo)
    paths = [*seen.edited, *new]
    await refuse_filtered(repo, paths)
    commit = await make_commit(repo, await tree_with(repo, seen.head, paths), seen.head, "Fix it\n")
    assert await land(repo, seen.head, commit, paths)
    assert await land(repo, seen.head, commit, paths)  # as after a crash
    return commit


async def pushed(checkout, commit, *published):
    return await push(
        repo_of(checkout), Remote(str(checkout.path.with_name("origin.git")), "refs/heads/main", ""), commit, published
    )


async def test_edits_deletions_modes_and_odd_names_make_one_commit_and_no_hook_runs(checkout):
    hooks = ("pre-commit", "post-commit", "reference-transaction", "post-index-change", "pre-push")
    checkout.write({f".git/hooks/{hook}": "#!/bin/sh\ntouch hooked\n" for hook in hooks})
    for path in (checkout.path / "calc.py", *(checkout.path / ".git/hooks").iterdir()):
        path.chmod(0o755)
    (checkout.path / "README.md").unlink()
    checkout.write({"-a *é\n.py": "new\n", "mine.txt": "Mine.\n"})
    assert await pushed(checkout, await committed(checkout, "-a *é\n.py"))
    assert not (checkout.path / "hooked").exists()
    assert (checkout.git("rev-list", "--count", "HEAD"), checkout.status) == ("2", ["?? mine.txt"])
    assert "mode change 100644 => 100755 calc.py" in checkout.git("show", "--summary")


async def test_a_commit_has_the_persons_identity_and_signature(checkout):
    key = checkout.path.with_name("key")
    subprocess.run([program("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", key], check=True, timeout=60)
    for setting in {
        "user.name": "Ada",
        "gpg.format": "ssh",
        "user.signingKey": str(key),
        "commit.gpgSign": "yes",
    }.items():
        checkout.git("config", *setting)
    checkout.write({"calc.py": "fixed\n"})
    commit = checkout.git("cat-file", "commit", await committed(checkout))
    assert ("author Ada" in commit, "committer Ada" in commit, "BEGIN SSH SIGNATURE" in commit) == (True, True, True)


async def test_a_commit_never_takes_the_place_of_one_that_the_person_just_made(checkout):
    repo, parent = repo_of(checkout), checkout.git("rev-parse", "HEAD")
    checkout.write({"calc.py": "fixed\n"})
    commit = await make_commit(repo, await tree_with(repo, parent, ["calc.py"]), parent, "Fix it\n")
    assert not await land(repo, parent, commit, ["calc.py"])
    checkout.git("switch", "-q", "--detach")
    checkout.commit({"mine.py": ""}, "Mine")
    assert not await land(repo, parent, commit, ["calc.py"])
    assert checkout.git("log", "-1", "--format=%s") == "Mine"


async def test_a_push_is_never_forced(checkout):
    checkout.git("switch", "-qc", "theirs")
    checkout.commit({"theirs.py": ""}, "Theirs")
    checkout.git("push", "-q", "../origin.git", "theirs:main")
    checkout.git("switch", "-q", "main")
    checkout.write({"calc.py": "fixed\n"})
    assert not await pushed(checkout, await committed(checkout))
    assert checkout.git("-C", "../origin.git", "log", "-1", "--format=%s") == "Theirs"


async def test_a_push_brings_back_no_commit_or_branch_that_was_removed_and_moves_the_tracking_branch(checkout):
    checkout.git("remote", "add", "origin", str(checkout.path.with_name("origin.git")))
    checkout.commit({"regret.py": ""}, "Regret")
    regret = checkout.git("rev-parse", "HEAD")
    assert await pushed(checkout, regret)
    assert checkout.git("rev-parse", "origin/main") == regret
    checkout.write({"calc.py": "fixed\n"})
    fix = await committed(checkout)
    checkout.git("-C", "../origin.git", "update-ref", "refs/heads/main", "main~")
    assert not await pushed(checkout, fix)
    checkout.git("fetch", "-q")
    assert not await pushed(checkout, fix, regret)
    checkout.git("-C", "../origin.git", "update-ref", "-d", "refs/heads/main")
    assert not await pushed(checkout, fix)
    assert checkout.git("-C", "../origin.git", "for-each-ref") == ""


async def test_a_file_that_needs_the_persons_own_filter_is_refused_and_the_filter_does_not_run(checkout):
    checkout.commit({".gitattributes": "*.key filter=crypt\n"}, "Encrypt keys")
    checkout.git("config", "filter.crypt.clean", "touch filtered; cat")
    checkout.write({"prod.key": "plain\n"})
    with pytest.raises(NeedsUser, match=r"prod\.key goes through the git filter crypt"):
        await committed(checkout, "prod.key")
    assert not (checkout.path / "filtered").exists()


async def test_an_lfs_file_is_committed_as_a_pointer_and_pushed_whole(checkout):
    program("git-lfs")
    checkout.git("lfs", "install", "--local")
    checkout.commit({".gitattributes": "*.bin filter=lfs -text\n", "old.bin": "old weights\n"}, "Use LFS")
    (checkout.path / "old.bin").touch()
    assert (await status(repo_of(checkout))).edited == ()
    checkout.git("init", "-q", "--bare", "../elsewhere.git")
    checkout.write(
        {"new.bin": "new weights\n", ".lfsconfig": f"[lfs]\nurl = file://{checkout.path}/../elsewhere.git\n"}
    )
    with pytest.raises(NeedsUser, match="where LFS files are sent"):
        await committed(checkout, ".lfsconfig")
    assert await pushed(checkout, await committed(checkout, "new.bin"))
    assert checkout.git("show", "HEAD:new.bin").startswith("version https://git-lfs")
    assert checkout.status == ["?? .lfsconfig"]
    stored = checkout.path.with_name("origin.git").glob("lfs/objects/*/*/*")
    assert {path.read_text() for path in stored} == {"old weights\n", "new weights\n"}


def ahead(checkout, files):
    """Returns the tip of `main`, and a commit on top of it that is on no branch."""
    tip = checkout.git("rev-parse", "HEAD")
    checkout.git("switch", "-q", "--detach")
    checkout.commit(files, "Fix it")
    commit = checkout.git("rev-parse", "HEAD")
    checkout.git("switch", "-q", "main")
    return tip, commit


@pytest.mark.parametrize("mine", ["calc.py", "new.py", "ignored.py"])
async def test_a_fast_forward_overwrites_nothing_whatever_the_persons_settings(checkout, mine):
    tip, commit = ahead(checkout, {"calc.py": "fixed\n", "new.py": "new\n", "ignored.py": "new\n"})
    checkout.git("config", "merge.autoStash", "true")
    checkout.write({".git/info/exclude": "ignored.py\n", mine: "Mine.\n"})
    assert await fast_forward(repo_of(checkout), "main", tip, commit) == f"your changes to `{mine}` are in the way"
    assert (checkout.git("rev-parse", "HEAD"), (checkout.path / mine).read_text()) == (tip, "Mine.\n")


async def test_a_fast_forward_keeps_what_is_staged_and_runs_no_hook(checkout):
    tip, commit = ahead(checkout, {"calc.py": "fixed\n"})
    checkout.write({".git/hooks/post-merge": "#!/bin/sh\ntouch hooked\n", "README.md": "Mine.\n"})
    (checkout.path / ".git/hooks/post-merge").chmod(0o755)
    checkout.git("add", "README.md")
    for _ in range(2):  # as after a crash
        assert await fast_forward(repo_of(checkout), "main", tip, commit) is None
    assert (checkout.git("rev-parse", "HEAD"), checkout.status) == (commit, ["M  README.md"])


async def test_a_branch_that_is_being_rebased_or_was_taken_back_is_left_alone(checkout):
    checkout.commit({"regret.py": ""}, "Regret")
    tip, commit = ahead(checkout, {"calc.py": "fixed\n"})
    checkout.git("-c", "sequence.editor=sed -i.old s/^pick/edit/", "rebase", "-qi", "HEAD~")
    assert "git says" in await fast_forward(repo_of(checkout), "main", tip, commit)
    checkout.git("rebase", "--abort")
    checkout.git("reset", "-q", "--hard", "HEAD~")
    assert "it has moved" in await fast_forward(repo_of(checkout), "main", tip, commit)
    assert checkout.git("log", "--format=%s", "main") == "Start"


async def test_a_fast_forward_gives_the_person_an_lfs_file_whole(checkout):
    program("git-lfs")
    checkout.git("lfs", "install", "--local")
    checkout.commit({".gitattributes": "*.bin filter=lfs -text\n"}, "Use LFS")
    assert await fast_forward(repo_of(checkout), "main", *ahead(checkout, {"new.bin": "weights\n"})) is None
    assert ((checkout.path / "new.bin").read_text(), checkout.status) == ("weights\n", [])
