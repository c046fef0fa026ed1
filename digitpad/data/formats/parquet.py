"""Parquet: Hugging Face's column of encoded pictures, a column of arrays, or a column a pixel."""

import json
from collections.abc import Collection, Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from arro3.core import ChunkedArray, Field, Table

from digitpad import progress
from digitpad.data.formats.arrow_columns import (
    as_array,
    as_texts,
    as_vector,
    is_number,
    is_plain,
    stored_files,
)
from digitpad.data.formats.parquet_footer import stated_size
from digitpad.data.formats.picture_files import decode
from digitpad.data.formats.raw import Labels, Listing, Raw, StoredPictures, StoredTable, compact
from digitpad.data.formats.unpacking import run_apart
from digitpad.data.labels import LABEL_NAMES
from digitpad.data.safety import check_rows, check_size, decoding
from digitpad.engine.arrays import Array
from digitpad.errors import InputError

BATCH_BYTES = 20_000_000


def read_parquet(*shards: Path) -> Raw:
    with decoding():
        table = load(shards)
        columns = dict(zip(table.column_names, table.columns, strict=True))
        fields = {name: table.field(at) for at, name in enumerate(table.column_names)}
        class_columns = class_labels(table.schema.metadata, columns)
        label_column = choose_label_column(class_columns, columns)
        class_names = class_columns.get(label_column or "", {})

        plain = {name: column for name, column in columns.items() if is_plain(column.type)}
        holders = [name for name in columns if name not in plain and name != label_column]
        if not holders:
            return Raw(as_sheet(plain, len(table), label_column), class_names=lambda: class_names)
        *smaller, largest = sorted(holders, key=lambda name: columns[name].nbytes)
        images = as_images(columns[largest], fields[largest])

    def labels() -> Labels | None:
        with decoding():
            if label_column:
                return as_array(columns[label_column], fields[label_column])
            cells = [[name, *as_texts(column)] for name, column in plain.items()]
        rows = [list(row) for row in zip(*cells, strict=True)]
        return Listing(shards[0].name, rows) if rows else None

    changes = tuple(f"skipped the column “{name}”" for name in smaller)
    return Raw(images, labels, lambda: class_names, changes=changes)


def class_labels(metadata: Any, columns: Collection[str]) -> dict[str, dict[str, str]]:
    """Hugging Face's ClassLabel columns, each with the name that each of its numbers stands for."""
    found = {}
    with suppress(TypeError, LookupError, ValueError, AttributeError):
        features = json.loads(metadata[b"huggingface"])["info"]["features"]
        for column, feature in features.items():
            if column in columns and isinstance(feature, dict) and "names" in feature:
                names = {str(number): str(name) for number, name in enumerate(feature["names"])}
                found[column] = names | {"-1": ""}  # its number for a row without a label
    return found


def choose_label_column(class_columns: Collection[str], columns: Collection[str]) -> str | None:
    """The one column that the metadata or its name calls the label; None if that is not one."""
    if len(class_columns) == 1:
        return next(iter(class_columns))
    named = [name for name in class_columns or columns if name.lower() in LABEL_NAMES]
    return named[0] if len(named) == 1 else None


def load(shards: Sequence[Path]) -> Table:
    """The files' rows as one Arrow table, which is refused as soon as it passes a limit."""
    from arro3.io import read_ipc_stream  # this takes too long to import at every launch

    with TemporaryDirectory(prefix="digitpad-") as temporary:
        folder = Path(temporary)
        plan = folder / "plan.json"
        plan.write_text(json.dumps(plan_reading(shards)), "ascii")
        run_apart("parquet", plan, folder, shown_name=shards[0].name)
        batches = []
        schemas = []
        for stream in sorted(folder.glob("*.arrows")):
            with stream.open("rb") as file:
                reader = read_ipc_stream(file)
                schemas.append(reader.schema)
                for batch in reader:
                    batches.append(batch)
                    progress.report(f"Reading {shards[0].name}")
    if not batches:
        raise InputError("it holds no images.")
    first = schemas[0]
    if any(other.names != first.names or other.types != first.types for other in schemas):
        raise InputError("its shards have different columns.")
    table = Table.from_batches(batches, schema=first)
    check_rows(table.num_rows)
    return table


def plan_reading(shards: Sequence[Path]) -> list[tuple[str, int]]:
    """Check the sizes that the files state, and give each with how many rows to read at once."""
    plan = []
    rows = 0
    size = 0
    for shard in shards:
        stated = stated_size(shard)
        rows += stated.rows
        check_rows(rows)
        size += stated.unpacked_bytes
        check_size(size)
        batch_rows = BATCH_BYTES // max(stated.row_bytes, 1)
        plan.append((str(shard), min(max(batch_rows, 64), 4096)))
    return plan


def as_images(column: ChunkedArray, field: Field) -> StoredPictures | Array:
    files = stored_files(column, field.name)
    if files is None:
        return as_array(column, field)
    return StoredPictures(len(files), lambda row: decode(BytesIO(files[row]), f"row {row + 1:,}"))


def as_sheet(columns: dict[str, ChunkedArray], count: int, label_column: str | None) -> StoredTable:
    numbers = {}
    texts = {}
    for at, column in enumerate(columns.values()):
        if is_number(column.type):
            numbers[at] = compact(as_vector(column))
        else:
            texts[at] = as_texts(column)
    block = np.array(list(numbers.values())).T.reshape(count, len(numbers))
    label_at = list(columns).index(label_column) if label_column in columns else None
    return StoredTable(
        block, list(numbers), range(1, count + 1), texts, dict(enumerate(columns)), label_at
    )
