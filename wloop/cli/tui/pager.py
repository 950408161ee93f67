"""Shows a page of blocks. They are laid out in a thread, and only when they or the width have changed."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rich.console import Console, RenderableType
from rich.segment import Segment
from rich.style import Style
from rich.theme import Theme
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.strip import Strip

from wloop.cli.client import Json
from wloop.cli.terminal_output import THEME
from wloop.cli.text import printable
from wloop.cli.tui.line_view import LineView

GUTTER = 2
MARGIN = 2  # lines that stay in sight around the mark


@dataclass(frozen=True)
class Stop:
    """What the mark can rest on: a finding, thread, ask, suspicion, unsent text, file or line."""

    kind: str
    name: str
    item: Json = field(default_factory=dict, compare=False, repr=False)  # in Changes, where it is


class Block(NamedTuple):
    draw: Callable[..., RenderableType]
    arguments: tuple[object, ...]
    stop: Stop | None = None


class Pager(LineView):
    class Resized(Message):
        pass

    class Moved(Message):
        pass

    def __init__(self, grounds: dict[str, Style]) -> None:
        super().__init__()
        self.stops: dict[Stop, range] = {}  # with the lines of each
        self.marked: Stop | None = None
        self.selected_from: Stop | None = None  # where a selection began
        self._is_chosen = False  # the person put the mark there
        self._is_veiled = False
        self._grounds, self._theme = grounds, Theme(THEME.styles | grounds)
        self._subject: object = None
        self._lines: list[Strip] = []
        self._laid_out: dict[str, list[Strip]] = {}

    async def show(self, subject: object, blocks: Sequence[Block], *, grows: bool, resume: Stop | None) -> None:
        """Shows the blocks. On the same subject, what is in sight stays in its place; a new one opens at `resume`.

        A page that `grows` stays scrolled to its end, unless the person has scrolled back.
        """
        width = max((self.size.width or self.app.size.width) - GUTTER - 2, 20)
        parts = await asyncio.to_thread(self._lay_out, blocks, width)
        is_new, top, was_at_end = subject != self._subject, self.scroll_offset.y, self.scroll_y >= self.max_scroll_y
        fixed = [stop for stop in (self.pointed, *self.in_sight) if stop and top]
        before, self._subject, self._lines, self.stops = self.stops, subject, [], {}
        for block, lines in zip(blocks, parts, strict=True):
            if block.stop:
                self.stops[block.stop] = range(len(self._lines), len(self._lines) + len(lines))
            self._lines += lines
        self._keep_marks(is_new)
        self.virtual_size = Size(0, len(self._lines))
        self._scroll_update(self.virtual_size)  # else the next scroll is limited by the old length
        if is_new or (grows and was_at_end):
            self._scroll(len(self._lines) if grows else 0)
        elif kept := next((stop for stop in fixed if stop in self.stops), None):
            self._scroll(top + self.stops[kept].start - before[kept].start)
        if is_new and resume in self.stops:
            self.go_to(resume, row=self.size.height // 3)
        self.refresh()

    def _keep_marks(self, is_new: bool) -> None:
        """Outside Changes, the first finding or thread is marked until the person marks another."""
        now = {} if is_new else {stop: stop for stop in self.stops}
        self.marked, self.selected_from = (
            now.get(stop) if stop else None for stop in (self.marked, self.selected_from)
        )
        if self.marked is None:
            remarks = (stop for stop in self.stops if stop.kind in ("finding", "thread") and not stop.item)
            self.marked, self._is_chosen = next(remarks, None), False

    @property
    def in_sight(self) -> list[Stop]:
        return [stop for stop in self.stops if self._shows(stop)]

    @property
    def pointed(self) -> Stop | None:
        """Returns the mark, if the person put it there and can see it."""
        return self.marked if self._is_chosen and self._shows(self.marked) else None

    @property
    def selected(self) -> list[Stop]:
        lines = self._selection
        return [stop for stop, its in self.stops.items() if its.start in lines]

    @property
    def _selection(self) -> range:
        ends = [self.stops[stop] for stop in (self.marked, self.selected_from) if stop]
        return range(min(end.start for end in ends), max(end.stop for end in ends)) if self.marked else range(0)

    def beyond(self, by: int) -> list[Stop]:
        """Returns the stops in that direction: from the mark, or else from the edge of the screen."""
        top = self.scroll_offset.y
        lines = self.stops[self.pointed] if self.pointed else range(top + self.size.height, top)
        if by > 0:
            return [stop for stop, its in self.stops.items() if its.stop > lines.stop]
        return [stop for stop, its in reversed(self.stops.items()) if its.start < lines.start]

    def veil(self, is_veiled: bool) -> None:
        """Blanks the page while the next one loads, so the old text never shows under the new title."""
        if is_veiled != self._is_veiled:
            self._is_veiled = is_veiled
            self.refresh()

    def mark(self, by: int) -> None:
        """Moves the mark to another stop. If the marked one is off screen, only scrolls to it."""
        if self.stops and not self.reveal_marked():
            stops = list(self.stops)
            self.go_to(stops[(stops.index(self.marked) + by) % len(stops) if self.marked else 0])

    def go_to(self, wanted: Stop, *, row: int | None = None) -> None:
        """Marks it and brings it into sight, on that row of the screen if one is given."""
        self.marked, self._is_chosen = next(stop for stop in self.stops if stop == wanted), True
        lines = self.stops[wanted]
        margin = MARGIN if row is None and len(lines) + 2 * MARGIN <= self.size.height else 0
        if row is not None:
            self._scroll(lines.start - row)
        self.bring(max(lines.start - margin, 0), len(lines) + 2 * margin)
        self.refresh()
        self.post_message(self.Moved())

    def read_on(self, by: int) -> bool:
        """Scrolls a line if more of what is marked lies that way, and returns whether it did."""
        lines, top = self.stops[self.pointed] if self.pointed else range(0), self.scroll_offset.y
        if has_more := bool(lines) and (lines.stop > top + self.size.height if by > 0 else lines.start < top):
            self._scroll(top + by)
        return has_more

    def reveal_marked(self) -> bool:
        """Scrolls to the mark if it is off screen, and returns whether it did."""
        if self.marked is None or self._shows(self.marked):
            return False
        self.go_to(self.marked)
        return True

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self.post_message(self.Moved())

    def on_click(self, event: events.Click) -> None:
        number = event.y + self.scroll_offset.y
        if stop := next((stop for stop, lines in self.stops.items() if number in lines), None):
            self.marked, self.selected_from, self._is_chosen = stop, None, True
            self.refresh()
            self.post_message(self.Moved())

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def render_line(self, y: int) -> Strip:
        if self._is_veiled:
            return Strip.blank(self.size.width, self.plain)
        number = y + self.scroll_offset.y
        bar = "▌" if number in self._selection else ""
        rest: Iterable[Segment] = self._lines[number] if number < len(self._lines) else ()
        if bar and self.marked and (self.selected_from or self.marked.kind == "line"):
            rest = Segment.apply_style(rest, post_style=self._grounds["selected"])
        drawn = Strip([Segment(bar.ljust(GUTTER), Style(color="blue")), *rest])
        return drawn.adjust_cell_length(self.size.width).apply_style(self.plain)

    def _shows(self, stop: Stop | None) -> bool:
        lines, top = self.stops[stop] if stop else range(0), self.scroll_offset.y
        return lines.stop > top and lines.start < top + self.size.height

    def _scroll(self, top: int) -> None:
        self.scroll_to(y=top, animate=False, immediate=True, force=True)

    def _lay_out(self, blocks: Sequence[Block], width: int) -> list[list[Strip]]:
        console = Console(width=width, height=24, markup=False, emoji=False, highlight=False, theme=self._theme)
        known, keys = self._laid_out, [f"{width} {block}" for block in blocks]
        self._laid_out = {
            key: known.get(key) or _strips(console, block) for key, block in zip(keys, blocks, strict=True)
        }
        return [self._laid_out[key] for key in keys]


def _strips(console: Console, block: Block) -> list[Strip]:
    # Checked again as drawn, since Markdown turns `&#x202e;` into the character.
    lines = console.render_lines(block.draw(*block.arguments), pad=False)
    return [Strip(Segment(printable(piece.text), piece.style) for piece in line) for line in lines]
