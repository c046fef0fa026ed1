"""Which of a table's columns are pixels, which are the label, and which are neither."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from digitpad.data.formats.picture_files import SUFFIXES
from digitpad.data.formats.raw import StoredTable
from digitpad.data.intake import axes
from digitpad.data.intake.label_lists import are_one_hot, is_index, one_hot_labels, required_labels
from digitpad.data.labels import LABEL_NAMES, label_text
from digitpad.data.passing_over import listed
from digitpad.engine.arrays import PIXELS, SIDE, Array
from digitpad.errors import InputError

ONE_HOT = 10  # columns


@dataclass(frozen=True)
class ImageRows:
    """Images, n × side × side with any colours last, and whatever came in the same rows."""

    images: Array
    numbers: Sequence[int]
    """Each row's number in its file, for messages."""
    labels: Callable[[], list[str]] | None = None
    keys: Sequence[str] = ()
    """Each row's id or file name, by which a list of labels may refer to it."""
    change: str = ""


def rows_of(sheet: StoredTable, given_labels: int | None) -> ImageRows:
    """A table's images. `given_labels` is how many labels came apart from it, if any did."""
    spare = [column for column in sheet.columns if is_spare(sheet, column)]
    keys = [str(cell) for cell in sheet.cells(spare[-1])] if spare else []
    columns = [column for column in sheet.columns if column not in spare]
    rows = by_names(sheet, columns)
    if rows:
        return replace(rows, keys=keys)
    way = axes.way_of_matrix(sheet.block, len(columns), given_labels)
    if way == "grid":
        grid = sheet.take(columns)[None]
        return ImageRows(grid, [1], change="read the grid of numbers as one image")
    if way == "columns":
        turned = StoredTable.of(sheet.take(columns).T)
        rows = by_values(turned, turned.columns, given_labels)
        return replace(rows, change="read an image from each column")
    return replace(by_values(sheet, columns, given_labels), keys=keys)


def is_spare(sheet: StoredTable, column: int) -> bool:
    """Whether a column holds each row's number or its file's name, and so no pixel or label."""
    name = sheet.header.get(column, "").lower()
    if column == sheet.label_column or name in LABEL_NAMES:
        return False
    if sheet.header and is_index(name):
        return True
    if column in sheet.texts and sheet.texts[column][0].strip().lower().endswith(SUFFIXES):
        return True
    is_first = column == min([*sheet.block_columns[:1], *sheet.texts])
    could_be_the_digits = len(sheet.rows) <= 10  # one of each, in order
    if not is_first or could_be_the_digits:
        return False
    return bool((np.diff(sheet.numbers(column)) == 1).all())


def by_names(sheet: StoredTable, columns: Sequence[int]) -> ImageRows | None:
    """The rows as the header tells them; None if it singles out neither pixels nor a label."""
    if not sheet.header:
        return None
    header = sheet.header
    named = [column for column in columns if header[column].lower() in LABEL_NAMES]
    if sheet.label_column is not None:
        named = [sheet.label_column]

    # The pixels' names differ only in their numbers, as pixel0 or 1x1 do.
    families = defaultdict(list)
    for column in columns:
        families[re.sub(r"\d+", "#", header[column].lower())].append(column)
    pixels = max(families.values(), key=len, default=[])
    if len(named) == 1 and len(pixels) < len(columns) / 2:  # names without a pattern
        pixels = [column for column in columns if column not in named]
    else:  # by those numbers, in case the columns were sorted as text or moved
        pixels.sort(key=lambda column: [int(n) for n in re.findall(r"\d+", header[column])])
    others = sorted(set(columns) - set(pixels))

    side = axes.side_of(len(pixels))
    if not named and not side:
        return None
    if not named and not others and side != SIDE:
        return None  # numbered columns may as well be numbered images
    if len(pixels) < axes.MIN_SIDE**2:
        raise InputError(f"its {len(columns)} columns are too few for images. {axes.NOT_IMAGES}")
    if not side:
        raise InputError(
            f"it has {len(pixels):,} pixel columns, and an image has a square number of them, "
            f"such as {PIXELS} for 28×28. {axes.NOT_IMAGES}"
        )
    values = sheet.take(pixels)
    if side != SIDE and axes.coherence(values, side) <= axes.FAINTLY_LIKE_IMAGES:
        raise InputError(f"its {len(pixels):,} columns do not look like images. {axes.NOT_IMAGES}")
    images = axes.unflatten(values)

    if len(named) == 1 or len(others) == 1:
        label = (named or others)[0]
        unused = [f"“{header[column]}”" for column in others if column != label]
        change = f"skipped the columns {listed(unused)}" if unused else ""
        return ImageRows(
            images,
            sheet.rows,
            lambda: required_labels(sheet.cells(label), sheet.rows),
            change=change,
        )
    if others:
        return ImageRows(images, sheet.rows, lambda: named_one_hot(sheet, others))
    return ImageRows(images, sheet.rows)


