"""Plays stories, and keeps their database as this schema's fixture: `python -m tests.reliability.make_database`.

The fixture of a schema that has been released is never made again.
"""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from tests.programs import ROOT
from tests.reliability import stories
from tests.reliability.rig import code, rigs
from wloop.store.schema import MIGRATIONS

DATABASES = Path(__file__).with_name("databases")


def fill(rig):
    for story in (stories.follow_up, stories.answer, stories.approval, stories.proof, stories.address):
        list(story(rig))
    rig.reviewed("leak", asks=True)
    rig.close_gate()
    rig.reviewed("leak")
    rig.ask("kill_agent")
    rig.settle()
    rig.open_gate()
    rig.pull(code()).request_review()
    rig.reviewed().push(code("race"))
    rig.jump(60)
    list(stories.merge(rig))
    rig.post("/intakes", kind="review", target=f"{rig.repo.url}/pull/999")
    rig.post("/pause", paused=True)


def main():
    with rigs() as open_rig, open_rig() as rig:
        fill(rig)
        with closing(sqlite3.connect(rig.home.database)) as database:
            dump = "\n".join([*database.iterdump(), f"PRAGMA user_version = {len(MIGRATIONS)};", ""])
    for local, plain in ((rig.folder, "/home/me"), (sys.executable, "python"), (ROOT, "/home/me/src/wloop")):
        dump = dump.replace(str(local), plain)
    (DATABASES / f"{len(MIGRATIONS):03}.sql").write_text(dump)


if __name__ == "__main__":
    main()
