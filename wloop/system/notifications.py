"""Desktop notifications. Their text is often a stranger's, so it travels as arguments and is never markup."""

import html
import shutil
import sys
from collections.abc import Mapping

from wloop.core.errors import NeedsUser, TryLater
from wloop.system.processes import run

_DESKTOP = (
    "PATH",
    "HOME",
    "LANG",
    "LC_ALL",
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "DBUS_SESSION_BUS_ADDRESS",
    "XDG_RUNTIME_DIR",
)
_APPLESCRIPT = "on run texts\ndisplay notification (item 2 of texts) with title (item 1 of texts)\nend run"
_LONGEST = 300


def notifier(environ: Mapping[str, str]) -> str | None:
    """The path of the program that shows them, if there is one."""
    return shutil.which("osascript" if sys.platform == "darwin" else "notify-send", path=environ.get("PATH", ""))


async def notify(title: str, body: str, environ: Mapping[str, str]) -> bool:
    """Shows a notification, and returns whether that worked. Having no desktop is not an error."""
    if (program := notifier(environ)) is None:
        return False
    title, body = _one_line(title), _one_line(body)
    if sys.platform == "darwin":
        command = [program, "-e", _APPLESCRIPT, "--", title, body]
    else:
        # In the body alone, notify-send expands backslashes and the desktop reads tags.
        command = [program, "--app-name=wloop", "--", title, html.escape(body, quote=False).replace("\\", "\\\\")]
    try:
        shown = await run(command, env={name: environ[name] for name in _DESKTOP if name in environ}, timeout=5)
    except (NeedsUser, TryLater):
        return False
    return shown.code == 0


def _one_line(text: str) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text[:_LONGEST]).split())
