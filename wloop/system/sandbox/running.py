"""Runs a command in the sandbox, with a home and a temporary folder of its own."""

import asyncio
import contextlib
import os
import shutil
import sys
import tempfile
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from weakref import WeakValueDictionary

from wloop.core.errors import NeedsUser
from wloop.core.model.confinement import Confinement
from wloop.system.git.repository import Repository
from wloop.system.processes import Finished, run
from wloop.system.sandbox import bubblewrap
from wloop.system.sandbox.copy import borrowing
from wloop.system.sandbox.dependencies import is_venv
from wloop.system.sandbox.policy import SandboxPolicy, plain_environment, policy_for
from wloop.system.sandbox.seatbelt import seatbelt_profile
from wloop.system.sandbox.toolchains import DOWNLOADS
from wloop.system.sandbox.watching import run_watched

_SEATBELT = "/usr/bin/sandbox-exec"
_INSTALL = "Install bubblewrap, for example with `sudo apt install bubblewrap`."
_PERMIT = (
    "Allow bubblewrap to create user namespaces: Ubuntu 24.04 needs an AppArmor profile for /usr/bin/bwrap, "
    "and a container needs the privilege."
)
_in_use: WeakValueDictionary[Path, asyncio.Lock] = WeakValueDictionary()
_has_worked: set[str] = set()
_has_overlays: dict[str, bool] = {}


async def check_sandbox(environ: Mapping[str, str], *, afresh: bool = True) -> None:
    """Raises `NeedsUser` unless a command really runs in the sandbox. If not `afresh`, an earlier success will do."""
    program = _SEATBELT if sys.platform == "darwin" else _find("bwrap", environ)
    if program in _has_worked and not afresh:
        return
    _has_worked.discard(program)
    async with private_folder() as folder:
        probe = await run_confined("echo > probe", Confinement(folder, may_edit=True), environ, timeout=30)
    if probe.code != 0:
        fix = "Start wloop outside any other sandbox." if sys.platform == "darwin" else _PERMIT
        raise NeedsUser(f"The sandbox does not work here: {probe.complaint or probe.text.strip()}", fix=fix)
    _has_worked.add(program)


async def run_confined(command: str, confinement: Confinement, environ: Mapping[str, str], timeout: float) -> Finished:
    """Runs a shell command line in the workspace, with its stderr in `stdout`. Raises `CommandTimedOut`."""
    workspace, is_mac = confinement.workspace.resolve(), sys.platform == "darwin"
    # One at a time, so that no command can put a link where another is about to mount something.
    async with _in_use.setdefault(workspace, asyncio.Lock()), private_folder() as private:
        policy = await asyncio.to_thread(policy_for, confinement, environ)
        env = policy.env | private_home(confinement, policy, private)
        with borrowing(confinement, by_links=is_mac) as borrowed:
            if is_mac:
                profile = seatbelt_profile(policy, private, local_servers=confinement.local_servers)
                sandbox, place = [_SEATBELT, "-p", profile], workspace
            else:
                bwrap, place = _find("bwrap", environ), bubblewrap.place_of(confinement, policy)
                await bubblewrap.make_git_view(Repository(workspace, environ), private)
                overlays = bool(borrowed) and await _can_overlay(bwrap, private)
                sandbox = [bwrap, *bubblewrap.options(confinement, policy, borrowed, private, overlays=overlays)]
                env["TMPDIR"] = "/tmp"
            env |= _activated(borrowed, place, env["PATH"])
            if sources := confinement.dependencies and confinement.dependencies.sources:
                env["PYTHONPATH"] = os.pathsep.join(str(place / source) for source in sources)
            return await run_watched([*sandbox, "/bin/sh", "-c", command], env, workspace, timeout)


def private_home(confinement: Confinement, policy: SandboxPolicy, private: Path) -> dict[str, str]:
    """Makes the home and the temporary folder, and returns their variables. Links lead to what the real home shows."""
    (private / "home").mkdir()
    (private / "tmp").mkdir()
    home = confinement.home or private / "home"
    kept = confinement.dependencies.home if confinement.dependencies else None
    targets = {Path(name): kept / name for name in DOWNLOADS if (kept / name).is_dir()} if kept else {}
    shown = [*policy.having("read"), *policy.having("write"), *policy.links]
    own = [path for path in shown if policy.home in path.parents and not home.is_relative_to(path)]
    for name, target in sorted(({path.relative_to(policy.home): path for path in own} | targets).items()):
        if (link := home / name).resolve() == link:  # never through another link
            link.parent.mkdir(parents=True, exist_ok=True)
            with contextlib.suppress(FileExistsError):
                link.symlink_to(target)
    return {"HOME": str(home), "XDG_CACHE_HOME": str(home / ".cache"), "TMPDIR": str(private / "tmp")}


def _activated(borrowed: Mapping[str, Path], place: Path, path: str) -> dict[str, str]:
    """The project's virtual environment comes first, wherever the daemon was started."""
    venv = next((place / name for name, source in borrowed.items() if "/" not in name and is_venv(source)), None)
    if venv is None:
        return {}
    return {"VIRTUAL_ENV": str(venv), "PATH": f"{venv}/bin{os.pathsep}{path}", "UV_NO_SYNC": "1"}


async def _can_overlay(bwrap: str, private: Path) -> bool:
    """It takes bubblewrap 0.11, and a kernel that allows it."""
    if bwrap not in _has_overlays:
        overlay = ["--overlay-src", str(private / "tmp"), "--tmp-overlay", str(private / "tmp")]
        trial = [bwrap, "--unshare-all", "--ro-bind", "/", "/", *overlay, "/bin/sh", "-c", ":"]
        _has_overlays[bwrap] = (await run(trial, env={}, timeout=30)).code == 0
    return _has_overlays[bwrap]


@asynccontextmanager
async def private_folder() -> AsyncIterator[Path]:
    """A temporary folder, directly in /tmp so that the path of a socket in it stays short enough."""
    folder = tempfile.TemporaryDirectory(prefix="wloop-", dir="/tmp", ignore_cleanup_errors=True)
    try:
        yield Path(folder.name).resolve()
    finally:
        await asyncio.to_thread(folder.cleanup)


def _find(program: str, environ: Mapping[str, str]) -> str:
    if found := shutil.which(program, path=plain_environment(environ)["PATH"]):
        return found
    raise NeedsUser(f"The sandbox needs {program}, which is not installed.", fix=_INSTALL)
