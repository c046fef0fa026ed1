"""A line of arithmetic, with a few words above each number to say what it is."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QSizePolicy

from digitpad.gui.look import theme
from digitpad.gui.widgets.painted import Painted
from digitpad.gui.widgets.painting import Brush
from digitpad.gui.widgets.text import named
from digitpad.scenes.two_numbers.step_terms import StepTerm

SMALLEST_TYPE = 11
ABOUT_HEIGHT = 17
LEAST_GAP = 4  # between terms
# Terms are measured as if every digit were 0, so that they keep still while their digits change.
ALL_ZEROS = str.maketrans("123456789", "000000000")


class ArithmeticLine(Painted):
    """A row of terms, in the largest type that fits."""

    def __init__(self, key: str, name: str, size: int = 20) -> None:
        super().__init__((300, size + 26))
        self.terms: Sequence[StepTerm] = []
        self._size = size
        named(self, key, name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_terms(self, terms: Sequence[StepTerm]) -> None:
        self.terms = terms
        self.setAccessibleDescription(" ".join(f"{about} {text}" for text, about in terms))
        self.update()

    def paint(self, brush: Brush) -> None:
        if not self.terms:
            return
        size = self._fitting_size()
        widths = [width_of_term(term, size) for term in self.terms]
        spare = (self.area.width() - sum(widths)) / len(widths)
        left = 0.0
        for term, width in zip(self.terms, widths, strict=True):
            above = QRectF(left, 0, width + spare, ABOUT_HEIGHT)
            below = QRectF(left, ABOUT_HEIGHT + 1, width + spare, self._size + 8)
            brush.number(above, term.about, "small", "muted")
            brush.text(below, term.text, "large", size=size)
            left = above.right()

    def _fitting_size(self) -> int:
        for size in range(self._size, SMALLEST_TYPE, -1):
            needed = sum(width_of_term(term, size) + LEAST_GAP for term in self.terms)
            if needed < self.area.width():
                return size
        return SMALLEST_TYPE


def width_of_term(term: StepTerm, size: int) -> float:
    text = theme.width_of(term.text.translate(ALL_ZEROS), "large", size)
    return max(text, theme.width_of(term.about, "small")) + 2
