"""The only writes to a profile, each at the person's request."""

import os
import shutil
import tempfile
import textwrap
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from wloop.core.errors import NeedsUser
from wloop.profile.loading import default_files, is_ignored
from wloop.system.text_file import read_text

_HEADING = "# Rules learned from earlier reviews\n"
_LONGEST_RULE = 4_000
_one_writer = threading.Lock()


def init_profile(folder: Path) -> list[Path]:
    """Copies the bundled default into the folder, to be edited. Returns the files that were not there yet."""
    written = []
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for default in default_files():
            path = _child(folder, default.name)
            with suppress(FileExistsError), path.open("x", encoding="utf-8") as file:
                file.write(f"{default.text}\n")
                written.append(path)
    return written


def add_rule(folder: Path, rule: str, repo: str | None) -> Path:
    """Adds the rule to the general `learned.md`, or to the repository's. A rule that is there is not added again."""
    item = _list_item(rule)
    with _writing(folder):
        path = _learned_file(folder, repo)
        text = read_text(path).rstrip() + "\n" if path.exists() else f"{_HEADING}\n"
        if f"\n{item}" not in f"\n{text}":
            _replace(path.resolve(), text + item)
    return path


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        with _one_writer:
            yield
    except OSError as error:
        raise NeedsUser(
            f"The profile in {folder} cannot be written: {error.strerror}.",
            fix="Check that it is a folder you can write to, and that the disk has room.",
        ) from error


def _list_item(rule: str) -> str:
    text = "\n".join(rule.strip().removeprefix("- ").splitlines())
    if not text:
        raise NeedsUser("The rule is empty.", fix="Say in a sentence what reviews should do differently.")
    if len(text) > _LONGEST_RULE:
        raise NeedsUser(
            f"The rule is longer than {_LONGEST_RULE:,} characters.", fix="Shorten it, or give it a file of its own."
        )
    return f"- {textwrap.indent(text, '  ').lstrip()}\n"


def _learned_file(folder: Path, repo: str | None) -> Path:
    names = repo.split("/") if repo else []
    if len(names) > 2 or any(not name or not name.isprintable() or is_ignored(name) for name in names):
        raise NeedsUser(f"{repo!r} cannot have a folder in the profile.", fix="Add the rule for all repositories.")
    path = folder
    for name in (*names, "learned.md"):
        path = _child(path, name)
    if not path.resolve().is_relative_to(folder.resolve()):
        raise NeedsUser(f"{path} is a link to a place outside the profile.", fix="Add the rule there by hand.")
    return path


def _child(folder: Path, name: str) -> Path:
    """The entry of that name in whatever letter case the person gave it, else a new one."""
    return next((path for path in folder.glob("*") if path.name.casefold() == name.casefold()), folder / name)


def _replace(path: Path, text: str) -> None:
    """Replaces the file atomically, so that a reader or a full disk never meets half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as hidden:
        draft = Path(hidden, "draft")
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
