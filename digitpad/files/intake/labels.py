"""A label for each image: from an array, a table's column, or a list that names the images."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.files.formats.raw import Labels, Listing, number
from digitpad.files.labels import label_text
from digitpad.files.safety import check_rows

LABEL_NAMES = {"label", "labels", "class", "target", "digit", "y", "category"}
INDEX_NAMES = re.compile(
    r"|unnamed: ?[\d.]+|__index_level_\d+__|index|row|(image|img|file|sample)?[ _]?(id|name|path)"
    r"|image|img|file",
    re.IGNORECASE,
)


def is_index(name: str) -> bool:
    return bool(INDEX_NAMES.fullmatch(name)) and name.lower() != "name"


def count_of(labels: Labels | None) -> int | None:
    """How many images these are for, where that is plain."""
    if isinstance(labels, np.ndarray):
        return max(labels.shape, default=1) if np.squeeze(labels).ndim < 2 else None
    return None if labels is None or isinstance(labels, Listing) else len(labels)


def labels_for(labels: Labels, count: int, keys: Sequence[str]) -> Sequence[str | None]:
    """`keys` are the images' own ids or file names, if they have any."""
    if isinstance(labels, Listing):
        return listed_labels(labels, count, keys)
    if not isinstance(labels, np.ndarray):
        return labels
    check_rows(max(labels.shape, default=1))
    table = labels if labels.ndim == 2 and min(labels.shape) > 1 else labels.squeeze()
    if table.ndim < 2 and (table.size == count or count > 1):
        return required_labels(table.ravel(), range(1, table.size + 1))
    if table.ndim > 2 or table.dtype.kind not in "buif":
        raise InputError("the labels are neither a list nor one-hot rows.")
    table = np.atleast_2d(table)
    table = table.T if len(table) != count and table.shape[1] == count else table
    rows = range(1, len(table) + 1)
    if table.shape[1] == 8 and table.max() > 1:  # QMNIST: the class, then who wrote it and where
        return required_labels(table[:, 0], rows)
    return one_hot_labels(table, [str(column) for column in range(table.shape[1])], rows)


def required_labels(cells: Sequence[str] | Array, rows: Sequence[int]) -> list[str]:
    spellings = cells.astype(str).tolist() if isinstance(cells, np.ndarray) else cells
    text_of = {spelling: label_text(spelling) or "" for spelling in set(spellings)}
    labels = [text_of[spelling] for spelling in spellings]
    if "" in text_of.values():
        raise InputError(f"row {rows[labels.index('')]:,}: the label is missing.")
    return labels


def one_hot_labels(table: Array, names: Sequence[str], rows: Sequence[int]) -> list[str]:
    wrong = ((table == 1).sum(axis=1) != 1) | ((table != 0).sum(axis=1) != 1)
    if wrong.any():
        row = rows[int(wrong.argmax())]
        raise InputError(f"row {row:,}: a one-hot label needs one 1 among 0s.")
    return [names[column] for column in table.argmax(axis=1)]


def listed_labels(listing: Listing, count: int, keys: Sequence[str]) -> Sequence[str | None]:
    """Matched by name where a column names the images, and otherwise taken in order."""
    rows = listing.rows
    if len(rows) == 1 and len(rows[0]) == count:
        rows = [[cell] for cell in rows[0]]
    width = max(map(len, rows), default=0)
    while len(rows) > 1 and sum(map(bool, rows[0])) <= width / 2 and len(rows) > count + 1:
        rows = rows[1:]  # a title
    columns = [[row[c] if c < len(row) else "" for row in rows] for c in range(width)]
    place = places_of(keys)
    found = [[place.get(key_of(cell)) for cell in column] if keys else [] for column in columns]
    matches = [len(set(places) - {None}) for places in found]
    names = [column[0].lower() for column in columns]
    for column, name in enumerate(names):
        matches[column] *= name not in LABEL_NAMES
    naming = int(np.argmax(matches)) if width > 1 and 2 * max(matches) > count else None

    has_header = bool(LABEL_NAMES & set(names)) or (
        len(rows) == count + 1 if naming is None else found[naming][0] is None
    )
    body = [column[has_header:] for column in columns]
    choices = [c for c in range(width) if c != naming and any(body[c])]
    if has_header:
        named = [c for c in choices if names[c] in LABEL_NAMES]
        choices = named or [c for c in choices if not is_index(names[c])] or choices
    if len(choices) > 1 and is_counting(body[choices[0]]):
        del choices[0]
    numbers = range(1 + has_header, len(rows) + 1)
    if len(choices) == 1:
        labels = required_labels(body[choices[0]], numbers)
    elif choices and all(number(cell) in (0, 1) for c in choices for cell in body[c]):
        table = np.array([[*map(number, body[c])] for c in choices]).T
        classes = [columns[c][0] if has_header else str(n) for n, c in enumerate(choices)]
        labels = one_hot_labels(table, classes, numbers)
    else:
        raise InputError(f"it is not clear which column of {listing.name} is the “label”.")
    if naming is None:
        if keys and listing.must_name:
            raise InputError(f"{listing.name} needs a column with the pictures’ file names.")
        return labels
    by_row: dict[int | None, str] = {}
    for row, label in zip(found[naming][has_header:], labels, strict=True):
        if row is not None and by_row.setdefault(row, label) != label:
            raise InputError(f"{listing.name} gives {keys[row]} two different labels.")
    if missing := [key for row, key in enumerate(keys) if row not in by_row]:
        raise InputError(f"{listing.name} has no label for {PurePosixPath(missing[0]).name}.")
    return [by_row[row] for row in range(count)]


def is_counting(cells: Sequence[str]) -> bool:
    return bool((np.diff(np.array([*map(number, cells)], float)) == 1).all())


def key_of(name: str) -> str:
    """A file's name without its folders, or an id."""
    last = re.split(r"[/\\]", name.strip())[-1].lower()
    return str(int(last)) if last.isdecimal() and len(last) < 20 else last


def places_of(keys: Sequence[str]) -> dict[str, int]:
    """Lists name a file with its ending or without."""
    whole = {key_of(key): row for row, key in enumerate(keys)}
    return {key_of(name.rsplit(".", 1)[0]): row for name, row in whole.items()} | whole