def named_one_hot(sheet: StoredTable, columns: Sequence[int]) -> list[str]:
    """The labels in columns such as label_0, label_1, …, which stand for the classes 0, 1, …"""
    names = [sheet.header[column] for column in columns]
    stems = {re.sub(r"(?<=_)[^_]+$|\d+$", "", name) for name in names}
    prefix = stems.pop() if len(stems) == 1 else ""
    if len(names) < ONE_HOT and not prefix and not all(map(str.isdecimal, names)):
        raise InputError(f"any of {', '.join(names)} could be the label; name just one “label”.")
    classes = [label_text(name.removeprefix(prefix)) or name for name in names]
    return one_hot_labels(sheet.take(columns), classes, sheet.rows)


def by_values(sheet: StoredTable, columns: Sequence[int], given_labels: int | None) -> ImageRows:
    """The rows of a table whose columns have no telling names."""
    extra = axes.label_width(len(columns))
    if not extra:
        check_no_pixel_is_missing(sheet, columns)
        return ImageRows(axes.unflatten(sheet.take(columns)), sheet.rows)

    for_first, for_last = votes_for_ends(sheet, columns, extra)
    start = 0 if for_first >= for_last else len(columns) - extra
    label = columns[start : start + extra]
    images = axes.unflatten(sheet.take([*columns[:start], *columns[start + extra :]]))
    # A list of labels may have a header, and so one line more.
    if given_labels in (len(images), len(images) + 1):
        which = f"column {label[0] + 1}" if extra == 1 else f"{extra} columns at one end"
        change = f"skipped {which}, as the labels are given apart and the rest are the pixels"
        return ImageRows(images, sheet.rows, change=change)

    def labels() -> list[str]:
        if max(for_first, for_last) <= 3 * min(for_first, for_last):
            raise InputError(
                "the label could be at the start of each row or at its end; add a header row that "
                "calls the label column “label”."
            )
        if extra == 1:
            return required_labels(sheet.cells(label[0]), sheet.rows)
        return one_hot_labels(sheet.take(label), list("0123456789"), sheet.rows)

    return ImageRows(images, sheet.rows, labels)


def votes_for_ends(sheet: StoredTable, columns: Sequence[int], width: int) -> tuple[int, int]:
    """How many rows look as if their label were first, and how many as if it were last.

    Each row has one vote, so a slip in one cell cannot outweigh the rest.
    """
    if width == ONE_HOT:
        return count_one_hot(sheet, columns[:width]), count_one_hot(sheet, columns[-width:])
    first, second, last_but_one, last = (sheet.numbers(columns[at]) for at in (0, 1, -2, -1))
    # A corner pixel is like its neighbours or the other corner. A label is like none of them.
    first_apart = distance_to_nearest(first, [second, last_but_one, last])
    last_apart = distance_to_nearest(last, [first, second, last_but_one])
    return int((first_apart > last_apart).sum()), int((last_apart > first_apart).sum())


def distance_to_nearest(column: Array, others: Sequence[Array]) -> Array:
    """For each row, how far a column's value is from the nearest of the other columns' values.

    A word, which is NaN here, lies infinitely far from everything.
    """
    with np.errstate(invalid="ignore"):
        distances = np.abs(np.array(others) - column)
    return np.asarray(np.nan_to_num(distances, nan=np.inf).min(axis=0))


def count_one_hot(sheet: StoredTable, columns: Sequence[int]) -> int:
    table = np.column_stack([sheet.numbers(column) for column in columns])
    return int(np.count_nonzero(are_one_hot(table)))


def check_no_pixel_is_missing(sheet: StoredTable, columns: Sequence[int]) -> None:
    """Where the corners are blank, as MNIST's are, an end that stands out can only be a label."""
    if len(columns) != PIXELS or len(sheet.rows) < 3:
        return
    first, second, last_but_one, last = (sheet.numbers(columns[at]) for at in (0, 1, -2, -1))
    has_blank_corners = np.mean((second == last_but_one) & np.isin(second, (0, 255))) > 0.9
    stands_out = max(np.mean(first != second), np.mean(last != last_but_one)) > 0.5
    if has_blank_corners and stands_out:
        raise InputError(f"it seems to have a label and {PIXELS - 1} pixels, one too few.")
