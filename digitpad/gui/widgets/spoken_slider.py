"""What a screen reader is told of a slider: its value, where Qt would tell the knob's position."""

from typing import Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleInterface,
    QAccessibleValueChangeEvent,
    QAccessibleValueInterface,
)
from PySide6.QtWidgets import QAccessibleWidget, QSlider

from digitpad.wording import plain_value

NO_LIMIT = "no limit"


class SpokenSlider(QSlider):
    """A slider whose positions stand for values."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.valueChanged.connect(self._tell_value)

    def value_at(self, position: int) -> float | None:
        """The value that a position stands for. None is no limit."""
        raise NotImplementedError

    @property
    def spoken_value(self) -> str:
        value = self.value_at(self.value())
        return NO_LIMIT if value is None else plain_value(value)

    def _tell_value(self) -> None:
        QAccessible.updateAccessibility(QAccessibleValueChangeEvent(self, self.spoken_value))


class SliderNumbers(QAccessibleValueInterface):
    """A slider's values as numbers. Some screen readers ask for these, and some for words."""

    def __init__(self, slider: SpokenSlider) -> None:
        super().__init__()
        self._slider = slider

    def _numbers(self) -> list[float]:
        """The number at each position. No limit counts as the largest of the others."""
        values = [self._slider.value_at(position) for position in range(self._slider.maximum() + 1)]
        largest = max((value for value in values if value is not None), default=0)
        return [float(largest if value is None else value) for value in values]

    def currentValue(self) -> float:
        return self._numbers()[self._slider.value()]

    def minimumValue(self) -> float:
        return min(self._numbers())

    def maximumValue(self) -> float:
        return max(self._numbers())

    def minimumStepSize(self) -> float:
        return 0.0  # the steps are uneven

    def setCurrentValue(self, value: Any) -> None:
        """Go to the nearest other value in that direction, so that a small step still moves."""
        wanted = float(value)
        now = self.currentValue()
        distances = {
            position: abs(number - wanted)
            for position, number in enumerate(self._numbers())
            if (number - now) * (wanted - now) > 0
        }
        if distances:
            self._slider.setValue(min(distances, key=lambda position: distances[position]))


class AccessibleSlider(QAccessibleWidget):
    """What a screen reader finds in a slider's place."""

    def __init__(self, slider: SpokenSlider) -> None:
        super().__init__(slider, QAccessible.Role.Slider)
        self._slider = slider
        self._numbers = SliderNumbers(slider)

    def text(self, kind: QAccessible.Text) -> str:
        return self._slider.spoken_value if kind == QAccessible.Text.Value else super().text(kind)

    def interface_cast(self, kind: QAccessible.InterfaceType) -> Any:
        return self._numbers if kind == QAccessible.InterfaceType.ValueInterface else None


def accessible_slider(class_name: str, widget: QObject) -> QAccessibleInterface | None:
    """Qt asks this of each object that a screen reader meets. With None, it uses its own."""
    return AccessibleSlider(widget) if isinstance(widget, SpokenSlider) else None


QAccessible.installFactory(accessible_slider)
