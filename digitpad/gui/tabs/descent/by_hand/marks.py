"""The cells and bars that several of the worksheets draw."""

from math import isnan

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, qGray

from digitpad.gui.look import theme
from digitpad.gui.widgets.painting import SHORTEST_BAR, Brush, Paint, shrunk
from digitpad.scenes.by_hand.matrices import STRONG_WEIGHT
from digitpad.scenes.by_hand.written_numbers import short

STRONGEST_TINT = 0.75  # of a cell's colour, so that its number can still be read
MIDDLE_GREY = 128
ROOMY_CELL = 50  # a cell this wide and high has room for large type


def for_or_against(value: float) -> theme.Colour:
    return "for" if value > 0 else "against"


def signed_cell(
    brush: Brush, cell: QRectF, value: float, text: str, limit: float = STRONG_WEIGHT
) -> None:
    """Paint a number on orange if it is above zero, and on blue if it is below."""
    strength = min(abs(value) / limit, 1) * STRONGEST_TINT
    fill = theme.mix(theme.colour("well"), theme.colour(for_or_against(value)), strength)
    number_cell(brush, cell, text, fill)


def pixel_cell(brush: Brush, cell: QRectF, value: float) -> None:
    """Paint a pixel from 0 to 1 in that much ink, with its value."""
    number_cell(brush, cell, short(value), pixel_colour(value))


def pixel_colour(value: float) -> QColor:
    return theme.mix(theme.colour("well"), theme.colour("ink"), value)


def ink_on(fill: QColor) -> theme.Colour:
    """Whichever of the ink's colour and the card's is easier to read on a fill."""
    is_fill_dark = qGray(fill.rgb()) < MIDDLE_GREY
    return "ink" if is_fill_dark == theme.now.is_dark else "card"


def number_cell(brush: Brush, cell: QRectF, text: str, fill: QColor) -> None:
    brush.box(cell, fill, "rule")
    style: theme.Type = "large" if min(cell.width(), cell.height()) >= ROOMY_CELL else "medium"
    brush.number(shrunk(cell, 2), text, style, ink_on(fill))


def bar_from_zero(
    brush: Brush, track: QRectF, value: float, low: float, high: float, paint: Paint
) -> None:
    """Paint a bar on a track that runs from `low` to `high`. Below zero is left of a line."""

    def x_of(amount: float) -> float:
        share = (min(max(amount, low), high) - low) / (high - low)
        return track.left() + share * track.width()

    if isnan(value):
        return
    zero = x_of(0)
    left, right = sorted((zero, x_of(value)))
    if value:
        brush.box(QRectF(left, track.top(), max(right - left, SHORTEST_BAR), track.height()), paint)
    if low < 0:
        brush.line(QPointF(zero, track.top() - 3), QPointF(zero, track.bottom() + 3), "muted")


def rule_above(brush: Brush, box: QRectF, paint: Paint = "rule") -> None:
    brush.line(box.topLeft(), box.topRight(), paint)
