"""Which of a table's columns are pixels, which are the label, and which are neither."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from digitpad.engine.arrays import PIXELS
from digitpad.errors import InputError
from digitpad.files.values import label_text

LABEL_NAMES = {"label", "labels", "class", "target", "digit", "y", "category"}
WAY_OUT = "add a header row that calls the label column “label”."


@dataclass(frozen=True)
class Layout:
    pixels: Sequence[int]
    label: int | None = None
    one_hot: dict[int, str] = field(default_factory=dict)
    """The class that each one-hot column stands for."""


def number(cell: str) -> float | None:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return None


def is_index(name: str) -> bool:
    return bool(re.fullmatch(r"|unnamed: ?[\d.]+|index|id|image_?id|row", name, re.IGNORECASE))


def is_header(cells: Sequence[str]) -> bool:
    """Mostly words, or the count 0, 1, 2, … that pandas writes for columns without names."""
    return sum(number(cell) is None for cell in cells if cell) > len(cells) / 2 or (
        len(set(cells)) >= PIXELS and {"256", "512", "783"} <= set(cells)
    )


def layout_by_names(header: Sequence[str]) -> Layout | None:
    """None where the names do not single out 784 pixels."""
    families = defaultdict(list)
    for column, name in enumerate(header):
        families[re.sub(r"\d+", "#", name.lower())].append(column)
    pixels = max(families.values(), key=len)
    if len(pixels) != PIXELS:
        named = [column for column, name in enumerate(header) if name.lower() in LABEL_NAMES]
        if named and len(pixels) > PIXELS / 2:
            raise InputError(f"it has {len(pixels):,} pixel columns; a 28×28 image has {PIXELS}.")
        return None
    # By the numbers in their names, in case the columns were sorted as text or moved.
    pixels.sort(key=lambda column: [int(n) for n in re.findall(r"\d+", header[column])])
    taken = set(pixels)
    others = [c for c, name in enumerate(header) if c not in taken and not is_index(name)]
    labels = [column for column in others if header[column].lower() in LABEL_NAMES]
    if len(labels) == 1 or len(others) <= 1:
        return Layout(pixels, next(iter(labels or others), None))
    names = [header[column] for column in others]
    # label_0, label_1, … stand for 0, 1, …
    stems = {re.sub(r"(?<=_)[^_]+$|\d+$", "", name) for name in names}
    prefix = stems.pop() if len(stems) == 1 else ""
    if len(names) < 10 and not prefix and not all(map(str.isdecimal, names)):
        raise InputError(f"any of {', '.join(names)} could be the label; name just one “label”.")
    classes = [label_text(name.removeprefix(prefix)) or name for name in names]
    return Layout(pixels, one_hot=dict(zip(others, classes, strict=True)))


def layout_by_values(columns: Sequence[int], rows: Iterable[Sequence[str]]) -> Layout:
    """For columns with no telling names. A corner pixel is nearly always 0, and a label is not."""
    extra = len(columns) - PIXELS
    if extra == 0:
        sample = [row for row in islice(rows, 200) if len(row) > columns[-1]]
        inked = [sum(number(row[columns[i]]) != 0 for row in sample) for i in (0, 1, -2, -1)]
        if max(inked[0] - inked[1], inked[3] - inked[2]) > max(len(sample) / 2, 2):
            raise InputError(f"it seems to have a label and {PIXELS - 1} pixels, one too few.")
        return Layout(columns)
    if extra not in (1, 10):
        raise InputError(
            f"it has {len(columns):,} columns. An image takes {PIXELS}, and its label 1 more "
            "(or 10, one-hot); name any other columns in a header row."
        )
    ends = columns[:extra], columns[-extra:]
    votes = [0, 0]
    for seen, row in enumerate(rows):
        for end in (0, 1) if len(row) > columns[-1] else ():  # a short row is reported later
            cells = [number(row[column]) for column in ends[end]]
            if extra == 10:
                votes[end] += cells.count(1) == 1 and cells.count(0) == 9
            elif cells != [0]:
                votes[end] += 1000 if cells == [None] and row[ends[end][0]].strip() else 1
        if seen >= 200 and max(votes) >= 50 + 10 * min(votes):
            break
    if max(votes) <= 3 * min(votes):
        raise InputError(f"the label could be at the start of each row or at its end; {WAY_OUT}")
    label, pixels = (
        (ends[0], columns[extra:]) if votes[0] > votes[1] else (ends[1], columns[:PIXELS])
    )
    if extra == 1:
        return Layout(pixels, label[0])
    return Layout(pixels, one_hot={column: str(digit) for digit, column in enumerate(label)})
