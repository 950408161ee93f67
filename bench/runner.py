"""Runs measures on one stage."""

import sys
import time
import traceback
from importlib import import_module

import pytest

from bench import report
from bench.stage import Stage


def run(names, seed, has_peer):
    """A measure that breaks is reported, and costs no other its figures."""
    rows = []
    with Stage(seed, has_peer) as stage:
        for name in names:
            began = time.monotonic()
            try:
                for row in import_module(f"bench.measures.{name}").measure(stage):
                    rows.append(row)
            except (Exception, pytest.skip.Exception) as error:  # the latter: a program is missing
                traceback.print_exc()
                rows.append(report.Failure(name, repr(error)))
            print(f"{name}: {time.monotonic() - began:.0f} s", file=sys.stderr)
    return rows
