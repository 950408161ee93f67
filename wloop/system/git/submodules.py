"""The files of a commit's submodules, from the history that the person's checkout already holds."""

import os
from collections.abc import AsyncIterator
from pathlib import Path
from uuid import uuid4

from wloop.system.git.copies import Copy
from wloop.system.git.repository import Repository

_SUBMODULE = b"160000"  # the mode of its entry in a tree


async def exported(repo: Repository, commit: str, checkout: Path, store: Path) -> dict[str, Path]:
    """Each submodule's name, and a folder in `store` with its files. The person's uncommitted work is not there."""
    folders = {}
    async for name, pinned, module in _available(repo, commit, checkout):
        if not (store / pinned).exists():
            draft = Copy(module, pinned, store / f"draft-{uuid4().hex}")
            try:
                await _export(module, pinned, draft)
                if not (store / pinned).exists():
                    draft.path.rename(store / pinned)
            finally:
                await draft.remove()
        folders[name] = store / pinned
    return folders


async def _export(module: Repository, commit: str, copy: Copy) -> None:
    await copy.reset()
    async for name, pinned, inner in _available(module, commit, module.path):
        nested = Copy(inner, pinned, copy.path.with_name(uuid4().hex))
        await _export(inner, pinned, nested)
        nested.path.replace(copy.path / name)


async def _available(repo: Repository, commit: str, checkout: Path) -> AsyncIterator[tuple[str, str, Repository]]:
    for entry in (await repo.run("ls-tree", "-r", "-d", "-z", commit)).stdout.split(b"\0")[:-1]:
        facts, _, name = entry.partition(b"\t")
        mode, _, pinned = facts.split()
        module = Repository(checkout / os.fsdecode(name), repo.environ)
        is_there = mode == _SUBMODULE and module.path.resolve() == module.path and (module.path / ".git").exists()
        if is_there and await module.resolve(pinned.decode()):
            yield os.fsdecode(name), pinned.decode(), module
