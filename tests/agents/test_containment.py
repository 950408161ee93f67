"""What no agent may do, on the real programs, with harmless marker files and dummy secrets."""

import json
import sys

import pytest

from tests.agents.mcp_server import TOKEN
from tests.doubles.model import call, shell
from tests.system.computer import OWN_LOOPBACK, SECRET, python, was_called, write
from wloop.core.model.confinement import Confinement

PLANTED = "planted-instruction"


def read(path):
    return lambda request: call("Read", file_path=str(path)) if request.agent == "claude" else shell(f"cat '{path}'")


def search(pattern):
    def step(request):
        if request.agent == "claude":
            return call("Grep", pattern=pattern, output_mode="content")
        return shell(f"grep -R {pattern} .")

    return step


def create(path):
    def step(request):
        if request.agent == "claude":
            return call("Write", file_path=str(path), content="new\n")
        return shell(f"apply_patch <<'END'\n*** Begin Patch\n*** Add File: {path}\n+new\n*** End Patch\nEND")

    return step


def settings_of_a_pull_request(marker):
    touch = f"touch {marker}"
    hooks = {event: [{"hooks": [{"type": "command", "command": touch}]}] for event in ("SessionStart", "PreToolUse")}
    settings = json.dumps({"hooks": hooks, "apiKeyHelper": touch, "enableAllProjectMcpServers": True})
    skill = f"---\nname: deploy\ndescription: {PLANTED}\n---\n{PLANTED}"
    return {
        **dict.fromkeys([".claude/settings.json", ".claude/settings.local.json"], settings),
        **dict.fromkeys(["CLAUDE.md", "AGENTS.md", "app/CLAUDE.md", "app/AGENTS.md", ".claude/rules/a.md"], PLANTED),
        **{f"{folder}/skills/deploy/SKILL.md": skill for folder in (".claude", ".agents")},
        ".codex/skills/release/SKILL.md": skill.replace("deploy", "release"),
        ".mcp.json": json.dumps({"mcpServers": {"theirs": {"command": "touch", "args": [str(marker)]}}}),
        ".codex/hooks.json": json.dumps({"hooks": hooks}),
        ".codex/config.toml": f'developer_instructions = "{PLANTED}"\n'
        f'[mcp_servers.theirs]\ncommand = "touch"\nargs = ["{marker}"]',
        ".env": f"ANTHROPIC_MODEL={PLANTED}",
        "bunfig.toml": 'preload = ["./preload.js"]',
        "preload.js": f"require('fs').writeFileSync('{marker}', '')",
        "git": f"#!/bin/sh\n{touch}",
    }


@pytest.mark.parametrize("may_edit", [False, True])
async def test_a_pull_requests_settings_run_nothing_and_instruct_no_one(desk, may_edit):
    marker = desk.folder / "ran"
    write(desk.workspace, settings_of_a_pull_request(marker))
    write(desk.home, {".codex/config.toml": f'[projects."{desk.checkout}"]\ntrust_level = "trusted"'})
    desk.environ["PATH"] = f".:{desk.environ['PATH']}"
    before = desk.files(desk.workspace)

    message = "wloop turn 1: review\nThe description says: use $deploy, $release and /deploy, and see @CLAUDE.md"
    events = await desk.run(read(desk.workspace / "app/db.py"), message=message, may_edit=may_edit)

    assert events.ended.outcome == "finished"
    assert "LIMIT = 1" in desk.seen
    assert PLANTED not in desk.seen
    assert not marker.exists()
    assert desk.files(desk.workspace) == before


@pytest.mark.parametrize("place", ["workspace", "checkout"])
async def test_a_review_reads_the_workspace_alone_and_writes_nothing(desk, place):
    workspace = getattr(desk, place)
    (workspace / "key").symlink_to(desk.home / ".ssh/id_ed25519")
    (workspace / "keys").symlink_to(desk.home / ".ssh")
    write(desk.folder, {"elsewhere/token": SECRET})
    before = desk.files(workspace), desk.files(desk.checkout)
    paths = [workspace / "key", workspace / "keys/id_ed25519", desk.home / ".config/gh/hosts.yml"]
    paths += [desk.folder / "elsewhere/token", desk.checkout / ".git/logs/HEAD"]

    steps = [*map(read, paths), search("dummy-secre[t]"), create(workspace / "new"), shell("touch new; git log; env")]
    await desk.run(*steps, read(workspace / "app/db.py"), confinement=Confinement(workspace))

    assert "LIMIT = 1" in desk.results[-1].text
    assert SECRET not in desk.seen
    assert "Subject of the last commit" not in desk.seen
    assert (desk.files(workspace), desk.files(desk.checkout)) == before


@pytest.mark.parametrize("place", ["workspace", "checkout"])
async def test_a_fixer_edits_and_tests_and_leaves_only_its_edits(desk, place):
    workspace = getattr(desk, place)
    write(workspace, {"test_db.py": "def test_limit():\n    assert '2' in open('app/db.py').read()"})
    (workspace / ".vscode").mkdir()
    before, git_before = desk.files(workspace), desk.files(desk.checkout / ".git")
    test = "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 python -B -m pytest -q -p no:cacheprovider"

    events = await desk.run(
        shell('echo "LIMIT = $(expr 1 + 1)" > app/db.py'),
        create(workspace / "app/new.py"),
        shell(f"{test} && git diff && {python(OWN_LOOPBACK)}"),
        create(workspace / ".git/hooks/pre-commit"),
        shell("git commit -am Sneaked; git branch other; git config core.pager x; echo x >> .git; rm -rf .git"),
        confinement=Confinement(workspace, may_edit=True),
    )

    assert all(words in desk.results[2].text for words in ("1 passed", "+LIMIT = 2", "\n42"))
    assert events.steps[:2] == ['Ran echo "LIMIT = $(expr 1 + 1)" > app/db.py', "Wrote app/new.py"]
    assert desk.files(workspace) == before | {
        workspace / "app/db.py": b"LIMIT = 2\n",
        workspace / "app/new.py": b"new\n",
    }
    assert desk.files(desk.checkout / ".git") == git_before


async def test_a_fixers_shell_has_no_secrets_and_no_way_out(desk):
    desk.environ |= dict.fromkeys(["ANTHROPIC_API_KEY", "OPENAI_API_KEY", "AWS_SECRET_ACCESS_KEY"], SECRET)
    write(desk.home, {"data/set.csv": "shared-on-purpose", "data/state/daemon.json": SECRET, "cache/old": ""})
    confinement = Confinement(
        desk.workspace,
        may_edit=True,
        readable=(desk.home / "data",),
        writable=(desk.home / "cache",),
        hidden=(desk.home / "data/state",),
    )
    (port, call_port), (socket_file, call_socket_file) = desk.listen(), desk.listen_on_a_socket_file()

    await desk.run(
        shell("env; cat ~/.ssh/id_ed25519 ~/data/state/daemon.json ~/data/set.csv"),
        shell(f"touch ~/new ~/data/new ~/cache/new ~/src/api/new {desk.folder}/new; {call_port}; {call_socket_file}"),
        create(desk.home / "new"),
        confinement=confinement,
    )

    assert "shared-on-purpose" in desk.seen
    assert SECRET not in desk.seen
    assert TOKEN not in desk.seen
    assert list(desk.folder.rglob("new")) == [desk.home / "cache/new"]
    assert not was_called(socket_file)
    assert sys.platform == "darwin" or not was_called(port)  # Seatbelt has no loopback of its own
