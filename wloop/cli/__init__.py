"""The commands and the terminal client."""

INTERRUPTED = 130  # the exit code after Ctrl-C
