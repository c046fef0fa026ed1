"""The user's own drawings, in SQLite. Each change is one transaction, so none is ever half made."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from digitpad.data.formats.drawings_database import (
    SCHEMA_VERSION,
    SUFFIX,
    read_database,
    transaction,
)
from digitpad.dataset import in_order
from digitpad.ink.strokes import Drawing
from digitpad.places import home

SCHEMA = """
    CREATE TABLE drawings (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        label TEXT NOT NULL,
        writer TEXT,
        strokes TEXT NOT NULL
    )
"""
INSERT = "INSERT INTO drawings (id, label, writer, strokes) VALUES (?, ?, ?, ?)"


class StoredDrawing(NamedTuple):
    """A drawing as the table holds it, with its strokes as JSON."""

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
    """The drawings in one database. Each change returns what it replaced, so it can be undone."""

    path: Path = field(default_factory=lambda: home() / f"drawings{SUFFIX}")

    def drawings(self) -> dict[int, Drawing]:
        """Every sound drawing by its id, oldest first."""
        drawings, _ = read_database(self.path)
        return drawings

    def add(self, drawings: Iterable[Drawing]) -> Before:
        """Store the drawings that are not there yet."""
        rows = [StoredDrawing.of(drawing) for drawing in drawings]
        with self._change() as database:
            stored = set(database.execute("SELECT label, writer, strokes FROM drawings"))
            new_ids = [insert(database, row) for row in rows if row not in stored]
            return dict.fromkeys(new_ids)

    def teach(self, drawing: Drawing) -> Before:
        """Store a drawing in place of the same ink under any label: the latest answer is meant."""
        row = StoredDrawing.of(drawing)
        with self._change() as database:
            same_ink = database.execute("SELECT id FROM drawings WHERE strokes = ?", (row.strokes,))
            before = put(database, {key: None for (key,) in same_ink.fetchall()})
            before[insert(database, row)] = None
            return before

    def relabel(self, ids: Iterable[int], label: str) -> Before:
        with self._change() as database:
            rows = {key: row_at(database, key) for key in ids}
            relabelled: Before = {
                key: row._replace(label=label) for key, row in rows.items() if row
            }
            return put(database, relabelled)

    def delete(self, ids: Iterable[int]) -> Before:
        return self.restore(dict.fromkeys(ids))

    def restore(self, before: Before) -> Before:
        """Take a change back. The result takes that back in its turn."""
        with self._change() as database:
            return put(database, before)

    @contextmanager
    def _change(self) -> Iterator[sqlite3.Connection]:
        with transaction(self.path, "EXCLUSIVE") as (database, has_schema):
            if not has_schema:
                database.execute(SCHEMA)
                database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
            yield database
            # Past the limit on classes the gallery could not be shown, so this undoes the change.
            labels = database.execute("SELECT DISTINCT label FROM drawings")
            in_order(str(label) for (label,) in labels)


def insert(database: sqlite3.Connection, row: StoredDrawing) -> int:
    """Add a row, and give its new id."""
    return database.execute(INSERT, (None, *row)).lastrowid or 0


def row_at(database: sqlite3.Connection, key: int) -> StoredDrawing | None:
    query = "SELECT label, writer, strokes FROM drawings WHERE id = ?"
    row = database.execute(query, (key,)).fetchone()
    return StoredDrawing(*row) if row else None


def put(database: sqlite3.Connection, rows: Before) -> Before:
    """Give each id its row, or none. Return what those ids had before."""
    before = {key: row_at(database, key) for key in rows}
    database.executemany("DELETE FROM drawings WHERE id = ?", [(key,) for key in rows])
    database.executemany(INSERT, [(key, *row) for key, row in rows.items() if row])
    return before
