"""What a sandboxed command may touch."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Dependencies:
    """What a copy of the repository borrows from a checkout. The names are relative to both."""

    checkout: Path
    folders: tuple[str, ...] = ()  # shown in the copy
    products: tuple[str, ...] = ()  # files that are copied, since a build may write them again
    hidden: tuple[Path, ...] = ()  # in those folders: logins, and installed copies of the project's own packages
    home: Path | None = None  # where `fix.setup` downloaded to, if it made them
    sources: tuple[str, ...] = ()  # where Python finds the packages whose installed copies are hidden


@dataclass(frozen=True)
class Confinement:
    workspace: Path
    may_edit: bool = False  # the workspace's files, never git's metadata
    readable: tuple[Path, ...] = ()  # exceptions to the hidden home folder
    writable: tuple[Path, ...] = ()
    hidden: tuple[Path, ...] = ()  # besides the home folder, such as wloop's own state
    network: bool = False
    local_servers: bool = True  # on macOS, where a command has no loopback of its own
    dependencies: Dependencies | None = None
    lent: tuple[tuple[str, Path], ...] = ()  # a name in the workspace, and the person's file that is shown there
    home: Path | None = None  # one that outlasts the command
