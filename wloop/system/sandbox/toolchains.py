"""The parts of this computer that programs need. Settings and logins lie beside them, so each part is listed."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

FOLDER_VARIABLES = ("PYENV_ROOT", "NVM_DIR", "UV_PYTHON_INSTALL_DIR", "RUSTUP_HOME", "GOROOT", "JAVA_HOME")
# Package managers fill these, so `fix.setup` gets empty ones of its own.
DOWNLOADS = (
    *(".cargo/registry", "go/pkg/mod", ".m2/repository", ".cache/node/corepack", ".cache/ms-playwright"),
    *(".cache/pypoetry/virtualenvs", "Library/Caches/pypoetry/virtualenvs", ".local/share/virtualenvs"),
    ".local/share/uv/python",
)
_HOLD_INSTALLATIONS = ("virtualenvs", "python")
_SYSTEM = ("/usr", "/usr/local", "/opt/homebrew", "/opt/local", "/home/linuxbrew/.linuxbrew")
_STORES = ("/nix/store", "/gnu/store", "/snap")
_TOPS = re.compile(r"bin|sbin|lib\w*|sys")
_ETC = re.compile(
    r"alternatives|ld[.-].*|passwd|group|(nsswitch|host|gai|resolv)\.conf|hosts|localtime|timezone|locale.*|terminfo"
    r"|protocols|services|mime\.types|magic.*|fonts|.*[-_](release|version)|crypto-policies|ca-certificates"
    r"|java.*|python[\d.]*|perl|php.*|R|chromium\.d|ImageMagick.*"
)
_IN_ETC = (
    *("ssl/certs", "ssl/cert.pem", "ssl/openssl.cnf", "maven/m2.conf", "maven/logging"),
    *("pki/ca-trust", "pki/tls/certs", "pki/tls/cert.pem", "pki/tls/openssl.cnf"),
)
_PARTS = re.compile(
    r"s?bin|lib(32|64|x32|exec)?|include|share|pyvenv\.cfg|conda-meta|ssl|boot|.*-linux-\w+|Cellar|opt|Frameworks"
)
# A toolchain that keeps more than the usual parts is known by a file of its own.
_MORE_PARTS = {
    "pkg/tool": ("pkg", "src", "api", "go.env", "VERSION"),
    "lib/modules": ("conf", "jmods", "release"),
    "Cellar": ("etc/ca-certificates", "etc/openssl@3"),
    "shims": ("shims", "plugins", "pyenv.d", "rbenv.d", "version"),
    "toolchains": ("toolchains", "settings.toml"),
    "nvm.sh": ("nvm.sh", "alias"),
    "tools/image": ("tools",),
}
_MANAGERS = (".pyenv", ".rbenv", ".asdf", ".local/share/mise", ".rustup", ".volta")
_MANAGED = ("versions/*", "versions/*/envs/*", "installs/*/*")
_NO_PROGRAM = re.compile(r"(pre|post)(de)?activate.*|\.env.*")
_READ_BY_PROGRAMS = re.compile(r"activate|m2\.conf|.*\.jar")
_MOST_LINKS = 40


def toolchains(env: Mapping[str, str], home: Path, projects: list[Path]) -> Iterator[Path]:
    """A project's files are the agent's to change, so they never decide what is shown."""
    yield from (Path(top) for top in _entries(Path("/")) if _TOPS.fullmatch(top.name))
    yield from (Path(entry) for entry in _entries(Path("/etc")) if _ETC.fullmatch(entry.name))
    yield from (Path("/etc", name) for name in _IN_ETC)
    yield from (*map(Path, _STORES), home / ".tool-versions")
    prefixes = [*map(Path, _SYSTEM), *(home / name for name in _MANAGERS)]
    prefixes += [Path(env[name]) for name in FOLDER_VARIABLES if env.get(name)]
    prefixes += [version for prefix in prefixes for pattern in _MANAGED for version in prefix.glob(pattern)]
    for folder in dict.fromkeys(map(Path, env["PATH"].split(os.pathsep))):
        if not any(up.resolve().is_relative_to(project) for up in (folder, *folder.parents) for project in projects):
            yield folder
            programs = [folder / "-", *_linked_programs(folder)]
            prefixes += [program.parent.parent for program in programs if program.parent.name == "bin"]
            yield from map(_package_of, programs[1:])
    for prefix in dict.fromkeys(prefixes):
        yield from installation(prefix, home)


def downloads(home: Path) -> Iterator[Path]:
    for folder in (home / name for name in DOWNLOADS):
        if folder.name in _HOLD_INSTALLATIONS:
            yield from (part for prefix in _entries(folder) for part in installation(Path(prefix), home))
        else:
            yield folder


def installation(prefix: Path, home: Path) -> Iterator[Path]:
    """Its programs and their libraries. For a virtual environment, also its interpreter's."""
    if prefix.resolve() == home:
        return
    parts = [Path(part) for part in _entries(prefix) if is_part(part.name)]
    yield from (part for part in parts if (prefix.name, part.name) != (".local", "share"))
    yield from (prefix / name for mark, names in _MORE_PARTS.items() if exists(prefix / mark) for name in names)
    yield from interpreter(prefix, home)


def interpreter(venv: Path, home: Path) -> Iterator[Path]:
    link = venv / "bin/python"
    if not exists(venv / "pyvenv.cfg") or not os.access(link, os.X_OK):
        return
    real = link.resolve()
    if real.name.startswith(("python", "pypy")) and not exists(real.parent.parent / "pyvenv.cfg"):
        yield link
        yield from installation(real.parent.parent, home)


def is_part(name: str) -> bool:
    return bool(_PARTS.fullmatch(name))


def strays(folder: Path) -> Iterator[Path]:
    """What lies in a part of an installation, and is no program: hooks and settings that people put logins in."""
    if folder.name == "lib":
        yield folder / "node_modules/npm/npmrc"
    elif folder.name == "bin" and folder.parent != Path("/usr"):
        for file in _entries(folder):
            is_needed = os.access(file, os.X_OK) or _READ_BY_PROGRAMS.fullmatch(file.name)
            if not file.is_symlink() and (_NO_PROGRAM.fullmatch(file.name) or not is_needed):
                yield Path(file)


def links_to(path: Path) -> dict[Path, Path]:
    """Each symbolic link on the way to the path, with what it says."""
    links: dict[Path, Path] = {}
    if os.path.realpath(path) == str(path):
        return links
    here, ahead = Path("/"), list(path.parts)
    while ahead and len(links) < _MOST_LINKS:
        step = Path(os.path.normpath(here / ahead.pop(0)))
        if step.is_symlink():
            links[step] = step.readlink()
            ahead[:0] = links[step].parts
        else:
            here = step
    return links


def exists(path: Path) -> bool:
    """Unlike `Path.exists`, it takes a folder that cannot be entered for a no."""
    return os.access(path, os.F_OK)


def _linked_programs(folder: Path) -> Iterator[Path]:
    """The programs that links on PATH stand for, as pipx and npm make them."""
    if folder.resolve().parent != Path("/usr"):
        targets = (Path(link).resolve() for link in _entries(folder) if link.is_symlink() and os.access(link, os.X_OK))
        yield from (target for target in targets if target.is_file())


def _package_of(program: Path) -> Path:
    return next((up for up in reversed(program.parents) if up.name == "node_modules"), program)


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except OSError:
        return []
