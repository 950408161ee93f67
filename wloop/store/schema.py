"""Opens the database, and brings it to this version's schema without risking what it holds."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from wloop.core.errors import NeedsUser

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("[0-9]*.sql"))


def inspect(path: Path, migrations: Sequence[Path] = MIGRATIONS, *, is_sound: bool = False) -> int:
    """Its schema's number, read without changing it. Refuses one that is damaged or from a newer wloop."""
    if not path.exists():
        return 0
    # Even a reader creates the side files, unless it is told that nothing else has the database open.
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)) as database:
            version: int = database.execute("PRAGMA user_version").fetchone()[0]
            health = "ok" if is_sound else database.execute("PRAGMA quick_check(1)").fetchone()[0]
    except sqlite3.DatabaseError as error:
        health = str(error)
    if health != "ok":
        fix = "It is left as it is. Put a backup in its place, or move it away to start afresh."
        raise NeedsUser(f"The database {path} is damaged: {' '.join(health.split())}.", fix)
    if version > len(migrations):
        cause = (
            f"The database {path} was written by a newer wloop (schema {version}; this one knows {len(migrations)})."
        )
        raise NeedsUser(cause, fix="It is left as it is. Upgrade wloop.")
    return version


def migrate(path: Path, migrations: Sequence[Path] = MIGRATIONS) -> None:
    version = inspect(path, migrations, is_sound=_is_vouched_for(path))
    path.touch(mode=0o600)  # SQLite gives its side files the same mode
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode = WAL")
        for number, migration in enumerate(migrations[version:], version + 1):
            if version:
                _back_up(database, path.with_name(f"{path.name}.before-{number}"))
            database.executescript(f"BEGIN; {migration.read_text()}; PRAGMA user_version = {number}; COMMIT;")


def vouch_for(path: Path) -> None:
    """Notes the file as a clean stop left it. The check reads every page, so a start skips it if nothing changed."""
    with suppress(OSError):
        path.with_suffix(".closed").touch(mode=0o600)
        path.with_suffix(".closed").write_text(fingerprint(path))


def _is_vouched_for(path: Path) -> bool:
    with suppress(OSError, ValueError):
        return path.with_suffix(".closed").read_text() == fingerprint(path)
    return False


def fingerprint(path: Path) -> str:
    """Changes with any write. A write-ahead log is there only while the database is open, or after a crash."""
    stat = path.stat()
    return f"{stat.st_ino} {stat.st_size} {stat.st_ctime_ns} {Path(f'{path}-wal').exists()}"


def _back_up(database: sqlite3.Connection, path: Path) -> None:
    path.touch(mode=0o600)
    with closing(sqlite3.connect(path)) as copy:
        database.backup(copy)
