"""Runs a command in the operating system's sandbox: bubblewrap on Linux, Seatbelt on macOS."""

import asyncio
import json
import os
import shutil
import sys
import tempfile
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path

from wloop.core.errors import NeedsUser
from wloop.core.model.confinement import Confinement
from wloop.system.processes import Finished, TooMuchOutput, run
from wloop.system.sandbox_policy import SandboxPolicy, plain_environment, policy_for

_INSTALL = "Install bubblewrap and socat, for example with `sudo apt install bubblewrap socat`."
_PERMIT = (
    "Allow bubblewrap to create user namespaces: Ubuntu 24.04 needs an AppArmor profile for /usr/bin/bwrap, "
    "and a container needs the privilege."
)
_MOST_MEGABYTES = 50  # of output, which the daemon holds in memory
_SEATBELT_BASE = """(version 1)
(deny default)
(allow process-fork process-exec sysctl-read file-read* pseudo-tty ipc-posix-sem ipc-posix-shm)
(allow signal process-info* (target same-sandbox))
(allow file-write-data file-ioctl (regex #"^/dev/(null|zero|ptmx|ttys[0-9]+|fd/[0-9]+)$"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo" "com.apple.system.logger"))
(allow network-bind network-inbound (local ip "localhost:*"))
(allow network-outbound (remote ip "localhost:*"))"""
_SEATBELT_NETWORK = """(allow system-socket)
(allow network-outbound (remote ip) (literal "/private/var/run/mDNSResponder"))
(allow mach-lookup (global-name "com.apple.trustd.agent" "com.apple.SystemConfiguration.configd"))"""


async def check_sandbox(environ: Mapping[str, str]) -> None:
    """Raises `NeedsUser` unless a command really runs in the sandbox."""
    if sys.platform != "darwin":
        _find("socat", environ)  # for Claude Code's own sandbox
    async with private_folder() as folder:
        probe = await run_confined("echo > probe", Confinement(folder, may_edit=True), environ, timeout=30)
    if probe.code != 0:
        fix = "Start wloop outside any other sandbox." if sys.platform == "darwin" else _PERMIT
        raise NeedsUser(f"The sandbox does not work here: {probe.complaint or probe.text.strip()}", fix=fix)


async def run_confined(command: str, confinement: Confinement, environ: Mapping[str, str], timeout: float) -> Finished:
    """Runs a shell command line in the workspace, with its stderr in `stdout`. Raises `TryLater` at the timeout."""
    policy = await asyncio.to_thread(policy_for, confinement, environ)
    async with private_folder() as private:
        if sys.platform == "darwin":
            sandbox, temporary = ["/usr/bin/sandbox-exec", "-p", seatbelt_profile(policy, private)], str(private)
        else:
            sandbox, temporary = [_find("bwrap", environ), *_bubblewrap_options(policy, private)], "/tmp"
        shell = ["/bin/sh", "-c", 'exec /bin/sh -c "$1" 2>&1', "sh", command]
        env = policy.env | {"TMPDIR": temporary}
        try:
            most = _MOST_MEGABYTES * 1_000_000
            return await run([*sandbox, *shell], env=env, timeout=timeout, cwd=confinement.workspace, max_output=most)
        except TooMuchOutput:
            return Finished(1, f"The command was stopped: it printed more than {_MOST_MEGABYTES} MB.".encode(), b"")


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


def _bubblewrap_options(policy: SandboxPolicy, private: Path) -> list[str]:
    empty = private / "empty"
    empty.touch()
    options = ["--unshare-all", "--die-with-parent", "--cap-drop", "ALL", *(["--share-net"] if policy.network else [])]
    options += ["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"]
    for path, access in policy.paths.items():
        if access != "none":
            options += ["--bind" if access == "write" else "--ro-bind", str(path), str(path)]
        elif path.is_dir():
            options += ["--tmpfs", str(path)]
        else:
            options += ["--ro-bind", str(empty), str(path)]
    # An empty home to write caches in, which goes when the command ends.
    return [*options, *(["--dir", policy.env["HOME"]] if os.access(policy.env.get("HOME", ""), os.F_OK) else []), "--"]


def seatbelt_profile(policy: SandboxPolicy, private: Path) -> str:
    """The last rule that matches decides, so the policy's order carries over."""
    rules = [_SEATBELT_BASE, *([_SEATBELT_NETWORK] if policy.network else [])]
    for path, access in (policy.paths | {private: "write"}).items():
        below = f"(subpath {json.dumps(str(path), ensure_ascii=False)})"
        rules.append(f"({'deny' if access == 'none' else 'allow'} file-read-data file-read-xattr {below})")
        rules.append(f"({'allow' if access == 'write' else 'deny'} file-write* {below})")
    own_sockets = f"(subpath {json.dumps(str(private), ensure_ascii=False)})"
    rules += ["(allow system-socket (socket-domain AF_UNIX))", f"(allow network-bind network-outbound {own_sockets})"]
    return "\n".join(rules)
