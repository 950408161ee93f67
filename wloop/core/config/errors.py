"""Turns what tomllib and pydantic say of `config.toml` into a line, a cause and a remedy."""

import json
import re
import tomllib
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from wloop.core.config.schema import Config
from wloop.core.text.spelling import did_you_mean, nearest

Place = tuple[str | int, ...]

_TABLE = "Write it as a table, with its keys below a [header]."
_WHOLE_NUMBER = "Write a whole number."
_BY_TYPE = {
    "model_type": _TABLE,
    "dict_type": _TABLE,
    "tuple_type": 'Write a list, such as ["a", "b"].',
    "too_short": "Give at least one.",
    "string_type": "Write text in quotes.",
    "int_parsing": _WHOLE_NUMBER,
    "int_from_float": _WHOLE_NUMBER,
    "int_type": _WHOLE_NUMBER,
    "float_parsing": "Write a number, with no unit.",
    "bool_parsing": "Write true or false.",
}


class Mistake(NamedTuple):
    line: int
    cause: str
    fix: str


def explain_syntax(text: str, error: tomllib.TOMLDecodeError) -> Mistake:
    lines = text.split("\n")
    what, _, where = str(error).rpartition(" (at ")  # Python 3.11 gives the position only in the message
    position = re.match(r"line (\d+)", where)
    line = int(position[1]) if position else _readable_start(lines, len(lines))[0] + 1
    key = re.match(r"\s*([\w.-]+)\s*[=:]", lines[line - 1])
    if re.search("[“”‘’]", lines[line - 1]):
        fix = 'Use straight quotes (") in place of the curly ones.'
    elif re.search("[\u00a0\u200b\u202f\u3000]", lines[line - 1]):
        fix = "Type the line again: it holds a no-break or invisible space, as text from a web page often does."
    elif what.startswith("Cannot"):
        fix = "Write each key and each [header] once."
    else:
        fix = 'Write `key = value`, with text and durations in quotes, as in `turn_timeout = "45m"`.'
    return Mistake(line, f"{f'`{key[1]}`' if key else 'this'} is not valid TOML ({what}).", fix)


def explain_mistake(text: str, error: ValidationError) -> Mistake:
    # A mistyped key also leaves the real one missing, and says more.
    first = min(error.errors(), key=lambda details: details["type"] != "extra_forbidden")
    place = tuple(part for part in first["loc"] if part != "[key]")
    return Mistake(_line_of(place, text), *_words(first, place))


def _words(details: ErrorDetails, place: Place) -> tuple[str, str]:
    key, context = _dotted(place), details.get("ctx", {})
    match details["type"]:
        case "extra_forbidden":
            return f"`{key}` is not a setting.", _real_key(place)
        case "missing":
            return f"`{key}` is missing.", "Add it."
        case "literal_error":
            fix = did_you_mean(str(details["input"]), re.findall(r"'([^']*)'", context["expected"]))
        case "value_error":
            fix = str(context["error"])
        case other:
            fix = _BY_TYPE.get(other, details["msg"].replace("Input", "It", 1) + ".")
    return f"`{key}` is not valid.", fix


def _dotted(place: Place) -> str:
    names = (part for part in place if isinstance(part, str))
    return ".".join(name if re.fullmatch(r"[\w-]+", name, re.ASCII) else json.dumps(name) for name in names)


def _table_in(annotation: Any) -> type[BaseModel] | None:
    """The kind of table that a key holds, alone or many of."""
    kinds = (annotation, *get_args(annotation))
    return next((kind for kind in kinds if isinstance(kind, type) and issubclass(kind, BaseModel)), None)


def _homes(table: type[BaseModel], place: Place = ()) -> Iterator[tuple[str, Place]]:
    """Every key, with the table that it belongs in."""
    for key, field in table.model_fields.items():
        yield key, place
        if key not in ("repos", "roles") and (inner := _table_in(field.annotation)):
            yield from _homes(inner, (*place, key))


def _keys_beside(place: Place) -> list[str]:
    table: type[BaseModel] = Config
    parts = iter(place[:-1])
    for part in parts:
        if isinstance(part, str):
            table = _table_in(table.model_fields[part].annotation) or table
        if part in ("repos", "roles"):
            next(parts)  # the repository's or the role's name
    return list(table.model_fields)


def _real_key(place: Place) -> str:
    typed, beside, homes = str(place[-1]), _keys_beside(place), dict(_homes(Config))
    meant = nearest(typed, homes)
    if meant is None or meant in beside:
        return did_you_mean(typed, beside)
    home = homes[meant]
    if place[0] == "repos" and not home:
        return f"`{meant}` cannot be set for one repository."
    if place[0] == "repos" and home in (("agent",), ("review",), ("fix",)):
        home = (*place[:2], *home)
    if not home:
        return f"`{meant}` belongs at the top of the file, before any [header]."
    header = "[[forges]]" if home == ("forges",) else f"[{_dotted(home)}]"
    return f"`{meant}` belongs under {header}."


def _readable_start(lines: list[str], count: int) -> tuple[int, dict[str, Any]]:
    """The longest start of the file, of up to `count` lines, that is TOML by itself: its length and its content."""
    for length in range(count, 0, -1):
        with suppress(tomllib.TOMLDecodeError):
            return length, tomllib.loads("\n".join(lines[:length]))
    return 0, {}


def _depth(place: Place, value: Any) -> int:
    """How many steps of `place` lead somewhere in a document."""
    for depth, part in enumerate(place):
        if part == 0 and isinstance(value, dict):
            continue  # [forges] was written for [[forges]]
        try:
            value = value[part]
        except (LookupError, TypeError):
            return depth
    return len(place)


def _line_of(place: Place, text: str) -> int:
    """tomllib keeps no positions, so this looks for the shortest start of the file that has the key."""
    lines = text.split("\n")

    def depth_within(count: int) -> int:
        return _depth(place, _readable_start(lines, count)[1])

    end = bisect_left(range(len(lines) + 1), depth_within(len(lines)), key=depth_within)
    return _readable_start(lines, end - 1)[0] + 1
