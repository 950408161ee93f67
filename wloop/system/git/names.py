"""Converts git's file names, which are bytes, to and from text that JSON and SQLite accept, without loss."""

import os
import re


def path_text(name: bytes) -> str:
    r"""A byte that is not UTF-8 becomes `\xe9`, and so does a backslash that would be mistaken for one."""
    return re.sub(rb"\\(?=x[0-9a-f]{2})", rb"\\x5c", name).decode(errors="backslashreplace")


def path_bytes(path: str) -> bytes:
    return re.sub(rb"\\x([0-9a-f]{2})", lambda match: bytes([int(match[1], 16)]), path.encode(errors="replace"))


def path_argument(path: str) -> str:
    return os.fsdecode(path_bytes(path))


def is_tree_path(path: str) -> bool:
    """Whether a commit could hold it. Git takes `./` and `../` as relative to the folder that it runs in."""
    return b"\0" not in (name := path_bytes(path)) and {b"", b".", b".."}.isdisjoint(name.split(b"/"))
