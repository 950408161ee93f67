import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.programs import program
from tests.system.computer import OWN_LOOPBACK, SECRET, Computer, python, running, wait_until, was_called, write
from wloop.core.errors import NeedsUser, TryLater
from wloop.core.model.confinement import Confinement
from wloop.system.sandbox.policy import SandboxPolicy
from wloop.system.sandbox.running import check_sandbox, run_confined
from wloop.system.sandbox.seatbelt import seatbelt_profile

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap is Linux's")


@pytest.fixture
def computer(tmp_path):
    program("bwrap" if sys.platform == "linux" else "sandbox-exec")
    with Computer(tmp_path) as computer:
        yield computer


async def confined(computer, command, workspace=None, may_edit=True, timeout=60, **confinement):
    confinement = Confinement(workspace or computer.workspace, may_edit, **confinement)
    return await run_confined(command, confinement, computer.environ, timeout)


async def test_a_command_line_gives_its_code_and_both_streams_in_order(computer):
    finished = await confined(computer, "echo one; echo two >&2; cat app/db.py | wc -l | tr -d ' '; exit 3")
    typo = await confined(computer, "if then")

    assert (finished.code, finished.text) == (3, "one\ntwo\n1\n")
    assert "yntax error" in typo.text


@pytest.mark.parametrize("place", ["workspace", "checkout"])
async def test_it_edits_the_workspace_and_reads_git_but_changes_nothing_else(computer, place):
    workspace = getattr(computer, place)
    before = computer.files(computer.folder)
    attempts = (
        f"git commit -am x; git config a.b c; echo >> .git; mv .git x; rm -rf .git; touch ~/x {computer.folder}/x"
    )

    finished = await confined(computer, f"echo 'LIMIT = 2' > app/db.py; {attempts}; git diff; git log", workspace)

    assert "+LIMIT = 2" in finished.text
    assert "Subject of the last commit" in finished.text
    assert computer.files(computer.folder) == before | {workspace / "app/db.py": b"LIMIT = 2\n"}


async def test_without_leave_to_edit_it_writes_only_temporary_files_that_no_later_command_sees(computer):
    first = await confined(computer, 'touch new; echo kept > "$TMPDIR/note"; cat "$TMPDIR/note"', may_edit=False)
    second = await confined(computer, 'cat "$TMPDIR/note"')

    assert "kept" in first.text
    assert second.code != 0
    assert not (computer.workspace / "new").exists()


async def test_no_credential_is_in_reach(computer):
    beside_programs = [".cargo/credentials.toml", ".local/share/keyrings/login", ".npmrc"]
    write(computer.home, dict.fromkeys(beside_programs, SECRET) | {".cargo/bin/a": "", ".local/bin/a": "", "bin/a": ""})
    write(computer.home, {".local/lib/a": "", "lib/a": "", ".ssh/lib/a": "", ".ssh/bin/python": ""})
    write(computer.folder, {"elsewhere/token": SECRET})
    (computer.workspace / "key").symlink_to(computer.home / ".ssh/id_ed25519")
    (computer.workspace / ".venv").symlink_to(computer.home / ".ssh")
    computer.git("remote", "add", "origin", f"https://me:{SECRET}@forge.example/acme/api")
    programs = [computer.home / name for name in (".cargo/bin", ".local/bin", "bin", "")] + [
        computer.workspace / ".venv/bin"
    ]
    computer.environ["PATH"] = os.pathsep.join([*map(str, programs), computer.environ["PATH"]])
    computer.environ |= {"ANTHROPIC_API_KEY": SECRET, "HTTPS_PROXY": f"http://me:{SECRET}@proxy"}

    finished = await confined(
        computer, f"env; cat key; git remote -v; grep -rs dummy-secre. {computer.folder}; git log"
    )

    assert "Subject of the last commit" in finished.text
    assert SECRET not in finished.text


async def test_extra_paths_are_opened_as_far_as_asked(computer):
    home = computer.home
    write(home, {"data/set.csv": "shared", "data/state/token": SECRET, "cache/old": ""})
    paths = {
        "readable": (home / "data", home / "gone"),
        "writable": (home / "cache",),
        "hidden": (home / "data/state",),
    }

    finished = await confined(computer, "cat ~/data/set.csv ~/data/state/token; touch ~/data/new ~/cache/new", **paths)

    assert "shared" in finished.text
    assert SECRET not in finished.text
    assert list(home.rglob("new")) == [home / "cache/new"]


