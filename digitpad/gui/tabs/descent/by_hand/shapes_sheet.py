"""Every matrix of the calculation on three images, with its shape."""

import numpy as np
from PySide6.QtCore import QRectF

from digitpad.gui.look import theme
from digitpad.gui.tabs.descent.by_hand.cutting_up import across, down, grid, head_and_rest
from digitpad.gui.tabs.descent.by_hand.lettering import write_formula
from digitpad.gui.tabs.descent.by_hand.marks import number_cell, pixel_cell, signed_cell
from digitpad.gui.tabs.descent.by_hand.worksheet import Worksheet
from digitpad.gui.widgets.painting import LEFT, Brush
from digitpad.scenes.by_hand.matrices import STRONG_VALUES, matrices_of
from digitpad.scenes.by_hand.number_names import Number
from digitpad.scenes.by_hand.written_numbers import short

TITLE_HEIGHT = 42
CELL_HEIGHT = 24
MOST_COLUMNS = 4
ROWS_IN_BANDS = 4, 3, 4  # the matrices stand in three bands, and each is as high as its tallest
ALL_ROWS = sum(ROWS_IN_BANDS)


class ShapesSheet(Worksheet):
    id = "shapes"
    heading = "Three images at once"
    caption = "Here n = 3. Drag the first image’s pixels, or any weight or bias."
    natural = 620, 3 * TITLE_HEIGHT + ALL_ROWS * CELL_HEIGHT + 2 * theme.ROOM

    def draw(self, brush: Brush, room: QRectF) -> None:
        cell_height = (room.height() - 3 * TITLE_HEIGHT - 2 * theme.ROOM) / ALL_ROWS
        heights = [TITLE_HEIGHT + rows * cell_height for rows in ROWS_IN_BANDS]
        bands = down(room, *heights, gap=theme.ROOM)
        boxes = [box for band in bands for box in across(band, 1, 1, 1, gap=theme.PADDING)]
        for matrix, box in zip(matrices_of(self.state), boxes, strict=True):
            title, body = head_and_rest(box, TITLE_HEIGHT)
            formula, shape = down(title, 1, 1)
            write_formula(brush, formula, matrix.formula, "ink", LEFT)
            brush.text(shape, matrix.shape, "small", "muted", LEFT)

            values = np.atleast_2d(matrix.values)
            rows, columns = values.shape
            body.setWidth(body.width() * columns / MOST_COLUMNS)
            body.setHeight(rows * cell_height)
            cells = grid(body, rows, columns)
            for (row, column), value in np.ndenumerate(values):
                self._draw_entry(brush, cells[row][column], matrix.name, row, column, float(value))

    def _draw_entry(
        self, brush: Brush, cell: QRectF, name: str, row: int, column: int, value: float
    ) -> None:
        if name == "X" and row == 0:
            self.draw_cell(brush, cell, Number("pixel", pixel=column))
        elif name == "X":
            pixel_cell(brush, cell, value)
        elif name == "W":
            self.draw_cell(brush, cell, Number("weight", column, row))
        elif name == "b":
            self.draw_cell(brush, cell, Number("bias", column))
        elif name in STRONG_VALUES:
            signed_cell(brush, cell, value, short(value), STRONG_VALUES[name])
        else:
            number_cell(brush, cell, short(value), theme.colour("well"))
