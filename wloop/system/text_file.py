"""Reading the files that the person edits."""

from pathlib import Path

from wloop.core.errors import NeedsUser

_LARGEST = 1_000_000


class BrokenFile(NeedsUser):
    def __init__(self, path: Path, line: int, cause: str, fix: str) -> None:
        super().__init__(f"{path}, line {line}: {cause}", fix)


def read_text(path: Path) -> str:
    """The file's text, without a byte-order mark and with plain line ends."""
    try:
        if path.stat().st_size > _LARGEST:
            raise NeedsUser(f"{path} is larger than {_LARGEST:,} bytes.", fix="Shorten it, or move it elsewhere.")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BrokenFile(path, line, "this is not UTF-8 text.", "Save the file as UTF-8.") from None
    except OSError as error:
        raise NeedsUser(f"{path} cannot be read: {error.strerror}.", fix="Make it a file that you can read.") from error
