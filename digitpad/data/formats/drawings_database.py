"""Open and read the SQLite database in which the window keeps a user's drawings."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Literal

from digitpad import progress
from digitpad.data.formats.drawing_files import as_raw, parse_json, parse_label, parse_strokes
from digitpad.data.formats.raw import Raw
from digitpad.data.safety import FileError
from digitpad.errors import InputError
from digitpad.ink.strokes import Drawing

SUFFIX = ".sqlite"
SCHEMA_VERSION = 1
PATIENCE = 30  # seconds to wait for a lock
# SQLite lets any column hold any type, and another program may have put numbers in them.
EVERY_ROW = """
    SELECT id, CAST(label AS TEXT), CAST(writer AS TEXT), CAST(strokes AS TEXT)
    FROM drawings ORDER BY id
"""

Locking = Literal["DEFERRED", "EXCLUSIVE"]


def read_database(path: Path) -> tuple[dict[int, Drawing], str]:
    """Every sound drawing by its id, oldest first; and a remark, if any row is damaged.

    A damaged row is left out here, and left as it is in the file.
    """
    if not path.exists():
        return {}, ""
    with transaction(path, "DEFERRED") as (database, has_schema):
        rows = database.execute(EVERY_ROW).fetchall() if has_schema else []
    sound = {}
    for key, label, writer, strokes in rows:
        with suppress(InputError):
            if parse_label(label):
                sound[key] = Drawing(parse_strokes(parse_json(strokes or "")), label, writer)
    lost = len(rows) - len(sound)
    remark = f"left out {lost:,} of its {len(rows):,} drawings as damaged" if lost else ""
    return sound, remark


def read_raw(path: Path) -> Raw:
    drawings, remark = read_database(path)
    return replace(as_raw(drawings.values(), path), changes=(remark,))


@contextmanager
def transaction(path: Path, locking: Locking) -> Iterator[tuple[sqlite3.Connection, bool]]:
    """A connection, and whether its table exists. Changes are kept if the block ends well."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        database = sqlite3.connect(path, timeout=0.1, isolation_level=None)
        with closing(database), database:
            database.text_factory = partial(str, encoding="utf-8", errors="replace")
            version = begin(database, locking)
            if version > SCHEMA_VERSION:
                raise FileError(path, "it was saved by a newer digitpad; upgrade to open it.")
            yield database, version > 0
    except (OSError, sqlite3.Error, UnicodeError) as error:
        raise FileError(path, f"the drawings cannot be used ({error}).") from None


def begin(database: sqlite3.Connection, locking: Locking) -> int:
    """Start a transaction, and give the schema's version.

    It waits for the lock in short turns, between which the wait can be cancelled.
    """
    deadline = monotonic() + PATIENCE
    while True:
        try:
            database.execute(f"BEGIN {locking}")
            return int(database.execute("PRAGMA user_version").fetchone()[0])
        except sqlite3.OperationalError as error:
            database.rollback()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or monotonic() > deadline:
                raise
        progress.report("Waiting for another program to let go of your drawings")
