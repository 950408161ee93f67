"""Finding a checkout of a repository, and cloning one."""

import asyncio
import contextlib
import glob
import itertools
import os
import shutil
import tempfile
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from urllib.parse import urlsplit

from wloop.core.errors import NeedsUser
from wloop.core.model.pull_request import Address, Remote
from wloop.core.sync.remote_url import parse_remote_url
from wloop.system.git.network import transfer
from wloop.system.git.repository import GitFailed, Repository
from wloop.workspaces.worktree import CHECKOUT_SETTINGS, CHECKOUT_TIMEOUT

_DEPTH = 4  # reaches ~/go/src/github.com/acme/api from ~/go
_SKIPPED = {"node_modules", "venv", "__pycache__", "Library"}


def checkouts_under(root: Path) -> list[Path]:
    """Returns the checkouts, nearest first. It looks neither inside a checkout nor in hidden folders."""
    found = [root] if os.path.lexists(root / ".git") else []
    level = [root]
    for _ in range(_DEPTH):
        folders, level = [child for folder in level for child in _subfolders(folder)], []
        for folder in folders:
            if os.path.lexists(folder / ".git"):
                found.append(folder)
            else:
                level.append(folder)
    return found


def _subfolders(folder: Path) -> list[Path]:
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        names = [entry.name for entry in entries if entry.is_dir()]
        return [folder / name for name in sorted(names) if not name.startswith(".") and name not in _SKIPPED]
    return []


async def first_checkout(
    folders: Iterable[Path], address: Address, remote: Remote, environ: Mapping[str, str]
) -> Repository | None:
    """The first of these folders that has the repository among its remotes."""
    repos = [Repository(folder, environ) for folder in folders]
    for repo in await asyncio.to_thread(lambda: [each for each in repos if _mentions(each, remote)]):
        with contextlib.suppress(GitFailed):
            if any(_is_remote(url, address, remote) for url in (await repo.remotes()).values()):
                return Repository(await repo.main_checkout(), environ)
    return None


def _mentions(repo: Repository, remote: Remote) -> bool:
    """Checks git's config file for the name, which saves a git call for each of hundreds of checkouts."""
    name = remote.url.rstrip("/").rpartition("/")[2].removesuffix(".git")
    try:
        return name.lower().encode() in (repo.common_dir / "config").read_bytes().lower()
    except OSError:
        return False


def _is_remote(url: str, address: Address, remote: Remote) -> bool:
    if url == remote.url:
        return True
    if (parsed := parse_remote_url(url)) is None or parsed[1].lower() != address.repo.lower():
        return False
    return parsed[0] in (urlsplit(address.forge).hostname, urlsplit(remote.url).hostname)


def free_place(projects_dir: Path, address: Address, promised: Collection[Path]) -> Path:
    owner, _, name = address.repo.rpartition("/")
    names = itertools.chain([name, f"{owner}-{name}"], (f"{owner}-{name}-{number}" for number in itertools.count(2)))
    places = (projects_dir / each for each in names)
    return next(path for path in places if path not in promised and not os.path.lexists(path))


async def clone(remote: Remote, target: Path, environ: Mapping[str, str], *, with_files: bool) -> Repository:
    """Clones into a temporary folder and renames it, so that `target` is never a partial clone."""
    prefix = f".{target.name}.wloop-clone-"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        for abandoned in target.parent.glob(glob.escape(prefix) + "*"):
            await asyncio.to_thread(shutil.rmtree, abandoned, ignore_errors=True)
        staging = Path(tempfile.mkdtemp(prefix=prefix, dir=target.parent))
        try:
            options = ["--quiet", "--no-checkout", "--origin=origin", "--", remote.url, "clone"]
            await transfer(Repository(staging, environ), remote, "clone", *options)
            cloned = Repository(staging / "clone", environ)
            if with_files:
                await cloned.git("reset", "--quiet", "--hard", settings=CHECKOUT_SETTINGS, timeout=CHECKOUT_TIMEOUT)
            cloned.path.rename(target)
        finally:
            await asyncio.to_thread(shutil.rmtree, staging, ignore_errors=True)
    except OSError as error:
        fix = "Make room there, or set another projects_dir."
        raise NeedsUser(f"Cannot clone into {target}: {error.strerror}.", fix=fix) from error
    return Repository(target, environ)
