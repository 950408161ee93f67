"""Commands with which the person takes part in a review."""

import os
import re
import sys
from collections.abc import Iterator

import click

from wloop.cli.client import Json
from wloop.cli.commands.common import NUMBER, FreeText, enrol, send, target_argument, tell
from wloop.cli.connecting import connect
from wloop.cli.printing import output
from wloop.cli.text import printable

_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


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


@click.command()
@target_argument()
@click.option("--new", is_flag=True, help="Only what is new since the reviewed head.")
def diff(target: str, new: bool) -> None:
    """Print a pull request's diff. A long one opens in your pager. Piped, it is a plain patch."""
    from base64 import b64decode

    client, notes = connect(), output(sys.stderr)
    address = f"/pull-requests/{enrol(client, target)['id']}"
    result = client.post(f"{address}/diff", new=new)
    patch = b64decode(result["base64"])
    if sys.stdout.isatty():
        _show_patch(patch.decode(errors="replace").split("\n")[:-1])
    else:
        sys.stdout.buffer.write(patch)
    if new and not result["since"]:
        notes.line("The agent has not reviewed it yet, so all of it is new.")
    elif not patch:
        notes.line(f"Nothing is new since {result['since'][:7]}." if new else "The diff is empty.")
    if result["conflicted"]:
        notes.line(f"Conflicted with the base, so more is shown than what is new: {', '.join(result['conflicted'])}")


def _show_patch(lines: list[str]) -> None:
    from shutil import get_terminal_size

    shown = [printable(line.removesuffix("\r")) for line in lines]
    if not os.environ.get("NO_COLOR"):
        shown = [*_coloured(shown)]
    if len(shown) >= get_terminal_size().lines:
        click.echo_via_pager("\n".join(shown))
    elif shown:
        click.echo("\n".join(shown))


def _coloured(lines: list[str]) -> Iterator[str]:
    is_heading = False
    for line in lines:
        is_heading = line.startswith("diff ") or (is_heading and not line.startswith("@@"))
        yield click.style(line, bold=True) if is_heading else click.style(line, fg=_COLOURS.get(line[:1]))


@click.command(cls=FreeText)
@target_argument()
@click.argument("question", nargs=-1, required=True)
@at_option
@click.option("--finding", metavar="ID", help="Ask about this finding, as in F1.")
def ask(target: str, question: tuple[str, ...], place: Json, finding: str | None) -> None:
    """Ask the agent about a pull request, and print its answer.

    The draft, the open question and the forge stay as they are. After Ctrl-C, `wloop show` has the answer.
    """
    from wloop.cli.await_answer import AwaitAnswer

    client = connect()
    row = enrol(client, target)
    turn = client.post(f"/pull-requests/{row['id']}/ask", text=" ".join(question), finding=finding, **place)["turn"]
    AwaitAnswer(client, row, turn).run()


@click.command(cls=FreeText)
@target_argument()
@click.argument("text", nargs=-1)
@at_option
@click.option("--severity", type=click.Choice(["critical", "important", "suggestion"]), help="Default: suggestion.")
@click.option("--suggest", "suggestion", metavar="CODE", help="What should replace those lines.")
@click.option("--suspicion", type=NUMBER, metavar="N", help="Make it of this unsettled suspicion.")
@click.option("--answer", type=NUMBER, metavar="TURN", help="Make it of this answer of the agent's.")
def comment(target: str, text: tuple[str, ...], place: Json, **more: object) -> None:
    """Add a finding of your own to the draft, or start a draft.

    Its first line is its title. It goes out with the review, and no agent can reword or withdraw it.
    """
    if not (text or more["suspicion"] or more["answer"]):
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


@click.command(cls=FreeText)
@target_argument()
@click.argument("text", nargs=-1)
def nudge(target: str, text: tuple[str, ...]) -> None:
    """Send one comment to whoever the pull request waits for."""
    send(target, "nudge", text=" ".join(text))
