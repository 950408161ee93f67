"""Every key. The dispatch, the help and the hints all come from this table."""

from typing import NamedTuple


class Key(NamedTuple):
    presses: str  # separated by spaces
    command: str  # a method `do_<name>` of the app, then its argument
    help: str

    @property
    def shown(self) -> str:
        presses = self.presses.split()
        return "1-9" if presses[0].isdigit() else " ".join(_NAMES.get(press, press) for press in presses)


_NAMES = {"down": "↓", "up": "↑", "left": "←", "right": "→", "escape": "esc", "pagedown": "pgdn", "pageup": "pgup"}

KEYS = {
    "Move": (
        Key("j down", "move 1", "Down"),
        Key("k up", "move -1", "Up"),
        Key("g home", "jump -1", "To the top"),
        Key("G end", "jump 1", "To the end"),
        Key("l right", "turn_view 1", "Next view"),
        Key("h left", "turn_view -1", "Previous view"),
        Key("enter", "enter", "Open, or confirm"),
        Key("escape", "escape", "Back, or cancel"),
        Key("] tab", "turn_page 1", "Next page"),
        Key("[ shift+tab", "turn_page -1", "Previous page"),
        Key("space pagedown", "scroll 1", "Scroll the page down"),
        Key("b pageup", "scroll -1", "Scroll the page up"),
        Key("/", "filter", "Filter"),
    ),
    "Answer": (
        Key("1 2 3 4 5 6 7 8 9", "choose", "Choose an option"),
        Key("a", "answer", "Type an answer"),
        Key("n", "mark 1", "Next finding"),
        Key("N", "mark -1", "Previous finding"),
        Key("x", "drop", "Drop it, or restore it"),
        Key("v", "regrade", "Regrade it"),
        Key("e", "edit", "Edit it"),
        Key("E", "edit_body", "Edit the draft's body"),
    ),
    "Act": (
        Key("r", "act review", "Review"),
        Key("i", "act guide", "Guide"),
        Key("s", "act start", "Start now"),
        Key("S", "act skip", "Skip"),
        Key("c", "act cancel", "Cancel"),
        Key("D", "act discard", "Discard"),
        Key("R", "act retry", "Retry"),
        Key("p", "act pause", "Pause"),
        Key("u", "act resume", "Resume"),
        Key("t", "act track", "Track"),
        Key("T", "act untrack", "Untrack"),
    ),
    "Anywhere": (
        Key("+", "new", "New review"),
        Key("P", "pause_all", "Pause or resume all"),
        Key("o", "open forge", "Open on the forge"),
        Key("O", "open cockpit", "Open in the cockpit"),
        Key("?", "help", "Help"),
        Key("q ctrl+c", "quit", "Quit"),
    ),
}

BY_COMMAND = {key.command: key for group in KEYS.values() for key in group}
BY_PRESS = {press: key for key in BY_COMMAND.values() for press in key.presses.split()}


def hint(command: str, words: str = "") -> tuple[str, str]:
    """Its first key, and what that does."""
    key = BY_COMMAND[command]
    return key.shown.split()[0], words or key.help.lower()
