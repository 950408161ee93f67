"""The environment and the settings that every git call gets."""

import os
from collections.abc import Iterable, Mapping

Settings = Iterable[tuple[str, str]]

# Who the person is and how they reach a server. The rest of GIT_* points at another repository, changes the
# output, or traces the token.
_KEPT = (
    "GIT_ALLOW_PROTOCOL",
    "GIT_AUTHOR_EMAIL",
    "GIT_AUTHOR_NAME",
    "GIT_COMMITTER_EMAIL",
    "GIT_COMMITTER_NAME",
    "GIT_CONFIG_COUNT",
    "GIT_CONFIG_GLOBAL",
    "GIT_CONFIG_KEY_",
    "GIT_CONFIG_NOSYSTEM",
    "GIT_CONFIG_SYSTEM",
    "GIT_CONFIG_VALUE_",
    "GIT_EXEC_PATH",
    "GIT_HTTP_",
    "GIT_PROXY_",
    "GIT_SSH",
    "GIT_SSL_",
)

_FIXED = {
    "LC_ALL": "C",  # we recognise failures by their English messages
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
    "GIT_EDITOR": "false",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_OPTIONAL_LOCKS": "0",  # looking at the person's checkout must not rewrite its index
}

_SETTINGS = {
    "core.hooksPath": os.devnull,
    "core.fsmonitor": "false",
    "submodule.recurse": "false",
    "fetch.recurseSubmodules": "false",
    "push.recurseSubmodules": "no",
    "gc.auto": "0",
    "maintenance.auto": "false",
    "core.filesRefLockTimeout": "5000",
    "core.packedRefsTimeout": "5000",
    "core.quotePath": "false",
    "color.ui": "false",
    "i18n.logOutputEncoding": "UTF-8",
    "log.showSignature": "false",
}

# The person names these programs, but a pull request's attributes pick them and feed them.
DRIVER_KEYS = r"^(filter|merge|hook)\..+\.(clean|smudge|process|required|driver|command)$"
_SWITCHED_OFF = {
    "filter": {"clean": "", "smudge": "", "process": "", "required": "false"},
    "merge": {"driver": "false"},
    "hook": {"enabled": "false"},
}


def drivers_off(keys: Iterable[str]) -> Settings:
    """The settings that switch off every driver that these `DRIVER_KEYS` belong to."""
    for driver in {key.rpartition(".")[0] for key in keys}:
        for name, value in _SWITCHED_OFF[driver.partition(".")[0]].items():
            yield f"{driver}.{name}", value


def git_environment(environ: Mapping[str, str], settings: Settings = ()) -> dict[str, str]:
    """Builds git's environment. Settings go here and not in `-c`, since any user can read an argument list."""
    env = {name: value for name, value in environ.items() if not name.startswith("GIT_") or name.startswith(_KEPT)}
    count = int(env.get("GIT_CONFIG_COUNT") or 0)
    for key, value in (*_SETTINGS.items(), *settings):
        env[f"GIT_CONFIG_KEY_{count}"], env[f"GIT_CONFIG_VALUE_{count}"] = key, value
        count += 1
    return env | _FIXED | {"GIT_CONFIG_COUNT": str(count)}
