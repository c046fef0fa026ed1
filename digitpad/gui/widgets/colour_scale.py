"""The key to the blue and orange of signed pictures."""

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QSizePolicy

from digitpad.gui.widgets.painted import Painted
from digitpad.gui.widgets.painting import LEFT, RIGHT, Brush


class ColourScale(Painted):
    """A band of the signed colours, with what its blue (`low`) and orange (`high`) ends mean."""

    def __init__(self) -> None:
        super().__init__(least=(120, 30))
        self.ends = ("", "")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_ends(self, low: str, high: str) -> None:
        self.ends = (low, high)
        self.setAccessibleName(f"Blue: {low}. Orange: {high}.")
        self.update()

    def paint(self, brush: Brush) -> None:
        low, high = self.ends
        width = self.area.width()
        band = QRectF(0, 1, width, 8)
        left_words = QRectF(0, 12, width / 2 - 2, 18)
        right_words = left_words.translated(width / 2 + 2, 0)
        brush.scale(band)
        brush.text(left_words, low, "small", "muted", LEFT)
        brush.text(right_words, high, "small", "muted", RIGHT)
