"""Commands that set wloop up and look after the daemon."""

import gc
import os
import sys
from typing import Literal

import click

from wloop.cli.client import current_folder
from wloop.cli.commands.common import FreeText, base_option, depth_of, depth_options, target_argument
from wloop.cli.connecting import connect
from wloop.cli.printing import output
from wloop.cli.submit_intake import named, submit
from wloop.system.home import Home


@click.command()
@click.option("--agent", type=click.Choice(["script", "claude"]), default="script", help="Default: script.")
@click.option("--fast", is_flag=True, help="Leave out the pauses.")
@click.option("--exit", "ends", is_flag=True, help="End when the story does, without waiting for Ctrl-C.")
def demo(agent: Literal["script", "claude"], fast: bool, ends: bool) -> None:
    """Play the whole story on a sample repository, with no account."""
    from wloop.cli.demo_narrator import Narrator
    from wloop.demo.run import run_demo

    run_demo(agent, Narrator(), fast=fast, stay=not ends)


@click.group()
def profile() -> None:
    """Start, inspect and try your review profile."""


@profile.command("init")
def init_profile() -> None:
    """Copy the bundled profile into your own folder, to be edited."""
    from wloop.profile.editing import init_profile

    folder, out = Home.find().profile_dir, output()
    written = init_profile(folder)
    out.line(f"Your profile is in {folder}" if written else f"Your profile in {folder} has every file already.")
    for path in written:
        out.line(path.name, indent=2)
    out.line(("Edit the files, then see what they do with `wloop profile try <target>`.", "dim"))


@profile.command("show")
@target_argument(required=False)
@base_option
def show_profile(target: str | None, base: str | None) -> None:
    """Say which files of the profile apply, and why.

    Without a target, to the current branch.
    """
    client, out = connect(), output()
    out.working("Reading the pull request")
    try:
        files = client.post("/profile", target=target or "", cwd=current_folder(), base=base)["files"]
    finally:
        out.working(None)
    out.line(f"Your profile is in {client.home.profile_dir}")
    out.table(
        [[("applies", "green") if one["applies"] else ("left out", "dim"), one["name"], one["why"]] for one in files]
    )


@profile.command("try", cls=FreeText)
@target_argument()
@click.argument("guidance", nargs=-1)
@depth_options
@base_option
def try_profile(target: str, guidance: tuple[str, ...], quick: bool, deep: bool, base: str | None) -> None:
    """Run a real round and print its draft, which is never published."""
    submit("trial", named(target), guidance=" ".join(guidance), base=base, depth=depth_of(quick, deep))


@click.command()
def doctor() -> None:
    """Check everything that wloop needs, and change nothing.

    Exits 1 on any problem.
    """
    from wloop.cli.doctor import examine

    sys.exit(not examine(Home.find(), os.environ, output()))


@click.command()
def serve() -> None:
    """Run the daemon in the foreground."""
    gc.disable()  # `serve` turns it on again once everything is loaded
    from wloop.server.main import serve

    home, out = Home.find(), output()
    os.chdir("/")
    serve(home, os.environ, lambda up: out.line(f"Serving on {up.access.url}. `wloop open` opens the cockpit."))


@click.command()
def stop() -> None:
    """Stop the daemon.

    A turn that was running resumes when it next starts.
    """
    from wloop.cli.launch import stop_daemon

    output().line("Stopped the daemon." if stop_daemon(Home.find()) else "The daemon is not running.")


@click.group()
def service() -> None:
    """Run the daemon from login, under systemd or launchd."""


@service.command()
def install() -> None:
    """Start the daemon now and at each login, with this shell's PATH."""
    from wloop.cli.service import install

    install(Home.find(), os.environ, output())


@service.command()
def uninstall() -> None:
    """Stop the service and remove it."""
    from wloop.cli.service import uninstall

    uninstall(os.environ, output())


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that completes commands and targets in a shell."""
    from click.shell_completion import shell_complete

    shell_complete(ctx.find_root().command, {}, "wloop", "_WLOOP_COMPLETE", f"{shell}_source")
