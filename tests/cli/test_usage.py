import re
from typing import get_args

import click
import pytest

from tests.programs import ROOT
from wloop.cli.commands import wloop as root
from wloop.cli.commands.looking import TURN_KINDS
from wloop.core.model.record import TurnKind

HEAVY = {"asyncio", "mcp", "psutil", "pydantic", "rich", "subprocess", "wloop.daemon"}


def commands(group=root, path="wloop"):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from commands(command, f"{path} {name}")
        else:
            yield f"{path} {name}", command


def test_the_manual_has_every_command_with_its_options_and_no_other():
    rows = re.findall(r"^\| `(wloop [a-z ]*[a-z])(.*?)` \|", (ROOT / "docs/commands.md").read_text(), re.M)
    documented = {name: set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", rest)) for name, rest in rows}
    real = {
        name: {
            opt for one in command.params if isinstance(one, click.Option) for opt in (one.opts[0], *one.secondary_opts)
        }
        for name, command in commands()
    }
    assert documented == real


def test_instructions_takes_every_kind_of_turn():
    assert get_args(TurnKind) == TURN_KINDS


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["revew", "7"], "Did you mean `wloop review`?"),
        (["review"], "Missing argument 'TARGET'"),
        (["review", "--nowait", "7"], "--no-wait"),
        (["review", "topic", "--base"], "requires an argument"),
        (["answer", "7"], "Missing argument"),
        (["loopfix"], "Missing argument"),
        (["fix", "--issue", "x"], "--issue"),
        (["track"], "Missing argument"),
    ],
)
def test_wrong_usage_exits_2_and_starts_nothing(wloop, words, said):
    assert said in wloop.run(*words, code=2).stderr
    assert not wloop.home.state_dir.exists()


def test_the_common_commands_import_nothing_heavy(wloop, serve_here):
    def imports(*words):
        said = wloop.run(*words, env={"PYTHONPROFILEIMPORTTIME": "1"}, code=None).stderr
        return set(re.findall(r"\| +([\w.]+)$", said, re.M))

    serve_here()
    common = imports("--help") | imports("status") | imports("review", "acme/api#9")
    assert "click" in common and not common & HEAVY
    assert not imports("review", "--no-wait", "acme/api#9") & {"click", "dataclasses"}
