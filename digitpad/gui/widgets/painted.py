"""The base classes of the widgets and the buttons that paint themselves."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QPaintEvent,
)
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from digitpad.gui.look import theme
from digitpad.gui.widgets.keyboard import ENTER_KEYS, KEYS_ONLY
from digitpad.gui.widgets.painting import Brush, in_units, painting


class Painted(QWidget):
    """A widget that paints itself, in `paint`. All its sizes are in the theme's units."""

    least: tuple[float, float] = (40, 40)
    """The widget's smallest width and height."""

    def __init__(self, least: tuple[float, float] | None = None) -> None:
        super().__init__()
        if least:
            self.least = least
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def area(self) -> QRectF:
        return in_units(self.rect())

    def paint(self, brush: Brush) -> None:
        raise NotImplementedError

    def part(self, name: str) -> QRectF:
        """Locate a named part, for a lesson to point at. A widget without parts gives its area."""
        return self.area

    def need(self, width: float, height: float) -> None:
        """Change the smallest size that the widget can have."""
        if (width, height) != self.least:
            self.least = (width, height)
            self.updateGeometry()

    def restyle(self) -> None:
        self.updateGeometry()
        self.update()

    def minimumSizeHint(self) -> QSize:
        width, height = self.least
        return QSize(theme.px(width), theme.px(height))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as brush:
            self.paint(brush)


class PaintedButton(QAbstractButton):
    """A button that paints itself, in `paint`. Enter presses it, as Space does."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(KEYS_ONLY)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def area(self) -> QRectF:
        return in_units(self.rect())

    def paint(self, brush: Brush) -> None:
        raise NotImplementedError

    def paint_card(self, brush: Brush, is_lit: bool) -> None:
        """Paint the ground of a button that looks like a card. A lit card has the accent colour."""
        fill: theme.Colour = "tint" if is_lit else "card"
        if self.hasFocus():
            brush.box(self.area, fill, "ink", theme.RADIUS, width=2)
        elif is_lit:
            brush.box(self.area, fill, "fill", theme.RADIUS)
        else:
            brush.box(self.area, fill, "edge" if self.underMouse() else "rule", theme.RADIUS)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as brush:
            self.paint(brush)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)
