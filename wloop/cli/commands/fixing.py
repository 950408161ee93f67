"""Commands that start a fix loop."""

import click

from wloop.cli.commands.common import NUMBER, FreeText, base_option, target_argument
from wloop.cli.submit_intake import named, submit


@click.command()
@target_argument("number", required=False)
@click.option("--push-each-iteration", is_flag=True, help="Push each commit. Without it, commits stay local.")
@click.option("--issue", type=NUMBER, metavar="N", help="Check the change against this issue's acceptance criteria.")
@base_option
def fix(number: str | None, push_each_iteration: bool, issue: int | None, base: str | None) -> None:
    """Review, fix and review again until it is clean.

    Works on the current branch, or on the pull request with this number. Follows to the end, prints the report, and
    exits 0 only on a clean result.
    """
    target = "" if number is None else named(number)
    submit("fix", target, push_each_iteration=push_each_iteration, issue=issue, base=base)


@click.command(cls=FreeText)
@click.argument("goal", nargs=-1, required=True)
@base_option
def loopfix(goal: tuple[str, ...], base: str | None) -> None:
    """Work toward a goal on the current branch, until review and checks are clean.

    Follows to the end, prints the report, and exits 0 only on a clean result.
    """
    submit("loopfix", "", guidance=" ".join(goal), base=base)


@click.command()
@target_argument()
def address(target: str) -> None:
    """Address the review comments and failing checks on your own pull request.

    Follows to the end, prints the report, and exits 0 only on a clean result.
    """
    submit("address", named(target))
