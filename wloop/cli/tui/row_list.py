"""The list of pull requests. Only the lines in sight are drawn, so its length costs nothing."""

import re
from functools import lru_cache
from typing import NamedTuple

from rich.console import Console
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.strip import Strip

from wloop.cli.client import Json
from wloop.cli.output import Part
from wloop.cli.overview import CARD_STYLES, standing
from wloop.cli.text import age, countdown
from wloop.cli.tui.inbox import Inbox
from wloop.cli.tui.line_view import LineView
from wloop.cli.tui.styles import QUIET, line, spread
from wloop.server.labels import MOVES

ROOMY = 72  # from this width on, a row needs one line fewer

_MARKS = {"needs-me": "●", "reviewing": "◐", "requested": "◇", "reviewed": "○", "completed": "✓"}


def colour(row: Json) -> str:
    return "red" if row["problem"] else CARD_STYLES[row["card"]] or QUIET


def whose_move(row: Json) -> tuple[str, str]:
    return MOVES[row["move"]], colour(row)


def next_round(row: Json) -> tuple[str, str]:
    return f"next round {countdown(row['planned']['due_at'])}" if row["planned"] else "", "bold cyan"


def why(row: Json) -> str:
    if row["question"] and not row["problem"]:
        return re.sub(r"\*\*|`", "", standing(row | {"planned": None}))
    return str(row["reason"]) if row["planned"] else standing(row)


class _RowContent(NamedTuple):
    bar: str | None  # the colour of the bar beside the selected row; None on the others
    mark: tuple[str, str]
    title: Part
    age: str
    origin: tuple[Part, ...]
    state: tuple[Part, ...]


class RowList(LineView):
    class Clicked(Message):
        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    def __init__(self, inbox: Inbox) -> None:
        super().__init__()
        self._inbox = inbox
        self._place: object = None
        self._in_sight: list[_RowContent] = []

    @property
    def _height(self) -> int:
        return 3 if self.size.width >= ROOMY else 4

    @property
    def rows_in_sight(self) -> int:
        return self.size.height // self._height

    def redraw(self) -> None:
        """Scrolls only when the selection has a new place, so that news does not undo the mouse wheel."""
        self.virtual_size = Size(0, len(self._inbox.shown) * self._height - 1)
        first = self._inbox.index * self._height
        if (place := (first, self.size, self._inbox.view)) != self._place:
            self._place = place
            self.bring(first, self._height - 1)
        self.refresh()

    def keep_time(self) -> None:
        first = self.scroll_offset.y // self._height
        in_sight = [self._entry(row) for row in self._inbox.shown[first : first + self.rows_in_sight + 2]]
        if in_sight != self._in_sight:
            self._in_sight = in_sight
            self.refresh()

    def on_resize(self) -> None:
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        if offset := event.get_content_offset(self):
            self.post_message(self.Clicked((offset.y + self.scroll_offset.y) // self._height))

    def render_line(self, y: int) -> Strip:
        index, part = divmod(y + self.scroll_offset.y, self._height)
        width = self.scrollable_content_region.width
        if index >= len(self._inbox.shown) or part == self._height - 1:
            return Strip.blank(width, self.plain)
        entry = self._entry(self._inbox.shown[index])
        return _drawn(entry, width, self._height - 1, self.app.console, self.plain)[part]

    def _entry(self, row: Json) -> _RowContent:
        is_selected = row is self._inbox.selected
        return _RowContent(
            bar=(QUIET if self.has_class("behind") else "blue") if is_selected else None,
            mark=("!" if row["problem"] else _MARKS[row["card"]], colour(row)),
            title=(row["title"], QUIET if is_selected and self._inbox.has_left else "bold"),
            age=age(row["since"]),
            origin=((row["name"], QUIET), (row["author"], QUIET)),
            state=(next_round(row) if row["planned"] else whose_move(row), why(row)),
        )


@lru_cache(maxsize=256)
def _drawn(entry: _RowContent, width: int, height: int, console: Console, plain: Style) -> list[Strip]:
    title, age, room = line(entry.title), line((entry.age, QUIET)), width - 4
    origin, state = line(*entry.origin, between=" · "), line(*entry.state, between=" · ")
    if height == 2:
        origin.truncate(room // 2 - 6, overflow="ellipsis")
        lines = [spread(title, origin, room), spread(state, age, room)]
    else:
        lines = [spread(title, age, room), spread(origin, Text(), room), spread(state, Text(), room)]
    bar, background = (("▌", entry.bar), console.get_style("raised")) if entry.bar else (" ", "")
    texts = [
        Text.assemble(bar, " " if n else entry.mark, " ", each, " ", style=background) for n, each in enumerate(lines)
    ]
    return [Strip(each.render(console)).apply_style(plain) for each in texts]
