"""What `demo` prints."""

from wloop.cli.browser import browse, has_browser
from wloop.cli.overview import CARD_STYLES
from wloop.cli.printing import output
from wloop.core.text.wording import one_line
from wloop.core.views.row import Row

_LABEL = 16


class Narrator:
    def __init__(self) -> None:
        self._out = output()

    def scene(self, title: str, text: str) -> None:
        self._out.heading(title)
        self._out.line(text, indent=2)

    def offer(self, label: str, line: str) -> None:
        self._out.line((f"  {label:{_LABEL}}", "bold"), (line, "cyan"))

    def news(self, row: Row, text: str) -> None:
        style = "dim" if row.move == "agent" else CARD_STYLES[row.card]
        self._out.line((f"  {row.branch:{_LABEL}}", "bold"), (one_line(text), style))

    def browse(self, url: str) -> None:
        if self._out.is_terminal and has_browser():
            browse(url)
