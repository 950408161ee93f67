"""A set of writes to one pull request's state, which the store commits together or not at all."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from operator import attrgetter
from typing import Any, TypeVar

from wloop.core.model.finding import Finding
from wloop.core.model.question import Question
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.stored import Note, Stored
from wloop.core.model.turn import Turn
from wloop.core.model.watch import Watch
from wloop.core.model.write import Write

T = TypeVar("T", bound=Stored)

Rows = dict[tuple[type[Stored], int], Stored]  # by table and id

PARTS: dict[type[Stored], str] = {
    Round: "rounds",
    Turn: "turns",
    Question: "questions",
    Finding: "findings",
    Write: "writes",
}


class Transaction:
    """`state` starts as the store's latest and follows each write, so a rule checks the same state that it changes."""

    def __init__(self, state: PullRequestState, now: datetime, next_id: Callable[[type[Stored]], int]) -> None:
        self.state = state
        self.now = now
        self.rows: Rows = {}
        self.replaced: Rows = {}  # the state's rows as the store has them
        self._next_id = next_id

    def add(self, row: T) -> T:
        row = replace(row, id=self._next_id(type(row)), watch_id=self.state.id, created_at=self.now)
        if part := PARTS.get(type(row)):
            self._set(part, (*getattr(self.state, part), row))
        self.rows[type(row), row.id] = row
        return row

    def update(self, row: T, /, **changes: Any) -> T:
        """Changes the latest version of the row, whichever version the caller holds."""
        part = PARTS.get(type(row))
        siblings: Any = getattr(self.state, part) if part else (self.state.watch if isinstance(row, Watch) else row,)
        index = bisect_left(siblings, row.id, key=attrgetter("id"))
        before: T = siblings[index]
        assert before.id == row.id
        after = replace(before, **changes)
        if after != before:
            key = type(row), row.id
            if key not in self.rows and (part or isinstance(row, Watch)):
                self.replaced[key] = before
            self.rows[key] = after
            if part:
                self._set(part, (*siblings[:index], after, *siblings[index + 1 :]))
            elif isinstance(row, Watch):
                self._set("watch", after)
        return after

    def watch(self, **changes: Any) -> None:
        self.update(self.state.watch, **changes)

    def note(self, text: str, round_: Round | None = None) -> None:
        self.add(Note(text=text, round_id=round_.id if round_ else None))

    def rest(self, reason: str, *, approved: bool = False) -> None:
        self.watch(rest=reason, rest_since=self.now, is_approved=approved)

    def _set(self, part: str, value: Any) -> None:
        self.state = replace(self.state, **{part: value})
