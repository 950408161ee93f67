"""The daemon as a service of the person's own: a systemd user unit, or a launchd agent."""

import json
import os
import plistlib
import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path

from wloop.core.errors import NeedsUser
from wloop.system.home import Home
from wloop.system.processes import ProgramMissing, run
from wloop.system.sandbox.policy import home_of

# These variables only hold paths. No others are written to the service's file, so it holds no secret.
_PLACES = (
    *("XDG_CONFIG_HOME", "XDG_DATA_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "GH_CONFIG_DIR"),
    *("SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS"),
)
_TIMEOUT = 60
_WITHOUT = "wloop works without a service: any command starts the daemon."

_UNIT = """\
[Unit]
Description=wloop, which keeps pull request reviews moving
StartLimitIntervalSec=300
StartLimitBurst=5

[Service]
ExecStart=:/usr/bin/env {command}
{environment}
Restart=on-failure
RestartSec=5
# The daemon ends its agents itself, so that their turns can resume.
KillMode=mixed

[Install]
WantedBy=default.target
"""


def service_environment(home: Home, environ: Mapping[str, str]) -> dict[str, str]:
    """A service starts with a bare PATH, in which no agent is found."""
    folders = [folder for folder in environ.get("PATH", os.defpath).split(os.pathsep) if folder.startswith("/")]
    env = {"PATH": os.pathsep.join(dict.fromkeys(folders))}
    env |= {"WLOOP_HOME": str(home.data_dir)} if environ.get("WLOOP_HOME") else {}
    return env | {name: environ[name] for name in _PLACES if environ.get(name)}


class Service(ABC):
    file: Path
    how_to_set: str  # tells the person how to give the service another variable

    def __init__(self, environ: Mapping[str, str]) -> None:
        self._environ = environ

    async def install(self, command: Sequence[str], env: Mapping[str, str]) -> None:
        """Writes the service's file, and makes it start at login."""
        self.file.parent.mkdir(parents=True, exist_ok=True)
        self.file.write_bytes(self._definition(command, env))
        await self._register()

    @abstractmethod
    async def start(self) -> None:
        """Starts the service, or restarts it if it is running."""

    @abstractmethod
    async def uninstall(self) -> None: ...

    @abstractmethod
    def _definition(self, command: Sequence[str], env: Mapping[str, str]) -> bytes: ...

    @abstractmethod
    async def _register(self) -> None: ...

    async def _call(self, *command: str, may_fail: bool = False) -> None:
        try:
            result = await run(command, env=self._environ, timeout=_TIMEOUT)
        except ProgramMissing:
            if may_fail:
                return
            raise NeedsUser(f"{self.file} is written, but there is no {command[0]} to start it.", _WITHOUT) from None
        if result.code and not may_fail:
            cause = f"`{' '.join(command)}` failed: {result.complaint or result.text.strip()}"
            raise NeedsUser(cause, f"Run this again in a login session of your own. {_WITHOUT}")


class Systemd(Service):
    how_to_set = "add `Environment=NAME=value` under [Service] with `systemctl --user edit wloop`"

    def __init__(self, environ: Mapping[str, str]) -> None:
        super().__init__(environ)
        self.file = Path(environ.get("XDG_CONFIG_HOME") or home_of(environ) / ".config", "systemd/user/wloop.service")

    async def start(self) -> None:
        await self._call("systemctl", "--user", "restart", self.file.name)

    async def uninstall(self) -> None:
        await self._call("systemctl", "--user", "disable", "--now", self.file.name, may_fail=True)
        self.file.unlink()
        await self._call("systemctl", "--user", "daemon-reload", may_fail=True)

    def _definition(self, command: Sequence[str], env: Mapping[str, str]) -> bytes:
        # The colon keeps `$` as it is, and `env` is there because systemd refuses a quote in a program's own path.
        environment = "\n".join(f"Environment={_quoted(f'{name}={value}')}" for name, value in env.items())
        return os.fsencode(_UNIT.format(command=" ".join(map(_quoted, command)), environment=environment))

    async def _register(self) -> None:
        await self._call("systemctl", "--user", "daemon-reload")
        await self._call("systemctl", "--user", "enable", self.file.name)


class Launchd(Service):
    how_to_set = "run `launchctl setenv NAME value` after each login"
    _LABEL = "wloop.daemon"

    def __init__(self, environ: Mapping[str, str]) -> None:
        super().__init__(environ)
        self.file = home_of(environ) / f"Library/LaunchAgents/{self._LABEL}.plist"
        self._domain = f"gui/{os.getuid()}"

    async def start(self) -> None:
        await self._call("launchctl", "bootstrap", self._domain, str(self.file))

    async def uninstall(self) -> None:
        await self._unload()
        self.file.unlink()

    def _definition(self, command: Sequence[str], env: Mapping[str, str]) -> bytes:
        return plistlib.dumps(
            {
                "Label": self._LABEL,
                "ProgramArguments": list(command),
                "EnvironmentVariables": dict(env),
                "RunAtLoad": True,
                "KeepAlive": {"SuccessfulExit": False},  # so that launchd does not undo `wloop stop`
                "ThrottleInterval": 30,
            }
        )

    async def _register(self) -> None:
        await self._unload()  # launchd reads the file only as it loads it
        await self._call("launchctl", "enable", f"{self._domain}/{self._LABEL}")

    async def _unload(self) -> None:
        await self._call("launchctl", "bootout", f"{self._domain}/{self._LABEL}", may_fail=True)


def own_service(environ: Mapping[str, str]) -> Service:
    return Launchd(environ) if sys.platform == "darwin" else Systemd(environ)


def _quoted(word: str) -> str:
    """systemd reads JSON's escapes, and takes `%` for a placeholder."""
    return json.dumps(word, ensure_ascii=False).replace("%", "%%")
