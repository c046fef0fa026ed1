"""A slider over a list of values, and what a screen reader is told of it."""

import weakref
from collections.abc import Callable, Sequence
from math import inf
from typing import Any

from PySide6.QtCore import QObject, QPointF, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleEvent,
    QAccessibleInterface,
    QMouseEvent,
    QPaintEvent,
)
from PySide6.QtWidgets import QAccessibleWidget, QSlider

from digitpad.gui.look import theme
from digitpad.gui.widgets.controls import Do
from digitpad.gui.widgets.keyboard import KEYS_ONLY
from digitpad.gui.widgets.painting import in_units, painting, place_of
from digitpad.gui.widgets.text import named
from digitpad.wording import plain_value

NO_LIMIT = "no limit"


class Slider(QSlider):
    """A slider that begins at the value `start`, and calls `moved`.

    It rests only at the values in `stops`, which are spaced evenly however fast they grow. A stop
    may be None, for "no limit".
    """

    HEIGHT = 22
    KNOB_RADIUS = 8
    GROOVE_THICKNESS = 4

    def __init__(
        self, key: str, name: str, hint: str, stops: Sequence[Any], start: Any, moved: Do
    ) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.meaning_of: Callable[[Any], float | None] = lambda stop: stop
        """What a screen reader says for a stop, if the stops are only indices."""
        self.offer(stops, start)
        named(self, key, name, hint)  # a screen reader asks for the value as soon as it has a name
        self.setFocusPolicy(KEYS_ONLY)
        self.valueChanged.connect(self._announce_value)
        self.valueChanged.connect(lambda _: moved())

    @property
    def picked(self) -> Any:
        """The value of the stop that the knob is at."""
        return self._stops[self.value()]

    @property
    def spoken_value(self) -> str:
        """What a screen reader says: the slider's value, where Qt would say the knob's position."""
        shown_value = self._shown_values.get(self.value(), self.picked)
        value = self.meaning_of(shown_value)
        return NO_LIMIT if value is None else plain_value(value)

    def _announce_value(self) -> None:
        QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.NameChanged))

    def offer(self, stops: Sequence[Any], value: Any) -> None:
        """Replace the stops, and show this value among them."""
        self._stops = stops
        self._shown_values: dict[int, Any] = {}
        with QSignalBlocker(self):
            self.setRange(0, len(stops) - 1)
            self.setPageStep(max(len(stops) // 10, 1))
        self.show_value(value)

    def show_value(self, value: Any) -> None:
        """Put the knob at the stop nearest to a value, without a call of `moved`."""
        distances = [distance_to_stop(value, stop) for stop in self._stops]
        position = distances.index(min(distances))
        self._shown_values = {position: value}  # a typed value may lie between two stops
        with QSignalBlocker(self):
            self.setValue(position)
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(44), theme.px(self.HEIGHT))

    def sizeHint(self) -> QSize:
        return QSize(theme.px(100), theme.px(self.HEIGHT))

    def _groove(self) -> QRectF:
        box = in_units(self.rect())
        margin = self.KNOB_RADIUS + 2  # room for the knob and its focus ring at either end
        top = box.center().y() - self.GROOVE_THICKNESS / 2
        return QRectF(margin, top, box.width() - 2 * margin, self.GROOVE_THICKNESS)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            groove = self._groove()
            share = (place_of(event).x() - groove.x()) / groove.width()
            self.setValue(round(share * self.maximum()))

    def paintEvent(self, event: QPaintEvent) -> None:
        groove = self._groove()
        filled = QRectF(groove)
        filled.setWidth(groove.width() * self.value() / max(self.maximum(), 1))
        knob = QPointF(filled.right(), filled.center().y())
        colour: theme.Colour = "fill" if self.isEnabled() else "edge"
        with painting(self) as brush:
            brush.box(groove, "rule")
            brush.box(filled, colour)
            if self.hasFocus():
                brush.dot(knob, self.KNOB_RADIUS + 1, fill=None, edge="ink", width=2)
                brush.dot(knob, self.KNOB_RADIUS - 1, fill=colour, edge=colour, width=2)
            else:
                brush.dot(knob, self.KNOB_RADIUS - 1, fill="card", edge=colour, width=2)


def distance_to_stop(value: Any, stop: Any) -> float:
    """Measure how far a value is from a slider's stop. None is endlessly far from any number."""
    if value == stop:
        return 0
    if value is None or stop is None:
        return inf
    return float(abs(stop - value))


class AccessibleSlider(QAccessibleWidget):
    """What a screen reader finds in a slider's place.

    Only Windows asks for a value in words, so the name has it too. Linux and macOS ask for a number
    through `interface_cast`, but PySide crashes them if Python overrides that.
    """

    def __init__(self, slider: Slider) -> None:
        super().__init__(slider, QAccessible.Role.Slider)
        self._slider: Slider = weakref.proxy(slider)  # PySide 6.8 never frees this object

    def text(self, kind: QAccessible.Text) -> str:
        if kind == QAccessible.Text.Value:
            return self._slider.spoken_value
        if kind == QAccessible.Text.Name:
            return f"{self._slider.accessibleName()}: {self._slider.spoken_value}"
        return super().text(kind)


def accessible_slider(class_name: str, widget: QObject) -> QAccessibleInterface | None:
    """Qt asks this of each object that a screen reader meets. With None, it uses its own."""
    return AccessibleSlider(widget) if isinstance(widget, Slider) else None


QAccessible.installFactory(accessible_slider)
