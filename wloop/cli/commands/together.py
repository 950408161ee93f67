"""Commands with which the person takes part in a review."""

import re

import click

from wloop.cli.client import Json
from wloop.cli.commands.common import NUMBER, FreeText, enrol, send, target_argument, tell
from wloop.cli.connecting import connect


def _place(_context: click.Context, _option: click.Parameter, text: str | None) -> Json:
    if text is None:
        return {}
    if not (found := re.fullmatch(r"(.+?)(?::(?:(\d{1,9})-)?(\d{1,9}))?", text)):
        raise click.BadParameter("give PATH, PATH:LINE or PATH:FIRST-LAST.")
    first, last = (int(number) if number else None for number in found.groups()[1:])
    if first and last and first > last:
        raise click.BadParameter("the first line is after the last.")
    return {"path": found[1], "start_line": first, "line": last}


at_option = click.option("--at", "place", metavar="PATH:LINE", callback=_place, help="Also PATH, or PATH:FIRST-LAST.")


@click.command(cls=FreeText)
@target_argument()
@click.argument("text", nargs=-1)
@at_option
@click.option("--severity", type=click.Choice(["critical", "important", "suggestion"]), help="Default: suggestion.")
@click.option("--suggest", "suggestion", metavar="CODE", help="What should replace those lines.")
@click.option("--suspicion", type=NUMBER, metavar="N", help="Make it of this unsettled suspicion.")
def comment(target: str, text: tuple[str, ...], place: Json, **more: object) -> None:
    """Add a finding of your own to the draft, or start a draft.

    Its first line is its title. It goes out with the review, and no agent can reword or withdraw it.
    """
    if not (text or more["suspicion"]):
        raise click.UsageError("Missing argument 'TEXT...'.")
    client = connect()
    row = enrol(client, target)
    tell(
        row["name"], client.post(f"/pull-requests/{row['id']}/comment", text=" ".join(text), **place, **more)["outcome"]
    )


@click.command(cls=FreeText)
@target_argument()
@click.argument("finding")
@click.argument("text", nargs=-1)
@click.option("--resolve", is_flag=True, help="Resolve the thread too. With this, the text may be left out.")
def reply(target: str, finding: str, text: tuple[str, ...], resolve: bool) -> None:
    """Reply in a thread.

    FINDING is a finding, as in F1. Any other thread is named by its id or as PATH:LINE, as `wloop show` lists them.
    """
    if not (text or resolve):
        raise click.UsageError("Missing argument 'TEXT...'.")
    send(target, "reply", to=finding, text=" ".join(text), resolve=resolve)


@click.command(cls=FreeText)
@target_argument()
@click.argument("finding")
@click.argument("reason", nargs=-1)
def dismiss(target: str, finding: str, reason: tuple[str, ...]) -> None:
    """Dismiss a finding, tell the author, and resolve its thread."""
    send(target, "dismiss", finding=finding, reason=" ".join(reason))
