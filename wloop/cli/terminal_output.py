"""Output with colour, fitted to the terminal's width. rich is slow to import, so a pipe never comes here."""

import re
from collections.abc import Sequence
from typing import TextIO

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.segment import Segment, Segments
from rich.status import Status
from rich.text import Text
from rich.theme import Theme

from wloop.cli.output import Output, Part, Rows, cell, split
from wloop.cli.text import printable

GAP = 2
NARROWEST = 12
_CODE = re.compile("`([^`\n]+)`")
_CODE_STYLE = "not dim cyan"
THEME = Theme({"markdown.code": "cyan", "markdown.code_block": "none", "markdown.h2": "bold", "markdown.h3": "bold"})


def markdown(text: str) -> RenderableType:
    from markdown_it import MarkdownIt
    from rich.markdown import Markdown

    from wloop.core.text.markdown import with_nothing_hidden

    drawing = Markdown("", code_theme="ansi_dark", hyperlinks=False)
    # rich would leave out what looks like HTML, and a draft must be shown whole.
    drawing.parsed = MarkdownIt("js-default").parse(with_nothing_hidden(printable(text)))
    return drawing


class Terminal(Output):
    is_terminal = True

    def __init__(self, stream: TextIO) -> None:
        super().__init__(stream)
        self._console = Console(file=stream, markup=False, emoji=False, highlight=False, theme=THEME)
        self._status: Status | None = None

    def line(self, *parts: Part, indent: int = 0) -> None:
        text = Text.assemble(*map(split, parts))
        text.highlight_regex(_CODE, _CODE_STYLE)
        if indent:
            self._print(text, indent)
        else:  # the terminal wraps it, so that a link or a command can be copied whole
            self._console.print(text, soft_wrap=True)

    def markdown(self, text: str, *, indent: int = 0) -> None:
        self._print(markdown(text), indent)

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

    def _widths(self, rows: Rows, cut: Sequence[int], indent: int) -> list[int]:
        room = self._console.width - indent
        widths = [min(max(cell_len(cell(part)[0]) for part in column), room) for column in zip(*rows, strict=True)]
        for _ in range(sum(width + GAP for width in widths if width) - GAP - room):
            widest = max(cut or [len(widths) - 1], key=widths.__getitem__)
            if widths[widest] > NARROWEST:
                widths[widest] -= 1
        return widths

    def _rows(self, rows: Rows, widths: list[int], indent: int, *, wrap: bool) -> None:
        lines = []
        for row in rows:
            columns = [self._fit(part, width, wrap=wrap) for part, width in zip(row, widths, strict=True) if width]
            for number in range(max(map(len, columns))):
                texts = (texts[number] if number < len(texts) else Text(" " * texts[0].cell_len) for texts in columns)
                lines.append(Text(" " * indent) + Text(" " * GAP).join(texts))
                lines[-1].rstrip()
        self._console.print(Text("\n").join(lines), no_wrap=True, overflow="ellipsis")

    def _fit(self, part: Part, width: int, *, wrap: bool) -> list[Text]:
        text = Text(*cell(part))
        text.highlight_regex(_CODE, _CODE_STYLE)
        lines = list(text.wrap(self._console, width)) if wrap else [text]
        for line in lines:
            line.truncate(width, overflow="ellipsis", pad=True)
        return lines

    def _print(self, drawing: RenderableType, indent: int) -> None:
        # Checked again as drawn, since Markdown turns `&#x202e;` into the character.
        drawn = self._console.render(Padding(drawing, (0, 0, 0, indent)))
        self._console.print(Segments(Segment(printable(piece.text), piece.style) for piece in drawn), end="")
