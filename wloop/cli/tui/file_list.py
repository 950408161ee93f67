"""The list of a diff's files, which typing narrows. Only the rows in sight are drawn."""

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Static

from wloop.cli.client import Json
from wloop.cli.text import printable
from wloop.cli.tui.page_parts import tally
from wloop.cli.tui.styles import QUIET, RULE, hints, line, spread, text

WIDEST = 86
AROUND_THE_ROWS = 6  # lines


class FileList(ModalScreen[str]):
    def __init__(self, page: Json, current: str | None) -> None:
        super().__init__()
        self._files = [*page["files"], *({"path": path} for path in page["carried"])]
        self._typed, self._found = "", self._files
        self._index = next((index for index, file in enumerate(self._files) if file["path"] == current), 0)
        self._rows = Static()

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield self._rows
            yield Static(hints([("enter", "go there"), ("↓ ↑", "choose"), ("esc", "back")]))

    @property
    def _height(self) -> int:
        return max(min(self.app.size.height - AROUND_THE_ROWS, len(self._files)), 1)

    def on_resize(self) -> None:
        self._draw()

    def on_paste(self, event: events.Paste) -> None:
        self._narrow(self._typed + event.text)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        moves = {"down": 1, "up": -1, "pagedown": self._height, "pageup": -self._height}
        if event.key in moves:
            self._index = max(min(self._index + moves[event.key], len(self._found) - 1), 0)
            self._draw()
        elif event.key == "backspace":
            self._narrow(self._typed[:-1])
        elif event.is_printable and event.character:
            self._narrow(self._typed + event.character)
        elif self.is_current and (event.key == "escape" or (event.key == "enter" and self._found)):
            self.dismiss(self._found[self._index]["path"] if event.key == "enter" else None)

    def _narrow(self, typed: str) -> None:
        self._typed, self._index, words = printable(typed), 0, typed.casefold().split()
        self._found = [file for file in self._files if all(word in file["path"].casefold() for word in words)]
        self._draw()

    def _draw(self) -> None:
        width, first = min(self.app.size.width - 4, WIDEST), self._index - self._index % self._height
        asked = text(("Find a file ", "bold"), self._typed, ("▏", "blue"))
        rows = [_row(file, width) for file in self._found[first : first + self._height]]
        if rows:
            rows[self._index - first].stylize(f"bold on {RULE}")
        title = spread(asked, line((f"{len(self._found):,} of {len(self._files):,}", QUIET)), width)
        self._rows.update(Text("\n").join([title, Text(), *rows, *[Text()] * (self._height + 1 - len(rows))]))


def _row(file: Json, width: int) -> Text:
    if "start" in file:
        notes = ("conflicted" if file["is_conflicted"] else "", f"{file['open']} open" if file["open"] else "")
        facts = line(*((note, "yellow") for note in notes), *tally(file["added"], file["removed"]))
    else:
        facts = line(("not changed since, and still unread", "yellow"))
    path, room = file["path"], max(width - facts.cell_len - 2, 10)
    return spread(line(path if len(path) <= room else f"…{path[1 - room :]}"), facts, width)
