"""Commands that start, stop and pause rounds."""

import os

import click

from wloop.cli.commands.common import FreeText, act, find, send, target_argument
from wloop.cli.connecting import connect
from wloop.cli.printing import output


@click.command()
@target_argument()
def start(target: str) -> None:
    """Start the planned round now."""
    act(target, "start")


@click.command()
@target_argument()
def skip(target: str) -> None:
    """Skip the planned round."""
    act(target, "skip")


@click.command(cls=FreeText)
@target_argument()
@click.argument("text", nargs=-1, required=True)
def guide(target: str, text: tuple[str, ...]) -> None:
    """Add guidance for the next round, or for a fix loop under way."""
    act(target, "guide", " ".join(text))


@click.command()
@target_argument()
def cancel(target: str) -> None:
    """Stop the running round."""
    act(target, "cancel")


@click.command()
@target_argument()
@click.option("--as-one", is_flag=True, help="Publish the draft together with your pending review on the forge.")
def retry(target: str, as_one: bool) -> None:
    """Try again what failed."""
    if as_one:
        send(target, "join")
    else:
        act(target, "retry")


@click.command()
@target_argument(required=False)
def pause(target: str | None) -> None:
    """Hold automatic rounds, on one pull request or on all."""
    _set_paused(target, paused=True)


@click.command()
@target_argument(required=False)
def resume(target: str | None) -> None:
    """Let automatic rounds start again, on one pull request or on all."""
    _set_paused(target, paused=False)


def _set_paused(target: str | None, *, paused: bool) -> None:
    if target is None:
        output().line(connect(any_version=True).post("/pause", paused=paused)["outcome"])
    else:
        act(target, "pause" if paused else "resume")


@click.command()
@target_argument()
def attach(target: str) -> None:
    """Take over the session, in the agent's own interface.

    The agent can read the workspace, and gets none of the pull request's settings. Automatic rounds on that pull
    request are held until you leave.
    """
    from pydantic import TypeAdapter

    from wloop.agents.registry import make_agent
    from wloop.core.model.agent import AgentChoice
    from wloop.core.model.confinement import Confinement

    client = connect()
    # The agent takes this process's place, so the daemon holds the rounds for exactly as long as it lives.
    given = client.post(f"/pull-requests/{find(client, target)['id']}/attach", pid=os.getpid())
    agent = make_agent(TypeAdapter(AgentChoice).validate_python(given["agent"]), os.environ)
    confinement = TypeAdapter(Confinement).validate_python(given["confinement"])
    invocation = agent.attach(given["session"], confinement)
    terminal = {name: os.environ[name] for name in ("TERM", "COLORTERM", "NO_COLOR") if name in os.environ}
    os.chdir(confinement.workspace)
    os.execve(invocation.command[0], invocation.command, invocation.env | terminal)
