"""The command that measures reviews on the repository's own past."""

import click

from wloop.cli.commands.common import depth_of, depth_options
from wloop.cli.printing import output


@click.command()
@click.option("--cases", type=click.IntRange(1, 100), default=5, metavar="N", help="How many changes. Default: 5.")
@click.option("--list", "only_lists", is_flag=True, help="Show the cases, and call no model.")
@depth_options
@click.option("--yes", is_flag=True, help="Spend without asking.")
def backtest(cases: int, only_lists: bool, quick: bool, deep: bool, yes: bool) -> None:
    """Review past changes that later needed a fix, and score the result.

    Nothing is published, and nothing changes in the checkout. A case that has a result under the same profile, model
    and depth is not paid for again.
    """
    from wloop.cli.backtest import find, run, show_cases

    depth = depth_of(quick, deep)
    folder, found = find(cases)
    if only_lists:
        show_cases(found, output())
    else:
        run(folder, found, depth, is_agreed=yes)
