"""Reading the person's profile, and the Markdown that wloop bundles."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from wloop.core.errors import NeedsUser
from wloop.profile.front_matter import split_front_matter
from wloop.profile.layering import Layer, Profile, ProfileFile
from wloop.system.text_file import read_text

_BUNDLED = Path(__file__).parent
_DEFAULTS = ("what-to-look-for.md", "what-blocks.md", "when-to-ask.md", "how-to-write.md")  # in reading order


def load_profile(folder: Path) -> Profile:
    """The person's files over the bundled default. Without the folder, the default alone."""
    try:
        paths = list(_markdown_in(folder, frozenset())) if folder.exists() else []
    except OSError as error:
        raise NeedsUser(
            f"{error.filename} cannot be read: {error.strerror}.", fix="Make it a folder that you can read."
        ) from error
    return Profile(default_files(), tuple(_layer(folder, path) for path in paths))


@cache
def procedure(name: str) -> str:
    """How a kind of turn works. Procedures ship with wloop, and no profile replaces them."""
    return read_text(_BUNDLED / "procedures" / f"{name}.md").strip()


def has_procedure(name: str) -> bool:
    return any(path.stem == name for path in (_BUNDLED / "procedures").iterdir())


@cache
def default_files() -> tuple[ProfileFile, ...]:
    return tuple(ProfileFile(name, read_text(_BUNDLED / "default" / name).strip()) for name in _DEFAULTS)


def is_ignored(name: str) -> bool:
    """Hidden files and folders, and what editors leave behind. `.github` is a repository that many owners have."""
    return name.startswith((".", "#", "~")) and name != ".github"


def _markdown_in(folder: Path, above: frozenset[Path]) -> Iterator[Path]:
    """Follows links, since a team's rules are often linked in from a checkout, but never in a circle."""
    if (real := folder.resolve()) in above:
        return
    for path in sorted(folder.iterdir()):
        if is_ignored(path.name):
            continue
        if path.is_dir():
            yield from _markdown_in(path, above | {real})
        elif path.suffix.lower() == ".md":
            yield path


def _layer(folder: Path, path: Path) -> Layer:
    conditions, text = split_front_matter(path, read_text(path))
    return Layer(ProfileFile(path.relative_to(folder).as_posix(), text), conditions)
