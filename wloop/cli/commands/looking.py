"""Commands that change nothing."""

import sys
from contextlib import suppress

import click

from wloop.cli.browser import has_browser
from wloop.cli.client import DaemonError
from wloop.cli.commands.common import NUMBER, find, json_option, target_argument
from wloop.cli.connecting import connect
from wloop.cli.printing import output
from wloop.cli.submit_intake import named
from wloop.cli.text import as_json

# A copy of `TurnKind`, whose module imports pydantic. A test keeps the two alike.
TURN_KINDS = (
    "review",
    "judge",
    "second-opinion",
    "fix-review",
    "fix-check",
    "shadow",
    "fix",
    "address",
    "criteria",
    "grade",
    "ask",
)


@click.command("open")
@target_argument(required=False)
@click.option("--print", "only_print", is_flag=True, help="Print a link that signs in, good for twelve hours.")
def open_cockpit(target: str | None, only_print: bool) -> None:
    """Open the cockpit in the browser."""
    client = connect()
    selected = None if target is None else find(client, target)["id"]
    if not only_print and has_browser():
        import webbrowser

        if webbrowser.open(client.post("/links", id=selected, once=True)["url"]):
            return output().line("Opened the cockpit in your browser.")
    if not only_print:
        output(sys.stderr).line("No browser was found. This link signs in:")
    return print(client.post("/links", id=selected)["url"])


@click.command()
@json_option
def status(is_json: bool) -> None:
    """Print the views: Needs me, In loop, Requested and Done."""
    from wloop.cli.overview import show_status

    result = connect(warns=is_json, any_version=True).get("/status")  # the views show the problem themselves
    if is_json:
        print(as_json(result))
    else:
        show_status(output(), result)


@click.command()
def tui() -> None:
    """Show the views live in the terminal, with keys for every action."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise DaemonError("`wloop tui` needs a terminal.", "`wloop status` prints the same views.")
    client = connect(warns=False)
    from wloop.cli.tui.app import run

    run(client)


@click.command()
@target_argument()
@json_option
def show(target: str, is_json: bool) -> None:
    """Print a pull request's turns, findings, costs, draft and question."""
    from wloop.cli.details import show_detail
    from wloop.cli.questions import confirm_shown

    client = connect(any_version=True)
    result = client.get(f"/pull-requests/{find(client, target)['id']}")
    if is_json:
        print(as_json(result))
    else:
        show_detail(output(), result)
    confirm_shown(client, result)


@click.command()
@target_argument()
@click.option("-f", "--follow", is_flag=True, help="Go on printing, until Ctrl-C.")
def log(target: str, follow: bool) -> None:
    """Print what the agent is doing."""
    from wloop.cli.details import Log

    client = connect(any_version=True)
    row = find(client, target)
    steps = Log(client, row)
    if follow:
        with suppress(KeyboardInterrupt):
            steps.run()
    elif not steps.show_steps():
        output(sys.stderr).line(f"There are no steps of an agent on {row['name']}. {row['reason']}")


@click.command()
@target_argument(required=False)
def plan(target: str | None) -> None:
    """Say what will run, when and why, or why nothing will."""
    from wloop.cli.overview import show_plan, show_plan_of

    client = connect(any_version=True)
    if target is None:
        return show_plan(output(), client.get("/status"))
    try:
        return show_plan_of(output(), find(client, target))
    except DaemonError as error:
        if error.status != 404:
            raise
    output().line(f"Nothing will run: {named(target).strip()} is not watched.")
    return output().line(("`wloop review` starts a round on it, and `wloop track` waits for its author.", "dim"))


@click.command()
@click.argument("kind", type=click.Choice(TURN_KINDS), metavar="KIND")
@target_argument()
@click.option("--turn", type=NUMBER, metavar="ID", help="The turn, as `wloop show` lists it. Default: the latest.")
def instructions(kind: str, target: str, turn: int | None) -> None:
    """Print the instructions of a turn, frozen when it was created.

    KIND is the turn's: review, fix-review, fix-check, shadow, fix, address or criteria.
    """
    from wloop.cli.text import printable

    client = connect()
    row = find(client, target)
    path = f"/pull-requests/{row['id']}"
    if turn is None:
        turns = [one["id"] for one in client.get(path)["turns"] if one["kind"] == kind]
        if not turns:
            raise DaemonError(f"{row['name']} has no {kind} turn.", "`wloop show` lists its turns.")
        turn = turns[-1]
    print(printable(client.get(f"{path}/instructions/{turn}")["text"]).removesuffix("\n"))
