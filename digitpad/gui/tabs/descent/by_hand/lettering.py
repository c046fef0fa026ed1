"""Writing formulas that change too often to be typeset."""

import re
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF

from digitpad.gui.look import theme
from digitpad.gui.widgets.painting import CENTRE, LEFT, RIGHT, Brush, Paint, colour_of

FORMULA_SIZE = theme.TYPES["title"].size
SCRIPT_SCALE = 0.7
SCRIPT_DROPS = {"_": 0.2, "^": -0.4}  # below the line, as a share of the size
PIECE = re.compile(r"[_^]\w+|[A-Za-z]+|[^_^A-Za-z]+")
UPRIGHT_WORDS = "ln", "exp", "loss", "max", "softmax", "sum", "of", "s", "rows"


class Letters(NamedTuple):
    """A piece of a formula that is all in one font. `drop` is how far below the line it sits."""

    text: str
    font: QFont
    drop: float

    @property
    def width(self) -> float:
        return QFontMetricsF(self.font).horizontalAdvance(self.text)


def letters_of(formula: str) -> list[Letters]:
    """Split a formula, in which z_7 has a subscript and X^T a superscript."""
    pieces = []
    for text in PIECE.findall(formula):
        is_script = text[0] in SCRIPT_DROPS
        font = QFont(theme.font("formula", FORMULA_SIZE * (SCRIPT_SCALE if is_script else 1)))
        font.setItalic(text.isalpha() and text not in UPRIGHT_WORDS)
        drop = SCRIPT_DROPS.get(text[0], 0) * FORMULA_SIZE
        pieces.append(Letters(text.lstrip("_^"), font, drop))
    return pieces


def width_of_formula(formula: str) -> float:
    return sum(letters.width for letters in letters_of(formula))


def write_formula(
    brush: Brush, box: QRectF, formula: str, paint: Paint = "muted", side: Qt.AlignmentFlag = CENTRE
) -> None:
    spare = box.width() - width_of_formula(formula)
    indents = {LEFT: 0, CENTRE: spare / 2, RIGHT: spare}
    x = box.left() + indents[side]
    baseline = box.center().y() + FORMULA_SIZE * 0.3
    brush.painter.setPen(colour_of(paint))
    for letters in letters_of(formula):
        brush.painter.setFont(letters.font)
        brush.painter.drawText(QPointF(x, baseline + letters.drop), letters.text)
        x += letters.width


def write_fraction(brush: Brush, box: QRectF, above: str, below: str) -> None:
    """Write one formula over another, against the right side of a box."""
    width = max(width_of_formula(above), width_of_formula(below)) + theme.TIGHT
    left = box.right() - width
    middle = box.center().y()
    height = FORMULA_SIZE + 2
    write_formula(brush, QRectF(left, middle - height - 1, width, height), above, "ink")
    write_formula(brush, QRectF(left, middle, width, height), below, "ink")
    brush.line(QPointF(left, middle), QPointF(box.right(), middle), "ink")
