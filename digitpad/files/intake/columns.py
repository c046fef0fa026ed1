"""Which of a table's columns are pixels, which are the label, and which are neither."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from digitpad.engine.arrays import PIXELS, SIDE, Array
from digitpad.errors import InputError
from digitpad.files.formats.pictures import SUFFIXES
from digitpad.files.formats.raw import Sheet
from digitpad.files.intake.labels import LABEL_NAMES, is_index, one_hot_labels, required_labels
from digitpad.files.intake.layout import label_width, side_of, unflatten, way_of_matrix
from digitpad.files.labels import label_text


@dataclass(frozen=True)
class Rows:
    """Images, n × side × side with any colours last, and whatever came in the same rows."""

    images: Array
    numbers: Sequence[int]
    labels: Callable[[], list[str] | None] = lambda: None
    keys: Sequence[str] = ()
    """Each row's id or file name, by which a list of labels may refer to it."""
    change: str = ""


def rows_of(sheet: Sheet, count: int | None) -> Rows:
    """`count` is the number of labels that came apart from the table, if any did."""
    spare = [column for column in sheet.columns if is_spare(sheet, column)]
    keys = [str(cell) for cell in sheet.cells(spare[-1])] if spare else []
    columns = [column for column in sheet.columns if column not in spare]
    if rows := by_names(sheet, columns):
        return replace(rows, keys=keys)
    way = way_of_matrix(sheet.block, len(columns), count)
    if way == "grid":
        return Rows(sheet.take(columns)[None], [1], change="read the grid of numbers as one image")
    if way == "columns":
        turned = Sheet.of(sheet.take(columns).T)
        return replace(by_values(turned, turned.columns), change="read an image from each column")
    return replace(by_values(sheet, columns), keys=keys)


def is_spare(sheet: Sheet, column: int) -> bool:
    """A row's number or its file's name, which is neither pixel nor label."""
    if name := sheet.header.get(column, "").lower():
        if is_index(name) or name in LABEL_NAMES:
            return name not in LABEL_NAMES
    elif sheet.header:
        return True
    if column in sheet.texts and sheet.texts[column][0].strip().lower().endswith(SUFFIXES):
        return True
    # Ten rows could be one of each digit, in order.
    if column != min([*sheet.block_columns[:1], *sheet.texts]) or len(sheet.rows) <= 10:
        return False
    return bool((np.diff(sheet.numbers(column)) == 1).all())


def by_names(sheet: Sheet, columns: Sequence[int]) -> Rows | None:
    """None where the header does not single out the pixels and a label."""
    header, families = sheet.header, defaultdict(list)
    for column in columns if header else ():
        families[re.sub(r"\d+", "#", header[column].lower())].append(column)
    pixels = max(families.values(), key=len, default=[])
    named = [column for column in columns if header.get(column, "").lower() in LABEL_NAMES]
    if len(named) == 1 and len(pixels) < len(columns) / 2:
        pixels = [column for column in columns if column not in named]  # names without a pattern
    else:  # by the numbers in their names, in case the columns were sorted as text or moved
        pixels.sort(key=lambda column: [int(n) for n in re.findall(r"\d+", header[column])])
    others = sorted(set(columns) - set(pixels))
    if not side_of(len(pixels)):
        if named:
            raise InputError(
                f"it has {len(pixels):,} pixel columns; an image has a square number of them, "
                f"such as {PIXELS} for 28×28."
            )
        return None
    if not others and len(pixels) != PIXELS:
        return None  # numbered columns may as well be numbered images

    def labels() -> list[str] | None:
        if len(named) == 1 or len(others) == 1:
            return required_labels(sheet.cells((named or others)[0]), sheet.rows)
        names = [header[column] for column in others]
        if not names:
            return None
        # label_0, label_1, … stand for 0, 1, …
        stems = {re.sub(r"(?<=_)[^_]+$|\d+$", "", name) for name in names}
        prefix = stems.pop() if len(stems) == 1 else ""
        if len(names) < 10 and not prefix and not all(map(str.isdecimal, names)):
            raise InputError(
                f"any of {', '.join(names)} could be the label; name just one “label”."
            )
        classes = [label_text(name.removeprefix(prefix)) or name for name in names]
        return one_hot_labels(sheet.take(others), classes, sheet.rows)

    return Rows(unflatten(sheet.take(pixels)), sheet.rows, labels)


def by_values(sheet: Sheet, columns: Sequence[int]) -> Rows:
    """For columns with no telling names. A corner pixel is like its neighbours; a label is not."""
    extra = label_width(len(columns)) or 0
    if extra == 10:
        ends = [np.column_stack([*map(sheet.numbers, c)]) for c in (columns[:10], columns[-10:])]
        first, last = ((((e == 1).sum(1) == 1) & ((e == 0).sum(1) == 9)).sum() for e in ends)
    else:
        edge = np.array([sheet.numbers(columns[at]) for at in (0, -1, 1, -2)])
        first, last = (oddness(edge[end], np.delete(edge, end, axis=0)) for end in (0, 1))
    if not extra:
        images = unflatten(sheet.take(columns))
        # MNIST's corners are blank, so there a column that stands out can only be a label.
        standing_out = [np.mean(edge[end] != edge[end + 2]) for end in (0, 1)]
        is_plain = images.shape[1] == SIDE and np.mean(edge[2] == edge[3]) > 0.9
        if is_plain and len(images) > 2 and max(standing_out) > 0.5:
            raise InputError(f"it seems to have a label and {PIXELS - 1} pixels, one too few.")
        return Rows(images, sheet.rows)
    at = 0 if first >= last else len(columns) - extra
    label, pixels = columns[at : at + extra], [*columns[:at], *columns[at + extra :]]

    def labels() -> list[str]:
        if max(first, last) <= 3 * min(first, last):
            raise InputError(
                "the label could be at the start of each row or at its end; add a header row that "
                "calls the label column “label”."
            )
        if extra == 1:
            return required_labels(sheet.cells(label[0]), sheet.rows)
        return one_hot_labels(sheet.take(label), [str(d) for d in range(10)], sheet.rows)

    return Rows(unflatten(sheet.take(pixels)), sheet.rows, labels)


def oddness(column: Array, others: Array) -> float:
    """How far a column's values lie from the nearest of the others'. Words lie very far."""
    with np.errstate(invalid="ignore"):
        apart = np.nan_to_num(np.abs(others - column), nan=1e6, posinf=1e6).min(axis=0)
    return float(apart.sum())
