"""Know a row by what it holds, so that it is found again after its file has changed."""

from collections.abc import Collection, Iterator
from typing import NamedTuple, Self
from weakref import WeakKeyDictionary

import numpy as np

from digitpad.dataset import Dataset, keys_of
from digitpad.engine.arrays import Array
from digitpad.ink.rendering import FINE_PEN

_stored_keys: WeakKeyDictionary[Dataset, Array] = WeakKeyDictionary()


class RowId(NamedTuple):
    """A row as its file has it. Rows that are equal in all of these are edited as one."""

    image_key: int
    label: str | None
    writer: str
    """The name that the row's file gives. It is empty where the data has no writers."""

    @classmethod
    def of(cls, data: Dataset, row: int) -> Self:
        """The id of a row of any data set. Editing a row does not change its id."""
        if data.edited:
            return cls.of(data.edited.whole, data.edited.rows[row])
        writer = data.sole_writer if data.writers is None else str(data.writers[row])
        stated_name = data.namesakes.get(writer, writer)
        return cls(int(stored_keys(data)[row]), data.label(row), stated_name)


def stored_keys(data: Dataset) -> Array:
    """Each image's key, whatever the pen, and whether or not it is now transposed or inverted."""
    if data not in _stored_keys:
        fine = data.drawn_with(FINE_PEN)
        images = fine.images
        if data.treatment.transpose:
            images = images.swapaxes(1, 2)
        if data.treatment.invert:
            images = ~images
        _stored_keys[data] = fine.keys if images is fine.images else keys_of(images)
    return _stored_keys[data]


def rows_with(ids: Collection[RowId], data: Dataset) -> Iterator[tuple[int, RowId]]:
    """Yield each row of unedited data that one of the ids stands for, with that id.

    An id whose writer is gone stands for the same row by anyone, since a file may be renamed.
    """
    if not ids:
        return
    listed = {data.sole_writer} if data.writers is None else set(data.writers.tolist())
    writers = {data.namesakes.get(writer, writer) for writer in listed}
    orphans = {(one.image_key, one.label): one for one in ids if one.writer not in writers}
    wanted_keys = np.array([one.image_key for one in ids], np.uint64)
    for row in np.flatnonzero(np.isin(stored_keys(data), wanted_keys)).tolist():
        own = RowId.of(data, row)
        found = own if own in ids else orphans.get((own.image_key, own.label))
        if found:
            yield row, found
