"""The one table of keys, for the cockpit and the terminal client.

The cockpit's help shows it, the buttons take their hints from it, and the script reads the help.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Shortcut:
    command: str
    keys: tuple[str, ...]  # as browsers name them
    does: str
    shown: tuple[str, ...] = ()

    @property
    def caps(self) -> tuple[str, ...]:
        return self.shown or self.keys


KEYS = {
    "Move": (
        Shortcut("next", ("j",), "Next pull request"),
        Shortcut("previous", ("k",), "Previous pull request"),
        Shortcut("enter", ("Enter",), "Go into it, or confirm"),
        Shortcut("leave", ("Escape",), "Back out", ("Esc",)),
        Shortcut("view", ("[", "]"), "Previous or next view"),
        Shortcut("tab", ("h", "l"), "Previous or next tab"),
        Shortcut("filter", ("/",), "Filter the list"),
        Shortcut("forge", ("o",), "Open it on the forge"),
    ),
    "Read the changes": (
        Shortcut("line", ("ArrowUp", "ArrowDown"), "Previous or next line; Shift selects", ("↑", "↓")),
        Shortcut("change", (",", "."), "Previous or next change"),
        Shortcut("file", ("K", "J"), "Previous or next file"),
        Shortcut("files", ("F",), "Find a file"),
        Shortcut("context", ("m",), "More lines, or a whole long line"),
        Shortcut("scope", ("w",), "The whole, or what is new"),
    ),
    "Decide": (
        Shortcut("option", tuple("123456789"), "Pick an option; Enter confirms", ("1–9",)),
        Shortcut("answer", ("a",), "Type an answer to the agent"),
        Shortcut("send", ("Mod+Enter",), "Send or save what you typed", ("Ctrl ↵",)),
        Shortcut("finding", ("f",), "Next finding or thread"),
        Shortcut("edit", ("e",), "Edit or regrade the finding"),
        Shortcut("edit_body", ("E",), "Edit the review’s text"),
        Shortcut("drop", ("d",), "Drop, restore or dismiss the finding"),
        Shortcut("reply", ("r",), "Reply in its thread"),
        Shortcut("fix", ("X",), "Have the agent fix the finding"),
        Shortcut("ask", ("i",), "Ask about the finding, lines or whole"),
        Shortcut("comment", ("c",), "Comment on the lines or the whole"),
    ),
    "Steer": (
        Shortcut("new", ("n",), "Start a review"),
        Shortcut("start", ("s",), "Review, start now or retry; Enter confirms"),
        Shortcut("stop", ("x",), "Skip, cancel or discard; Enter confirms"),
        Shortcut("pause", ("p",), "Pause or resume; Enter confirms"),
        Shortcut("track", ("t",), "Track or untrack; Enter confirms"),
        Shortcut("guide", ("g",), "Guide the next round"),
        Shortcut("nudge", ("!",), "Nudge whoever it waits for"),
        Shortcut("undo", ("u",), "Undo a discard or untrack; Enter confirms"),
        Shortcut("help", ("?",), "Show these keys"),
    ),
}

SHORTCUTS = {key.command: key for keys in KEYS.values() for key in keys}
HINTS = {command: key.caps[0] for command, key in SHORTCUTS.items()}

# Each action's label, and the command in the table of keys that reaches it.
ACTIONS = {
    "retry": ("Retry", "start"),
    "start": ("Start now", "start"),
    "review": ("Review", "start"),
    "skip": ("Skip", "stop"),
    "cancel": ("Cancel", "stop"),
    "discard": ("Discard", "stop"),
    "guide": ("Guide", "guide"),
    "pause": ("Pause", "pause"),
    "resume": ("Resume", "pause"),
    "track": ("Track", "track"),
    "untrack": ("Untrack", "track"),
}
