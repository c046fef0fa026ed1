"""The user's own drawings, in SQLite. Each change is one transaction, so none is ever half made."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from digitpad.dataset import in_order
from digitpad.errors import InputError
from digitpad.files.formats.drawings import as_raw, parse_json, parse_label, parse_strokes
from digitpad.files.formats.raw import Raw
from digitpad.files.places import home
from digitpad.files.safety import FileError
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
        """Every sound drawing by its id, oldest first."""
        return self.read()[0]

    def read(self) -> tuple[dict[int, Drawing], str]:
        """Those, and a remark if any row is damaged. Such a row is left as it is."""
        if not self.path.exists():
            return {}, ""
        with self._connect() as db:
            query = "SELECT id, CAST(label AS TEXT), CAST(writer AS TEXT), CAST(strokes AS TEXT)"
            query += " FROM drawings ORDER BY id"
            rows = db.execute(query).fetchall() if self._has_schema(db) else []
        sound = {}
        for key, label, writer, strokes in rows:
            with suppress(InputError):
                if parse_label(label):
                    sound[key] = Drawing(parse_strokes(parse_json(strokes or "")), label, writer)
        lost = len(rows) - len(sound)
        return sound, f"left out {lost:,} of its {len(rows):,} drawings as damaged" * bool(lost)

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
            in_order(str(label) for (label,) in db.execute("SELECT DISTINCT label FROM drawings"))

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=30, isolation_level=None)) as db:
                db.text_factory = partial(str, encoding="utf-8", errors="replace")
                yield db
        except (OSError, sqlite3.Error, UnicodeError) as error:
            raise FileError(f"{self.path}: the drawings cannot be used ({error}).") from None

    def _has_schema(self, db: sqlite3.Connection) -> bool:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > SCHEMA_VERSION:
            raise FileError(f"{self.path}: it was saved by a newer digitpad; upgrade to open it.")
        return bool(version)


def read_raw(path: Path) -> Raw:
    drawings, remark = Gallery(path).read()
    return replace(as_raw(drawings.values()), remarks=(remark,))
