"""Output with colour, fitted to the terminal's width. rich is slow to import, so a pipe never comes here."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import TextIO

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.segment import Segment, Segments
from rich.status import Status
from rich.text import Text
from rich.theme import Theme

from wloop.cli.output import Output, Part, cell, split
from wloop.cli.text import printable

GAP = 2
NARROWEST = 12
_CODE = re.compile("`([^`\n]+)`")
_THEME = Theme({"markdown.code": "cyan", "markdown.code_block": "none", "markdown.h2": "bold", "markdown.h3": "bold"})


class Terminal(Output):
    is_terminal = True

    def __init__(self, stream: TextIO) -> None:
        super().__init__(stream)
        self._console = Console(file=stream, markup=False, emoji=False, highlight=False, theme=_THEME)
        self._status: Status | None = None

    def line(self, *parts: Part, indent: int = 0) -> None:
        text = Text.assemble(*map(split, parts))
        text.highlight_regex(_CODE, "cyan")
        if indent:
            self._print(text, indent)
        else:  # the terminal wraps it, so that a link or a command can be copied whole
            self._console.print(text, soft_wrap=True)

    def table(self, rows: Sequence[Sequence[Part]], *, cut: Sequence[int] = (), indent: int = 2) -> None:
        cells = [[Text(*cell(part)) for part in row] for row in rows]
        widths = [max(cell_len(text.plain) for text in column) for column in zip_longest(*cells, fillvalue=Text())]
        excess = indent + sum(width + GAP for width in widths if width) - GAP - self._console.width
        for _ in range(excess if widths else 0):
            widest = max(cut or [len(widths) - 1], key=widths.__getitem__)
            widths[widest] -= widths[widest] > NARROWEST
        lines = []
        for row in cells:
            columns = [self._fit(text, width, wrap=not cut) for text, width in zip(row, widths, strict=False) if width]
            for texts in zip_longest(*columns):
                filled = (text or Text(" " * column[0].cell_len) for text, column in zip(texts, columns, strict=True))
                lines.append(line := Text(" " * indent) + Text(" " * GAP).join(filled))
                line.rstrip()
        if lines:
            self._console.print(Text("\n").join(lines), no_wrap=True, overflow="ellipsis")

    def markdown(self, text: str, *, indent: int = 0) -> None:
        from rich.markdown import Markdown

        self._print(Markdown(printable(text), code_theme="ansi_dark", hyperlinks=False), indent)

    def working(self, text: str | None) -> None:
        if text is None:
            if self._status:
                self._status.stop()
            self._status = None
        elif self._status:
            self._status.update(Text(cell(text)[0], "dim"))
        else:
            self._status = self._console.status(Text(cell(text)[0], "dim"), refresh_per_second=8)
            self._status.start()

    def _fit(self, text: Text, width: int, *, wrap: bool) -> list[Text]:
        text.highlight_regex(_CODE, "cyan")
        lines = list(text.wrap(self._console, width)) if wrap else [text]
        for line in lines:
            line.truncate(width, overflow="ellipsis", pad=True)
        return lines

    def _print(self, drawing: RenderableType, indent: int) -> None:
        # Checked again as drawn, since Markdown turns `&#x202e;` into the character.
        drawn = self._console.render(Padding(drawing, (0, 0, 0, indent)))
        self._console.print(Segments(Segment(printable(piece.text), piece.style) for piece in drawn), end="")
