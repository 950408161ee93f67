"""Hands a request to the daemon. Nothing that only following needs is imported before it has been sent."""

import re
from collections.abc import Sequence

from wloop.cli.client import DaemonError, current_folder
from wloop.cli.connecting import connect


def review(target: str, guidance: Sequence[str], base: str | None, *, no_wait: bool) -> None:
    submit("review", named(target), guidance=" ".join(guidance), base=base, no_wait=no_wait)


def named(target: str) -> str:
    """The daemon takes an empty target for the current branch, which a script's unset variable must not mean."""
    if not target.strip():
        raise DaemonError("The target is empty.", "Give a pull request's URL, `owner/repo#7`, a number, or a branch.")
    return re.sub(r"://[^\s/]*@", "://", target)  # a login pasted with a URL would be stored, and quoted in errors


def submit(kind: str, target: str, *, no_wait: bool = False, **request: object) -> None:
    client = connect()
    number = client.post("/intakes", kind=kind, target=target, cwd=current_folder(), **request)["id"]
    if no_wait:
        print(number)
    else:
        from wloop.cli.follow_intake import follow

        follow(client, number)
