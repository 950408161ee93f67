"""The one table of keys. The help shows it, the buttons take their hints from it, and the script reads the help."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Key:
    command: str
    keys: tuple[str, ...]  # as browsers name them
    does: str
    shown: tuple[str, ...] = ()

    @property
    def caps(self) -> tuple[str, ...]:
        return self.shown or self.keys


KEYS = {
    "Move": (
        Key("next", ("j",), "Next pull request"),
        Key("previous", ("k",), "Previous pull request"),
        Key("enter", ("Enter",), "Go into it, or confirm"),
        Key("leave", ("Escape",), "Back out", ("Esc",)),
        Key("view", ("[", "]"), "Previous or next view"),
        Key("tab", ("h", "l"), "Previous or next tab"),
        Key("filter", ("/",), "Filter the list"),
        Key("forge", ("o",), "Open it on the forge"),
    ),
    "Decide": (
        Key("option", tuple("123456789"), "Pick an option; Enter confirms", ("1–9",)),
        Key("reply", ("a",), "Type to the agent"),
        Key("send", ("Mod+Enter",), "Send or save what you typed", ("Ctrl ↵",)),
        Key("finding", ("f",), "Next finding"),
        Key("edit", ("e",), "Edit or regrade the finding"),
        Key("drop", ("d",), "Drop the finding, or undo that"),
    ),
    "Steer": (
        Key("new", ("n",), "Start a review"),
        Key("start", ("s",), "Review, start now or retry; Enter confirms"),
        Key("stop", ("x",), "Skip, cancel or discard; Enter confirms"),
        Key("pause", ("p",), "Pause or resume; Enter confirms"),
        Key("track", ("t",), "Track or untrack; Enter confirms"),
        Key("guide", ("g",), "Guide the next round"),
        Key("help", ("?",), "Show these keys"),
    ),
}

HINTS = {key.command: key.caps[0] for keys in KEYS.values() for key in keys}
