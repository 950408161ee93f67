"""What a `Confinement` means on this computer. Every sandbox, the agents' own included, is set up from this."""

import os
import pwd
import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from wloop.core.errors import NeedsUser
from wloop.core.model.confinement import Confinement
from wloop.system.sandbox import toolchains
from wloop.system.sandbox.toolchains import FOLDER_VARIABLES, exists

Access = Literal["none", "read", "write"]

# Linux starts from nothing. macOS needs more of its system than can be listed, so there these are taken away.
_MACOS_PRIVATE = (
    *("/Users", "/Volumes", "/opt", "/usr/local"),
    *("/private/tmp", "/private/var/tmp", "/private/var/folders", "/private/var/root"),
)
_PLAIN_VARIABLES = re.compile(r"HOME|USER|LOGNAME|SHELL|TERM|TZ|LANG|LANGUAGE|LC_\w+|VIRTUAL_ENV|CONDA_PREFIX")
_NETWORK_VARIABLES = re.compile(
    r"(?i:(https?|all|no)_proxy)|SSL_CERT_(FILE|DIR)|(REQUESTS|CURL)_CA_BUNDLE|NODE_EXTRA_CA_CERTS"
)
_CREDENTIAL_IN_GIT_CONFIG = re.compile(rb"(?i)https?://([^/@\s]*:[^/@\s]+|\w{32,})@|extraheader|password *=")


@dataclass(frozen=True)
class SandboxPolicy:
    paths: dict[Path, Access]  # outermost first, and the innermost decides; what none covers can be read
    env: dict[str, str]
    network: bool
    home: Path  # the person's
    links: dict[Path, Path] = field(default_factory=dict)  # those on the way to what is shown

    def having(self, access: Access) -> list[Path]:
        return [path for path, given in self.paths.items() if given == access]

    def access(self, path: Path) -> Access:
        return next((self.paths[up] for up in (path, *path.parents) if up in self.paths), "read")


def policy_for(confinement: Confinement, environ: Mapping[str, str]) -> SandboxPolicy:
    home, workspace = home_of(environ).resolve(), confinement.workspace.resolve()
    if workspace == home:
        fix = "Work in another checkout of this repository."
        raise NeedsUser(f"The workspace {workspace} is your home folder, which agents must not read.", fix=fix)
    env = plain_environment(environ) | (network_environment(environ) if confinement.network else {})
    is_mac, found = sys.platform == "darwin", confinement.dependencies
    checkouts = [found.checkout] if found and not home.is_relative_to(found.checkout) else []
    tools = [*toolchains.toolchains(env, home, [workspace, *checkouts]), *_for_dependencies(confinement, home)]
    tools += [] if confinement.home else toolchains.downloads(home)
    tools = [path for path in dict.fromkeys(tools) if exists(path) and not home.is_relative_to(path.resolve())]
    shown = [*tools, *(_network_files(env) if confinement.network else ()), *confinement.readable]
    # On Linux a command gets a view of git and of what it borrows at other paths.
    git = git_folders(workspace) if is_mac else []
    borrowed = [found.checkout / name for name in found.folders] if found else []
    layers: list[tuple[Access, list[Path]]] = [
        ("none", [*map(Path, _MACOS_PRIVATE if is_mac else ["/"]), home, *checkouts]),
        ("read", [*shown, *borrowed, *(dict(confinement.lent).values() if is_mac else ())]),
        ("none", [*(stray for tool in tools for stray in toolchains.strays(tool)), *(found.hidden if found else ())]),
        ("write", [*confinement.writable, *filter(None, [confinement.home])]),
        ("write" if confinement.may_edit else "read", [workspace]),
        ("read", [workspace / ".git", *git]),
        ("none", [*confinement.hidden, *filter(_holds_credential, (folder / "config" for folder in git))]),
    ]
    paths = {path.resolve(): access for access, layer in layers for path in layer if exists(path)}
    if is_mac:
        paths.pop(Path("/"), None)  # the home of some service accounts
    reached = filter(exists, [*shown, *confinement.writable, confinement.workspace])
    links = {link: target for path in reached for link, target in toolchains.links_to(path).items()}
    return SandboxPolicy(_without_repeats(paths), env, confinement.network, home, links)


def _for_dependencies(confinement: Confinement, home: Path) -> Iterator[Path]:
    if found := confinement.dependencies:
        yield from filter(None, [found.home])
        for name in found.folders:
            yield from toolchains.interpreter(found.checkout / name, home)


def home_of(environ: Mapping[str, str]) -> Path:
    return Path(environ.get("HOME") or pwd.getpwuid(os.getuid()).pw_dir)


def plain_environment(environ: Mapping[str, str]) -> dict[str, str]:
    """What programs need to run at all. A relative entry of PATH would find the pull request's programs."""
    plain = {n: value for n, value in environ.items() if _PLAIN_VARIABLES.fullmatch(n) or n in FOLDER_VARIABLES}
    folders = environ.get("PATH", os.defpath).split(os.pathsep)
    return plain | {"PATH": os.pathsep.join(folder for folder in folders if folder.startswith("/"))}


def network_environment(environ: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in environ.items() if _NETWORK_VARIABLES.fullmatch(name)}


def git_folders(workspace: Path) -> list[Path]:
    """A checkout's `.git`, or the two folders that a linked worktree's points to."""
    entry = workspace / ".git"
    if not entry.is_file():
        return [entry]
    own = workspace / os.fsdecode(entry.read_bytes()).removeprefix("gitdir:").strip()
    common = own / "commondir"
    return [own, own / os.fsdecode(common.read_bytes()).strip()] if common.is_file() else [own]


def _network_files(env: Mapping[str, str]) -> list[Path]:
    bundles = (Path(value) for value in network_environment(env).values() if value.startswith("/"))
    return [Path("/etc/resolv.conf"), *bundles]


def _holds_credential(config: Path) -> bool:
    return config.is_file() and bool(_CREDENTIAL_IN_GIT_CONFIG.search(config.read_bytes()))


def _without_repeats(paths: dict[Path, Access]) -> dict[Path, Access]:
    kept: dict[Path, Access] = {}
    for path in sorted(paths):
        if paths[path] != next((kept[parent] for parent in path.parents if parent in kept), "read"):
            kept[path] = paths[path]
    return kept
