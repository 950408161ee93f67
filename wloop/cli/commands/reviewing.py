"""Commands that ask for a review and answer its questions."""

import sys

import click

from wloop.cli import submit_intake
from wloop.cli.client import DaemonError, current_folder
from wloop.cli.commands.common import (
    NUMBER,
    FreeText,
    act,
    base_option,
    depth_of,
    depth_options,
    find,
    send,
    target_argument,
    tell,
)
from wloop.cli.connecting import connect
from wloop.cli.printing import complain, output


@click.command(cls=FreeText)
@target_argument()
@click.argument("guidance", nargs=-1)
@click.option("--no-wait", is_flag=True, help="Print only the intake's number.")
@depth_options
@click.option("--hold", is_flag=True, help="Keep this round's draft for you.")
@base_option
def review(
    target: str, guidance: tuple[str, ...], no_wait: bool, quick: bool, deep: bool, hold: bool, base: str | None
) -> None:
    """Start a round, and print each step until the agent starts.

    All other words after the target reach the agent as they are; after --, so do these options' names. Ctrl-C only
    stops following.
    """
    submit_intake.review(target, guidance, base, no_wait=no_wait, depth=depth_of(quick, deep), hold=hold)


@click.command()
@click.argument("number", type=NUMBER)
@click.option("--retry/--discard", default=None, help="Try again, or give up, one that could not reach the forge.")
def intake(number: int, retry: bool | None) -> None:
    """Follow a request again."""
    from wloop.cli.follow_intake import follow

    client = connect()
    if retry is not None:
        tell(f"Request {number}", client.post(f"/intakes/{number}", retry=retry)["outcome"])
    if retry is not False:
        follow(client, number)


@click.command(cls=FreeText)
@target_argument()
@click.argument("words", nargs=-1, required=True, metavar="OPTION|TEXT...")
def answer(target: str, words: tuple[str, ...]) -> None:
    """Answer the open question.

    One word that is an option's id chooses that option. Anything else goes to the agent.
    """
    from wloop.cli.questions import confirm_shown, overridden_by, send_answer

    client = connect()
    row = find(client, target)
    text = " ".join(words)
    try:
        outcome = send_answer(client, row, text)
    except DaemonError:
        if overridden_by(row, text):  # the refusal names what is new, so the same command goes through next time
            confirm_shown(client, row)
        raise
    for concern in overridden_by(row, text):
        output().line(("Warning: " if concern in row["question"]["warnings"] else "Overridden: ", "yellow"), concern)
    tell(row["name"], outcome)


@click.command()
@target_argument()
def discard(target: str) -> None:
    """Throw away the open question and its draft."""
    act(target, "discard")


@click.command()
@target_argument("targets", nargs=-1)
def track(targets: tuple[str, ...]) -> None:
    """Watch pull requests, with no round until the author next moves."""
    client, out = connect(), output()
    out.working("Finding the pull requests")
    try:
        results = client.post("/track", targets=list(map(submit_intake.named, targets)), cwd=current_folder())[
            "results"
        ]
    finally:
        out.working(None)
    for result in results:
        if problem := result["problem"]:
            complain(f"{result['target']}: {problem['cause']}", problem["fix"])
        else:
            tell(result["name"], result["outcome"])
    sys.exit(any(result["problem"] for result in results))


@click.command()
@target_argument("targets", nargs=-1)
def untrack(targets: tuple[str, ...]) -> None:
    """Stop watching pull requests."""
    connect()
    has_failed = False
    for target in targets:
        try:
            act(target, "untrack")
        except DaemonError as error:
            complain(error.cause, error.fix)
            has_failed = True
    sys.exit(has_failed)


@click.command()
@target_argument()
def undo(target: str) -> None:
    """Take back the last discard or untrack, with its draft."""
    send(target, "undo")
