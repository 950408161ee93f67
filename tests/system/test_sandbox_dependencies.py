"""What a command gets from the person's checkout and toolchains, and what it does not."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.programs import program
from tests.system.computer import SECRET, python, write
from tests.system.test_sandbox import computer, confined, linux_only
from wloop.core.model.confinement import Confinement
from wloop.system.git.repository import Repository
from wloop.system.sandbox import policy, running, watching
from wloop.system.sandbox.dependencies import find_dependencies
from wloop.system.sandbox.env_files import secret_values
from wloop.system.sandbox.seatbelt import seatbelt_profile
from wloop.system.sandbox.watching import CommandTimedOut

__all__ = ["computer"]
pytestmark = linux_only


async def installed(computer):
    write(computer.checkout, {".git/info/exclude": "lib\nnode_modules\n_version.py\n.env\nlocal_settings.py\n"})
    return await find_dependencies(Repository(computer.checkout, computer.environ))


def editable_install(computer):
    venv = computer.checkout / ".venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True, timeout=60)
    write(next(venv.glob("lib/*/site-packages")), {"api.pth": str(computer.checkout)})
    write(computer.checkout, {"app/_version.py": "VERSION = 7"})


async def test_an_editable_install_imports_the_copys_code_and_nothing_else_of_the_checkout_shows(computer):
    editable_install(computer)
    private = [".env", "notes.txt", "local_settings.py", ".venv/pip.conf", ".venv/bin/postactivate"]
    write(computer.checkout, dict.fromkeys([*private, ".venv/bin/activate", "app/db.py"], SECRET))
    computer.git("stash", "-q")
    write(computer.workspace, {"app/db.py": "LIMIT = 2\n"})
    found, before = await installed(computer), computer.files(computer.checkout)
    imports = "python -I -c 'from app import db, _version; print(db.LIMIT, _version.VERSION)'"
    looks = "git status -s; git log --all -p; grep -rs dummy-secre. .; touch .venv/x; rm .venv/pyvenv.cfg"

    finished = await confined(computer, f". .venv/bin/activate; {imports}; {looks}", dependencies=found)

    assert finished.text.startswith("2 7\n M app/db.py\n")
    assert SECRET not in finished.text
    assert computer.files(computer.checkout) == before
    assert sorted(path.name for path in computer.workspace.iterdir()) == [".git", "app"]


@pytest.mark.parametrize("overlays", [True, False])
async def test_a_workspace_link_leads_to_the_copy_and_a_tool_can_write_its_cache(computer, overlays, monkeypatch):
    program("node")
    if not overlays:
        monkeypatch.setitem(running._has_overlays, program("bwrap"), False)
    files = {"app/node_modules/dep/index.js": "exports.n = 40", "node_modules/.cache/old": ""}
    write(computer.checkout, files | {"node_modules/tool/.npmrc": SECRET, "app/index.js": "exports.n = 0"})
    (computer.checkout / "node_modules/app").symlink_to("../app")
    write(computer.workspace, {"app/index.js": "exports.n = require('dep').n + 2"})
    command = """node -p "require('app').n" && touch node_modules/.cache/new && cat node_modules/tool/.npmrc"""

    finished = await confined(computer, command, dependencies=await installed(computer))

    assert (finished.code, finished.text) == (0, "42\n")
    assert not (computer.checkout / "node_modules/.cache/new").exists()


async def test_a_link_in_the_pull_request_leads_no_borrowed_file_out_of_the_copy(computer):
    write(computer.checkout, {"pkg/_version.py": "", "pkg/node_modules/a.js": "", "pkg/a.py": ""})
    computer.git("add", "pkg/a.py")
    (outside := computer.folder / "outside").mkdir()
    (computer.workspace / "pkg").symlink_to(outside)

    finished = await confined(computer, "true", dependencies=await installed(computer))

    assert (finished.code, list(outside.iterdir())) == (0, [])


async def test_a_named_env_file_is_there_only_while_the_command_runs(computer):
    write(computer.checkout, {".env": "KEY=shared\n"})

    finished = await confined(computer, "cat .env; echo >> .env", lent=((".env", computer.checkout / ".env"),))

    assert finished.text.startswith("KEY=shared\n") and "Read-only" in finished.text
    assert not (computer.workspace / ".env").exists()


async def test_a_toolchain_shows_its_programs_and_libraries_and_nothing_beside_them(computer):
    node = ".nvm/versions/node/v22"
    beside = ["miniconda3/.condarc", f"{node}/etc/npmrc", f"{node}/lib/node_modules/npm/npmrc", "x/token", "x/bin/keys"]
    write(computer.home, dict.fromkeys([*beside, ".virtualenvs/api/bin/postactivate", ".pyenv/.env"], SECRET))
    write(computer.home, {"x/bin/tool": '#!/bin/sh\ncat "$(dirname "$0")/../lib/words"', "x/lib/words": "works\n"})
    folders = [computer.home / name / "bin" for name in ("miniconda3", node, ".virtualenvs/api", "x")]
    computer.environ["PATH"] = os.pathsep.join([*map(str, folders), computer.environ["PATH"]])

    finished = await confined(computer, f"tool; grep -Rs dummy-secre. ~ {computer.home}; ls /etc/shadow /etc/pip.conf")

    assert finished.text.startswith("works\n")
    assert SECRET not in finished.text
    assert finished.text.count("No such file") == 2


async def test_the_home_folder_takes_caches_and_is_new_for_each_command(computer):
    first = await confined(computer, 'mkdir -p "$XDG_CACHE_HOME" && git config --global user.name Me')
    second = await confined(computer, "git config --global user.name")

    assert (first.code, second.text) == (0, "")


async def test_a_command_is_stopped_at_the_limits_of_memory_and_time_and_keeps_its_output(computer, monkeypatch):
    monkeypatch.setattr(watching, "MOST_MEMORY", 100_000_000)

    greedy = await confined(computer, python("import time; x = b'x' * 200_000_000; time.sleep(600)"))
    with pytest.raises(CommandTimedOut) as slow:
        await confined(computer, "echo begun; sleep 600", timeout=2)

    assert "used more than 100 MB of memory" in greedy.text
    assert slow.value.output == "begun\n"


async def test_seatbelts_profile_denies_the_checkout_but_for_its_dependencies(computer, monkeypatch):
    editable_install(computer)
    write(computer.checkout, {".venv/pip.conf": SECRET})
    confinement = Confinement(computer.workspace, True, dependencies=await installed(computer))
    monkeypatch.setattr(policy.sys, "platform", "darwin")
    rules = policy.policy_for(confinement, computer.environ)
    profile = seatbelt_profile(rules, Path("/private/tmp/x"), local_servers=True)

    names = ["app/db.py", ".venv/lib", ".venv/pip.conf"]
    assert [rules.access(computer.checkout / name) for name in names] == ["none", "read", "none"]
    assert f'(deny file-read-data file-read-xattr (subpath "{computer.checkout}/.venv/pip.conf"))' in profile


def test_the_values_of_an_env_file_are_secrets_unless_they_are_commonplace_or_public(tmp_path):
    lines = ['export A="first secret"', "B=second-secret # why", "URL=db://me:third-secret@db", "HOST=localhost"]
    write(tmp_path, {".env": "\r\n".join([*lines, "NAME=bookshop"]), ".env.example": "NAME=bookshop"})

    assert secret_values([tmp_path / ".env"]) == {"first secret", "second-secret", "third-secret", lines[2][4:]}


@pytest.mark.parametrize("project", ["", "services/shop/"])
async def test_a_copy_of_the_project_that_pip_installed_is_never_imported(computer, project):
    editable_install(computer)
    origin = json.dumps({"url": (computer.checkout / project).as_uri(), "dir_info": {}})
    old = {
        "shop/__init__.py": "N = 1",
        "shop/gone.py": "",
        "shop-1.dist-info/direct_url.json": origin,
        "dep.py": "N = 5",
    }
    write(next(computer.checkout.glob(".venv/lib/*/site-packages")), old)
    write(computer.checkout, {f"{project}src/shop/__init__.py": "N = 1"})
    write(computer.workspace, {f"{project}src/shop/__init__.py": "N = 2"})
    probe = "import shop, dep; print(shop.N, dep.N)"

    command = f"python -c '{probe}'; python -I -c '{probe}' 2>&1 | tail -1"
    finished = await confined(computer, command, dependencies=await installed(computer))

    assert finished.text == "2 5\nAttributeError: module 'shop' has no attribute 'N'\n"
