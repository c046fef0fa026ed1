"""The edits of every data set, in one database in the user's folder.

Each edit is an entry of its own, and only the entries that change are written. So two windows can
edit one data set, and neither loses what the other did.
"""

import json
import os
import sqlite3
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

import numpy as np

from digitpad.data.editing import NO_EDITS, AddedSheet, Edits, RowEdit, RowId
from digitpad.data.editing.samples import Sample, are_of_same_data
from digitpad.data.safety import FileError
from digitpad.engine.arrays import SIDE, Images
from digitpad.places import home
from digitpad.store.writing import changing

FORMAT_VERSION = 1
MNIST_ID = "MNIST"
SECONDS_TO_WAIT = 10  # for another window's lock
CREATE_TABLE = """
    CREATE TABLE IF NOT EXISTS edits (
        data_set TEXT NOT NULL, field TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL,
        PRIMARY KEY (data_set, field, key)
    )
"""
CREATE_SAMPLES = """
    CREATE TABLE IF NOT EXISTS samples (
        data_set TEXT NOT NULL, sample TEXT NOT NULL, PRIMARY KEY (data_set, sample)
    )
"""


class EditEntry(NamedTuple):
    """One item of a field of `Edits`. A value of None stands for its absence."""

    field: str
    key: Any
    value: Any


def changed_entries(before: Edits, after: Edits) -> list[EditEntry]:
    """The entries that turn one value of `Edits` into another."""
    entries = []
    for field in fields(Edits):
        old = getattr(before, field.name)
        new = getattr(after, field.name)
        keys = [key for key in {**old, **new} if old.get(key) != new.get(key)]
        entries += [EditEntry(field.name, key, new.get(key)) for key in keys]
    return entries


def with_entries(edits: Edits, entries: Sequence[EditEntry]) -> Edits:
    items = {field.name: dict(getattr(edits, field.name)) for field in fields(Edits)}
    for entry in entries:
        if entry.value is None:
            items[entry.field].pop(entry.key, None)
        else:
            items[entry.field][entry.key] = entry.value
    return replace(edits, **items)


def data_set_id(paths: Sequence[Path]) -> str:
    """Files that are opened together have the id of their folder, and so share its edits."""
    resolved = [path.resolve() for path in paths]
    is_on_one_drive = len({path.anchor for path in resolved}) == 1
    place = os.path.commonpath(resolved) if is_on_one_drive else resolved[0].parent
    return Path(place).as_uri()  # which is plain text, whatever bytes the name has


def path_of(data_set: str) -> Path:
    """The path that `data_set_id` made an id of."""
    address = urlsplit(data_set)
    host = f"//{address.netloc}" if address.netloc else ""
    return Path(url2pathname(host + address.path))


class EditStore:
    """Reading and writing may wait for another window, so call them in a job."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home() / "edits.sqlite"

    def read(self, data_set: str) -> Edits:
        if not self.path.exists():
            return NO_EDITS
        with self._connection() as database:
            if not version_of(database):  # another window is making it
                return NO_EDITS
            query = "SELECT field, key, value FROM edits WHERE data_set = ? ORDER BY rowid"
            stored = database.execute(query, [data_set]).fetchall()
        try:
            return with_entries(NO_EDITS, [decoded(*texts) for texts in stored])
        except (ValueError, TypeError, KeyError, zlib.error):
            raise FileError(self.path, "an edit in it is damaged.") from None

    def write(self, data_set: str, entries: Sequence[EditEntry]) -> None:
        """Write all of the entries, or none."""
        with self._transaction() as database:
            for entry in entries:
                place = [data_set, entry.field, json.dumps(entry.key)]
                database.execute(
                    "DELETE FROM edits WHERE data_set = ? AND field = ? AND key = ?", place
                )
                if entry.value is not None:
                    value = json.dumps(entry.value, default=sheet_as_json)
                    database.execute("INSERT INTO edits VALUES (?, ?, ?, ?)", [*place, value])

    def write_sample(self, data_set: str, sample: Sample) -> None:
        """Note what a data set holds, so that its edits can follow it if it moves."""
        with self._transaction() as database:
            database.execute("REPLACE INTO samples VALUES (?, ?)", [data_set, json.dumps(sample)])

    def carry_over(self, data_set: str, sample: Sample) -> Path | None:
        """Give a data set the edits of the same rows at a path that is gone, and return that."""
        earlier = self._earlier_id(sample)
        if not earlier:
            return None
        with self._transaction() as database:
            for table in ("edits", "samples"):
                move = f"UPDATE OR IGNORE {table} SET data_set = ? WHERE data_set = ?"
                database.execute(move, [data_set, earlier])
        return path_of(earlier)

    def _earlier_id(self, sample: Sample) -> str | None:
        """The id of the latest edited data set that had these rows, and whose path is gone."""
        if not self.path.exists():
            return None
        with self._connection() as database:
            if not database.execute("PRAGMA table_info(samples)").fetchall():
                return None
            query = """
                SELECT data_set, sample FROM samples
                WHERE data_set IN (SELECT data_set FROM edits) ORDER BY rowid DESC
            """
            stored = database.execute(query).fetchall()
        for data_set, text in stored:
            with suppress(ValueError, TypeError, OSError):  # what cannot be read proves nothing
                if are_of_same_data(sample, json.loads(text)) and not path_of(data_set).exists():
                    return str(data_set)
        return None

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with changing(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._connection() as database, database:
            database.execute("BEGIN IMMEDIATE")
            database.execute(CREATE_TABLE)
            database.execute(CREATE_SAMPLES)
            database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            yield database

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, SECONDS_TO_WAIT)) as database:
                if version_of(database) > FORMAT_VERSION:
                    raise FileError(self.path, "a newer digitpad wrote it; update this one.")
                yield database
        except sqlite3.Error as error:
            raise FileError(self.path, f"it cannot be used ({error}).") from None


def version_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def decoded(field: str, key_text: str, value_text: str) -> EditEntry:
    key = json.loads(key_text)
    value = json.loads(value_text)
    if field == "rows":
        return EditEntry(field, RowId(*key), RowEdit(*value))
    if field == "sheets":
        images = unpacked(value["fine"]), unpacked(value["broad"])
        return EditEntry(field, key, AddedSheet(key, tuple(value["labels"]), *images))
    return EditEntry(field, key, value)


def sheet_as_json(sheet: AddedSheet) -> dict[str, Any]:
    return {
        "labels": sheet.labels,
        "fine": packed(sheet.fine_images),
        "broad": packed(sheet.broad_images),
    }


def packed(images: Images) -> str:
    return b64encode(zlib.compress(images.tobytes())).decode()


def unpacked(text: str) -> Images:
    return np.frombuffer(zlib.decompress(b64decode(text)), np.uint8).reshape(-1, SIDE, SIDE)
