"""Finds out whether the terminal is light."""

import os
import re
import select
import termios
import tty

PATIENCE = 1.0  # seconds

# xterm's queries for the background colour and for the terminal's attributes. Every terminal answers the second,
# so one that ignores the first is not waited for. https://invisible-island.net/xterm/ctlseqs/ctlseqs.html
_QUERIES = b"\x1b]11;?\x07\x1b[c"
_COLOUR = re.compile(rb"\]11;rgba?:([0-9a-f]+)/([0-9a-f]+)/([0-9a-f]+)", re.IGNORECASE)
_ATTRIBUTES = re.compile(rb"\x1b\[\?[\d;]*c")


def is_light(terminal: int) -> bool:
    if found := _COLOUR.search(_replies(terminal)):
        red, green, blue = (int(part, 16) / int(b"f" * len(part), 16) for part in found.groups())
        return 0.3 * red + 0.59 * green + 0.11 * blue > 0.5
    return os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")


def _replies(terminal: int) -> bytes:
    before, replies = termios.tcgetattr(terminal), b""
    try:
        tty.setcbreak(terminal)
        os.write(terminal, _QUERIES)
        while not _ATTRIBUTES.search(replies) and select.select([terminal], [], [], PATIENCE)[0]:
            if not (more := os.read(terminal, 1024)):
                break
            replies += more
    except OSError:  # it was opened only for writing
        return b""
    finally:
        termios.tcsetattr(terminal, termios.TCSANOW, before)
    return replies
