"""Reads what `git diff-tree --raw -z --patch` prints.

Names come from the raw records, since a patch's header is ambiguous for names such as `a b/c`.
"""

import re
from collections.abc import Iterator
from typing import Literal

from wloop.core.model.diff import Diff, FileDiff, Hunk
from wloop.system.git.names import path_text

_RECORD = re.compile(rb":(\d+) (\d+) \w+ \w+ (?:(R)\d+\0([^\0]+)|([ADMT]))\0([^\0]+)\0")
_RANGES = re.compile(r"-(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@ ?(.*)")
_STATUS: dict[bytes, Literal["added", "modified", "deleted", "renamed"]] = {
    b"A": "added",
    b"D": "deleted",
    b"M": "modified",
    b"T": "modified",
    b"R": "renamed",
}
_KINDS = {"120000": "symbolic link", "160000": "submodule"}
_NO_FILE = "000000"


def parse_patch(output: bytes) -> Diff:
    records, position = [], 0
    while record := _RECORD.match(output, position):
        records.append(record)
        position = record.end()
    # A line of a file always has a mark in front, so none can pass for a header.
    sections = iter(output[position:].split(b"\ndiff --git "))
    return Diff(tuple(_file(record, sections) for record in records))


def _file(record: re.Match[bytes], sections: Iterator[bytes]) -> FileDiff:
    old_mode, new_mode, renamed, old_name, letter, name = record.groups()
    hunks: list[Hunk] = []
    notes = _mode_notes(old_mode.decode(), new_mode.decode())
    is_binary = False
    for _ in range(2 if letter == b"T" else 1):  # git prints a change of type as a deletion and an addition
        header, *bodies = next(sections).decode(errors="replace").split("\n@@ ")
        is_binary |= "\nBinary files " in header
        hunks += map(_hunk, bodies)
    if _KINDS.keys().isdisjoint((old_mode.decode(), new_mode.decode())):
        notes += _ending_notes(bodies)
    path, old_path = path_text(name), path_text(old_name or name)
    return FileDiff(
        path, old_path, _STATUS[renamed or letter], tuple(hunks), is_binary, "; ".join(notes), new_mode == b"160000"
    )


def _hunk(body: str) -> Hunk:
    header, *lines = body.split("\n")  # not splitlines(), which also breaks at form feeds
    ranges = _RANGES.match(header)
    assert ranges, header
    old_start, old_count, new_start, new_count = (int(number or 1) for number in ranges.groups()[:4])
    kept = tuple(line.removesuffix("\r") for line in lines if line and line[0] != "\\")
    return Hunk(old_start, old_count, new_start, new_count, kept, ranges[5].strip())


def _mode_notes(old: str, new: str) -> list[str]:
    old_kind, new_kind = (_KINDS.get(mode, "file") for mode in (old, new))
    if old == new or _NO_FILE in (old, new):
        return [_KINDS[mode] for mode in {old, new} if mode in _KINDS]
    return [f"mode {old} -> {new}" if old_kind == new_kind else f"{old_kind} -> {new_kind}"]


def _ending_notes(bodies: list[str]) -> list[str]:
    """Hunks hold no line endings, so a change to those alone would look like no change."""
    if not bodies:
        return []
    text = "\n".join(bodies)
    notes = []
    if "\r" in text and "\n-" in text and "\n+" in text:
        old, new = ("CRLF" if re.search(rf"\n[{mark}].*\r(?:\n|$)", text) else "LF" for mark in "-+")
        if old != new:
            notes.append(f"line endings {old} -> {new}")
    unended = set(re.findall(r"\n([-+]).*\n\\", bodies[-1])) if "\n\\" in bodies[-1] else set()
    if unended == {"+"}:
        notes.append("no final newline")
    elif unended == {"-"} and "\n+" in bodies[-1]:
        notes.append("final newline added")
    return notes
