"""Runs in reviewd's own Python: the `reviewd` command, aimed at the first argument and with no update check."""

import sys

from reviewd import cli
from reviewd.providers import github

github.GH_API_BASE = sys.argv.pop(1)
cli._check_for_updates = lambda: None
cli.main()
