"""Every key. The dispatch, the help and the hints all come from this table."""

from typing import NamedTuple


class KeyBinding(NamedTuple):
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
        KeyBinding("j down", "move 1", "Down"),
        KeyBinding("k up", "move -1", "Up"),
        KeyBinding("g home", "jump -1", "To the top"),
        KeyBinding("G end", "jump 1", "To the end"),
        KeyBinding("l right", "turn_view 1", "Next view"),
        KeyBinding("h left", "turn_view -1", "Previous view"),
        KeyBinding("enter", "enter", "Open, or confirm"),
        KeyBinding("escape", "escape", "Back, or cancel"),
        KeyBinding("] tab", "turn_page 1", "Next page"),
        KeyBinding("[ shift+tab", "turn_page -1", "Previous page"),
        KeyBinding("space pagedown", "scroll 1", "Scroll the page down"),
        KeyBinding("b pageup", "scroll -1", "Scroll the page up"),
        KeyBinding("/", "filter", "Filter"),
    ),
    "Answer": (
        KeyBinding("1 2 3 4 5 6 7 8 9", "choose", "Choose an option"),
        KeyBinding("a", "answer", "Type an answer"),
        KeyBinding("n", "mark 1", "Next finding"),
        KeyBinding("N", "mark -1", "Previous finding"),
        KeyBinding("x", "drop", "Drop it, or restore it"),
        KeyBinding("v", "regrade", "Regrade it"),
        KeyBinding("e", "edit", "Edit it"),
        KeyBinding("E", "edit_body", "Edit the draft's body"),
    ),
    "Act": (
        KeyBinding("r", "act review", "Review"),
        KeyBinding("i", "act guide", "Guide"),
        KeyBinding("s", "act start", "Start now"),
        KeyBinding("S", "act skip", "Skip"),
        KeyBinding("c", "act cancel", "Cancel"),
        KeyBinding("D", "act discard", "Discard"),
        KeyBinding("R", "act retry", "Retry"),
        KeyBinding("p", "act pause", "Pause"),
        KeyBinding("u", "act resume", "Resume"),
        KeyBinding("t", "act track", "Track"),
        KeyBinding("T", "act untrack", "Untrack"),
    ),
    "Anywhere": (
        KeyBinding("+", "new", "New review"),
        KeyBinding("P", "pause_all", "Pause or resume all"),
        KeyBinding("o", "open forge", "Open on the forge"),
        KeyBinding("O", "open cockpit", "Open in the cockpit"),
        KeyBinding("?", "help", "Help"),
        KeyBinding("q ctrl+c", "quit", "Quit"),
    ),
}

BY_COMMAND = {key.command: key for group in KEYS.values() for key in group}
BY_PRESS = {press: key for key in BY_COMMAND.values() for press in key.presses.split()}


def hint(command: str, words: str = "") -> tuple[str, str]:
    """Returns the command's first key, and a few words on what it does."""
    key = BY_COMMAND[command]
    return key.shown.split()[0], words or key.help.lower()
