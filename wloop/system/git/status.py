"""`git status`, in the one format that holds any file name."""

from collections.abc import Mapping
from dataclasses import dataclass

from wloop.system.git.environment import Settings
from wloop.system.git.repository import Repository

_OPTIONS = ("--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames")
_FIELDS_BEFORE_PATH = {b"1": 8, b"u": 10, b"?": 1, b"!": 1, b"#": 2}
_TIMEOUT = 900.0


@dataclass(frozen=True)
class StatusListing:
    branch: str | None
    head: str
    entries: list[tuple[list[bytes], bytes]]  # each path's fields, of which the first is its kind, and the path


async def list_status(
    repo: Repository, *options: str, env: Mapping[str, str] | None = None, settings: Settings = ()
) -> StatusListing:
    listed = await repo.run("status", *_OPTIONS, *options, env=env, settings=settings, timeout=_TIMEOUT)
    headers, entries = {}, []
    for line in listed.stdout.split(b"\0")[:-1]:
        *fields, name = line.split(b" ", _FIELDS_BEFORE_PATH[line[:1]])
        if fields[0] == b"#":
            headers[fields[1]] = name.decode(errors="replace")
        else:
            entries.append((fields, name))
    branch = headers[b"branch.head"]
    return StatusListing(None if branch == "(detached)" else branch, headers[b"branch.oid"], entries)
