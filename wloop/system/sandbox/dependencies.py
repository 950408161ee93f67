"""Finds what a checkout has installed, among the files that git ignores there."""

import asyncio
import os
import re
from collections.abc import Iterator
from pathlib import Path

from wloop.core.model.confinement import Dependencies
from wloop.system.git.repository import Repository
from wloop.system.sandbox.own_packages import own_copies
from wloop.system.sandbox.toolchains import exists, is_part, strays

_FOLDERS = re.compile(
    r"(.*/)?(node_modules|bower_components|vendor(/bundle)?|__pypackages__|Pods|\.yarn(/cache|/unplugged)?)"
)
_PRODUCTS = re.compile(r".*\.(so|pyd|dylib|node)|_*version_*\.pyi?|.*_pb2(_grpc)?\.pyi?|\.pnp\..*")
# These hold another commit's code, on which a test of the copy must not pass.
_COMPILED = re.compile(r"dist|build|out|lib|target|\.next|__pycache__")
_LOGINS = re.compile(r"\.env(\..*)?|\.envrc|\.(npm|yarn|pypi|conda|net)rc(\.yml)?|pip\.(conf|ini)|\.git-credentials")


async def find_dependencies(checkout: Repository, *, home: Path | None = None) -> Dependencies:
    """With the `home` of a `fix.setup` that has just run there, all that it made counts."""
    root = checkout.path.resolve()
    if not exists(root / ".git"):
        return Dependencies(root)
    if home:
        names = await _untracked(checkout)
    else:
        ignored, new = await asyncio.gather(
            _untracked(checkout, "--exclude-standard", "--ignored"), _untracked(checkout, "--exclude-standard")
        )
        # Not every project ignores these two, and neither is anyone's own work.
        names = [*ignored, *(name for name in new if Path(name).name == "node_modules" or is_venv(root / name))]
    return await asyncio.to_thread(_sorted_out, root, sorted(set(names)), home)


async def _untracked(checkout: Repository, *options: str) -> list[str]:
    listed = await checkout.run("ls-files", "-z", "--others", "--directory", *options)
    return [os.fsdecode(name).removesuffix("/") for name in listed.stdout.split(b"\0")[:-1]]


def _sorted_out(root: Path, names: list[str], home: Path | None) -> Dependencies:
    folders: list[str] = []
    products: list[str] = []
    for name in names:
        path = root / name
        if name.startswith(tuple(f"{folder}/" for folder in folders)) or (home and path.is_symlink()):
            continue
        if path.is_dir():
            is_wanted = _FOLDERS.fullmatch(name) or name.endswith(".egg-info") or is_venv(path)
            if is_wanted or (home and not _COMPILED.fullmatch(path.name)):
                folders.append(name)
        elif path.is_file() and (home or _PRODUCTS.fullmatch(path.name)):
            products.append(name)
    logins = [login for name in folders for login in _logins((root / name).resolve())]
    own = {copy: source for name in folders if is_venv(root / name) for copy, source in own_copies(root, root / name)}
    hidden, sources = tuple(dict.fromkeys([*logins, *own])), tuple(dict.fromkeys(own.values()))
    return Dependencies(root, tuple(folders), tuple(products), hidden, home, sources)


def are_installed(found: Dependencies) -> bool:
    return any(not name.endswith(".egg-info") for name in found.folders)


def is_venv(folder: Path) -> bool:
    return exists(folder / "pyvenv.cfg") or exists(folder / "conda-meta")


def _logins(folder: Path) -> Iterator[Path]:
    if is_venv(folder):
        yield from (entry for entry in folder.iterdir() if not is_part(entry.name) and entry.name != "src")
        yield from strays(folder / "bin")
    yield from filter(exists, [folder / "auth.json"])  # Composer's. Deeper down, that name is a library's own file
    yield from files_named(_LOGINS, folder)


def files_named(pattern: re.Pattern[str], folder: Path) -> Iterator[Path]:
    for parent, _, files in os.walk(folder):
        yield from (Path(parent, name) for name in files if pattern.fullmatch(name))
