"""What somebody has changed in a worktree, including what git's status leaves out."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from wloop.system.git.commits import status as filtered_status
from wloop.system.git.commits import uses_lfs
from wloop.system.git.fetch import PINS
from wloop.system.git.names import path_text
from wloop.system.git.repository import Repository
from wloop.system.git.status import list_status

_HIDDEN_FROM_STATUS = re.compile(rb"\0([a-zS]|H(?= 160000)) [^\t]+\t([^\0]+)")  # in `git ls-files -z -v --stage`
_FOLDER = re.compile(rb"\t([^\0]+)/")
_COMMITTED_AND_LEFT = re.compile(  # two lines of HEAD's log
    rb"^\w+ (\w+) [^\t\n]*\t(?:commit|cherry-pick|revert|merge|am|rebase|pull)\b.*\n(?=[^\t\n]*\tcheckout: )",
    re.MULTILINE,
)


@dataclass(frozen=True)
class WorktreeStatus:
    head: str
    is_detached: bool
    edited: Sequence[str]
    untracked: Sequence[str]
    has_false_edits: bool  # files that only their own line-ending attributes make look edited


async def status_of(repo: Repository, *more: str) -> WorktreeStatus:
    options = ["--untracked-files=normal", "--ignore-submodules=none", *more]
    # This one may refresh the index, or each look would read every file of a fresh checkout again.
    listing = await list_status(repo, *options, env={"GIT_OPTIONAL_LOCKS": "1"})
    edited, untracked, suspects = [], [], {}
    for fields, name in listing.entries:
        if fields[0] in (b"?", b"!"):
            untracked.append(path_text(name))
        elif fields[1] == b".M" and fields[4] == fields[5] and fields[4].startswith(b"100"):
            suspects[name] = fields[7].decode()
        else:
            edited.append(path_text(name))
    changed = await _really_changed(repo, suspects)
    return WorktreeStatus(
        listing.head, listing.branch is None, edited + changed, untracked, len(changed) < len(suspects)
    )


async def hidden_in(repo: Repository, *, with_checked_out: bool = False) -> tuple[list[str], list[str]]:
    """What git's status does not show: files that it was told to pass over, and folders that hold something else.

    That is a repository inside a tracked folder, or files in a submodule's. It does show the changes in a submodule
    that is checked out.
    """
    listed = await repo.run("ls-files", "-z", "-v", "--stage")
    passed_over, filled = [], []
    for tag, name in _HIDDEN_FROM_STATUS.findall(b"\0" + listed.stdout):
        folder = repo.path / os.fsdecode(name)
        if tag != b"H":
            passed_over.append(path_text(name))
        elif any(folder.glob("*")) and (with_checked_out or not (folder / ".git").exists()):
            filled.append(path_text(name))
    folders = {folder for name in set(_FOLDER.findall(listed.stdout)) for folder in _and_parents(os.fsdecode(name))}
    nested = [f"{folder}/.git" for folder in sorted(folders) if os.path.lexists(f"{repo.path}/{folder}/.git")]
    return passed_over, filled + nested


def _and_parents(folder: str) -> Iterator[str]:
    return accumulate(folder.split("/"), "{}/{}".format)


async def left_behind(repo: Repository) -> list[str]:
    """The commits that somebody made here and then moved away from, which only this worktree's log keeps."""
    log = repo.git_dir / "logs/HEAD"
    if not (tips := _COMMITTED_AND_LEFT.findall(log.read_bytes()) if log.exists() else []):
        return []
    elsewhere = ["--not", "--branches", "--tags", "--remotes", f"--glob={PINS}/*", "--"]
    commits = await repo.git("rev-list", "--ignore-missing", "--abbrev-commit", *map(bytes.decode, tips), *elsewhere)
    return commits.split()


async def _really_changed(repo: Repository, blobs: Mapping[bytes, str]) -> list[str]:
    """Git calls a file modified when it was committed with other line endings than its attributes ask for."""
    if not blobs:
        return []
    quoted = b"".join(b'"' + b"".join(b"\\%03o" % byte for byte in name) + b'"\n' for name in blobs)
    hashes = (await repo.git("hash-object", "--no-filters", "--stdin-paths", stdin=quoted)).split()
    changed = {name for name, found in zip(blobs, hashes, strict=True) if found != blobs[name]}
    if changed and uses_lfs(repo):  # a fix loop fills in LFS files, which then differ from their pointers
        edited = (await filtered_status(repo)).edited
        changed = {name for name in changed if path_text(name) in edited}
    return sorted(map(path_text, changed))
