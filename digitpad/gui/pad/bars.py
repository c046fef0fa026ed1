"""A bar for each class. They ease toward the reading; their numbers are exact at once."""

from math import ceil

import numpy as np
from PySide6.QtCore import QRectF, Qt, QTimer, Signal

from digitpad.gui.look import theme
from digitpad.gui.widgets.painting import RIGHT, Brush, Painted
from digitpad.gui.widgets.text import named
from digitpad.model.trained import Character, Reading
from digitpad.wording import percent

ONE_COLUMN = 14  # classes
LEAST_PITCH, MOST_PITCH = 14, 34
EASE, FRAME_MS = 0.4, 16  # the share of the way that is covered in each frame


class Bars(Painted):
    best_moved = Signal(int)
    """To that height."""

    def __init__(self) -> None:
        super().__init__()
        self.values: dict[str, float | None] = {}
        self.lengths = np.zeros(0)
        self._best: str | None = None
        self._easing = QTimer(self, interval=FRAME_MS)
        self._easing.timeout.connect(self._ease)
        named(self, "probabilities", "Probabilities")

    @property
    def _rows(self) -> int:
        return max(ceil(len(self.values) / (1 if len(self.values) <= ONE_COLUMN else 2)), 1)

    @property
    def _pitch(self) -> float:
        return min(self.area.height() / self._rows, MOST_PITCH)

    @property
    def tallest(self) -> int:
        return theme.px(max(self._rows, 4) * MOST_PITCH)

    def show_reading(self, classes: tuple[str, ...], reading: Reading | Character) -> None:
        is_moved, self._best = reading.label != self._best, reading.label
        self.values = {label: reading.probabilities.get(label) for label in classes}
        if len(self.lengths) != len(classes):
            self.lengths = np.zeros(len(classes))
            self.need(160, self._rows * LEAST_PITCH)
            self.setFocusPolicy(
                Qt.FocusPolicy.TabFocus if len(classes) > ONE_COLUMN else Qt.FocusPolicy.NoFocus
            )
        spoken = (f"{c}: {percent(p)}" for c, p in self.values.items() if p is not None)
        self.setAccessibleDescription(", ".join(spoken))
        if is_moved and self._best in classes:
            self.best_moved.emit(
                theme.px(self._pitch * (classes.index(self._best) % self._rows + 0.5))
            )
        self._easing.start()
        self._ease()

    def _ease(self) -> None:
        targets = np.array([value or 0 for value in self.values.values()], float).clip(0, 1)
        self.lengths += EASE * (targets - self.lengths)
        if np.abs(targets - self.lengths).max() < 0.002:
            self.lengths = targets
            self._easing.stop()
        self.update()

    def paint(self, brush: Brush) -> None:
        columns, pitch = ceil(len(self.values) / self._rows), self._pitch
        width = (self.area.width() - theme.ROOM * (columns - 1)) / max(columns, 1)
        widest = max((theme.width_of(label, "strong") for label in self.values), default=0)
        left, right = min(widest + 4, width / 3), theme.width_of("−99.9%", "strong") + 2
        thickness = min(pitch * 0.52, 14)
        for at, (label, value) in enumerate(self.values.items()):
            column, place = divmod(at, self._rows)
            line, is_best = (
                QRectF(column * (width + theme.ROOM), place * pitch, width, pitch),
                label == self._best,
            )
            style: theme.Type = "strong" if is_best else "small"
            ink: theme.Colour = "ink" if is_best else "muted"
            brush.text(QRectF(line.x(), line.y(), left, pitch), label, style, ink, RIGHT)
            track = QRectF(
                line.x() + left + 10,
                line.center().y() - thickness / 2,
                width - left - right - 12,
                thickness,
            )
            if value is None and not self.lengths[at]:
                brush.box(track, "track")
            else:
                brush.bar(track, self.lengths[at], is_best)
            brush.number(
                line.adjusted(width - right, 0, 0, 0),
                "" if value is None else percent(value),
                style,
                ink,
                RIGHT,
            )
        if self.hasFocus():
            brush.box(self.area, None, "accent", width=2)
