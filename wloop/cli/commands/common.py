"""What the commands share: arguments, options, and common calls to the daemon."""

import re
from collections.abc import Callable
from typing import TypeVar

import click
from click.shell_completion import CompletionItem

from wloop.cli.client import Client, DaemonError, Json, current_folder
from wloop.cli.connecting import connect
from wloop.cli.free_text import separate
from wloop.cli.printing import output
from wloop.cli.submit_intake import named
from wloop.cli.text import printable
from wloop.system.home import Home

F = TypeVar("F", bound=Callable[..., object])

NUMBER = click.IntRange(1, 2**31 - 1)

base_option = click.option("--base", metavar="BRANCH", help="What a local branch is compared with.")
json_option = click.option("--json", "is_json", is_flag=True, help="Print JSON.")


class FreeText(click.Command):
    """A command whose last argument is text, in which only its own options are options."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if ctx.resilient_parsing:
            return super().parse_args(ctx, args)
        own = [(name, one.is_flag) for one in self.params if isinstance(one, click.Option) for name in one.opts]
        valued = [name for name, is_flag in own if not is_flag]
        options, words = separate(args, [name for name, is_flag in own if is_flag], valued)
        if lacking := [name for name in valued if options.get(name, "") is None]:
            return super().parse_args(ctx, lacking[:1])  # so that click reports the missing value
        spelled = [name if value is None else f"{name}={value}" for name, value in options.items()]
        return super().parse_args(ctx, [*spelled, "--", *words])


def depth_options(command: F) -> F:
    command = click.option("--deep", is_flag=True, help="Several readers, and then a judge.")(command)
    return click.option("--quick", is_flag=True, help="One reader, with no second look.")(command)


def depth_of(quick: bool, deep: bool) -> str | None:
    if quick and deep:
        raise click.UsageError("Give --quick or --deep, not both.")
    return next((name for name, is_chosen in (("quick", quick), ("deep", deep)) if is_chosen), None)


def target_argument(name: str = "target", *, required: bool = True, nargs: int = 1) -> Callable[[F], F]:
    return click.argument(name, required=required, nargs=nargs, shell_complete=_complete_target)


def find(client: Client, target: str) -> Json:
    """The row of a pull request that wloop has already."""
    return client.post("/find", target=named(target), cwd=current_folder())


def enrol(client: Client, target: str) -> Json:
    """The row of any pull request, watched or not."""
    return client.post("/enrol", target=named(target), cwd=current_folder())


def act(target: str, action: str, text: str = "") -> None:
    _send(connect(any_version=True), target, "actions", {"action": action, "text": text})


def send(target: str, path: str, /, **body: object) -> None:
    _send(connect(), target, path, body)


def _send(client: Client, target: str, path: str, body: Json) -> None:
    row = find(client, target)
    tell(row["name"], client.post(f"/pull-requests/{row['id']}/{path}", **body)["outcome"])


def tell(name: str, outcome: str) -> None:
    output().line((name, "bold"), f": {outcome}")


def _complete_target(ctx: click.Context, param: click.Parameter, incomplete: str) -> list[CompletionItem]:
    """Never starts the daemon. A shell may insert a word as it is, so one that needs quoting is not offered."""
    from wloop.cli.questions import target_of

    try:
        rows = Client(Home.find(), patience=2).get("/status")["pull_requests"]
    except DaemonError:
        return []
    titles = {target_of(row): " ".join(printable(row["title"]).split()) for row in rows}
    return [
        CompletionItem(target, help=title)
        for target, title in titles.items()
        if target.startswith(incomplete) and re.fullmatch(r"[\w./#-]+", target)
    ]
