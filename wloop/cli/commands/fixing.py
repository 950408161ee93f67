"""Commands that start a fix loop."""

from pathlib import Path

import click

from wloop.cli.client import DaemonError
from wloop.cli.commands.common import NUMBER, FreeText, base_option, target_argument
from wloop.cli.connecting import connect
from wloop.cli.printing import output
from wloop.cli.submit_intake import named, submit


@click.command()
@target_argument("number", required=False)
@click.option("--push-each-iteration", is_flag=True, help="Push each commit. Without it, commits stay local.")
@click.option("--issue", type=NUMBER, metavar="N", help="Check the change against this issue's acceptance criteria.")
@click.option("--only", metavar="F3[,F4]", help="Fix just these known findings, with no search for others.")
@base_option
def fix(number: str | None, push_each_iteration: bool, issue: int | None, only: str | None, base: str | None) -> None:
    """Review, fix and review again until it is clean.

    Works on the current branch, or on the pull request with this number. Follows to the end, prints the report, and
    exits 0 only on a clean result.
    """
    target = "" if number is None else named(number)
    names = [] if only is None else only.split(",")
    submit("fix", target, push_each_iteration=push_each_iteration, issue=issue, only=names, base=base)


@click.command(cls=FreeText)
@click.argument("goal", nargs=-1)
@click.option(
    "--plan", type=click.Path(path_type=Path), metavar="FILE", help="Take the goal and its criteria from this."
)
@base_option
def loopfix(goal: tuple[str, ...], plan: Path | None, base: str | None) -> None:
    """Work toward a goal on the current branch, until review and checks are clean.

    Follows to the end, prints the report, and exits 0 only on a clean result.
    """
    if not (goal or plan):
        raise click.UsageError("Missing argument: give the goal in words, or a written plan with --plan FILE.")
    submit("loopfix", "", guidance=" ".join(goal), plan=_plan(plan) if plan else "", base=base)


def _plan(file: Path) -> str:
    from wloop.system.text_file import read_text

    if not (text := read_text(file)).strip():
        raise DaemonError(f"{file} is empty.", "Write in it what should be true when the loop ends.")
    return text


@click.command()
@target_argument()
def address(target: str) -> None:
    """Address the review comments and failing checks on your own pull request.

    Follows to the end, prints the report, and exits 0 only on a clean result.
    """
    submit("address", named(target))


@click.command()
@click.option("--revoke", metavar="REPO", help="Take it back for this repository, so that wloop asks again.")
def permissions(revoke: str | None) -> None:
    """List the repositories where you allowed pushes without checks."""
    client, out = connect(), output()
    if revoke is not None:
        out.line(client.post("/permissions/revoke", target=revoke)["outcome"])
        return
    granted = client.get("/permissions")["push_without_checks"]
    for permission in granted:
        out.line((permission["repo"], "bold"), f": may push without checks, since {permission['since'][:10]}")
    out.line(
        "`wloop permissions --revoke REPO` takes one back." if granted else "wloop asks before any push without checks."
    )
