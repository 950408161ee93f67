"""The list of pull requests. Only the lines in sight are drawn, so its length costs nothing."""

import re

from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from wloop.cli.client import Json
from wloop.cli.overview import CARD_STYLES, standing
from wloop.cli.text import countdown, seconds_until, span
from wloop.cli.tui.inbox import Inbox
from wloop.cli.tui.look import QUIET, RAISED, line, spread

ROOMY = 72  # from this width, a row takes a line less

_MARKS = {"needs-me": "●", "reviewing": "◐", "requested": "◇", "reviewed": "○", "completed": "✓"}
_MOVES = {"you": "Your move", "author": "Author's move", "agent": "Agent's move", "wloop": "wloop's move", "nobody": ""}


def colour(row: Json) -> str:
    return "red" if row["problem"] else CARD_STYLES[row["card"]] or QUIET


def whose_move(row: Json) -> tuple[str, str]:
    return _MOVES[row["move"]], colour(row)


def next_round(row: Json) -> tuple[str, str]:
    return f"next round {countdown(row['planned']['due_at'])}" if row["planned"] else "", "bold cyan"


def why(row: Json) -> str:
    if row["question"] and not row["problem"]:
        return re.sub(r"\*\*|`", "", row["reason"])
    return str(row["reason"]) if row["planned"] else standing(row)


class Listing(ScrollView, can_focus=False):
    class Clicked(Message):
        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    def __init__(self, inbox: Inbox) -> None:
        super().__init__()
        self._inbox = inbox

    @property
    def _height(self) -> int:
        return 3 if self.size.width >= ROOMY else 4

    @property
    def rows_in_sight(self) -> int:
        return self.size.height // self._height

    def redraw(self) -> None:
        self.virtual_size = Size(0, len(self._inbox.shown) * self._height - 1)
        selected = Region(0, self._inbox.index * self._height, 1, self._height - 1)
        self.scroll_to_region(selected, animate=False, immediate=True, force=True)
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
            return Strip.blank(width, self.rich_style)
        row = self._inbox.shown[index]
        is_selected = row is self._inbox.selected
        mark = ("!" if row["problem"] else _MARKS[row["card"]]) if part == 0 else " "
        drawn = Text.assemble(
            ("▌" if is_selected else " ", QUIET if self.has_class("behind") else "blue"),
            (f"{mark} ", colour(row)),
            self._lines(row, width - 4)[part],
            " ",
            style=f"on {RAISED}" if is_selected else "",
        )
        return Strip(drawn.render(self.app.console)).apply_style(self.rich_style).adjust_cell_length(width)

    def _lines(self, row: Json, width: int) -> list[Text]:
        has_left = self._inbox.has_left and row is self._inbox.selected
        title, age = (
            line((row["title"], QUIET if has_left else "bold")),
            line((span(-seconds_until(row["since"])), QUIET)),
        )
        origin = line((row["name"], QUIET), (row["author"], QUIET), between=" · ")
        state = line(next_round(row) if row["planned"] else whose_move(row), why(row), between=" · ")
        if self._height == 4:
            return [spread(title, age, width), spread(origin, Text(), width), spread(state, Text(), width)]
        origin.truncate(width // 2 - 6, overflow="ellipsis")
        return [spread(title, origin, width), spread(state, age, width)]
