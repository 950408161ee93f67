"""Prints lines, tables and Markdown as plain text. `terminal_output.py` adds colour and layout."""

from collections.abc import Sequence
from typing import TextIO

from wloop.cli.text import printable

Part = str | tuple[str, str]  # text, or text and its style
Rows = Sequence[Sequence[Part]]

WIDEST_PADDING = 60


def split(part: Part) -> tuple[str, str]:
    text, style = (part, "") if isinstance(part, str) else part
    return printable(text), style


def cell(part: Part) -> tuple[str, str]:
    """Puts the text on one line, so that foreign text cannot forge a row."""
    text, style = split(part)
    return " ".join(text.split()), style


class Output:
    """Plain text. All of it goes through `printable`."""

    is_terminal = False

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def line(self, *parts: Part, indent: int = 0) -> None:
        text = "".join(split(part)[0] for part in parts)
        self._write([(" " * indent + line).rstrip() for line in text.split("\n")])

    def heading(self, *parts: Part) -> None:
        self.line()
        self.line(*((part, "bold") if isinstance(part, str) else part for part in parts))

    def table(self, rows: Rows, *, cut: Sequence[int] = (), indent: int = 2) -> None:
        """On a narrow terminal the columns in `cut` are shortened. With none, the last one wraps."""
        self.tables([("", rows)], cut=cut, indent=indent)

    def tables(self, sections: Sequence[tuple[str, Rows]], *, cut: Sequence[int] = (), indent: int = 2) -> None:
        """Prints each table under its heading. They share their column widths."""
        widths = self._widths([row for _, rows in sections for row in rows], cut, indent)
        for heading, rows in sections:
            if heading and rows:
                self.heading(heading)
            if rows:
                self._rows(rows, widths, indent, wrap=not cut)

    def markdown(self, text: str, *, indent: int = 0) -> None:
        self.line(text.strip(), indent=indent)

    def working(self, text: str | None) -> None:
        """On a terminal, shows what is being waited for below the output, until it is called with None."""

    def _widths(self, rows: Rows, cut: Sequence[int], indent: int) -> list[int]:
        """Returns each column's width. An empty column gets 0, and is left out."""
        return [min(max(len(cell(part)[0]) for part in column), WIDEST_PADDING) for column in zip(*rows, strict=True)]

    def _rows(self, rows: Rows, widths: list[int], indent: int, *, wrap: bool) -> None:
        padded = ((cell(part)[0].ljust(size) for part, size in zip(row, widths, strict=True) if size) for row in rows)
        self._write([" " * indent + "  ".join(row).rstrip() for row in padded])

    def _write(self, lines: list[str]) -> None:
        self._stream.write("".join(f"{line}\n" for line in lines))
        self._stream.flush()
