"""Parquet: Hugging Face's column of encoded pictures, a column of arrays, or a column a pixel."""

import json
from collections.abc import Collection, Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from digitpad import progress
from digitpad.data.formats.picture_files import decode
from digitpad.data.formats.raw import Labels, Listing, Raw, StoredPictures, StoredTable, compact
from digitpad.data.labels import LABEL_NAMES
from digitpad.data.safety import check_rows, check_size, decoding
from digitpad.engine.arrays import Array
from digitpad.errors import InputError

BATCH_BYTES = 20_000_000


def read_parquet(*shards: Path) -> Raw:
    with decoding():
        table = load(shards)
        columns = dict(zip(table.column_names, table.columns, strict=True))
        class_columns = class_labels(table.schema.metadata, columns)
        label_column = choose_label_column(class_columns, columns)
        class_names = class_columns.get(label_column or "", {})

        plain = {name: column for name, column in columns.items() if is_plain(column.type)}
        holders = [name for name in columns if name not in plain and name != label_column]
        if not holders:
            return Raw(as_sheet(plain, len(table), label_column), class_names=lambda: class_names)
        *smaller, largest = sorted(holders, key=lambda name: columns[name].nbytes)
        images = as_images(columns[largest], largest)

    def labels() -> Labels | None:
        with decoding():
            if label_column:
                return as_array(columns[label_column])
            cells = [[name, *as_texts(column)] for name, column in plain.items()]
        rows = [list(row) for row in zip(*cells, strict=True)]
        return Listing(shards[0].name, rows) if rows else None

    changes = tuple(f"passed over the column “{name}”" for name in smaller)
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


def load(shards: Sequence[Path]) -> Any:
    """The files' rows as one Arrow table, which is refused as soon as it passes a limit."""
    import pyarrow as pa
    import pyarrow.parquet

    batches = []
    rows = 0
    size = 0
    for shard in shards:
        with pyarrow.parquet.ParquetFile(shard) as file:
            about = file.metadata
            rows += about.num_rows
            check_rows(rows)
            groups = [about.row_group(at) for at in range(about.num_row_groups)]
            stated_size = sum(group.total_byte_size for group in groups)
            check_size(size + stated_size)
            # Repeated values are stored once, so only reading them tells their true size.
            batch_rows = min(max(BATCH_BYTES // max(stated_size, 1), 64), 4096)
            for batch in file.iter_batches(batch_rows):
                size += batch.nbytes
                check_size(size)
                batches.append(batch)
                progress.report(f"Reading {shard.name}")
    if not batches:
        raise InputError("it holds no images.")
    return pa.Table.from_batches(batches)


def is_bytes(kind: Any) -> bool:
    return "binary" in str(kind).split("<")[0]


def is_plain(kind: Any) -> bool:
    """Whether each cell is one number or one text, rather than a picture or an array."""
    import pyarrow as pa

    stored = getattr(kind, "storage_type", kind)
    return not (pa.types.is_nested(stored) or is_bytes(stored))


def without_extension(column: Any) -> Any:
    """A tensor or an Array2D column as the lists that it is stored in."""
    import pyarrow as pa

    if isinstance(column.type, pa.BaseExtensionType):
        return pa.chunked_array([chunk.storage for chunk in column.chunks])
    return column


def as_texts(column: Any) -> list[str]:
    return ["" if cell is None else str(cell) for cell in column.to_pylist()]


def as_images(column: Any, name: str) -> StoredPictures | Array:
    import pyarrow as pa

    cells = without_extension(column)
    if pa.types.is_struct(cells.type):
        if "bytes" not in cells.type.names:
            raise InputError(f"its column “{name}” holds neither pictures nor arrays of one size.")
        cells = cells.flatten()[cells.type.names.index("bytes")]
    if cells.null_count:
        raise InputError(
            f"some rows of its column “{name}” hold no picture, or only a file’s name; "
            "open the folder of pictures instead."
        )
    if not is_bytes(cells.type):
        return as_array(column)
    files = cells.to_pylist()
    return StoredPictures(len(files), lambda row: decode(BytesIO(files[row]), f"row {row + 1:,}"))


def as_array(column: Any) -> Array:
    """A column of numbers, of lists within lists or of tensors, with a row for each cell."""
    import pyarrow as pa
    import pyarrow.compute

    shape = [len(column)]
    values = without_extension(column)
    while pa.types.is_nested(values.type):
        lengths = pyarrow.compute.list_value_length(values).unique()
        if len(lengths) > 1:
            raise InputError("its rows’ arrays differ in size.")
        shape.append(lengths[0].as_py())
        values = pyarrow.compute.list_flatten(values)
    array = np.asarray(values.to_numpy()).reshape(shape)
    if isinstance(column.type, pa.FixedShapeTensorType):
        axes = column.type.permutation or range(len(column.type.shape))
        array = array.reshape(-1, *column.type.shape).transpose(0, *(axis + 1 for axis in axes))
    return array


def as_sheet(columns: dict[str, Any], count: int, label_column: str | None) -> StoredTable:
    import pyarrow as pa

    numbers = {}
    texts = {}
    for at, column in enumerate(columns.values()):
        if pa.types.is_integer(column.type) or pa.types.is_floating(column.type):
            numbers[at] = compact(column.to_numpy())
        else:
            texts[at] = as_texts(column)
    block = np.array(list(numbers.values())).T.reshape(count, len(numbers))
    label_at = list(columns).index(label_column) if label_column in columns else None
    return StoredTable(
        block, list(numbers), range(1, count + 1), texts, dict(enumerate(columns)), label_at
    )
