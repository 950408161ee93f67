"""What a `Confinement` means on this computer. Every sandbox, the agents' own included, is set up from this."""

import os
import pwd
import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from wloop.core.errors import NeedsUser
from wloop.core.model.confinement import Confinement

Access = Literal["none", "read", "write"]

# Linux shows these and hides every other top folder, since a socket or a secret can lie anywhere.
_LINUX_SYSTEM = re.compile(r"bin|sbin|lib\w*|usr|etc|opt|snap|dev|proc|sys")
_MACOS_PRIVATE = ("/Users", "/Volumes", "/private/tmp", "/private/var/tmp", "/private/var/folders", "/private/var/root")
_SHARED_TOOLS = ("/nix/store", "/gnu/store", "/home/linuxbrew/.linuxbrew")
_TOOLS_AT_HOME = (
    *(".pyenv", ".virtualenvs", ".local/lib", ".local/share/virtualenvs", ".local/share/pipx", ".local/pipx"),
    *(".local/share/uv/python", ".local/share/uv/tools", ".cache/pypoetry/virtualenvs"),
    *("Library/Caches/pypoetry/virtualenvs", "miniconda3", "miniforge3", "anaconda3", ".conda/envs"),
    *(".nvm", ".volta", ".local/share/fnm", ".local/share/pnpm", ".cache/node/corepack", ".cache/ms-playwright"),
    *(".rustup", ".cargo/registry", "go/pkg/mod", ".rbenv", ".sdkman/candidates", ".m2/repository"),
    *(".asdf", ".tool-versions", ".local/share/mise"),
)
_TOOL_FOLDER_VARIABLES = ("PYENV_ROOT", "NVM_DIR", "UV_PYTHON_INSTALL_DIR", "RUSTUP_HOME", "GOROOT", "JAVA_HOME")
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

    def having(self, access: Access) -> list[str]:
        return [str(path) for path, given in self.paths.items() if given == access]


def policy_for(confinement: Confinement, environ: Mapping[str, str]) -> SandboxPolicy:
    home, workspace = home_of(environ).resolve(), confinement.workspace.resolve()
    if workspace == home:
        fix = "Work in another checkout of this repository."
        raise NeedsUser(f"The workspace {workspace} is your home folder, which agents must not read.", fix=fix)
    env = plain_environment(environ) | (network_environment(environ) if confinement.network else {})
    tools = [path for path in _tools(env, home, workspace) if not home.is_relative_to(path.resolve())]
    git = git_folders(workspace)
    # With the project's virtual environment on PATH, a `git` put there would be the one that the daemon runs.
    programs = [Path(folder).resolve() for folder in env["PATH"].split(os.pathsep)]
    layers: list[tuple[Access, list[Path]]] = [
        ("none", [*_private_folders(), home]),
        ("read", [*tools, *(_network_files(env) if confinement.network else ()), *confinement.readable]),
        ("write", [*confinement.writable]),
        ("write" if confinement.may_edit else "read", [workspace]),
        ("read", [workspace / ".git", *git, *(folder for folder in programs if workspace in folder.parents)]),
        ("none", [*confinement.hidden, *filter(_holds_credential, (folder / "config" for folder in git))]),
    ]
    paths = {path.resolve(): access for access, layer in layers for path in layer if os.access(path, os.F_OK)}
    paths.pop(Path("/"), None)  # the home of some service accounts
    return SandboxPolicy(_without_repeats(paths), env, confinement.network)


def home_of(environ: Mapping[str, str]) -> Path:
    return Path(environ.get("HOME") or pwd.getpwuid(os.getuid()).pw_dir)


def plain_environment(environ: Mapping[str, str]) -> dict[str, str]:
    """What programs need to run at all. A relative entry of PATH would find the pull request's programs."""
    plain = {n: value for n, value in environ.items() if _PLAIN_VARIABLES.fullmatch(n) or n in _TOOL_FOLDER_VARIABLES}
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


def _private_folders() -> list[Path]:
    if sys.platform == "darwin":
        return [Path(folder) for folder in _MACOS_PRIVATE]
    tops = (top for top in Path("/").iterdir() if not _LINUX_SYSTEM.fullmatch(top.name))
    return [top for top in tops if not top.is_symlink() and top.is_dir()]


def _tools(env: Mapping[str, str], home: Path, workspace: Path) -> Iterator[Path]:
    yield from map(Path, _SHARED_TOOLS)
    yield from (home / folder for folder in _TOOLS_AT_HOME)
    yield from (Path(env[name]) for name in _TOOL_FOLDER_VARIABLES if env.get(name))
    for folder in map(Path, env["PATH"].split(os.pathsep)):
        # What lies in the workspace is the agent's to change, so it must not decide what else is shown.
        if not any(part.resolve().is_relative_to(workspace) for part in (folder, *folder.parents)):
            yield from _installation(folder, home)


def _installation(programs: Path, home: Path) -> Iterator[Path]:
    """A folder of programs, with their libraries and, for a virtual environment, its interpreter."""
    prefix = programs.parent
    is_prefix = programs.name == "bin" and os.access(prefix / "lib", os.R_OK) and prefix.name != ".local"
    if not is_prefix or prefix.resolve() == home:
        yield programs
        return
    yield prefix
    if not (prefix / "pyvenv.cfg").exists():
        return
    interpreter = (programs / "python").resolve().parent
    if interpreter != programs.resolve():
        yield from _installation(interpreter, home)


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
