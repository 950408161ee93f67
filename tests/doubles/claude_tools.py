"""The stand-in's versions of Claude Code's own tools."""

import os
import re
from pathlib import Path


class ToolFailed(Exception):
    pass


def _inside(path):
    if not (found := Path(path).resolve()).is_relative_to(Path.cwd()):
        raise ToolFailed(f"{path} is outside the workspace.")
    return found


def _read(file_path):
    lines = _inside(file_path).read_text().split("\n")
    return "\n".join(f"{number}\t{line}" for number, line in enumerate(lines, 1))


def _write(file_path, content):
    (file := _inside(file_path)).parent.mkdir(parents=True, exist_ok=True)
    file.write_text(content)
    return f"Wrote {file_path}."


def _edit(file_path, old_string, new_string):
    text = _inside(file_path).read_text()
    if text.count(old_string) != 1:
        raise ToolFailed(f"{file_path} must hold the string exactly once.")
    return _write(file_path, text.replace(old_string, new_string))


def _files(pattern):
    found = (file for file in _inside(".").rglob(pattern) if file.is_file() and ".git" not in file.parts)
    return sorted(found)


def _listing(files):
    return "\n".join(map(os.path.relpath, files)) or "No files found"


def _glob(pattern):
    return _listing(_files(pattern))


def _grep(pattern):
    return _listing(file for file in _files("*") if re.search(pattern, file.read_text(errors="replace")))


TOOLS = {"Read": _read, "Write": _write, "Edit": _edit, "Glob": _glob, "Grep": _grep}
