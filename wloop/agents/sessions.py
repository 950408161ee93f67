"""Removes the files in which the agents keep a session."""

import contextlib
import re
import shutil
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from wloop.core.model.agent import AgentName
from wloop.system.sandbox.policy import home_of

_SESSION_ID = re.compile(r"[0-9a-f-]{32,36}")  # anything else could name other files
_FOLDERS: dict[AgentName, tuple[str, str]] = {
    "claude": ("CLAUDE_CONFIG_DIR", ".claude"),
    "codex": ("CODEX_HOME", ".codex"),
}
_FILES: dict[AgentName, tuple[str, ...]] = {
    "claude": ("projects/*/{}.jsonl", "projects/*/{}", "session-env/{}", "file-history/{}", "debug/{}.txt"),
    "codex": ("sessions/*/*/*/rollout-*-{}.jsonl*",),
}


def remove_sessions(sessions: Iterable[tuple[AgentName, str]], environ: Mapping[str, str]) -> None:
    for agent, session in sessions:
        variable, usual = _FOLDERS[agent]
        folder = Path(environ.get(variable) or home_of(environ) / usual)
        for pattern in _FILES[agent] if _SESSION_ID.fullmatch(session) else ():
            for path in list(folder.glob(pattern.format(session))):
                with contextlib.suppress(OSError):
                    _remove(path)
                    if path.parent.parent == folder / "projects":  # each workspace has one, which goes once it is empty
                        path.parent.rmdir()
                        shutil.rmtree(_logs(environ) / path.parent.name / "mcp-logs-wloop")
                        (_logs(environ) / path.parent.name).rmdir()


def _logs(environ: Mapping[str, str]) -> Path:
    """Claude Code keeps its logs of wloop's tools here, in a folder for each workspace."""
    home = home_of(environ)
    cache = home / "Library/Caches" if sys.platform == "darwin" else environ.get("XDG_CACHE_HOME") or home / ".cache"
    return Path(cache, "claude-cli-nodejs")


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink()
