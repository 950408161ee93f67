"""Reading `config.toml`."""

import os
import re
import shlex
import tomllib
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from wloop.core.config.errors import explain_mistake, explain_syntax
from wloop.core.config.schema import Config
from wloop.core.config.values import Command
from wloop.system.text_file import BrokenFile, read_text

_WORDS = TypeAdapter[tuple[str, ...]](Command)


def load_config(path: Path) -> Config:
    """The settings in the file, with every path made absolute. Without a file, the defaults."""
    if not os.path.lexists(path):
        return Config()
    text = read_text(path)
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BrokenFile(path, *explain_syntax(text, error)) from None
    try:
        return Config.model_validate(_located(document, path.absolute().parent))
    except ValidationError as error:
        raise BrokenFile(path, *explain_mistake(text, error)) from None


def _located(table: dict[str, Any], folder: Path) -> dict[str, Any]:
    """The table with its paths resolved. A value of the wrong type passes through, for validation to name."""
    located = {}
    for key, value in table.items():
        match key, value:
            case _, dict():
                value = _located(value, folder)
            case "command", _:
                value = _command(value, folder)
            case "readable_paths", _:
                value = _paths(value, Path())  # a relative one stays so, since it names a place in the checkout
            case "projects_dir" | "writable_paths", _:
                value = _paths(value, folder)
        located[key] = value
    return located


def _paths(value: object, folder: Path) -> object:
    if isinstance(value, list):
        return [_paths(item, folder) for item in value]
    return _absolute(value, folder) if isinstance(value, str) and value.strip() else value


def _absolute(path: str, folder: Path) -> str:
    # Relative to the file, and never to the working directory, which may be a pull request's workspace.
    return os.path.normpath(folder / _expanded(os.path.expandvars(path.strip())))


def _expanded(word: str) -> str:
    return os.path.expanduser(word)  # noqa: PTH111  (Path would drop a trailing slash, and raise on `~nobody`)


def _command(value: object, folder: Path) -> object:
    if isinstance(value, str):
        value = _with_program_quoted(value.strip(), folder)
    try:
        program, *arguments = _WORDS.validate_python(value)
    except ValueError:
        return value
    return [_absolute(program, folder) if "/" in program else program, *map(_expanded, arguments)]


def _with_program_quoted(line: str, folder: Path) -> str:
    """Keeps `~/My Tools/claude --flag` from being split inside the path, where such a file exists."""
    ends = [word.end() for word in re.finditer(r"\S+", line)]
    for end in ends:
        if "/" in line[:end] and os.path.isfile(_absolute(line[:end], folder)):  # noqa: PTH113  (it never raises)
            return shlex.quote(line[:end]) + line[end:]
    return line
