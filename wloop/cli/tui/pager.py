"""Shows a page of blocks. They are laid out in a thread, and only when they or the width have changed."""

import asyncio
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.console import Console, RenderableType
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size
from textual.message import Message
from textual.strip import Strip

from wloop.cli.terminal_output import THEME
from wloop.cli.text import printable
from wloop.cli.tui.line_view import LineView

GUTTER = 2
ASK = "ask "  # begins the name of a block with an answer, which only a key marks


class Block(NamedTuple):
    draw: Callable[..., RenderableType]
    arguments: tuple[object, ...]
    finding: str | None = None  # names the finding, thread or answer that the block shows, if any


class Pager(LineView):
    class Resized(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.marked: str | None = None
        self._is_veiled = False
        self._subject: object = None
        self._lines: list[Strip] = []
        self._findings: dict[str, range] = {}
        self._laid_out: dict[str, list[Strip]] = {}

    async def show(self, subject: object, blocks: Sequence[Block], *, grows: bool) -> None:
        """Shows the blocks, keeping the scroll position if the subject is the same as before.

        A page that `grows` stays scrolled to its end, unless the person has scrolled back.
        """
        width = max((self.size.width or self.app.size.width) - GUTTER - 2, 20)
        parts = await asyncio.to_thread(self._lay_out, blocks, width)
        is_new, was_at_end = subject != self._subject, self.scroll_y >= self.max_scroll_y
        self._subject, self._lines, self._findings = subject, [], {}
        for block, lines in zip(blocks, parts, strict=True):
            if block.finding:
                self._findings[block.finding] = range(len(self._lines), len(self._lines) + len(lines))
            self._lines += lines
        if is_new or self.marked not in self._findings:
            self.marked = next((name for name in self._findings if not name.startswith(ASK)), None)
        self.virtual_size = Size(0, len(self._lines))
        if is_new or (grows and was_at_end):
            self.scroll_to(y=len(self._lines) if grows else 0, animate=False, immediate=True, force=True)
        self.refresh()

    def veil(self, is_veiled: bool) -> None:
        """Blanks the page while the next one loads, so the old text never shows under the new title."""
        if is_veiled != self._is_veiled:
            self._is_veiled = is_veiled
            self.refresh()

    def mark(self, by: int) -> None:
        """Moves the mark to another finding. If the marked one is off screen, only scrolls to it."""
        if self._findings and not self.reveal_marked():
            names = list(self._findings)
            self.marked = names[(names.index(self.marked) + by) % len(names) if self.marked else 0]
            self._bring(self._findings[self.marked])

    def reveal_marked(self) -> bool:
        """Scrolls to the marked finding if it is off screen, and returns whether it did."""
        lines, top = self._findings.get(self.marked or "", range(0)), self.scroll_offset.y
        if is_hidden := bool(lines) and (lines.stop <= top or lines.start >= top + self.size.height):
            self._bring(lines)
        return is_hidden

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def render_line(self, y: int) -> Strip:
        if self._is_veiled:
            return Strip.blank(self.size.width, self.plain)
        number = y + self.scroll_offset.y
        bar = "▌" if number in self._findings.get(self.marked or "", ()) else ""
        rest = self._lines[number] if number < len(self._lines) else ()
        drawn = Strip([Segment(bar.ljust(GUTTER), Style(color="blue")), *rest])
        return drawn.adjust_cell_length(self.size.width).apply_style(self.plain)

    def _bring(self, lines: range) -> None:
        self.bring(lines.start, len(lines))
        self.refresh()

    def _lay_out(self, blocks: Sequence[Block], width: int) -> list[list[Strip]]:
        console = Console(width=width, height=24, markup=False, emoji=False, highlight=False, theme=THEME)
        known, keys = self._laid_out, [f"{width} {block}" for block in blocks]
        self._laid_out = {
            key: known.get(key) or _strips(console, block) for key, block in zip(keys, blocks, strict=True)
        }
        return [self._laid_out[key] for key in keys]


def _strips(console: Console, block: Block) -> list[Strip]:
    # Checked again as drawn, since Markdown turns `&#x202e;` into the character.
    lines = console.render_lines(block.draw(*block.arguments), pad=False)
    return [Strip(Segment(printable(piece.text), piece.style) for piece in line) for line in lines]
