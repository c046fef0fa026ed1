"""Small tables of numbers side by side, each under its caption."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QSizePolicy

from digitpad.course.homework.checker.marks import Table
from digitpad.engine.arrays import Array
from digitpad.gui.look import theme
from digitpad.gui.widgets.painted import Painted
from digitpad.gui.widgets.painting import LEFT, RIGHT, Brush
from digitpad.gui.widgets.text import named
from digitpad.wording import signed

MOST_ROWS = 6
MOST_COLUMNS = 6
USUAL_DECIMALS = 2
MOST_DECIMALS = 6
LARGEST_IN_FULL = 1e5  # a number from here on is written with an exponent
NUMBER_SIZE = 13  # in the code's font, where the decimal points line up
CAPTION_HEIGHT = 20
ROW_HEIGHT = 20
BETWEEN_COLUMNS = 14
BETWEEN_TABLES = 22
MORE = "…"


@dataclass(frozen=True)
class WrittenTable:
    """A table's numbers as text. `wrong` has the row and column of each that stands out."""

    caption: str
    rows: list[list[str]]
    wrong: frozenset[tuple[int, int]] = frozenset()

    @property
    def column_width(self) -> float:
        widths = [theme.width_of(cell, "code", NUMBER_SIZE) for row in self.rows for cell in row]
        return max(widths, default=0) + BETWEEN_COLUMNS

    @property
    def width(self) -> float:
        column_count = max(map(len, self.rows), default=0)
        return max(column_count * self.column_width, theme.width_of(self.caption, "small"))

    @property
    def height(self) -> float:
        return CAPTION_HEIGHT + len(self.rows) * ROW_HEIGHT


def as_matrix(values: Array) -> Array:
    """One number becomes a table of one, and a list of numbers becomes a row."""
    matrix = np.atleast_2d(values)
    return matrix.reshape(len(matrix), int(np.prod(matrix.shape[1:])))


def number_text(value: float, decimals: int) -> str:
    is_huge = abs(value) >= LARGEST_IN_FULL
    return signed(value, ".1e" if is_huge else f"z.{decimals}f")


def cells_of(values: Array, decimals: int) -> list[list[str]]:
    """Write a table's numbers. Of a large table, only the top left corner is written."""
    matrix = as_matrix(values)
    corner = matrix[:MOST_ROWS, :MOST_COLUMNS].tolist()
    rows = [[number_text(value, decimals) for value in row] for row in corner]
    if matrix.shape[1] > MOST_COLUMNS:
        rows = [[*row, MORE] for row in rows]
    if len(matrix) > MOST_ROWS:
        rows.append([MORE])
    return rows


def written(table: Table) -> WrittenTable:
    """Write a table with no more decimals than its numbers need."""
    usual_cells = cells_of(table.values, USUAL_DECIMALS)
    decimals = max((decimals_needed(cell) for row in usual_cells for cell in row), default=0)
    return WrittenTable(table.caption, cells_of(table.values, decimals))


def decimals_needed(number: str) -> int:
    """Count a written number's decimals, but for the zeros at its end. "1.2e+06" needs none."""
    if "e" in number:
        return 0
    _, _, decimals = number.partition(".")
    return len(decimals.rstrip("0"))


def written_side_by_side(theirs: Table, truth: Table, is_right: bool) -> list[WrittenTable]:
    """Write the student's numbers and the true ones, with enough decimals to see them differ."""
    are_comparable = as_matrix(theirs.values).shape == as_matrix(truth.values).shape
    decimals = USUAL_DECIMALS
    wrong: frozenset[tuple[int, int]] = frozenset()
    if are_comparable and not is_right:
        differs = ~np.isclose(
            as_matrix(theirs.values), as_matrix(truth.values), rtol=1e-4, atol=1e-6
        )
        wrong = frozenset((row, column) for row, column in np.argwhere(differs).tolist())
    while wrong and decimals < MOST_DECIMALS:
        if cells_of(theirs.values, decimals) != cells_of(truth.values, decimals):
            break
        decimals += 1
    return [
        WrittenTable(theirs.caption, cells_of(theirs.values, decimals), wrong),
        WrittenTable(truth.caption, cells_of(truth.values, decimals)),
    ]


class NumberTables(Painted):
    """Tables from left to right, on as many lines as they need."""

    def __init__(self, key: str, name: str, colour: theme.Colour) -> None:
        super().__init__((0, 0))
        self._colour = colour
        self.tables: Sequence[WrittenTable] = ()
        named(self, key, name)
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_tables(self, tables: Sequence[WrittenTable]) -> None:
        self.tables = tables
        self.setVisible(bool(tables))
        self.setAccessibleDescription(". ".join(map(in_words, tables)))
        self.need(max((table.width for table in tables), default=0), 0)
        self.restyle()

    def heightForWidth(self, width: int) -> int:
        boxes = self._boxes(width / theme.now.scale)
        return theme.px(max((box.bottom() for box in boxes), default=0))

    def _boxes(self, width: float) -> Iterator[QRectF]:
        corner = QPointF()
        bottom = 0.0
        for table in self.tables:
            if corner.x() > 0 and corner.x() + table.width > width:
                corner = QPointF(0, bottom + theme.GAP)
            yield QRectF(corner.x(), corner.y(), table.width, table.height)
            bottom = max(bottom, corner.y() + table.height)
            corner += QPointF(table.width + BETWEEN_TABLES, 0)

    def paint(self, brush: Brush) -> None:
        for table, box in zip(self.tables, self._boxes(self.area.width()), strict=True):
            paint_table(brush, table, box, self._colour)


def paint_table(brush: Brush, table: WrittenTable, box: QRectF, colour: theme.Colour) -> None:
    caption_box = QRectF(box.x(), box.y(), box.width(), CAPTION_HEIGHT)
    brush.text(caption_box, table.caption, "small", "muted", LEFT)
    width = table.column_width
    for row, cells in enumerate(table.rows):
        top = caption_box.bottom() + row * ROW_HEIGHT
        for column, cell in enumerate(cells):
            left = box.x() + column * width
            cell_box = QRectF(left, top, width - BETWEEN_COLUMNS / 2, ROW_HEIGHT)
            cell_colour = "warning" if (row, column) in table.wrong else colour
            brush.text(cell_box, cell, "code", cell_colour, RIGHT, NUMBER_SIZE)


def in_words(table: WrittenTable) -> str:
    return f"{table.caption}: " + "; ".join(", ".join(row) for row in table.rows)
