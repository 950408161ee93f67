"""The real programs that tests drive, and an environment for them that is built from nothing."""

import importlib.util
import os
import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SYSTEM_PATH = os.pathsep.join(
    [
        str(Path(sys.executable).parent),
        str(ROOT / ".tools/bin"),
        "/usr/local/bin",
        "/usr/bin",
        "/bin",
        "/opt/homebrew/bin",
    ]
)


def missing(name):
    if os.environ.get("CI") == "true":
        pytest.fail(f"{name} is not installed")
    pytest.skip(f"{name} is not installed")


def program(*names):
    """The path of the first of these system programs. Skips the test without one, or fails it in CI."""
    path = os.pathsep.join([SYSTEM_PATH, os.environ.get("PATH", "")])
    return next((found for name in names if (found := shutil.which(name, path=path))), None) or missing(names[0])


def _bundled(package, path):
    spec = importlib.util.find_spec(package) or missing(package)
    return str(Path(spec.origin).parent / path)


def claude():
    return _bundled("claude_agent_sdk", "_bundled/claude")


def codex():
    return _bundled("codex_cli_bin", "bin/codex")


def clean_environment(home, model_url="http://127.0.0.1:9", **extra):
    """Holds nothing of the environment that runs the tests, so no agent ever sees a real credential."""
    home.mkdir(parents=True, exist_ok=True)
    gitconfig = home / ".gitconfig"
    if not gitconfig.exists():
        gitconfig.write_text("[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n")
    return {
        "HOME": str(home),
        "PATH": SYSTEM_PATH,
        "LANG": "C.UTF-8",
        "GIT_CONFIG_NOSYSTEM": "1",
        "ANTHROPIC_BASE_URL": model_url,
        "ANTHROPIC_API_KEY": "sk-ant-dummy",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "DISABLE_TELEMETRY": "1",
        "DISABLE_ERROR_REPORTING": "1",
        "DISABLE_AUTOUPDATER": "1",
        **extra,
    }
