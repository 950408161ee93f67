"""Opens a page without waiting for the browser, and without letting it write on the terminal."""

import os
import sys


def has_browser() -> bool:
    """With no desktop, Python would start a text browser, which cannot show the cockpit."""
    return sys.platform == "darwin" or any(map(os.environ.get, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")))


def browse(url: str) -> None:
    """Starts the browser in its own session, since it may outlive us and must not get our Ctrl-C."""
    import subprocess  # imported here to keep `wloop status` fast

    quiet = subprocess.DEVNULL
    command = [sys.executable, "-I", "-m", "webbrowser", "--", url]
    subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
