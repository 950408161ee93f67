import shlex
import socket
import subprocess

import pytest

from tests.programs import program
from tests.system.computer import write
from wloop.store import schema


def problems(result):
    """Each problem's subject, with its cause and the remedy on the next line."""
    lines = [" ".join(line.split()) for line in result.stdout.splitlines()]
    return {line.split()[1]: (line, lines[at + 1]) for at, line in enumerate(lines) if line.startswith("problem ")}


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.real_agent
def test_a_sound_set_up_passes_without_its_optional_parts_and_is_left_as_it_was(wloop):
    program("bwrap")
    wloop.write_config({"workspace_managers": ["orca", "git"], "notifications": True})
    wloop.write_config({"agent.roles.shadow.name": "codex", "agent.roles.shadow.command": wloop.model.command("codex")})
    wloop.home.create()
    schema.migrate(wloop.home.database)
    before = contents(wloop.folder)

    said = wloop.run("doctor").stdout

    assert "Signed in as me" in said and "signed in with an API key" in said and said.endswith("All is well.\n")
    assert "a test turn ran" in said and wloop.model.requests == []
    assert "Workspaces are plain git worktrees" in said
    assert wloop.github.token not in said and wloop.github.writes == []
    assert contents(wloop.folder) == before


def test_each_problem_comes_with_its_remedy(wloop, stand_in):
    stand_in("git", "echo git version 2.30.1")
    stand_in("bwrap", "echo no permission to create a namespace >&2; exit 1")
    old = stand_in("codex", "echo codex-cli 0.1.0")
    wloop.home.create()
    wloop.home.database.write_bytes(b"not a database " * 100)
    wloop.home.profile_dir.mkdir()
    (wloop.home.profile_dir / "web.md").write_text("---\npath: x\n---\nRule.")
    shadow = {'repos."acme/api".agent.roles.shadow.name': "codex", "workspace_managers": ["orca"]}

    with socket.create_server(("127.0.0.1", 0)) as taken:
        wloop.write_config({"port": taken.getsockname()[1], **shadow})
        found = problems(wloop.run("doctor", env={"FORGE_TOKEN": "wrong", "ANTHROPIC_API_KEY": ""}, code=1))

    expected = {
        "profile": ("web.md", "paths"),
        "store": ("is damaged", "backup"),
        "git": ("2.30.1", "Update git"),
        "sandbox": ("no permission", "namespaces"),
        wloop.github.url.removeprefix("http://"): ("wrong, expired or revoked", "Set FORGE_TOKEN"),
        "claude": ("not signed in", "login"),
        old.name: ("too old", "Update it"),
        "orca": ("orca", "Install"),
        "daemon": ("is not free", "another `port`"),
    }
    assert found.keys() == expected.keys()
    for subject, (cause, remedy) in expected.items():
        assert cause in found[subject][0] and remedy in found[subject][1], found[subject]


def test_a_check_whose_program_is_not_in_the_sandbox_is_found(wloop):
    program("bwrap")
    checkout = wloop.folder / "project"
    write(checkout, {".gitignore": "node_modules", "node_modules/.bin/jest": "#!/bin/sh"})
    subprocess.run(["git", "init", "-q", checkout], check=True)
    wloop.write_config({"fix.verify": ["node_modules/.bin/jest", "CI=1 .venv/bin/pytest -q"]})

    cause, remedy = problems(wloop.run("doctor", cwd=checkout, code=1))["verify"]

    assert "has no .venv/bin/pytest" in cause and "fix.setup" in remedy


def test_with_no_home_none_is_made_and_github_com_needs_its_token(wloop, stand_in):
    stand_in("gh", "exit 1")
    stand_in("claude", "exit 1")
    found = problems(wloop.run("doctor", env={"WLOOP_HOME": str(wloop.folder / "new")}, code=1))
    assert "gh auth login" in found["github.com"][1]
    assert not (wloop.folder / "new").exists()


def test_a_broken_config_is_named_and_no_forge_is_tried_in_its_place(wloop):
    wloop.write_config({"reviw.publish": "ask"})
    result = wloop.run("doctor", code=1)
    assert "review" in " ".join(problems(result)["config"])
    assert "github.com" not in result.stdout


def test_an_agent_that_is_signed_in_but_cannot_run_a_turn_is_found(wloop, stand_in):
    refuses = 'case "$1" in -p) echo "unknown option --restricted" >&2; exit 1;; esac; exec "$0-real" "$@"'
    stand_in("claude-real", f'exec {shlex.join(wloop.model.command("claude"))} "$@"')
    wloop.write_config({"agent.command": [str(stand_in("claude", refuses))]})

    cause, _ = problems(wloop.run("doctor", code=1))["claude"]

    assert "A test turn failed" in cause and "unknown option" in cause
