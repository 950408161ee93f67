"""`wloop service`: hands the daemon over to the system, and takes it back."""

import asyncio
import re
from collections.abc import Mapping

from wloop.cli.launch import PYTHON, stop_daemon
from wloop.cli.output import Output
from wloop.system.config_file import load_config
from wloop.system.home import Home
from wloop.system.service import own_service, service_environment

_MAY_BE_NEEDED = re.compile(
    r"(GH|GITHUB|GITEA|FORGEJO)_\w*TOKEN|(ANTHROPIC|OPENAI|AWS|CLAUDE_CODE_USE)_\w+|CLAUDE_CODE_OAUTH_TOKEN"
    r"|CODEX_API_KEY|(?i:https?_proxy)"
)


def install(home: Home, environ: Mapping[str, str], out: Output) -> None:
    tokens = {forge.token_env for forge in load_config(home.config_file).forges}
    service = own_service(environ)
    asyncio.run(service.install([*PYTHON, "wloop", "serve"], service_environment(home, environ)))
    stop_daemon(home)
    asyncio.run(service.start())
    out.line(f"The daemon now starts at login, from {service.file}")
    if left_out := sorted(name for name in environ if name in tokens or _MAY_BE_NEEDED.fullmatch(name)):
        out.line((f"The service does not get these from your shell: {', '.join(left_out)}.", "yellow"))
        out.line(f"Sign in with `gh auth login` and in the agent itself, or {service.how_to_set}.")


def uninstall(environ: Mapping[str, str], out: Output) -> None:
    service = own_service(environ)
    if service.file.exists():
        asyncio.run(service.uninstall())
        out.line(f"Removed {service.file}. Your reviews are kept, and any command starts the daemon.")
    else:
        out.line("No service is installed.")
