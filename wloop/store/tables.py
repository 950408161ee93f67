"""Between rows and the dataclasses of `core`."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from wloop.core.model.controls import Controls
from wloop.core.model.experiment import Experiment
from wloop.core.model.finding import Finding
from wloop.core.model.intake import Intake
from wloop.core.model.question import Question
from wloop.core.model.round import Round
from wloop.core.model.stored import Note, Stored
from wloop.core.model.turn import AgentStep, Instructions, Turn
from wloop.core.model.watch import Watch
from wloop.core.model.write import Write

T = TypeVar("T", bound=Stored)

Statement = tuple[str, dict[str, Any]]  # SQL, and its values

TABLES: tuple[type[Stored], ...] = (
    Watch,
    Round,
    Turn,
    Question,
    Finding,
    Write,
    Instructions,
    AgentStep,
    Experiment,
    Note,
    Intake,
    Controls,
)

_ADAPTERS: dict[type[Stored], TypeAdapter[Any]] = {table: TypeAdapter(table) for table in TABLES}

_DECODER = json.JSONDecoder()


class BadWrite(Exception):
    """A fault in wloop: the row would not load again, so nothing of its transaction is stored."""


def _decoded(stored: bytes) -> object:
    try:
        # `json.loads` would also guess the encoding and look for spaces, which takes longer than most values do.
        return _DECODER.raw_decode(stored.decode())[0]
    except ValueError:
        return stored  # its own row then fails to load, and not the whole query


sqlite3.register_converter("JSON", _decoded)


def name(table: type[Stored]) -> str:
    return "step" if table is AgentStep else table.__name__.lower()


def statement(item: Stored, replaced: Stored | None = None) -> Statement:
    """Of a replaced row, only what differs is written: a watch holds a whole conversation, and changes often."""
    table: type = type(item)
    if replaced is None:
        return _upsert(table), _to_row(item, _columns(table))
    values, old = vars(item), vars(replaced)
    changed = tuple(key for key in _columns(table) if values[key] is not old[key] and values[key] != old[key])
    return _update(table, changed or ("id",)), _to_row(item, ("id", *changed))


@cache
def _columns(table: type[Stored]) -> tuple[str, ...]:
    return tuple(field.name for field in fields(table))


@cache
def _upsert(table: type) -> str:
    columns = _columns(table)
    values = ", ".join(f":{column}" for column in columns)
    updates = ", ".join(f"{column} = excluded.{column}" for column in columns)
    return (
        f"INSERT INTO {name(table)} ({', '.join(columns)}) VALUES ({values}) ON CONFLICT (id) DO UPDATE SET {updates}"
    )


def _update(table: type[Stored], columns: Sequence[str]) -> str:
    return f"UPDATE {name(table)} SET {', '.join(f'{column} = :{column}' for column in columns)} WHERE id = :id"


def _to_row(item: Stored, columns: Sequence[str]) -> dict[str, Any]:
    adapter = _ADAPTERS[type(item)]
    try:
        values = adapter.dump_python(item, mode="json", include=set(columns), warnings="error")
        adapter.validate_python(vars(item) | values)
    except ValueError as error:
        raise BadWrite(f"{name(type(item))} {item.id}: {error}") from error
    return {key: json.dumps(value) if isinstance(value, dict | list) else value for key, value in values.items()}


def from_row(table: type[T], row: sqlite3.Row) -> T:
    item: T = _ADAPTERS[table].validate_python(dict(zip(row.keys(), row, strict=True)))
    return item


def salvaged(table: type[T], row: sqlite3.Row) -> T | None:
    """Loads the row with defaults in place of its bad values, if those have defaults."""
    values = dict(zip(row.keys(), row, strict=True))
    for _ in range(2):
        try:
            item: T = _ADAPTERS[table].validate_python(values)
        except ValidationError as error:
            bad = {wrong["loc"][0] for wrong in error.errors()}
            values = {column: value for column, value in values.items() if column not in bad}
        else:
            return item
    return None
