"""Tables of two features and a class, which are points in a plane and not images."""

import numpy as np

from digitpad.analysis.clouds import Cloud
from digitpad.colours import SERIES
from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.files.formats.raw import Bundle, Raw, Sheet, not_a_number
from digitpad.files.intake.columns import is_spare
from digitpad.files.intake.labels import LABEL_NAMES, required_labels
from digitpad.files.intake.layout import side_of

MAX_CLASSES = len(SERIES)


def cloud_in(content: object) -> Cloud | None:
    """None if it is anything else."""
    sheet = sheet_in(content)
    if sheet is None or not 3 <= len(columns := sheet.columns) <= 4:
        return None
    if len(columns) == 4:
        columns = [column for column in columns if not is_spare(sheet, column)]
    if len(columns) != 3 or are_images(sheet):
        return None
    names = {column: sheet.header.get(column, "").lower() for column in columns}
    skip = int([sheet.numbers(column)[0] for column in columns] == [0, 1, 2])  # pandas' header

    def unlikeness(column: int) -> tuple[bool, bool, int]:
        is_named = names[column] in LABEL_NAMES and names[column] != "y"
        return (
            not is_named,
            not np.isnan(sheet.numbers(column)).all(),
            len(set(sheet.cells(column))),
        )

    label = min(reversed(columns), key=unlikeness)
    labels = required_labels(sheet.cells(label), sheet.rows)[skip:]
    if not 2 <= len(set(labels)) <= MAX_CLASSES:
        raise InputError(
            f"as points it needs two features and from 2 to {MAX_CLASSES} classes, and column "
            f"{label + 1} has {len(set(labels)):,} different values."
        )
    x, y = (column for column in columns if column != label)
    points = np.column_stack([sheet.numbers(x), sheet.numbers(y)])
    for row, at in np.argwhere(~(np.abs(points) < 1e30))[:1].tolist():
        raise not_a_number(str(sheet.cells((x, y)[at])[row]), sheet.rows[row], (x, y)[at])
    axes = sheet.header.get(x) or "First feature", sheet.header.get(y) or "Second feature"
    return Cloud.of_table(points[skip:], labels, axes)


def sheet_in(content: object) -> Sheet | None:
    if isinstance(content, Raw):
        content = content.values
    if isinstance(content, dict):
        content = joined(content)
    if isinstance(content, np.ndarray) and content.ndim == 2 and content.dtype.kind in "buif":
        return Sheet.of(content)
    return content if isinstance(content, Sheet) else None


def joined(bundle: Bundle) -> Array | Sheet | None:
    """From one array of three columns, or from the first pair such as X and y."""
    for stored in bundle.values():
        if stored.shape[1:] == (3,) and len(bundle) == 1:
            return stored.load()
        for other in bundle.values() if stored.shape[1:] == (2,) else ():
            if other.shape in ((count := stored.shape[0],), (count, 1), (1, count)):
                return Sheet(
                    stored.load(),
                    [0, 1],
                    range(1, count + 1),
                    {2: other.load().ravel().astype(str).tolist()},
                )
    return None


def are_images(sheet: Sheet) -> bool:
    """One in each column: a square number of values, of which the paper's is the commonest."""
    if not side_of(len(sheet.rows)):
        return False
    commonest = (np.unique(sheet.numbers(c), return_counts=True)[1].max() for c in sheet.columns)
    return all(count > 0.3 * len(sheet.rows) for count in commonest)
