"""An image's pixels and its one-hot label as numbers, large enough to fill a lesson's page."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QSizePolicy

from digitpad.engine.arrays import SIDE, Array
from digitpad.gui.look import theme
from digitpad.gui.widgets.painted import Painted
from digitpad.gui.widgets.painting import Brush
from digitpad.gui.widgets.text import named
from digitpad.scenes.data_view.listing import pixel_text

WIDEST_PIXEL = 1.4  # times its height; a number needs more width than height
HALF_INK = 128  # a number on more ink than this is written in the paper's colour
WIDEST_CELL = 72
CELL_HEIGHT = 48
NAME_HEIGHT = 22


class PixelValues(Painted):
    """The image, with each pixel's number written on it."""

    def __init__(self) -> None:
        super().__init__(least=(440, 340))
        self._image: Array = np.zeros((0, 0))
        self._is_scaled = False
        named(self, "pixel_values", "Its pixels")

    def show_image(self, image: Array, is_scaled: bool) -> None:
        self._image = image
        self._is_scaled = is_scaled
        self.update()

    def paint(self, brush: Brush) -> None:
        width = self.area.width() / SIDE
        height = min(self.area.height() / SIDE, width)
        width = min(width, WIDEST_PIXEL * height)
        whole = QRectF(0, 0, SIDE * width, SIDE * height)
        whole.moveCenter(self.area.center())
        inks = theme.ink_table()
        for (row, column), value in np.ndenumerate(self._image):
            cell = QRectF(whole.x() + column * width, whole.y() + row * height, width, height)
            brush.box(cell.adjusted(0.5, 0.5, -0.5, -0.5), QColor(inks[value]), radius=2)
            on_ink: theme.Colour = "card" if value > HALF_INK else "ink"
            words = cell.adjusted(1, 0, -1, 0)
            text = pixel_text(value, self._is_scaled)
            brush.number(words, text, "tiny", on_ink if value else "edge")


class OneHotCells(Painted):
    """A cell under each class's name, which holds 1 for the image's own class and otherwise 0."""

    def __init__(self) -> None:
        super().__init__(least=(200, NAME_HEIGHT + CELL_HEIGHT))
        self._classes: Sequence[str] = ()
        self._label: str | None = None
        named(self, "one_hot_cells", "Its label, one-hot")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_label(self, label: str | None, classes: Sequence[str]) -> None:
        self._label = label
        self._classes = classes
        self.update()

    def paint(self, brush: Brush) -> None:
        if self._label is None:
            return
        width = min(self.area.width() / len(self._classes), WIDEST_CELL)
        left = (self.area.width() - width * len(self._classes)) / 2
        for place, name in enumerate(self._classes):
            head = QRectF(left + place * width + 2, 0, width - 4, NAME_HEIGHT)
            cell = QRectF(head.x(), head.bottom(), head.width(), CELL_HEIGHT)
            is_hot = name == self._label
            brush.text(head, name, "small", "muted")
            brush.box(cell, "fill" if is_hot else "track", radius=theme.RADIUS)
            brush.number(cell, "1" if is_hot else "0", "large", "on_fill" if is_hot else "ink")
