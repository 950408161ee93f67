"""What a sandboxed command may touch."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Confinement:
    workspace: Path
    may_edit: bool = False  # the workspace's files, never git's metadata
    readable: tuple[Path, ...] = ()  # exceptions to the hidden home folder
    writable: tuple[Path, ...] = ()
    hidden: tuple[Path, ...] = ()  # besides the home folder, such as wloop's own state
    network: bool = False
