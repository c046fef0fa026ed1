"""Tables of two features and a class, which are points in a plane and not images."""

from typing import NamedTuple

import numpy as np

from digitpad.colours import SERIES
from digitpad.data.formats.raw import Bundle, Raw, StoredTable, not_a_number
from digitpad.data.intake.axes import side_of
from digitpad.data.intake.columns import is_spare
from digitpad.data.intake.label_lists import required_labels
from digitpad.data.labels import LABEL_NAMES
from digitpad.engine.arrays import Array
from digitpad.errors import InputError

MAX_CLASSES = len(SERIES)


class PointTable(NamedTuple):
    points: Array
    """A row of x and y for each point, in the table's own units."""
    labels: list[str]
    axes: tuple[str, str]
    """The names of the two features."""


def points_in(content: object) -> PointTable | None:
    """The points in a file's content; None if it is anything but two features and a class."""
    sheet = sheet_in(content)
    if sheet is None:
        return None
    columns = sheet.columns
    if len(columns) == 4:
        columns = [column for column in columns if not is_spare(sheet, column)]
    if len(columns) != 3 or are_images(sheet):
        return None
    has_numbered_header = [sheet.numbers(column)[0] for column in columns] == [0, 1, 2]  # pandas'
    first_row = 1 if has_numbered_header else 0

    label = class_column(sheet, columns)
    labels = required_labels(sheet.cells(label), sheet.rows)[first_row:]
    if not 2 <= len(set(labels)) <= MAX_CLASSES:
        raise InputError(
            f"as points it needs two features and from 2 to {MAX_CLASSES} classes, and column "
            f"{label + 1} has {len(set(labels)):,} different values."
        )
    x, y = (column for column in columns if column != label)
    points = np.column_stack([feature(sheet, x), feature(sheet, y)])
    axes = sheet.header.get(x) or "First feature", sheet.header.get(y) or "Second feature"
    return PointTable(points[first_row:], labels, axes)


def class_column(sheet: StoredTable, columns: list[int]) -> int:
    """The column with a label's name, else the one of words, else the one of the fewest values."""

    def likeness(column: int) -> tuple[bool, bool, int, int]:
        is_named = sheet.header.get(column, "").lower() in LABEL_NAMES - {"y"}
        is_words = bool(np.isnan(sheet.numbers(column)).all())
        return is_named, is_words, -len(set(sheet.cells(column))), column

    return max(columns, key=likeness)


def feature(sheet: StoredTable, column: int) -> Array:
    values = sheet.numbers(column)
    is_usable = np.abs(values) < 1e30  # which NaN is not
    if not is_usable.all():
        row = int(is_usable.argmin())
        raise not_a_number(str(sheet.cells(column)[row]), sheet.rows[row], column)
    return values


def sheet_in(content: object) -> StoredTable | None:
    if isinstance(content, Raw):
        content = content.values
    if isinstance(content, dict):
        content = joined(content)
    if isinstance(content, np.ndarray) and content.ndim == 2 and content.dtype.kind in "buif":
        return StoredTable.of(content)
    return content if isinstance(content, StoredTable) else None


def joined(bundle: Bundle) -> Array | StoredTable | None:
    """A bundle's one array of three columns, or its first pair such as X and y side by side."""
    for stored in bundle.values():
        if stored.shape[1:] == (3,) and len(bundle) == 1:
            return stored.load()
        if stored.shape[1:] != (2,):
            continue
        count = stored.shape[0]
        for other in bundle.values():
            if other.shape in ((count,), (count, 1), (1, count)):
                labels = other.load().ravel().astype(str).tolist()
                return StoredTable(stored.load(), [0, 1], range(1, count + 1), {2: labels})
    return None


def are_images(sheet: StoredTable) -> bool:
    """Whether each column is an image: a square number of values, many of them the paper's."""
    if not side_of(len(sheet.rows)):
        return False
    counts = (np.unique(sheet.numbers(column), return_counts=True)[1] for column in sheet.columns)
    return all(count.max() > 0.3 * len(sheet.rows) for count in counts)
