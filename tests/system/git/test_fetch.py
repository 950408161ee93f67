import asyncio
import base64
import shutil
from dataclasses import replace

import pytest

from tests.doubles.github import GitHub
from tests.system.git.checkout import Checkout, pull_request
from wloop.core.errors import NeedsUser, TryLater
from wloop.core.model.pull_request import LOCAL, Address, Remote, Revision
from wloop.system.git import fetch
from wloop.system.git.diffs import diff
from wloop.system.git.fetch import fetch_revision, unpin
from wloop.system.git.history import blame
from wloop.system.git.network import with_token
from wloop.system.git.push import push


def open_pull(project, number=7):
    """As from a fork: only the pull ref holds the commit."""
    project.git("checkout", "--quiet", "--detach", "main")
    head = project.commit({f"new{number}.py": "new\n"})
    project.git("update-ref", f"refs/pull/{number}/head", head)
    base = project.on("main").git("rev-parse", "main")
    return pull_request(head, base, "main", Address("https://forge.test", "acme/api", number))


@pytest.fixture
def mine(project, tmp_path):
    return project.clone(tmp_path / "mine")


@pytest.fixture
def no_waiting(monkeypatch):
    monkeypatch.setattr(fetch, "_WAITS_FOR_PULL_REF", (0, 0, 0))


async def test_a_forks_main_is_fetched_and_the_persons_refs_stay_as_they_were(project, mine):
    start = project.git("rev-parse", "main")
    pr = replace(open_pull(project), base=project.commit({"other.py": "moved on\n"}))
    project.git("tag", "v2")
    mine.git("config", "fetch.prune", "true")
    mine.git("config", "fetch.pruneTags", "true")
    mine.git("tag", "my-own")
    before = mine.git("for-each-ref")
    assert await fetch_revision(mine.repo, project.remote, pr) == Revision(pr.head, pr.base, start, "main")
    await unpin(mine.repo, pr)
    assert mine.git("for-each-ref") == before
    assert not (mine.path / ".git/FETCH_HEAD").exists()


async def test_a_reviewed_head_outlives_a_force_push_and_needs_no_network(project, mine):
    old = open_pull(project)
    revision = await fetch_revision(mine.repo, project.remote, old)
    project.commit({"other.py": "moved on\n"})
    await fetch_revision(mine.repo, project.remote, open_pull(project))
    other = open_pull(project, 8)
    await fetch_revision(mine.repo, project.remote, other)
    await unpin(mine.repo, other)
    shutil.rmtree(project.path)
    mine.git("gc", "--quiet", "--prune=now")
    assert await mine.repo.resolve(other.head) is None
    assert await fetch_revision(mine.repo, project.remote, old) == revision


async def test_fetches_side_by_side_each_get_their_own_head(project, mine):
    prs = [open_pull(project, number) for number in (1, 2, 3)] * 2
    revisions = await asyncio.gather(*(fetch_revision(mine.repo, project.remote, pr) for pr in prs))
    assert [revision.head for revision in revisions] == [pr.head for pr in prs]


async def test_a_head_that_the_server_lacks_is_tried_later_and_never_swapped(project, mine, no_waiting):
    with pytest.raises(TryLater, match="does not serve commit 111111111111"):
        await fetch_revision(mine.repo, project.remote, replace(open_pull(project), head="1" * 40))


async def test_a_base_that_was_force_pushed_away_gives_way_to_the_branchs_tip(project, mine):
    pr = open_pull(project)
    revision = await fetch_revision(mine.repo, project.remote, replace(pr, base="1" * 40))
    assert (revision.head, revision.base) == (pr.head, pr.base)


async def test_a_shallow_checkout_is_deepened_to_the_merge_base(project, tmp_path):
    start = project.commit({"app.py": "second\n"})
    pr = open_pull(project)
    project.commit({"app.py": "third\n"})
    pr = replace(pr, base=project.commit({"app.py": "fourth\n"}))
    shallow = project.clone(tmp_path / "shallow", "--depth=1")
    assert (await fetch_revision(shallow.repo, project.remote, pr)).merge_base == start


async def test_a_shallow_checkout_does_not_settle_for_an_older_common_commit(project, tmp_path):
    project.branch("side", {"side.py": "x\n"})
    start = project.on("main").commit({"app.py": "second\n"})
    pr = open_pull(project)
    project.commit({"app.py": "third\n"})
    shallow = project.clone(tmp_path / "shallow", "--depth=1")
    project.git("merge", "--no-edit", "side")
    pr = replace(pr, base=project.git("rev-parse", "main"))
    assert (await fetch_revision(shallow.repo, project.remote, pr)).merge_base == start


async def test_a_checkout_without_blobs_still_gives_the_diff(project, tmp_path):
    project.git("config", "uploadpack.allowFilter", "true")
    partial = project.clone(tmp_path / "partial", "--filter=blob:none", "--no-checkout")
    head = project.branch("feature", {"app.py": "new\n"})
    revision = await fetch_revision(partial.repo, project.remote, pull_request(head, project.revision().base))
    assert (await diff(partial.repo, revision.merge_base, head)).by_path["app.py"].removed == 40


