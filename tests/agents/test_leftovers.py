from tests.system.computer import write
from wloop.agents.leftovers import Leftovers


def test_placeholders_go_also_those_of_a_crashed_turn_and_everything_else_stays(tmp_path):
    write(tmp_path, {".profile": "", ".claude/settings.json": "{}", ".bashrc": "", ".git/HEAD": "ref"})
    (tmp_path / ".bashrc").chmod(0o444)
    (tmp_path / ".idea").mkdir()
    leftovers = Leftovers(tmp_path)
    write(tmp_path, {".mcp.json": "", ".claude/hooks": "", ".git/config.worktree": ""})
    write(tmp_path, {"__init__.py": "", ".gitmodules": "[submodule]", ".git/config.lock": ""})

    leftovers.sweep()

    assert {str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*")} == {
        *(".profile", ".idea", ".claude", ".claude/settings.json", ".git", ".git/HEAD"),
        *("__init__.py", ".gitmodules", ".git/config.lock"),
    }


def test_nothing_is_swept_through_a_link_out_of_the_workspace(tmp_path):
    write(tmp_path, {"outside/empty": "", "workspace/a.py": ""})
    leftovers = Leftovers(tmp_path / "workspace")
    (tmp_path / "workspace/.claude").symlink_to(tmp_path / "outside")

    leftovers.sweep()

    assert (tmp_path / "outside/empty").exists()
