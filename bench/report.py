"""The rows of the report, and its Markdown."""

import math
import os
import platform
import time
from dataclasses import dataclass

import psutil

from tests.doubles.github.storage import git


@dataclass(frozen=True)
class Figure:
    measure: str
    wloop: str
    peer: str = ""


@dataclass(frozen=True)
class Feature:
    interface: str
    name: str
    small: float
    large: float


@dataclass(frozen=True)
class Failure:
    measure: str
    error: str


def span(seconds):
    if seconds >= 1:
        return f"{seconds:.2f} s" if seconds < 10 else f"{seconds:.1f} s"
    return f"{seconds * 1000:.1f} ms" if abs(seconds) < 0.01 else f"{seconds * 1000:.0f} ms"


def timing(measure, seconds, peer_seconds=0):
    if not peer_seconds:
        return Figure(measure, span(seconds))
    return Figure(measure, f"{span(seconds)} ({seconds / peer_seconds:.0%})", span(peer_seconds))


def p95(values):
    return sorted(values)[math.ceil(0.95 * len(values)) - 1]


def timed(action, *arguments, **options):
    began = time.monotonic()
    action(*arguments, **options)
    return time.monotonic() - began


def heading(seed):
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    memory = f"{psutil.virtual_memory().total / 2**30:.0f} GB, load {os.getloadavg()[0]:.1f} at the start"
    return f"{machine}, {memory}. Python {platform.python_version()}, {git('--version').strip()}. Seed {seed}."


def tables(rows):
    figures = [r for r in rows if isinstance(r, Figure)]
    features = [(r.interface, r.name, span(r.small), span(r.large)) for r in rows if isinstance(r, Feature)]
    failures = [(r.measure, r.error[:300]) for r in rows if isinstance(r, Failure)]
    parts = [
        _table(("Measure", "wloop", "reviewd"), [(r.measure, r.wloop, r.peer) for r in figures if r.peer]),
        _table(("Measure", "wloop"), [(r.measure, r.wloop) for r in figures if not r.peer]),
        _table(("Interface", "Feature", "Small", "Large"), features),
        _table(("Not measured", "Why"), failures),
    ]
    return "\n\n".join(filter(None, parts))


def _table(titles, rows):
    lines = [f"| {' | '.join(cells)} |" for cells in (titles, *rows)]
    return "\n".join([lines[0], "|---" * len(titles) + "|", *lines[1:]]) if rows else ""
