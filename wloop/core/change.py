"""A set of writes to one pull request's loop, which the store commits together or not at all."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from operator import attrgetter
from typing import Any, TypeVar

from wloop.core.finding import Finding
from wloop.core.loop import Loop
from wloop.core.round import Question, Round, Turn, Write
from wloop.core.stored import Note, Stored
from wloop.core.watch import Watch

T = TypeVar("T", bound=Stored)

PARTS: dict[type[Stored], str] = {
    Round: "rounds",
    Turn: "turns",
    Question: "questions",
    Finding: "findings",
    Write: "writes",
}


class Change:
    """`loop` starts as the store's latest and follows each write, so a rule checks the state that it changes."""

    def __init__(self, loop: Loop, now: datetime, next_id: Callable[[type[Stored]], int]) -> None:
        self.loop = loop
        self.now = now
        self.rows: dict[tuple[type[Stored], int], Stored] = {}
        self._next_id = next_id

    def add(self, row: T) -> T:
        row = replace(row, id=self._next_id(type(row)), watch_id=self.loop.id, created_at=self.now)
        if part := PARTS.get(type(row)):
            self._set(part, (*getattr(self.loop, part), row))
        self.rows[type(row), row.id] = row
        return row

    def update(self, row: T, /, **changes: Any) -> T:
        """Changes the latest version of the row, whichever version the caller holds."""
        part = PARTS.get(type(row))
        siblings: Any = getattr(self.loop, part) if part else (self.loop.watch if isinstance(row, Watch) else row,)
        index = bisect_left(siblings, row.id, key=attrgetter("id"))
        before: T = siblings[index]
        assert before.id == row.id
        after = replace(before, **changes)
        if after != before:
            self.rows[type(row), row.id] = after
            if part:
                self._set(part, (*siblings[:index], after, *siblings[index + 1 :]))
            elif isinstance(row, Watch):
                self._set("watch", after)
        return after

    def watch(self, **changes: Any) -> None:
        self.update(self.loop.watch, **changes)

    def note(self, text: str, round_: Round | None = None) -> None:
        self.add(Note(text=text, round_id=round_.id if round_ else None))

    def rest(self, reason: str, *, approved: bool = False) -> None:
        self.watch(rest=reason, rest_since=self.now, is_approved=approved)

    def _set(self, part: str, value: Any) -> None:
        self.loop = replace(self.loop, **{part: value})
