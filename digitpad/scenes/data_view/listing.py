"""Which of a data set's images a state lists, and what is said of them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from digitpad.dataset import Dataset
from digitpad.engine.arrays import Array
from digitpad.scenes.data_view.data_state import DataState
from digitpad.wording import counted


@dataclass(frozen=True, eq=False)
class RowsInView:
    """The rows in view, and the picked one. They are counted from 0."""

    data: Dataset
    target: int | None
    """The number of the only class that is listed, or None for every class."""
    rows: Array
    picked: int

    @classmethod
    def of(cls, data: Dataset, state: DataState) -> Self:
        """An unknown class lists all rows. A row that is not listed gives way to the first."""
        target = data.classes.index(state.label) if state.label in data.classes else None
        rows = np.arange(len(data)) if target is None else np.flatnonzero(data.targets == target)
        picked = state.row - 1
        return cls(data, target, rows, picked if picked in rows else int(rows[0]))

    def caption(self, row: int) -> str:
        return self.data.label(row) or ""


def pixel_text(value: int, is_scaled: bool) -> str:
    """Write a pixel from 0 to 255 or, scaled, from 0 to 1."""
    return f"{value / 255:.2f}" if is_scaled and value else str(value)


def title_of_row(data: Dataset, row: int) -> str:
    title = f"Row {row + 1:,}"
    label = data.label(row)
    if label is not None:
        title += f", labelled {label}"
    if data.writers is not None:
        title += f" · by {data.writers[row]}"
    return title


def summary_of(data: Dataset) -> str:
    """Describe a data set, as in "50 images in 10 classes, by 5 writers"."""
    summary = counted(len(data), "image")
    if data.classes:
        summary += f" in {counted(len(data.classes), 'class', 'classes')}"
    else:
        summary += " without labels"
    if data.writers is not None:
        summary += f", by {len(set(data.writers)):,} writers"
    return summary
