"""The `wloop` command. The commands themselves are in `commands/`."""

import os
import sys

from wloop.cli import INTERRUPTED
from wloop.cli.free_text import separate


def main() -> None:
    try:
        try:
            _run(sys.argv[1:])
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more as it exits
        sys.exit(1)
    except Exception as error:
        from wloop.cli.printing import complain_of

        complain_of(error)
        sys.exit(1)


def _run(arguments: list[str]) -> None:
    # Importing click would double the time to send a review request, so a well-formed one skips click.
    options, words = separate(arguments[1:], ["--no-wait", "--quick", "--deep", "--hold"], ["--base"])
    is_plain = options.keys() <= {"--no-wait", "--base"} and options.get("--base", "") is not None
    if arguments[:1] == ["review"] and words and is_plain:
        from wloop.cli.submit_intake import review

        review(words[0], words[1:], options.get("--base"), no_wait="--no-wait" in options)
    else:
        from wloop.cli.commands import wloop

        wloop.main(arguments, prog_name="wloop")
