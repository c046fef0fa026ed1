"""Parquet: Hugging Face's column of encoded pictures, a column of arrays, or a column a pixel."""

import json
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from digitpad import progress
from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.files.formats.pictures import decode
from digitpad.files.formats.raw import Listing, Pictures, Raw, Sheet, compact
from digitpad.files.safety import check_rows, check_size, decoding

BATCH_BYTES = 20_000_000


def read_parquet(*shards: Path) -> Raw:
    import pyarrow as pa

    with decoding():
        table = load(shards)
        nested = [f.name for f in table.schema if pa.types.is_nested(f.type) or is_bytes(f.type)]
        plain = {name: table[name] for name in table.column_names if name not in nested}
        if not nested:
            return Raw(as_sheet(plain, len(table)))
        name = max(nested, key=lambda name: table[name].nbytes)
        column = table[name]
        if pa.types.is_struct(column.type):
            column = column.flatten()[column.type.names.index("bytes")]
        if column.null_count:
            raise InputError(
                f"some rows of its column “{name}” hold no picture, or only a file’s name; "
                "open the folder of pictures instead."
            )
        values = as_pictures(column) if is_bytes(column.type) else as_array(column)
        names = class_names(table.schema.metadata)

    def labels() -> Listing | None:
        columns = [[name, *as_texts(column)] for name, column in plain.items()]
        return Listing("it", [list(row) for row in zip(*columns, strict=True)]) if plain else None

    return Raw(values, labels, lambda: names)


def load(shards: Sequence[Path]) -> Any:
    import pyarrow as pa
    import pyarrow.parquet

    batches, rows, size = [], 0, 0
    for shard in shards:
        with pyarrow.parquet.ParquetFile(shard) as file:
            about = file.metadata
            check_rows(rows := rows + about.num_rows)
            stated = sum(about.row_group(g).total_byte_size for g in range(about.num_row_groups))
            check_size(size + stated)
            # Repeated values are stored once, so only reading them tells their true size.
            for batch in file.iter_batches(min(max(BATCH_BYTES // max(stated, 1), 64), 4096)):
                check_size(size := size + batch.nbytes)
                batches.append(batch)
                progress.report(f"Reading {shard.name}")
    if not batches:
        raise InputError("it holds no images.")
    return pa.Table.from_batches(batches)


def is_bytes(kind: Any) -> bool:
    return "binary" in str(kind).split("<")[0]


def as_texts(column: Any) -> list[str]:
    return ["" if cell is None else str(cell) for cell in column.to_pylist()]


def as_pictures(column: Any) -> Pictures:
    files = column.to_pylist()
    return Pictures(len(files), lambda row: decode(BytesIO(files[row]), f"row {row + 1:,}"))


def as_array(column: Any) -> Array:
    import pyarrow as pa
    import pyarrow.compute

    shape = [len(column)]
    while pa.types.is_nested(column.type):
        if len(lengths := pyarrow.compute.list_value_length(column).unique()) > 1:
            raise InputError("its rows’ arrays differ in size.")
        shape.append(lengths[0].as_py())
        column = pyarrow.compute.list_flatten(column)
    return np.asarray(column.to_numpy()).reshape(shape)


def as_sheet(columns: dict[str, Any], count: int) -> Sheet:
    import pyarrow as pa

    numbers, texts = {}, {}
    for at, column in enumerate(columns.values()):
        if pa.types.is_integer(column.type) or pa.types.is_floating(column.type):
            numbers[at] = compact(column.to_numpy())
        else:
            texts[at] = as_texts(column)
    block = np.array(list(numbers.values())).T.reshape(count, len(numbers))
    return Sheet(block, list(numbers), range(1, count + 1), texts, dict(enumerate(columns)))


def class_names(metadata: Any) -> dict[str, str]:
    """Hugging Face numbers its classes, and gives −1 to a row without one."""
    with suppress(TypeError, LookupError, ValueError, AttributeError):
        features = json.loads(metadata[b"huggingface"])["info"]["features"]
        names = (features.get("label") or features["labels"])["names"]
        return {"-1": ""} | {str(number): str(name) for number, name in enumerate(names)}
    return {}
