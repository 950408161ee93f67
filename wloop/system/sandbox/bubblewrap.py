"""The policy in bubblewrap's terms. The sandbox starts empty, and the copy appears where the checkout is."""

import shlex
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path

from wloop.core.model.confinement import Confinement
from wloop.system.git.repository import Repository
from wloop.system.sandbox.policy import SandboxPolicy
from wloop.system.sandbox.toolchains import exists

_GIT, _OBJECTS = "/run/wloop/git", "/run/wloop/objects"
_SHOWN_REFS = ("refs/tags", "refs/remotes", "refs/heads/main", "refs/heads/master")
_CACHES = (".cache", ".vite", ".vite-temp", ".tmp")
_SHA256_DIGITS = 64


def place_of(confinement: Confinement, policy: SandboxPolicy) -> Path:
    """At the checkout's path, editable installs and workspace links lead to the copy's code."""
    workspace = confinement.workspace.resolve()
    checkout = confinement.dependencies.checkout if confinement.dependencies else workspace
    is_free = not workspace.is_relative_to(checkout) and not policy.home.is_relative_to(checkout)
    return checkout if is_free else workspace


def options(
    confinement: Confinement, policy: SandboxPolicy, borrowed: Mapping[str, Path], private: Path, *, overlays: bool
) -> list[str]:
    workspace, place = confinement.workspace.resolve(), place_of(confinement, policy)
    (private / "empty").touch()
    words: list[str | Path] = ["--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
    words += ["--share-net"] if policy.network else []
    words += ["--dev", "/dev", "--proc", "/proc", "--bind", private / "tmp", "/tmp"]
    words += ["--bind", private / "home", private / "home"]
    for path, access in policy.paths.items():
        if path == Path("/") or path.is_relative_to(place) or path.is_relative_to(workspace):
            continue
        words += _mask(path, path, private) if access == "none" else [_bind(access == "write"), path, path]
    for link, target in (policy.links | ({workspace: place} if workspace != place else {})).items():
        if policy.access(link.parent) == "none" and not link.is_relative_to(place):
            words += ["--symlink", target, link]
    words += [_bind(confinement.may_edit), workspace, place, *_git_mounts(workspace, place, private)]
    hidden = {*confinement.hidden, *(confinement.dependencies.hidden if confinement.dependencies else ())}
    for name, source in borrowed.items():
        is_lent = name in dict(confinement.lent)
        words += _borrow(source, place / name, private, overlay=overlays and not is_lent)
    for name, source in {".": workspace, **borrowed}.items():
        inside = (path for path in hidden if source in path.parents and exists(path) and not path.is_symlink())
        for path in _outermost(set(inside)):
            words += _mask(path, place / name / path.relative_to(source), private)
    return [*map(str, words), "--remount-ro", "/", "--chdir", str(place), "--"]


def _bind(is_writable: bool) -> str:
    return "--bind" if is_writable else "--ro-bind"


def _outermost(paths: set[Path]) -> list[Path]:
    return sorted(path for path in paths if paths.isdisjoint(path.parents))


def _mask(path: Path, at: Path, private: Path) -> list[str | Path]:
    return ["--tmpfs", at] if path.is_dir() else ["--ro-bind", private / "empty", at]


def _borrow(source: Path, at: Path, private: Path, *, overlay: bool) -> Iterator[str | Path]:
    """What a tool writes there, such as its cache, goes when the command ends."""
    if overlay:
        yield from ("--overlay-src", source, "--tmp-overlay", at)
    else:
        yield from ("--ro-bind", source, at)
        for cache in _CACHES:
            if source.name == "node_modules" and (source / cache).is_dir() and not (source / cache).is_symlink():
                yield from ("--tmpfs", at / cache)
    script = source / "bin/activate"
    if script.is_file() and script.resolve() == script:
        # People add their keys to this script, so commands get a plain one.
        plain = private / f"activate-{len(list(private.iterdir()))}"
        plain.write_text(f'export VIRTUAL_ENV={shlex.quote(str(at))}\nexport PATH="$VIRTUAL_ENV/bin:$PATH"\n')
        yield from ("--ro-bind", plain, at / "bin/activate")


def _git_mounts(workspace: Path, place: Path, private: Path) -> Iterator[str | Path]:
    if not (private / "git").exists():
        yield from ("--tmpfs", place / ".git", "--remount-ro", place / ".git")
        return
    (private / "gitfile").write_text(f"gitdir: {_GIT}\n")
    yield from ("--ro-bind", Repository(workspace, {}).common_dir / "objects", _OBJECTS)
    yield from ("--ro-bind", private / "git", _GIT)
    yield from ("--ro-bind", private / ("git" if (workspace / ".git").is_dir() else "gitfile"), place / ".git")


async def make_git_view(copy: Repository, private: Path) -> None:
    """A git folder with the copy's HEAD and index, and none of the person's settings, stashes or own branches."""
    if not exists(copy.git_dir / "HEAD") or not exists(copy.path / ".git") or not (head := await copy.resolve("HEAD")):
        return
    refs = await copy.run("for-each-ref", "--format=%(objectname) %(refname)", *_SHOWN_REFS)
    view = private / "git"
    for name in ("refs", "info", "objects/info"):
        (view / name).mkdir(parents=True)
    is_sha256 = len(head) == _SHA256_DIGITS
    config = "[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256\n" if is_sha256 else ""
    for name, text in {"HEAD": f"{head}\n", "config": config, "objects/info/alternates": _OBJECTS}.items():
        (view / name).write_text(text)
    (view / "packed-refs").write_bytes(refs.stdout)
    for folder, patterns in (
        (copy.git_dir, ("index", "sharedindex.*")),
        (copy.common_dir, ("shallow", "info/exclude")),
    ):
        for file in (file for pattern in patterns for file in folder.glob(pattern)):
            shutil.copy2(file, view / file.relative_to(folder))
