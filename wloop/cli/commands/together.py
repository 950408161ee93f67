"""Commands with which the person takes part in a review."""

import click

from wloop.cli.commands.common import FreeText, send, target_argument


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
