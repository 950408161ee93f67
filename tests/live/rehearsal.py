"""The GitHub double, set up as `make live` expects GitHub to be. `python -m tests.live.rehearsal` runs it all there."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.doubles.github import GitHub
from tests.live.settings import PAUSE, REPO, TEAM, TOKENS
from tests.programs import ROOT, SYSTEM_PATH


def variables_for(github):
    """The double is made to lag and to throttle as well, so that the waiting is rehearsed."""
    repo = github.repo("acme/scratch")
    github.viewer = "reviewer"  # no test may count on the logins that the double usually has
    github.other_accounts = {f"ghp_{'dummy1' * 6}": "author", f"ghp_{'dummy2' * 6}": "colleague"}
    repo.associations = dict.fromkeys([github.viewer, *github.other_accounts.values()], "MEMBER")
    github.lag.reads = 1
    github.throttle("POST .*/pulls$", retry_after=0)
    github.throttle("POST .*/reviews$", retry_after=0)
    tokens = dict(zip(TOKENS.values(), [github.token, *github.other_accounts], strict=True))
    return {REPO: repo.url, TEAM: "core", PAUSE: "0", **tokens}


def run_live(variables, *words, **how):
    environment = {"PATH": os.pathsep.join([SYSTEM_PATH, os.environ["PATH"]]), "CI": os.environ.get("CI", "")}
    command = [sys.executable, "-m", "tests.live", *words]
    return subprocess.run(command, cwd=ROOT, env=environment | variables, text=True, timeout=600, **how)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, GitHub(Path(folder)) as double:
        sys.exit(run_live(variables_for(double) | {PAUSE: "0.01"}, *sys.argv[1:]).returncode)
