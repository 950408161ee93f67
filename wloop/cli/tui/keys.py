"""Every key. The dispatch, the help and the hints all come from this table, and its letters from the cockpit's."""

from typing import NamedTuple

from wloop.server.keys import ACTIONS, SHORTCUTS


class KeyBinding(NamedTuple):
    presses: str  # separated by spaces
    command: str  # a method `do_<name>` of the app, then its argument
    help: str

    @property
    def shown(self) -> str:
        presses = self.presses.split()
        return "1-9" if presses[0].isdigit() else " ".join(_NAMES.get(press, press) for press in presses)


_NAMES = {"down": "↓", "up": "↑", "left": "←", "right": "→", "escape": "esc", "pagedown": "pgdn", "pageup": "pgup"}
_NAMES |= {"shift+down": "shift+↓", "shift+up": "shift+↑"}


def _shared(command: str, index: int = 0, also: str = "") -> str:
    return f"{SHORTCUTS[command].keys[index]} {also}"


KEYS = {
    "Move": (
        KeyBinding(_shared("next", also="down"), "move 1", "Down"),
        KeyBinding(_shared("previous", also="up"), "move -1", "Up"),
        KeyBinding("home", "jump -1", "To the top"),
        KeyBinding("G end", "jump 1", "To the end"),
        KeyBinding(_shared("view", 1, "right"), "turn_view 1", "Next view"),
        KeyBinding(_shared("view", 0, "left"), "turn_view -1", "Previous view"),
        KeyBinding("enter", "enter", "Open, or confirm"),
        KeyBinding("escape", "escape", "Back, or cancel"),
        KeyBinding(_shared("tab", 1, "tab"), "turn_page 1", "Next page"),
        KeyBinding(_shared("tab", 0, "shift+tab"), "turn_page -1", "Previous page"),
        KeyBinding("space pagedown", "scroll 1", "Scroll the page down"),
        KeyBinding("b pageup", "scroll -1", "Scroll the page up"),
        KeyBinding(_shared("filter"), "filter", "Filter"),
    ),
    "Changes": (
        KeyBinding("V", "select", "Select lines from here"),
        KeyBinding("shift+down", "extend 1", "Select down"),
        KeyBinding("shift+up", "extend -1", "Select up"),
        KeyBinding(_shared("change", 1), "change 1", "Next change"),
        KeyBinding(_shared("change", 0), "change -1", "Previous change"),
        KeyBinding(_shared("file", 1), "file 1", "Next file"),
        KeyBinding(_shared("file", 0), "file -1", "Previous file"),
        KeyBinding(_shared("files"), "files", "List or find the files"),
        KeyBinding(_shared("context"), "context", "More lines"),
        KeyBinding(_shared("scope"), "scope", "Whole, or what is new"),
    ),
    "Answer": (
        KeyBinding(" ".join(SHORTCUTS["option"].keys), "choose", "Choose an option"),
        KeyBinding(_shared("answer"), "answer", "Type an answer"),
        KeyBinding(_shared("finding"), "mark 1", "Next finding"),
        KeyBinding("N", "mark -1", "Previous finding"),
        KeyBinding(_shared("drop"), "drop", "Drop, restore or dismiss"),
        KeyBinding("v", "regrade", "Regrade it"),
        KeyBinding(_shared("edit"), "edit", "Edit it"),
        KeyBinding(_shared("edit_body"), "edit_body", "Edit the draft's body"),
        KeyBinding(_shared("reply"), "reply", "Reply in its thread"),
        KeyBinding(_shared("fix"), "fix", "Have the agent fix it"),
        KeyBinding(_shared("comment"), "comment", "Add a comment"),
        KeyBinding("C", "adopt", "Make it a finding"),
        KeyBinding(_shared("ask"), "ask", "Ask the agent"),
    ),
    "Act": (
        KeyBinding(_shared("start"), "act start", "Review, start or retry"),
        KeyBinding(_shared("stop"), "act stop", "Skip, cancel or discard"),
        KeyBinding(_shared("guide"), "act guide", "Guide"),
        KeyBinding(_shared("pause"), "act pause", "Pause or resume"),
        KeyBinding(_shared("track"), "act track", "Track or untrack"),
        KeyBinding(_shared("nudge"), "nudge", "Nudge"),
        KeyBinding(_shared("undo"), "undo", "Undo a discard or untrack"),
        KeyBinding("M", "join", "Publish both as one"),
        KeyBinding("R", "act retry", "Retry"),
        KeyBinding("S", "act skip", "Skip"),
        KeyBinding("D", "act discard", "Discard"),
        KeyBinding("T", "act untrack", "Untrack"),
    ),
    "Anywhere": (
        KeyBinding(_shared("new", also="+"), "new", "New review"),
        KeyBinding("P", "pause_all", "Pause or resume all"),
        KeyBinding(_shared("forge"), "open forge", "Open on the forge"),
        KeyBinding("O", "open cockpit", "Open in the cockpit"),
        KeyBinding(_shared("help"), "help", "Help"),
        KeyBinding("q ctrl+c", "quit", "Quit"),
    ),
}

BY_COMMAND = {key.command: key for group in KEYS.values() for key in group}
BY_PRESS = {press: key for key in BY_COMMAND.values() for press in key.presses.split()}


def hint(command: str, words: str = "") -> tuple[str, str]:
    """Returns the command's first key, and a few words on what it does."""
    key = BY_COMMAND[command]
    return key.shown.split()[0], words or key.help.lower()


def action_hint(action: str, labels: dict[str, str]) -> tuple[str, str]:
    label, command = ACTIONS[action]
    return hint(f"act {command}", labels.get(action, label).lower())
