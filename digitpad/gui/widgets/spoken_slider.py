"""What a screen reader is told of a slider: its value, where Qt would tell the knob's position."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleEvent,
    QAccessibleInterface,
)
from PySide6.QtWidgets import QAccessibleWidget, QSlider

from digitpad.wording import plain_value

NO_LIMIT = "no limit"


class SpokenSlider(QSlider):
    """A slider whose positions stand for values."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.valueChanged.connect(self._tell_value)

    def meant_value(self) -> float | None:
        """The value that the knob's position stands for. None is no limit."""
        raise NotImplementedError

    @property
    def spoken_value(self) -> str:
        value = self.meant_value()
        return NO_LIMIT if value is None else plain_value(value)

    def _tell_value(self) -> None:
        QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.NameChanged))


class AccessibleSlider(QAccessibleWidget):
    """What a screen reader finds in a slider's place.

    Only Windows asks for a value in words, so the name has it too. Linux and macOS ask for a number
    through `interface_cast`, but PySide crashes them if Python overrides that.
    """

    def __init__(self, slider: SpokenSlider) -> None:
        super().__init__(slider, QAccessible.Role.Slider)
        self._slider = slider

    def text(self, kind: QAccessible.Text) -> str:
        if kind == QAccessible.Text.Value:
            return self._slider.spoken_value
        if kind == QAccessible.Text.Name:
            return f"{self._slider.accessibleName()}: {self._slider.spoken_value}"
        return super().text(kind)


def accessible_slider(class_name: str, widget: QObject) -> QAccessibleInterface | None:
    """Qt asks this of each object that a screen reader meets. With None, it uses its own."""
    return AccessibleSlider(widget) if isinstance(widget, SpokenSlider) else None


QAccessible.installFactory(accessible_slider)
