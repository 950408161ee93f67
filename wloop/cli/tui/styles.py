"""The colours, and helpers that build styled text. None of them reads text as markup."""

from collections.abc import Iterable

from rich.color import Color
from rich.terminal_theme import TerminalTheme
from rich.text import Text
from textual.theme import Theme

from wloop.cli.output import Part, cell, split

BACKGROUND, RAISED, RULE, FOREGROUND = "#14161b", "#222631", "#343a48", "#d8dce5"
QUIET = "#8b93a5"
ADDED, REMOVED = "#16281e", "#311a1e"
ADDED_MARKED, REMOVED_MARKED, MARKED = "#20462f", "#54252c", "#3a3520"

# Black, red, green, yellow, blue, magenta, cyan and white: the names that the commands use, too.
_COLOURS = (RULE, "#f2777a", "#7fcf8b", "#e8c070", "#7fb0f5", "#c79bf0", "#6cc9d8", FOREGROUND)
_SHADES = [Color.parse(colour).get_truecolor() for colour in (BACKGROUND, QUIET, *_COLOURS)]
PALETTE = TerminalTheme(_SHADES[0], _SHADES[-1], [*_SHADES[2:]], [_SHADES[1], *_SHADES[3:]])
THEME = Theme(
    "wloop",
    primary=_COLOURS[4],
    warning=_COLOURS[3],
    error=_COLOURS[1],
    foreground=FOREGROUND,
    background=BACKGROUND,
    surface=RAISED,
    variables={"scrollbar": RULE, "scrollbar-background": BACKGROUND, "border-blurred": RULE, "text-muted": QUIET},
)


def text(*parts: Part) -> Text:
    return Text.assemble(*map(split, parts))


def line(*parts: Part, between: str = " ") -> Text:
    """Joins the parts into one line that is cut off if it is too long. Empty parts are left out."""
    cells = [Text.assemble(found) for part in parts if (found := cell(part))[0]]
    return Text.assemble((between, QUIET), no_wrap=True, overflow="ellipsis").join(cells)


def spread(left: Text, right: Text, width: int) -> Text:
    """Puts two texts at the two ends of a line, and shortens the left one if they do not fit."""
    left, right = left.copy(), Text("  " if right else "") + right
    left.truncate(max(width - right.cell_len, 1), overflow="ellipsis", pad=True)
    return left + right


def hints(pairs: Iterable[tuple[str, str]]) -> Text:
    return Text("  ").join(line((key, "bold blue"), (words, QUIET)) for key, words in pairs)


def tabs(titles: dict[str, Text], current: str, action: str) -> Text:
    """Draws a row of tabs. Clicking one runs the app's action with that tab's name."""
    row = Text(no_wrap=True, overflow="ellipsis")
    for name, title in titles.items():
        tab = Text.assemble(" ", title, " ", style=f"bold on {RULE}" if name == current else QUIET)
        row.append(tab.on(click=f"app.{action}({name!r})")).append(" ")
    return row
