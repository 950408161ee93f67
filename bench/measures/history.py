"""What 5,000 finished pull requests, with 50,000 turns, cost a start and a pause."""

import sqlite3
from contextlib import closing
from statistics import median

import psutil

from bench.fleet import Fleet
from bench.report import Figure, span

FINISHED = 5_000
ORIGINALS = 20  # these are finished by the daemon, and the rest are copies of their rows
TIMES = 5
_TABLES = ("watch", "round", "turn", "finding", "note")
_IDS = ("id", "watch_id", "round_id")


def measure(stage):
    station = stage.station("history")
    none = _costs(station)
    fleet = Fleet(station, ORIGINALS)
    for _, proposal in fleet.members:
        station.run("untrack", proposal)
    with closing(sqlite3.connect(station.home.database)) as database:
        station.until(lambda: not database.execute("SELECT 1 FROM watch WHERE NOT is_cleared").fetchall())
        station.run("stop")
        with database:
            _multiply(database)
    for name, before, after in zip(("Start", "`pause`"), none, _costs(station), strict=True):
        shown = f"{span(after)} ({span(before)} with none)"
        name = f"{name} after 5,000 finished pull requests, the daemon's CPU"
        yield Figure(name, shown)


def _multiply(database):
    step = 1 + max(database.execute(f"SELECT max(id) FROM {table}").fetchone()[0] for table in _TABLES)
    own = {
        "key": "key || ' ' || :shift",
        "pull_request": "json_set(pull_request, '$.address.number', id + :shift, '$.id', 'copy ' || (id + :shift))",
    }
    for table in _TABLES:
        columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
        values = ", ".join(f"{name} + :shift" if name in _IDS else own.get(name, name) for name in columns)
        shifts = [{"shift": copy * step} for copy in range(1, FINISHED // ORIGINALS)]
        database.executemany(f"INSERT INTO {table} SELECT {values} FROM {table} WHERE id < {step}", shifts)


def _costs(station):
    """The medians of a start until the views are served, and of a pause of all."""
    starts, pauses = [], []
    for _ in range(TIMES):
        serving = station.start("serve")
        serving.stdout.readline()
        station.client.get("/status")
        daemon = psutil.Process(serving.pid)
        starts.append(_cpu(daemon))
        station.until(lambda daemon=daemon: daemon.cpu_percent(0.5) < 5)  # the MCP library has loaded
        before = _cpu(daemon)
        station.run("pause")
        pauses.append(_cpu(daemon) - before)
        station.run("resume")
        station.run("stop")
    return median(starts), median(pauses)


def _cpu(process):
    return sum(process.cpu_times()[:2])
