"""reviewd, the nearest peer: its own Python, its own checkout, and the station's GitHub, model and Claude Code."""

import base64
import json
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests import programs
from tests.doubles.github.storage import git

RELEASE = "reviewd==0.8.0"
ENVIRONMENT = programs.ROOT / ".tools/reviewd"
PYTHON = ENVIRONMENT / "bin/python"
LAUNCHER = Path(__file__).with_name("peer_launcher.py")
PATIENCE = 600


def install():
    """Whether it is there, by now."""
    if _succeeds(PYTHON, "-c", "import reviewd"):
        return True
    print(f"Installing {RELEASE} into {ENVIRONMENT}", file=sys.stderr)
    shutil.rmtree(ENVIRONMENT, ignore_errors=True)
    pythons = ("python3.12", "python3.13", "python3.14", "python3")
    is_new_enough = "import sys; sys.exit(sys.version_info < (3, 12))"
    if python := next((name for name in pythons if _succeeds(name, "-c", is_new_enough)), None):
        make = [python, "-m", "venv", ENVIRONMENT]
    else:
        make = ["micromamba", "create", "-y", "-p", ENVIRONMENT, "-c", "conda-forge", "python=3.12", "pip"]
    if _succeeds(*make) and _succeeds(PYTHON, "-m", "pip", "install", RELEASE):
        return True
    print("Going on without reviewd: it needs PyPI, and Python 3.12 or micromamba on PATH.", file=sys.stderr)
    return False


def _succeeds(*command):
    try:
        return subprocess.run(command, capture_output=True, timeout=PATIENCE).returncode == 0
    except FileNotFoundError:
        return False


class Peer:
    """With its defaults, except that it puts every finding on its line, as wloop does."""

    def __init__(self, station, project):
        github, self._name = station.github, project.repo.name
        self._folder = station.folder / "peer" / self._name
        checkout = project.repo.clone(self._folder / "checkout")
        credential = base64.b64encode(f"x-access-token:{github.token}".encode()).decode()
        git("config", "http.extraHeader", f"Authorization: Basic {credential}", cwd=checkout)
        config = {
            "github": {"token": github.token},
            "state_db": str(self._folder / "state.db"),
            "inline_comments_for": ["critical", "suggestion"],
            "repos": [{"name": self._name, "path": str(checkout), "provider": "github"}],
        }
        (self._folder / "config.yaml").write_text(json.dumps(config))
        self._command = [PYTHON, "-P", LAUNCHER, f"{github.url}/api/v3", "--config", self._folder / "config.yaml"]
        self._how = {"env": station.environ, "cwd": checkout, "stdin": subprocess.DEVNULL}

    def review(self, proposal):
        command = [*self._command, "pr", self._name, str(proposal.pull.number)]
        ran = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, **self._how)
        assert "Finished review" in ran.stderr and "Traceback" not in ran.stderr, ran.stderr

    @contextmanager
    def watching(self):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([*self._command, "watch"], **quiet, **self._how) as process:
            try:
                yield
            finally:
                process.terminate()