@linux_only
@pytest.mark.parametrize("network", [False, True])
async def test_its_own_loopback_works_and_the_computers_only_with_the_network(computer, network):
    (port, call_port), (socket_file, call_socket_file) = computer.listen(), computer.listen_on_a_socket_file()

    finished = await confined(computer, f"{python(OWN_LOOPBACK)}; {call_port}; {call_socket_file}", network=network)

    assert finished.text.startswith("42\n")
    assert was_called(port) == network
    assert not was_called(socket_file)


@pytest.mark.parametrize("manager", [".pyenv/versions/3", ".local/share/uv/python/cpython-3"])
async def test_pytest_runs_in_a_virtual_environment_whose_interpreter_is_at_home(computer, manager):
    interpreter = computer.home / manager / "bin/python3"
    interpreter.parent.mkdir(parents=True)
    interpreter.symlink_to(Path(sys.executable).resolve())
    venv = computer.workspace / ".venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True, timeout=60)
    (venv / "bin/python").unlink()
    (venv / "bin/python").symlink_to(interpreter)
    write(next(venv.glob("lib/*/site-packages")), {"pytest.pth": str(Path(pytest.__file__).parent.parent)})
    write(computer.workspace, {"test_it.py": f"import socket\ndef test_it(tmp_path):\n    {OWN_LOOPBACK}"})

    finished = await confined(computer, "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 .venv/bin/python -m pytest -q")

    assert "1 passed" in finished.text


async def test_npm_test_runs_with_a_node_from_nvm(computer):
    programs = computer.home / ".nvm/versions/node/v22/bin"
    real = Path(program("node")).resolve()
    write(programs, {"node": f'#!/bin/sh\nFROM=nvm exec {real} "$@"'})
    computer.environ["PATH"] = os.pathsep.join(
        map(str, [programs, Path(program("npm")).parent, computer.environ["PATH"]])
    )
    test = (
        "require('net').createServer().listen(0, '127.0.0.1', () => { console.log(process.env.FROM); process.exit() })"
    )
    write(computer.workspace, {"package.json": '{"scripts": {"test": "node test.js"}}', "test.js": test})

    finished = await confined(computer, "npm test --silent --offline --no-update-notifier")

    assert (finished.code, finished.text) == (0, "nvm\n")


@linux_only
async def test_nothing_outlives_a_command_that_ends_or_times_out(computer):
    seconds = f"600.{os.getpid()}"

    await confined(computer, f"setsid sleep {seconds} &")
    with pytest.raises(TryLater):
        await confined(computer, f"setsid sleep {seconds} & wait", timeout=0.3)

    wait_until(lambda: not running(seconds))


async def test_a_test_that_prints_forever_fails_before_it_fills_the_daemons_memory(computer):
    finished = await confined(computer, "yes")

    assert finished.code == 1
    assert "printed more than 50 MB" in finished.text


async def test_the_home_folder_is_refused_as_a_workspace(computer):
    with pytest.raises(NeedsUser, match="is your home folder"):
        await confined(computer, "true", computer.home)


@linux_only
async def test_the_check_passes_here_and_names_a_missing_or_broken_sandbox(computer):
    await check_sandbox(computer.environ)

    programs = computer.home / "bin"
    programs.mkdir()
    computer.environ["PATH"] = str(programs)
    with pytest.raises(NeedsUser, match=r"needs bwrap.*apt install bubblewrap"):
        await check_sandbox(computer.environ)

    write(programs, {"bwrap": "#!/bin/sh\necho 'setting up uid map: Permission denied' >&2; exit 1"})
    with pytest.raises(NeedsUser, match=r"uid map: Permission denied.*user namespaces"):
        await check_sandbox(computer.environ)


def test_seatbelts_rules_go_from_outer_to_inner_and_a_path_stays_text():
    paths = {Path("/Users"): "none", Path('/Users/me/a"b'): "write", Path('/Users/me/a"b/.git'): "read"}
    policy = SandboxPolicy(paths, {}, False, Path("/Users/me"))
    rules = seatbelt_profile(policy, Path("/private/tmp/x"), local_servers=False).splitlines()

    assert [rule for rule in rules if "file-write* " in rule] == [
        '(deny file-write* (subpath "/Users"))',
        r'(allow file-write* (subpath "/Users/me/a\"b"))',
        r'(deny file-write* (subpath "/Users/me/a\"b/.git"))',
        '(allow file-write* (subpath "/private/tmp/x"))',
    ]
    assert not any("(remote ip" in rule for rule in rules)
