"""Colours. All follow the system's palette, and stay apart under colour blindness."""

from functools import cache

import numpy as np
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from digitpad.colours import SERIES


def role(which: QPalette.ColorRole) -> QColor:
    return QApplication.palette().color(QPalette.ColorGroup.Active, which)


def paper() -> QColor:
    return role(QPalette.ColorRole.Base)


def ink() -> QColor:
    return role(QPalette.ColorRole.Text)


def accent() -> QColor:
    return role(QPalette.ColorRole.Highlight)


def muted() -> QColor:
    return mix(paper(), ink(), 0.66)


def rule() -> QColor:
    return mix(paper(), ink(), 0.2)


def warning() -> QColor:
    return QColor("#ffb066" if is_dark() else "#a84300")


def is_dark() -> bool:
    return paper().lightness() < 128


def series(number: int) -> QColor:
    colour = QColor(SERIES[number % len(SERIES)])
    return colour.lighter(125) if is_dark() else colour


def mix(a: QColor, b: QColor, share: float) -> QColor:
    return QColor(ramp(a.rgb(), b.rgb())[round(share * 255)])


def ink_table() -> list[int]:
    return ramp(paper().rgb(), ink().rgb())


def signed_table() -> list[int]:
    """Blue for negative, the paper at zero, orange for positive."""
    blues, oranges = ("#0b3d78", "#4b9bd5"), ("#f0923a", "#8f2d04")
    if is_dark():
        blues, oranges = ("#c4e4ff", "#3584cf"), ("#d9772a", "#ffe0b0")
    return ramp(*(QColor(stop).rgb() for stop in (*blues, paper(), *oranges)))


@cache
def ramp(*stops: int) -> list[int]:
    """256 colours that pass evenly through the stops."""
    at, knots = np.linspace(0, 1, 256), np.linspace(0, 1, len(stops))
    channels = (
        np.interp(at, knots, [stop >> shift & 255 for stop in stops]).round().astype(int) << shift
        for shift in (0, 8, 16, 24)
    )
    colours: list[int] = np.sum(list(channels), axis=0).tolist()
    return colours
