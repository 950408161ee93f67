"""What the commits say: history, and the project's own rules."""

import os
import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from wloop.core.errors import NotFound
from wloop.system.git.names import is_tree_path, path_argument, path_bytes, path_text
from wloop.system.git.repository import Repository

RULE_FILES = ("AGENTS.md", "CLAUDE.md", "REVIEW.md")


async def log(repo: Repository, commit: str, path: str | None, limit: int, skip: int = 0) -> str:
    """Newest first. A file is followed through its renames."""
    follow, paths = (["--follow"], [_checked(path)]) if path else ([], [])
    options = [
        f"--max-count={limit}",
        f"--skip={skip}",
        "--format=%h %as %an%n%w(0,4,4)%B",
        "--abbrev=12",
        "--no-mailmap",
        *follow,
    ]
    return await repo.git("log", *options, "--end-of-options", commit, "--", *paths)


async def show(repo: Repository, commit: str, newest: str) -> str:
    """A commit's message and patch. Only one that `newest` descends from, since the checkout holds others' work too."""
    sha = await repo.resolve(commit) if re.fullmatch(r"[0-9a-f]{4,64}", commit := commit.strip().lstrip("^")) else None
    if sha is None or (await repo.run("merge-base", "--is-ancestor", sha, newest, accept=(0, 1))).code:
        raise NotFound(f"{commit} is not a commit in the history that you review.")
    with repo.without_files() as history:
        options = [
            "--max-count=1",
            "--patch",
            "--first-parent",
            "--format=%h %as %an%n%n%B",
            "--abbrev=12",
            "--no-mailmap",
        ]
        return await history.git("log", *options, sha, "--")


async def blame(repo: Repository, commit: str, path: str, start: int | None, end: int | None) -> str:
    # Blame has no --end-of-options, so it only ever gets a resolved commit.
    if (sha := await repo.resolve(commit)) is None:
        raise NotFound(f"There is no commit {commit} in {repo.path}.")
    lines = [f"-L{start or 1},{end or ''}"] if start or end else []
    plain = {"blame.coloring": "none", "blame.showEmail": "false", "blame.blankBoundary": "false"}
    options = ["--root", "--date=short", "--abbrev=11", "--no-ignore-revs-file", *lines]
    with repo.without_files() as history:  # a checked-out .mailmap could rename the authors
        return await history.git("blame", *options, sha, "--", _checked(path), settings=plain.items())


def _checked(path: str) -> str:
    if not is_tree_path(plain := str(PurePosixPath(path))):
        raise NotFound(f"{path!r} is not a path in the repository.", fix="Give it from the top, as in app/db.py.")
    return path_argument(plain)


async def project_rules(repo: Repository, base: str, changed_paths: Iterable[str]) -> dict[str, str]:
    """The rule files at the top and above the changed files, general before specific."""
    folders = {PurePosixPath(), *(folder for path in changed_paths for folder in PurePosixPath(path).parents)}
    wanted = [str(folder / name) for folder in sorted(folders, key=lambda each: each.parts) for name in RULE_FILES]
    first_path: dict[tuple[str, str], str] = {}
    for path, text in (await repo.read_files(base, wanted, follow_links=True)).items():
        # One name is often a link to another beside it.
        first_path.setdefault((path.rpartition("/")[0], text.removeprefix("\ufeff")), path)
    return {path: text for (_, text), path in first_path.items()}


async def generated_paths(repo: Repository, base: str, paths: Iterable[str]) -> set[str]:
    """Returns the paths that the base marks `linguist-generated`, so a pull request cannot exempt its own files."""
    paths = [path for path in paths if is_tree_path(path)]
    rules = {str(folder / ".gitattributes") for path in paths for folder in PurePosixPath(path).parents}
    if not any("linguist-generated" in text for text in (await repo.read_files(base, rules)).values()):
        return set()  # reading the whole tree is slow in a large repository
    names = b"".join(path_bytes(path) + b"\0" for path in paths)
    settings = {"core.attributesFile": os.devnull, "core.sparseCheckout": "false", "core.splitIndex": "false"}.items()
    with repo.without_files() as history:
        await history.run("read-tree", "--end-of-options", base, settings=settings)
        options = ["--cached", "--stdin", "-z", "linguist-generated"]
        fields = (await history.run("check-attr", *options, stdin=names, settings=settings)).stdout.split(b"\0")
    marks = zip(fields[:-1:3], fields[2::3], strict=True)
    return {path_text(name) for name, value in marks if value in (b"set", b"true")}
