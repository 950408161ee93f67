"""A checkout's uncommitted work as a commit that no branch holds."""

import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from wloop.core.model.publication import COMMIT_TRAILER
from wloop.system.git.repository import Repository


async def snapshot(checkout: Repository, head: str, is_private: Callable[[str], object]) -> str:
    """Returns `head` if there is none. The same work gives the same commit, and the checkout's index is not written."""
    with tempfile.TemporaryDirectory(prefix="wloop-git-") as folder:
        index, settings = Path(folder, "index"), [("core.splitIndex", "false")]
        env = {"GIT_INDEX_FILE": str(index)}
        if (own := checkout.git_dir / "index").exists():
            shutil.copy2(own, index)  # it knows which files are unchanged, and which are left out of a sparse checkout
        await checkout.run("add", "--update", env=env, settings=settings)
        listed = await checkout.run("ls-files", "-z", "--others", "--exclude-standard", env=env, settings=settings)
        files = (name for name in listed.stdout.split(b"\0")[:-1] if not name.endswith(b"/"))  # no inner repository
        new = b"".join(name + b"\0" for name in files if not is_private(Path(os.fsdecode(name)).name))
        await checkout.run("update-index", "--add", "-z", "--stdin", stdin=new, env=env, settings=settings)
        tree = await checkout.git("write-tree", env=env, settings=settings)
    committed, date = (await checkout.git("log", "-1", "--format=%T %cI", head, "--")).split()
    if tree == committed:
        return head
    parts = {"NAME": "you", "EMAIL": "wloop@localhost", "DATE": date}
    who = {f"GIT_{role}_{part}": value for role in ("AUTHOR", "COMMITTER") for part, value in parts.items()}
    message = f"Uncommitted work\n\n{COMMIT_TRAILER}"
    return await checkout.git("commit-tree", "--no-gpg-sign", "-m", message, "-p", head, tree, env=who)
