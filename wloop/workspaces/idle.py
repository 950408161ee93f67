"""What must be known of an idle worktree before it is reused, or removed to make room."""

import asyncio
import contextlib
import os
from pathlib import Path

import psutil

from wloop.core.errors import NeedsUser, TryLater
from wloop.system.git.repository import Repository
from wloop.system.processes import run
from wloop.workspaces.worktree import CHECKOUT_TIMEOUT, Worktree

WORTH_MOVING = 2_000  # files. Fewer are written anew about as fast as an idle worktree is checked


async def is_nobodys(worktree: Worktree) -> bool:
    """Whether nothing in it is the person's, and no shell or editor of theirs stands in it."""
    with contextlib.suppress(NeedsUser, TryLater, OSError):
        is_untouched, folders = await asyncio.gather(worktree.is_untouched(), asyncio.to_thread(_working_folders))
        place = worktree.path.resolve()
        return is_untouched and not any(folder.is_relative_to(place) for folder in folders)
    return False


def is_worth_moving(worktree: Worktree, repo: Repository) -> bool:
    with contextlib.suppress(OSError):
        is_same = Repository(worktree.path, repo.environ).common_dir == repo.common_dir
        return is_same and worktree.note("uniform").exists() and worktree.file_count >= WORTH_MOVING
    return False


async def can_become(worktree: Worktree, head: str) -> bool:
    with contextlib.suppress(NeedsUser, TryLater, OSError):
        return not await worktree.attributes_differ(worktree.note("head").read_text(), head)
    return False


async def size_of(worktree: Worktree) -> int:
    """In bytes of the disk. It is measured once for each commit that the worktree is at."""
    with contextlib.suppress(NeedsUser, TryLater, OSError, ValueError):
        note, head = worktree.note("size"), worktree.note("head").read_text()
        measured_at, _, size = (note.read_text() if note.exists() else "").partition(" ")
        if measured_at != head:
            used = await run(["du", "-sk", str(worktree.path)], env={"PATH": os.defpath}, timeout=CHECKOUT_TIMEOUT)
            size = used.text.partition("\t")[0]
            note.write_text(f"{head} {int(size)}")
        return int(size) * 1024
    return 0


def _working_folders() -> set[Path]:
    """Those of all programs but wloop's own git."""
    folders = set()
    for pid in psutil.pids():
        with contextlib.suppress(psutil.Error):
            if (process := psutil.Process(pid)).ppid() != os.getpid():
                folders.add(Path(process.cwd()))
    return folders
