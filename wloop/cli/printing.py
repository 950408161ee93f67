"""Chooses between plain and terminal output, and prints errors."""

import io
import sys
from typing import TextIO

from wloop.cli.client import DaemonError
from wloop.cli.output import Output


def output(stream: TextIO | None = None) -> Output:
    stream = stream or sys.stdout
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="replace")
    if stream.isatty():
        from wloop.cli.terminal_output import Terminal

        return Terminal(stream)
    return Output(stream)


def complain(cause: str, fix: str = "") -> None:
    out = output(sys.stderr)
    out.line(("Error: ", "bold red"), cause)
    if fix:
        out.line(fix)


def complain_of(error: Exception) -> None:
    from wloop.core.errors import NeedsUser, TryLater

    match error:
        case DaemonError():
            complain(error.cause, error.fix)
        case NeedsUser():
            complain(error.problem.cause, error.problem.fix)
        case TryLater():
            complain(str(error), "Try again in a moment.")
        case OSError():
            subject = f"{error.filename}: " if error.filename else ""
            complain(f"{subject}{error.strerror or error}.", "Check the permissions, and that the disk has room.")
        case _:
            raise error
