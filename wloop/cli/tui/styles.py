"""The colours, and helpers that build styled text. None of them reads text as markup."""

from collections.abc import Iterable
from dataclasses import dataclass

from rich.color import Color
from rich.style import Style
from rich.terminal_theme import TerminalTheme
from rich.text import Text
from textual.theme import Theme

from wloop.cli.output import Part, cell, split

QUIET, RULE = "bright_black", "black"  # each palette has its own shade of these


@dataclass(frozen=True)
class Palette:
    is_dark: bool
    background: str
    quiet: str
    colours: tuple[str, ...]  # black, red, green, yellow, blue, magenta, cyan and white, as the commands name them
    grounds: dict[str, str]  # the backgrounds of rows

    @property
    def terminal(self) -> TerminalTheme:
        every = (self.background, self.quiet, *self.colours)
        background, quiet, *colours = (Color.parse(colour).get_truecolor() for colour in every)
        return TerminalTheme(background, colours[-1], [*colours], [quiet, *colours[1:]])

    @property
    def styles(self) -> dict[str, Style]:
        return {name: Style(bgcolor=colour) for name, colour in self.grounds.items()}

    @property
    def theme(self) -> Theme:
        rule, red, _, yellow, blue, *_, foreground = self.colours
        variables = {"scrollbar": rule, "scrollbar-background": self.background, "border-blurred": rule}
        return Theme(
            "wloop",
            primary=blue,
            warning=yellow,
            error=red,
            foreground=foreground,
            background=self.background,
            surface=self.grounds["raised"],
            dark=self.is_dark,
            variables=variables | {"text-muted": self.quiet},
        )


_GROUNDS = ("raised", "added", "removed", "raised.marked", "added.marked", "removed.marked", "selected")
DARK = Palette(
    True,
    "#14161b",
    "#8b93a5",
    ("#343a48", "#f2777a", "#7fcf8b", "#e8c070", "#7fb0f5", "#c79bf0", "#6cc9d8", "#d8dce5"),
    dict(zip(_GROUNDS, ("#222631", "#16281e", "#311a1e", "#3a3520", "#20462f", "#54252c", "#263a5c"), strict=True)),
)
LIGHT = Palette(
    False,
    "#ffffff",
    "#5c6473",
    ("#d3d8e0", "#b8242c", "#176e30", "#855b00", "#1558bd", "#7a3dbd", "#0b6a78", "#1e222a"),
    dict(zip(_GROUNDS, ("#f0f2f5", "#e4f7e8", "#fdeaea", "#fbf1c7", "#bdebc8", "#f9cfcf", "#d2e3fc"), strict=True)),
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
