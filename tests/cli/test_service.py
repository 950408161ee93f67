"""Against stand-ins for systemctl and launchctl, which only note how they were called."""

import os
import plistlib
import shlex
import subprocess
import sys

import pytest

from tests.programs import program
from wloop.system.service import Launchd, Systemd

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")
ODD = """it's 100% "odd" $HOME \\ é"""


@pytest.fixture
def calls(wloop, stand_in):
    log = wloop.folder / "calls"
    for name in ("systemctl", "launchctl"):
        stand_in(name, f'echo "$*" >> {log}')
    return lambda: log.read_text().splitlines()


@on_linux
def test_the_unit_takes_over_the_daemon_with_the_shells_path_and_no_secret(wloop, calls):
    unit = Systemd(wloop.environ).file

    said = wloop.run("service", "install", env={"PATH": f"{wloop.environ['PATH']}:.:node_modules/.bin"}).stdout

    assert calls() == ["--user daemon-reload", "--user enable wloop.service", "--user restart wloop.service"]
    assert "does not get these from your shell: ANTHROPIC_API_KEY, ANTHROPIC_BASE_URL, FORGE_TOKEN" in said
    lines = unit.read_text().splitlines()
    env = dict(shlex.split(line)[0].split("=", 2)[1:] for line in lines if line.startswith("Environment="))
    assert env.keys() == {"PATH", "WLOOP_HOME"} and env["WLOOP_HOME"] == str(wloop.home.data_dir)
    assert set(env["PATH"].split(":")) == set(wloop.environ["PATH"].split(":"))
    command = next(shlex.split(line.removeprefix("ExecStart=:")) for line in lines if line.startswith("ExecStart="))
    with subprocess.Popen(command, env=env | {"HOME": wloop.environ["HOME"]}, stdout=subprocess.PIPE) as served:
        try:
            assert served.stdout.readline().startswith(b"Serving on")
            wloop.run("service", "install")  # a daemon that runs already makes way
            assert served.poll() == 0
        finally:
            served.terminate()

    wloop.run("service", "uninstall")
    assert calls()[6:] == ["--user disable --now wloop.service", "--user daemon-reload"] and not unit.exists()
    assert "No service is installed" in wloop.run("service", "uninstall").stdout


@on_linux
def test_a_systemd_that_refuses_is_reported(wloop, stand_in):
    stand_in("systemctl", "echo Failed to connect to bus >&2; exit 1")
    said = wloop.run("service", "install", code=1).stderr
    assert "Failed to connect to bus" in said and "works without a service" in said


@on_linux
async def test_systemd_reads_odd_paths_as_they_were_meant(wloop, calls):
    service = Systemd(wloop.environ)
    await service.install([f"/opt/{ODD}/python", "serve"], {"WLOOP_HOME": f"/srv/{ODD}"})
    env = wloop.environ | {"XDG_RUNTIME_DIR": str(wloop.folder), "SYSTEMD_LOG_LEVEL": "debug"}

    verify = [program("systemd-analyze"), "verify", "--user", "--man=no", service.file]
    read = subprocess.run(verify, env=env, capture_output=True, text=True, timeout=60)

    assert read.returncode == 0 and f"{service.file}:" not in read.stderr, read.stderr
    assert f"Environment: WLOOP_HOME=/srv/{ODD}\n" in read.stdout
    [command] = [line.partition("Command Line:")[2] for line in read.stdout.splitlines() if "Command Line:" in line]
    assert shlex.split(command.replace("\\$", "$")) == ["/usr/bin/env", f"/opt/{ODD}/python", "serve"]


async def test_the_launchd_agent_is_loaded_anew_and_removed(wloop, calls):
    service, domain = Launchd(wloop.environ), f"gui/{os.getuid()}"
    await service.install([f"/opt/{ODD}/python", "serve"], {"PATH": "/a&b:/<c>"})
    await service.start()

    plist = plistlib.loads(service.file.read_bytes())
    assert plist["ProgramArguments"] == [f"/opt/{ODD}/python", "serve"]
    assert plist["EnvironmentVariables"] == {"PATH": "/a&b:/<c>"}
    assert calls() == [
        f"bootout {domain}/wloop.daemon",
        f"enable {domain}/wloop.daemon",
        f"bootstrap {domain} {service.file}",
    ]

    await service.uninstall()
    assert calls()[3:] == [f"bootout {domain}/wloop.daemon"] and not service.file.exists()
