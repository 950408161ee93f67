"""The list of commands. A command's module is loaded when it is called, and imports what is heavy only as it runs."""

from importlib import import_module

import click

from wloop import __version__
from wloop.cli import INTERRUPTED

# By module: its heading in the help, and its commands.
SECTIONS = {
    "reviewing": ("Review", "review intake answer discard track untrack undo"),
    "together": ("Take part", "diff ask comment reply dismiss nudge"),
    "looking": ("Look", "open status tui show log plan instructions"),
    "steering": ("Steer", "start skip guide cancel retry pause resume attach"),
    "fixing": ("Fix", "fix loopfix address permissions"),
    "backtest": ("Measure", "backtest"),
    "setting_up": ("Set up", "demo profile doctor serve stop service completion"),
}
_MODULES = {name: module for module, (_, names) in SECTIONS.items() for name in names.split()}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        found = vars(import_module(f"{__name__}.{_MODULES[cmd_name]}")).values()
        return next(item for item in found if isinstance(item, click.Command) and item.name == cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _MODULES and not args[0].startswith("-") and not ctx.resilient_parsing:
            from difflib import get_close_matches

            hint = "".join(f" Did you mean `wloop {name}`?" for name in get_close_matches(args[0], _MODULES, 1))
            ctx.fail(f"There is no command {args[0]!r}.{hint}")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _MODULES))
        for heading, names in SECTIONS.values():
            commands = filter(None, (self.get_command(ctx, name) for name in names.split()))
            with formatter.section(heading):
                formatter.write_dl([(f"{one.name:{width}}", one.get_short_help_str(80)) for one in commands])

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:  # click would call it a failure
            ctx.exit(INTERRUPTED)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, message="wloop %(version)s")
def wloop() -> None:
    """Keeps your pull request reviews moving.

    A TARGET is a pull request's URL, owner/repo#7, a number inside a checkout, or a local branch. Commands that need
    the daemon start it.
    """
