from tests.programs import clean_environment
from tests.system.git.checkout import Checkout, numbered
from wloop.system.git.diffs import patch, patch_since
from wloop.system.git.repository import Repository


async def test_a_patch_applies_and_what_is_new_leaves_out_what_a_merge_of_the_base_brought(tmp_path):
    environ = clean_environment(tmp_path / "home", "http://127.0.0.1:9")
    checkout = Checkout.create(tmp_path / "shop", environ, {"a.txt": numbered(5)})
    repo = Repository(checkout.path, environ)
    checkout.branch("feature", {"a.txt": "no line ending", "logo.bin": "\0\1"})
    old = checkout.revision()
    checkout.git("switch", "main")
    checkout.commit({"theirs.txt": "theirs\n"})
    checkout.git("switch", "feature")
    checkout.git("merge", "--no-edit", "main")
    checkout.commit({"new.txt": "new\n"})
    new = checkout.revision()

    since, _ = await patch_since(repo, old, new)
    assert since.count(b"diff --git") == 1 and b"+new" in since
    checkout.git("switch", "main")
    await repo.run("apply", "--index", stdin=await patch(repo, new.merge_base, new.head))
    assert checkout.git("diff", "--cached", "feature") == ""
