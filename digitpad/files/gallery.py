"""The user's own drawings, in SQLite. Each change is one transaction, so none is ever half made."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from digitpad.engine.dataset import Dataset, Split, in_order
from digitpad.files.drawings import as_dataset, parse_strokes
from digitpad.files.places import home
from digitpad.files.safety import FileError, reading
from digitpad.ink.strokes import Drawing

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


@dataclass(frozen=True)
class Gallery:
    path: Path = field(default_factory=lambda: home() / f"drawings{SUFFIX}")

    def drawings(self) -> dict[int, Drawing]:
        """Every drawing by its id, oldest first."""
        if not self.path.exists():
            return {}
        with self._connect() as db:
            query = "SELECT id, label, writer, strokes FROM drawings ORDER BY id"
            rows = db.execute(query).fetchall() if self._has_schema(db) else []
        with reading(self.path, "a database of drawings"):
            return {
                key: Drawing(parse_strokes(json.loads(strokes)), label, writer)
                for key, label, writer, strokes in rows
            }

    def add(self, drawings: Iterable[Drawing]) -> list[int]:
        """Store the drawings that are not there yet, and return their ids."""
        rows = [(d.label, d.writer, json.dumps([s.tolist() for s in d.strokes])) for d in drawings]
        with self._change() as db:
            stored = set(db.execute("SELECT label, writer, strokes FROM drawings"))
            insert = "INSERT INTO drawings (label, writer, strokes) VALUES (?, ?, ?)"
            return [db.execute(insert, row).lastrowid or 0 for row in rows if row not in stored]

    def relabel(self, ids: Iterable[int], label: str) -> None:
        with self._change() as db:
            db.executemany("UPDATE drawings SET label = ? WHERE id = ?", [(label, i) for i in ids])

    def delete(self, ids: Iterable[int]) -> None:
        with self._change() as db:
            db.executemany("DELETE FROM drawings WHERE id = ?", [(i,) for i in ids])

    @contextmanager
    def _change(self) -> Iterator[sqlite3.Connection]:
        with self._connect() as db, db:
            db.execute("BEGIN IMMEDIATE")  # another window waits here for its turn
            if not self._has_schema(db):
                db.execute(SCHEMA)
                db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
            yield db
            # Past the limit on classes the gallery could not be shown, so the change is undone.
            in_order(label for (label,) in db.execute("SELECT DISTINCT label FROM drawings"))

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=30, isolation_level=None)) as db:
                yield db
        except (OSError, sqlite3.Error, UnicodeError) as error:
            raise FileError(f"{self.path}: the drawings cannot be used ({error}).") from None

    def _has_schema(self, db: sqlite3.Connection) -> bool:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > SCHEMA_VERSION:
            raise FileError(f"{self.path}: it was saved by a newer digitpad; upgrade to open it.")
        return bool(version)


def read_gallery_data(path: Path, split: Split) -> Dataset:
    return as_dataset(str(path), Gallery(path).drawings().values())
