"""Label the characters of a photographed sheet, from what a teacher says is on it."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from enum import StrEnum
from statistics import mode

from digitpad.data.labels import label_text
from digitpad.dataset import MAX_CLASSES
from digitpad.errors import InputError
from digitpad.training.setting import split_labels

RANGE = re.compile(r"(\w+)(?:\s+to\s+|\s*(?:-|–|\.\.+|…)\s*)(\w+)")

Labels = list[list[str | None]]
"""A label for each character of each row. A character with None is left out."""


class SheetOrder(StrEnum):
    """How the stated classes lie on a sheet."""

    UNSTATED = "unstated"
    ALONG_EACH_ROW = "along each row"
    ONE_FOR_EACH_ROW = "one for each row"
    THROUGH_THE_SHEET = "through the sheet"


def stated_labels(text: str) -> list[str]:
    """Read a list such as "0 to 9, +, x". Without commas, spaces may part the labels."""
    items: Sequence[str] = split_labels(text)
    if len(items) == 1 and '"' not in text:
        items = re.findall(r"\w+\s+to\s+\w+|\S+", items[0])
    labels = [label_text(label) for item in items for label in spelt_out(item)]
    if not any(labels):
        raise InputError("Type the classes in their order, such as 0 to 9.")
    return [label for label in labels if label]


def spelt_out(item: str) -> list[str]:
    """The labels of a range of numbers or of letters. Any other item is one label."""
    match = RANGE.fullmatch(item)
    if not match:
        return [item]
    first, last = match.groups()
    if first.isdecimal() and last.isdecimal():
        return [str(number) for number in counting(int(first), int(last))]
    if len(first) == len(last) == 1:
        return [chr(code) for code in counting(ord(first), ord(last))]
    return [item]


def counting(first: int, last: int) -> range:
    if abs(last - first) >= MAX_CLASSES:
        raise InputError(f"That is more than {MAX_CLASSES} classes.")
    step = 1 if first <= last else -1
    return range(first, last + step, step)


def labels_for(read: Sequence[Sequence[str]], order: SheetOrder, stated: Sequence[str]) -> Labels:
    """Label the characters that were `read` in each row, given the stated classes."""
    if order is SheetOrder.ALONG_EACH_ROW:
        return [lined_up(row, stated) for row in read]
    if order is SheetOrder.ONE_FOR_EACH_ROW:
        row_labels = lined_up([mode(row) for row in read], stated)
        return [[label] * len(row) for label, row in zip(row_labels, read, strict=True)]
    labels = iter(lined_up([label for row in read for label in row], stated))
    return [[next(labels) for _ in row] for row in read]


def lined_up(read: Sequence[str], stated: Sequence[str]) -> list[str | None]:
    """Give each thing that was read its stated label.

    If there are too many or too few, counting would shift every later label. So the readings that
    agree serve as anchors, and a stretch between them is labelled only if it has the right length.
    """
    if len(read) == len(stated):
        return list(stated)
    labels: list[str | None] = [None] * len(read)
    matcher = SequenceMatcher(a=read, b=stated, autojunk=False)
    for _, start, end, stated_start, stated_end in matcher.get_opcodes():
        if end - start == stated_end - stated_start:
            labels[start:end] = stated[stated_start:stated_end]
    return labels
