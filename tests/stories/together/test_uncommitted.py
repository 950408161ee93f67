from base64 import b64decode

from tests.system.git.checkout import Checkout
from tests.world import BASE, HEAD, MENDED, done, earlier, finding


async def test_uncommitted_work_is_reviewed_and_the_checkout_stays_as_it_is(world):
    checkout = Checkout.create(world.folder / "shop", world.environ, {"db.py": BASE, ".gitignore": "*.log\n"})
    checkout.git("switch", "-c", "find-users")
    checkout.write({"db.py": HEAD, "new.py": "fresh = 1\n", ".env": "KEY=private\n", "run.log": "ignored\n"})
    world.cwd, index = str(checkout.path), checkout.path / ".git/index"
    before = checkout.git("status", "--porcelain", "--branch"), index.read_bytes()

    async def patch(**wanted):
        reply = await world.api.post(f"/api/pull-requests/{await world.id('.')}/diff", json=wanted)
        return b64decode(reply.json()["base64"]).decode()

    await world.review(".", done("request_changes", [finding()]))
    assert "fresh = 1" in world.prompt and "KEY=private" not in world.prompt and "run.log" not in world.prompt
    assert index.read_bytes() == before[1] and checkout.git("status", "--porcelain", "--branch") == before[0]
    assert "+fresh = 1" in await patch() and await patch(new=True) == ""

    checkout.git("branch", "--force", "main", checkout.git("commit-tree", "-m", "Later", "-p", "main", "main^{tree}"))
    await world.poll()
    assert (await world.row("find-users")).reason.startswith("Requested changes")

    checkout.write({"db.py": MENDED})
    world.model.script(done("comment", earlier=[earlier("fixed")]))
    await world.request("review", ".", hold=True)
    assert "name = ?" in (new := await patch(new=True)) and "fresh" not in new
