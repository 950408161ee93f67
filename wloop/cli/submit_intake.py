"""Sends a request to the daemon. The code that follows it is imported afterwards, to send it sooner."""

import re
from collections.abc import Sequence

from wloop.cli.client import DaemonError, current_folder
from wloop.cli.connecting import connect


def review(
    target: str,
    guidance: Sequence[str],
    base: str | None,
    *,
    no_wait: bool,
    depth: str | None = None,
    hold: bool = False,
) -> None:
    submit("review", named(target), guidance=" ".join(guidance), base=base, no_wait=no_wait, depth=depth, hold=hold)


def named(target: str) -> str:
    """Refuses an empty target, which the daemon would read as the current branch, and removes any login."""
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
