"""A column of an Arrow table, as Python's values or as a NumPy array."""

import json
from typing import Any, cast

import numpy as np
from arro3.core import Array as Chunk
from arro3.core import (
    ChunkedArray,
    DataType,
    Field,
    dictionary_dictionary,
    dictionary_indices,
    list_flatten,
    list_offsets,
    struct_field,
)

from digitpad.engine.arrays import Array
from digitpad.errors import InputError

TENSOR = "arrow.fixed_shape_tensor"


def is_bytes(kind: DataType) -> bool:
    return (
        DataType.is_binary(kind)
        or DataType.is_large_binary(kind)
        or DataType.is_binary_view(kind)
        or DataType.is_fixed_size_binary(kind)
    )


def is_list(kind: DataType) -> bool:
    return (
        DataType.is_list(kind)
        or DataType.is_large_list(kind)
        or DataType.is_fixed_size_list(kind)
        or DataType.is_list_view(kind)
        or DataType.is_large_list_view(kind)
    )


def is_plain(kind: DataType) -> bool:
    """Whether each cell is one number or one text, rather than a picture or an array."""
    return not (is_list(kind) or DataType.is_nested(kind) or is_bytes(kind))


def is_number(kind: DataType) -> bool:
    if DataType.is_dictionary(kind):  # such as pandas' categories
        return kind.value_type is not None and is_number(kind.value_type)
    return DataType.is_integer(kind) or DataType.is_floating(kind)


def neither_pictures_nor_arrays(name: str) -> InputError:
    return InputError(f"its column “{name}” holds neither pictures nor arrays of one size.")


def cells_of(chunk: Chunk) -> list[Any]:
    """Each cell as a Python value. An empty cell is None."""
    if DataType.is_dictionary(chunk.type):
        distinct = cells_of(dictionary_dictionary(chunk))
        places = dictionary_indices(chunk).to_pylist()
        return [None if place is None else distinct[place] for place in places]
    if DataType.is_temporal(chunk.type):  # Python lacks some dates, and on Windows all time zones
        chunk = chunk.cast(DataType.string())
    return chunk.to_pylist()


def as_texts(column: ChunkedArray) -> list[str]:
    cells = (cell for chunk in column.chunks for cell in cells_of(chunk))
    return ["" if cell is None else str(cell) for cell in cells]


def as_vector(column: ChunkedArray) -> Array:
    """A column of plain cells as an array. Among numbers, an empty cell is NaN."""
    is_stored_plainly = not (column.null_count or DataType.is_dictionary(column.type))
    if is_stored_plainly and (is_number(column.type) or DataType.is_boolean(column.type)):
        return np.asarray(column.to_numpy())
    if is_number(column.type):
        dtype = float if column.null_count else None
        return np.concatenate([np.array(cells_of(chunk), dtype) for chunk in column.chunks])
    return np.concatenate([np.array(cells_of(chunk), object) for chunk in column.chunks])


def as_array(column: ChunkedArray, field: Field) -> Array:
    """A column of plain cells, of lists within lists or of tensors, with a row for each cell."""
    shape = [len(column)]
    while is_list(column.type):
        lists = [with_offsets(chunk) for chunk in column.chunks]
        lengths = np.concatenate([np.diff(list_offsets(chunk).to_numpy()) for chunk in lists])
        if column.null_count or lengths.min() != lengths.max():
            raise InputError("its rows’ arrays differ in size.")
        shape.append(int(lengths[0]))
        column = ChunkedArray([list_flatten(chunk) for chunk in lists])
    if not (is_plain(column.type) or is_bytes(column.type)):
        raise neither_pictures_nor_arrays(field.name)
    array = as_vector(column).reshape(shape)
    if field.metadata_str.get("ARROW:extension:name") == TENSOR:
        return as_tensors(array, json.loads(field.metadata_str["ARROW:extension:metadata"]))
    return array


def with_offsets(lists: Chunk) -> Chunk:
    """Any kind of list as the one kind that says where each row starts."""
    item = cast(Field, lists.type.value_field)
    return lists.cast(DataType.large_list(item))


def as_tensors(rows: Array, layout: dict[str, Any]) -> Array:
    """Give flat rows the shape and the order of axes that a tensor column states."""
    axes = layout.get("permutation") or range(len(layout["shape"]))
    return rows.reshape(len(rows), *layout["shape"]).transpose(0, *(axis + 1 for axis in axes))


def stored_files(column: ChunkedArray, name: str) -> list[bytes] | None:
    """The encoded picture in each cell, or None if the column holds arrays."""
    has_gaps = column.null_count > 0
    if DataType.is_struct(column.type):  # Hugging Face keeps a file's bytes beside its name
        parts = [part.name for part in column.type.fields]
        if "bytes" not in parts:
            raise neither_pictures_nor_arrays(name)
        place = parts.index("bytes")
        column = ChunkedArray([struct_field(chunk, place) for chunk in column.chunks])
    if has_gaps or column.null_count or DataType.is_null(column.type):
        raise InputError(
            f"some rows of its column “{name}” hold no picture, or only a file’s name; "
            "open the folder of pictures instead."
        )
    return column.to_pylist() if is_bytes(column.type) else None
