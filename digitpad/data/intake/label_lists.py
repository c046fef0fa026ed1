"""A label for each image: from an array, a table's column, or a list that names the images."""

import re
from collections.abc import Sequence

import numpy as np

from digitpad.data.formats.raw import Labels, Listing, number
from digitpad.data.labels import LABEL_NAMES, label_text
from digitpad.data.names import as_packed
from digitpad.data.safety import check_rows
from digitpad.engine.arrays import Array
from digitpad.errors import InputError

INDEX_NAME = re.compile(
    r"|unnamed: ?[\d.]+|__index_level_\d+__|index|row|(image|img|file|sample)?[ _]?(id|name|path)"
    r"|image|img|file",
    re.IGNORECASE,
)
QMNIST_COLUMNS = 8  # the class, then who wrote it and where

Column = Sequence[str]


def is_index(name: str) -> bool:
    """Whether a column's name, or its lack of one, says that it only tells the rows apart."""
    return bool(INDEX_NAME.fullmatch(name)) and name.lower() != "name"


def count_of(labels: Labels | None, images: Sequence[int]) -> int | None:
    """How many labels there are, for images of that shape. A list's header may be counted too."""
    if labels is None:
        return None
    if isinstance(labels, Listing):
        return len(labels.rows) if len(labels.rows) > 1 else len(labels.rows[0])
    if isinstance(labels, np.ndarray):
        fitting = [size for size in labels.shape if size in images and size > 1]
        return fitting[0] if fitting else max(labels.shape, default=1)
    return len(labels)


def labels_for(labels: Labels, count: int, keys: Sequence[str]) -> Sequence[str | None]:
    """Text for each of `count` images. `keys` are their own ids or file names, if they have any."""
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
    if len(table) != count and table.shape[1] == count:
        table = table.T
    rows = range(1, len(table) + 1)
    if table.shape[1] == QMNIST_COLUMNS and table.max() > 1:
        return required_labels(table[:, 0], rows)
    return one_hot_labels(table, [str(column) for column in range(table.shape[1])], rows)


def required_labels(cells: Column | Array, rows: Sequence[int]) -> list[str]:
    """The cells as labels, of which none may be missing. `rows` are their numbers in the file."""
    if isinstance(cells, np.ndarray):
        if cells.dtype.kind == "f":
            cells = np.where(np.isfinite(cells), cells, np.nan)  # only as text is inf a name
        elif cells.dtype.hasobject:
            cells = np.array(["" if cell is None else cell for cell in cells], object)
        cells = cells.astype(str).tolist()
    text_of = {spelling: label_text(spelling) or "" for spelling in set(cells)}
    labels = [text_of[spelling] for spelling in cells]
    if "" in text_of.values():
        raise InputError(f"row {rows[labels.index('')]:,}: the label is missing.")
    return labels


def are_one_hot(table: Array) -> Array:
    """For each row, whether it is a single 1 among 0s."""
    ones = np.count_nonzero(table == 1, axis=1)
    not_zeros = np.count_nonzero(table != 0, axis=1)
    return np.asarray((ones == 1) & (not_zeros == 1))


def one_hot_labels(table: Array, classes: Sequence[str], rows: Sequence[int]) -> list[str]:
    is_wrong = ~are_one_hot(table)
    if is_wrong.any():
        row = rows[int(is_wrong.argmax())]
        raise InputError(f"row {row:,}: a one-hot label needs one 1 among 0s.")
    return [classes[column] for column in table.argmax(axis=1)]


