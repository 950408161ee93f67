"""The rows of resting pull requests, saved at a stop so that the next start can serve before it has read them all."""

import contextlib
from dataclasses import dataclass
from datetime import datetime

from pydantic import TypeAdapter

from wloop import __version__
from wloop.core.model.pull_request import Address
from wloop.core.views.row import Row
from wloop.store.schema import fingerprint
from wloop.system.home import Home

WORTH_SAVING = 100  # fewer are read in about a tenth of a second


@dataclass(frozen=True)
class SavedRow:
    row: Row
    address: Address
    until: datetime | None  # when time alone changes it


def is_resting(row: Row) -> bool:
    """Whether it has no round or question, so that nothing but the store and the time bears on it."""
    is_busy = row.card in ("reviewing", "needs-me") or {"skip", "cancel"} & set(row.actions)
    return row.is_listed and not is_busy


def save_rows(home: Home, rows: list[SavedRow]) -> None:
    """Called once the database is closed."""
    if len(rows) >= WORTH_SAVING:
        with contextlib.suppress(OSError):
            home.write_private(
                home.rows_file, f"{_stamp(home)}\n{TypeAdapter(list[SavedRow]).dump_json(rows).decode()}"
            )


def take_rows(home: Home, now: datetime) -> list[SavedRow]:
    """Returns those that still hold. Called before the database is opened."""
    with contextlib.suppress(OSError, ValueError):
        stamp, _, text = home.rows_file.read_text().partition("\n")
        home.rows_file.unlink()
        if stamp == _stamp(home):
            saved = TypeAdapter(list[SavedRow]).validate_json(text)
            return [each for each in saved if each.until is None or now < each.until]
    return []


def _stamp(home: Home) -> str:
    return f"{__version__} {fingerprint(home.database)}"