async def test_a_local_branch_with_unrelated_history_says_so(project):
    project.git("checkout", "--quiet", "--orphan", "pages")
    address = Address(LOCAL, str(project.path), branch="pages")
    pr = pull_request(project.commit(message="Pages"), project.git("rev-parse", "main"), "pages", address)
    with pytest.raises(NeedsUser, match="pages and main have no history in common"):
        await fetch_revision(project.repo, Remote("/nowhere", "", ""), pr)


class Private:
    def __init__(self, github, tmp_path, environ):
        self.github, hosted = github, github.repo()
        self.mine = Checkout(hosted.clone(tmp_path / "mine"), environ)
        self.pull = hosted.pull({"new.py": "new\n"}, fork=True)
        self.pr = pull_request(self.pull.head, hosted.head)
        self.secret = base64.b64encode(f"x-access-token:{github.token}".encode()).decode()
        self.remote = Remote(f"{hosted.url}.git", "refs/pull/1/head", "refs/heads/main", f"Basic {self.secret}")

    def fetch(self):
        return fetch_revision(self.mine.repo, self.remote, self.pr)


@pytest.fixture
def private(tmp_path, environ):
    with GitHub(tmp_path) as github:
        yield Private(github, tmp_path, environ)


async def test_a_private_deleted_fork_is_fetched_with_the_token_in_no_file_or_argument(private, tmp_path, environ):
    private.pull.delete_fork()
    (tmp_path / "home/.gitconfig").write_text(f"[trace2]\nnormalTarget = {tmp_path}/home/arguments\n")
    environ |= {"GIT_TRACE_CURL": str(tmp_path / "home/curl"), "GIT_TRACE_REDACT": "0"}
    private.mine.git("config", f"http.{private.github.url}/.extraHeader", "Authorization: Basic stale")
    assert (await private.fetch()).head == private.pr.head
    assert "remote-http" in (tmp_path / "home/arguments").read_text()
    files = [file for folder in ("home", "mine") for file in (tmp_path / folder).rglob("*") if file.is_file()]
    assert [file for file in files if private.secret.encode() in file.read_bytes()] == []


async def test_a_refused_token_is_reported_and_nothing_prompts(private, environ, marker):
    prompt = private.mine.script(".git/prompt", marker)
    environ |= {"GIT_ASKPASS": prompt, "SSH_ASKPASS": prompt}
    private.mine.git("config", "credential.helper", prompt)
    private.github.token = "another"
    with pytest.raises(TryLater, match="did not take the token"):
        await private.fetch()
    with pytest.raises(NeedsUser, match=r"was refused by .*token"):
        await private.fetch()
    assert not marker.exists()


async def test_a_token_that_the_server_quotes_is_left_out_of_the_error(private):
    private.github.fail("info/refs", 403, body=f"Bad {private.secret}".encode(), headers={"Content-Type": "text/plain"})
    with pytest.raises(NeedsUser, match=r"Bad \*\*\*") as refusal:
        await private.fetch()
    assert private.secret not in str(refusal.value)


async def test_the_token_does_not_follow_a_redirect(private, tmp_path):
    with GitHub(tmp_path) as elsewhere:
        location = f"{elsewhere.url}/acme/api.git/info/refs?service=git-upload-pack"
        private.github.fail("info/refs", 301, headers={"Location": location})
        with pytest.raises(NeedsUser, match="301"):
            await private.fetch()
        assert elsewhere.requests == []


async def test_network_faults_pass(private):
    private.github.fail("info/refs", 502)
    private.github.disconnect("POST .*git-upload-pack", times=None)
    for _ in range(2):
        with pytest.raises(TryLater, match="could not reach"):
            await private.fetch()
    private.github.heal()
    assert (await private.fetch()).head == private.pr.head


async def test_a_push_of_a_workflow_file_names_the_scope_that_it_lacks(private):
    private.github.can_push_workflows = False
    commit = private.mine.branch("ci", {".github/workflows/ci.yml": "on: push\n"})
    with pytest.raises(NeedsUser, match="gh auth refresh --scopes workflow"):
        await push(private.mine.repo, replace(private.remote, head_ref="refs/heads/main"), commit)


@pytest.mark.parametrize("lacking", ["blob:none", "tree:0"])
async def test_a_partial_clone_of_a_private_repository_gets_its_files_with_the_token(
    private, tmp_path, environ, lacking
):
    hosted = private.pull.repo
    hosted.commit({"app/db.py": "old\n"})
    start = hosted.commit({"app/db.py": "line\n" * 400, "other.py": "other\n"})
    partial = Checkout(hosted.clone(tmp_path / "partial", f"--filter={lacking}", "--no-checkout"), environ)
    settings = (partial.path / ".git/config").read_text()
    pull = hosted.pull({"app/db.py": "line\n" * 399})
    assert await partial.repo.resolve(pull.head) is None

    await fetch_revision(partial.repo, private.remote, pull_request(pull.head, start))

    private.github.offline = True
    assert (await diff(partial.repo, start, pull.head)).by_path["app/db.py"].removed == 1
    assert await partial.repo.read_files(pull.head, ["other.py"]) == {"other.py": "other\n"}

    private.github.offline = False
    assert start[:8] in await blame(with_token(partial.repo, private.remote), pull.head, "app/db.py", 1, 1)
    assert (partial.path / ".git/config").read_text() == settings