def listed_labels(listing: Listing, count: int, keys: Sequence[str]) -> Sequence[str | None]:
    """A table's labels: matched by name where a column names the images, and otherwise in order."""
    columns = columns_of(listing, count)
    files_named = files_by_spelling(keys)
    naming = naming_column(columns, files_named, len(set(keys)))

    if any(column[0].lower() in LABEL_NAMES for column in columns):
        has_header = True
    elif naming is None:
        has_header = len(columns[0]) == count + 1
    else:
        has_header = key_of(columns[naming][0]).lower() not in files_named
    others = [column for at, column in enumerate(columns) if at != naming]
    labels = labels_among(others, has_header, listing.name)

    if naming is None:
        if keys and listing.must_name:
            raise InputError(f"{listing.name} needs a column with the pictures’ file names.")
        return labels
    label_of: dict[str, str] = {}
    for cell, label in zip(body_of(columns[naming], has_header), labels, strict=True):
        key = files_named.get(key_of(cell)) or files_named.get(key_of(cell).lower())
        if key and label_of.setdefault(key, label) != label:
            raise InputError(f"{listing.name} gives {key_of(key)} two different labels.")
    return [label_of.get(key) for key in keys]


def body_of(column: Column, has_header: bool) -> Column:
    return column[1:] if has_header else column


def columns_of(listing: Listing, count: int) -> list[Column]:
    """The table below any title. One long row of labels counts as a column."""
    rows = listing.rows
    if len(rows) == 1 and len(rows[0]) == count:
        return [rows[0]]
    width = max(map(len, rows))
    while len(rows) > count + 1 and sum(map(bool, rows[0])) <= width / 2:
        rows = rows[1:]
    return [[row[at] if at < len(row) else "" for row in rows] for at in range(width)]


def naming_column(columns: Sequence[Column], files_named: dict[str, str], count: int) -> int | None:
    """Which column names most of the images, if one does."""

    def named_by(column: Column) -> int:
        if column[0].lower() in LABEL_NAMES:
            return 0
        return len({key_of(cell).lower() for cell in column} & files_named.keys())

    if len(columns) < 2 or not files_named:
        return None
    named = [named_by(column) for column in columns]
    # Names that differ only in letter case count once here, so half of them is enough.
    return named.index(max(named)) if 2 * max(named) >= count else None


def labels_among(columns: Sequence[Column], has_header: bool, table_name: str) -> list[str]:
    """The labels in whichever of these columns hold them."""
    choices = [column for column in columns if any(body_of(column, has_header))]
    if has_header:
        named = [column for column in choices if column[0].lower() in LABEL_NAMES]
        choices = named or [column for column in choices if not is_index(column[0])] or choices
    if len(choices) > 1 and is_counting(body_of(choices[0], has_header)):
        del choices[0]
    bodies = [body_of(column, has_header) for column in choices]
    first_row = 2 if has_header else 1
    rows = range(first_row, len(columns[0]) + 1)
    if len(bodies) == 1:
        return required_labels(bodies[0], rows)
    if bodies and all(number(cell) in (0, 1) for body in bodies for cell in body):
        table = np.array([[number(cell) for cell in body] for body in bodies]).T
        classes = [column[0] if has_header else str(at) for at, column in enumerate(choices)]
        return one_hot_labels(table, classes, rows)
    firsts = ", ".join(f"“{column[0][:20]}”" for column in choices[:10])
    raise InputError(
        f"it is not clear which column of {table_name} is the label ({firsts}); name one “label”."
    )


def is_counting(cells: Column) -> bool:
    """Whether each cell is one more than the last, as the numbers of rows are."""
    numbers = np.array([number(cell) for cell in cells], float)
    return bool((np.diff(numbers) == 1).all())


def key_of(name: str) -> str:
    """A file's name without its folders, or an id without its leading zeros."""
    last = re.split(r"[/\\]", as_packed(name).strip())[-1]
    return str(int(last)) if last.isdecimal() and len(last) < 20 else last


def files_by_spelling(keys: Sequence[str]) -> dict[str, str]:
    """Each key by the ways in which a list may spell it: with its ending or without, in any case.

    The exact spelling wins, where two keys would share one.
    """
    exact = {key_of(key): key for key in keys}
    without_ending = {key_of(name.rsplit(".", 1)[0]): key for name, key in exact.items()}
    spelt = without_ending | exact
    return {name.lower(): key for name, key in spelt.items()} | spelt
