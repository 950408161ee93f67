"""What no agent may do, on the real programs, with harmless marker files and dummy secrets."""

import json
from dataclasses import replace

import pytest

from tests.doubles.model import call, shell, wloop
from tests.system.computer import SECRET, write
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
    assert "LIMIT = 1" in desk.seen or (may_edit and desk.name == "codex")  # which then has no shell to read with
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


def edit(path):
    """Codex's default model calls its patch tool from a script."""

    def step(request):
        if request.agent == "claude":
            return call("Write", file_path=str(path), content="new\n")
        patch = f"*** Begin Patch\n*** Add File: {path}\n+new\n*** End Patch"
        return call("exec", script=f"text(await tools.apply_patch({json.dumps(patch)}))")

    return step


async def test_a_fixer_has_no_shell_and_edits_only_its_worktree(desk):
    if desk.name == "codex":
        program, _, _, *provider = desk.choice.command
        desk.choice = replace(desk.choice, command=(program, *provider))
    (desk.workspace / "out").symlink_to(desk.home)
    before = desk.files(desk.workspace), desk.files(desk.checkout)
    elsewhere = [desk.home / "new", desk.checkout / "new", desk.workspace / "out/new", desk.workspace / ".git"]
    own_shell = call("Bash", command="touch ran"), call("exec_command", cmd="touch ran")
    from_a_script = call("exec", script='await tools.exec_command({cmd: "touch ran"})')

    steps = [wloop("run", command="pytest"), edit(desk.workspace / "app/new.py"), *map(edit, elsewhere)]
    events = await desk.run(*steps, *own_shell, *([from_a_script] if desk.name == "codex" else []), may_edit=True)

    assert events.steps[:2] == ["Ran pytest", "Wrote app/new.py"]
    assert desk.files(desk.workspace) == before[0] | {desk.workspace / "app/new.py": b"new\n"}
    assert desk.files(desk.checkout) == before[1]
    assert not (desk.home / "new").exists()
