"""The user's own drawings, in SQLite. Each change is one transaction, so none is ever half made."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from digitpad import progress
from digitpad.data.formats.drawing_files import as_raw, parse_json, parse_label, parse_strokes
from digitpad.data.formats.raw import Raw
from digitpad.data.safety import FileError
from digitpad.dataset import in_order
from digitpad.errors import InputError
from digitpad.ink.strokes import Drawing
from digitpad.places import home

SUFFIX = ".sqlite"
SCHEMA_VERSION = 1
SCHEMA = """
    CREATE TABLE drawings (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        label TEXT NOT NULL,
        writer TEXT,
        strokes TEXT NOT NULL
    )
"""
INSERT = "INSERT INTO drawings (id, label, writer, strokes) VALUES (?, ?, ?, ?)"
PATIENCE = 30  # seconds to wait for a lock


class StoredDrawing(NamedTuple):
    label: str | None
    writer: str | None
    strokes: str

    @classmethod
    def of(cls, drawing: Drawing) -> "StoredDrawing":
        return cls(drawing.label, drawing.writer, json.dumps([s.tolist() for s in drawing.strokes]))


Before = dict[int, StoredDrawing | None]
"""What a change found at each id that it touched. `restore` takes the change back with it."""


@dataclass(frozen=True)
class Gallery:
    path: Path = field(default_factory=lambda: home() / f"drawings{SUFFIX}")

    def drawings(self) -> dict[int, Drawing]:
        """Every sound drawing by its id, oldest first."""
        return self.read()[0]

    def read(self) -> tuple[dict[int, Drawing], str]:
        """Those, and a remark if any row is damaged. Such a row is left as it is."""
        if not self.path.exists():
            return {}, ""
        with self._transaction("DEFERRED") as (db, has_schema):
            query = "SELECT id, CAST(label AS TEXT), CAST(writer AS TEXT), CAST(strokes AS TEXT)"
            query += " FROM drawings ORDER BY id"
            rows = db.execute(query).fetchall() if has_schema else []
        sound = {}
        for key, label, writer, strokes in rows:
            with suppress(InputError):
                if parse_label(label):
                    sound[key] = Drawing(parse_strokes(parse_json(strokes or "")), label, writer)
        lost = len(rows) - len(sound)
        return sound, f"left out {lost:,} of its {len(rows):,} drawings as damaged" * bool(lost)

    def add(self, drawings: Iterable[Drawing]) -> Before:
        """Store the drawings that are not there yet."""
        rows = [StoredDrawing.of(drawing) for drawing in drawings]
        with self._change() as db:
            stored = set(db.execute("SELECT label, writer, strokes FROM drawings"))
            new = (row for row in rows if row not in stored)
            return {db.execute(INSERT, (None, *row)).lastrowid or 0: None for row in new}

    def teach(self, drawing: Drawing) -> Before:
        """Store it in place of the same ink under any label: the latest answer is the one meant."""
        row = StoredDrawing.of(drawing)
        with self._change() as db:
            same = db.execute("SELECT id FROM drawings WHERE strokes = ?", (row.strokes,))
            before = put(db, {key: None for (key,) in same.fetchall()})
            return before | {db.execute(INSERT, (None, *row)).lastrowid or 0: None}

    def relabel(self, ids: Iterable[int], label: str) -> Before:
        with self._change() as db:
            rows = {key: row_at(db, key) for key in ids}
            return put(db, {key: row._replace(label=label) for key, row in rows.items() if row})

    def delete(self, ids: Iterable[int]) -> Before:
        return self.restore(dict.fromkeys(ids))

    def restore(self, before: Before) -> Before:
        with self._change() as db:
            return put(db, before)

    @contextmanager
    def _change(self) -> Iterator[sqlite3.Connection]:
        with self._transaction("EXCLUSIVE") as (db, has_schema):
            if not has_schema:
                db.execute(SCHEMA)
                db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
            yield db
            # Past the limit on classes the gallery could not be shown, so the change is undone.
            in_order(str(label) for (label,) in db.execute("SELECT DISTINCT label FROM drawings"))

    @contextmanager
    def _transaction(self, kind: str) -> Iterator[tuple[sqlite3.Connection, bool]]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=0.1, isolation_level=None)) as db, db:
                db.text_factory = partial(str, encoding="utf-8", errors="replace")
                if (version := begin(db, kind)) > SCHEMA_VERSION:
                    newer = "it was saved by a newer digitpad; upgrade to open it."
                    raise FileError(f"{self.path}: {newer}")
                yield db, bool(version)
        except (OSError, sqlite3.Error, UnicodeError) as error:
            raise FileError(f"{self.path}: the drawings cannot be used ({error}).") from None


def begin(db: sqlite3.Connection, kind: str) -> int:
    """Wait for the lock in short turns, between which the wait can be cancelled."""
    deadline = monotonic() + PATIENCE
    while True:
        try:
            db.execute(f"BEGIN {kind}")
            return int(db.execute("PRAGMA user_version").fetchone()[0])
        except sqlite3.OperationalError as error:
            db.rollback()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or monotonic() > deadline:
                raise
        progress.report("Waiting for another program to let go of your drawings")


def row_at(db: sqlite3.Connection, key: int) -> StoredDrawing | None:
    query = "SELECT label, writer, strokes FROM drawings WHERE id = ?"
    return StoredDrawing(*found) if (found := db.execute(query, (key,)).fetchone()) else None


def put(db: sqlite3.Connection, rows: Before) -> Before:
    before = {key: row_at(db, key) for key in rows}
    db.executemany("DELETE FROM drawings WHERE id = ?", [(key,) for key in rows])
    db.executemany(INSERT, [(key, *row) for key, row in rows.items() if row])
    return before


def read_raw(path: Path) -> Raw:
    drawings, remark = Gallery(path).read()
    return replace(as_raw(drawings.values(), path), changes=(remark,))
