"""A bar for each class. The bars ease toward the reading, but their numbers are exact at once."""

from collections.abc import Mapping
from math import ceil

import numpy as np
from PySide6.QtCore import QRectF, Qt, QTimer, Signal

from digitpad.gui.look import theme
from digitpad.gui.widgets.painted import Painted
from digitpad.gui.widgets.painting import RIGHT, Brush
from digitpad.gui.widgets.text import named
from digitpad.model.trained import Character, Reading
from digitpad.wording import leaders, percent

MOST_IN_ONE_COLUMN = 14  # classes; more are set in two columns
LEAST_WIDTH = 160
LEAST_ROW_HEIGHT = 14
MOST_ROW_HEIGHT = 34
MOST_LARGE_ROW_HEIGHT = 70
FEWEST_ROWS = 4  # a model with fewer classes still gets the room of this many
BAR_SHARE = 0.52  # of its row's height
THICKEST_BAR = 14
THICKEST_LARGE_BAR = 24
BEFORE_BAR = 10  # the gap after a class's name
AFTER_BAR = 2  # the gap before a number
WIDEST_NUMBER = "−99.9%"

FRAME_MS = 16
EASE = 0.4  # the share of the way that a bar covers in each frame
CLOSE_ENOUGH = 0.002  # of a full bar; from there, the bars jump to their values and rest


class Bars(Painted):
    """The probability of each class, as its name, a bar and a number."""

    best_moved = Signal(int)
    """Another class is now the best. Its row is this many pixels from the top."""

    def __init__(self) -> None:
        super().__init__()
        self.values: dict[str, float | None] = {}
        """Each class's probability, or None while there is nothing to read."""
        self.lengths = np.zeros(0)
        """How long each bar is at this moment, from −1 to 1."""
        self.is_large = False
        """Whether the rows may grow to fill a lesson's page."""
        self._best: str | None = None
        self._easing = QTimer(self, interval=FRAME_MS)
        self._easing.timeout.connect(self._ease)
        named(self, "probabilities", "Probabilities")

    @property
    def _columns(self) -> int:
        """How many columns the bars are in: two, if one would be too long or would not fit."""
        fits_in_one = round(self.area.height()) >= len(self.values) * LEAST_ROW_HEIGHT
        return 2 if self._has_many or not fits_in_one else 1

    @property
    def _has_many(self) -> bool:
        return len(self.values) > MOST_IN_ONE_COLUMN

    @property
    def _rows(self) -> int:
        return self._rows_in(self._columns)

    def _rows_in(self, columns: int) -> int:
        return max(ceil(len(self.values) / columns), 1)

    @property
    def _row_height(self) -> float:
        return min(self.area.height() / self._rows, self._most_row_height)

    @property
    def _most_row_height(self) -> int:
        return MOST_LARGE_ROW_HEIGHT if self.is_large else MOST_ROW_HEIGHT

    @property
    def tallest(self) -> int:
        """The most height, in pixels, that the bars can use."""
        rows = self._rows_in(2 if self._has_many else 1)
        return theme.px(max(rows, FEWEST_ROWS) * self._most_row_height)

    def show_reading(self, classes: tuple[str, ...], reading: Reading | Character) -> None:
        values = {label: reading.probabilities.get(label) for label in classes}
        is_tie = len(leaders(reading.probabilities)) > 1
        self.show_values(values, None if is_tie else reading.label)

    def show_values(self, values: Mapping[str, float | None], best: str | None) -> None:
        """Show a bar for each name. The one named `best` stands out."""
        self.values = dict(values)
        classes = list(values)
        if len(self.lengths) != len(classes):
            self._start_afresh()
        self.setAccessibleDescription(self._in_words())

        earlier_best = self._best
        self._best = best
        if self._best != earlier_best and self._best in classes:
            row = classes.index(self._best) % self._rows
            self.best_moved.emit(theme.px(self._row_height * (row + 0.5)))

        self._easing.start()
        self._ease()

    def _start_afresh(self) -> None:
        """Make room for another number of classes."""
        self.lengths = np.zeros(len(self.values))
        self.need(LEAST_WIDTH, self._rows_in(2) * LEAST_ROW_HEIGHT)
        may_scroll = self._has_many  # the keyboard must then be able to reach the bars
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if may_scroll else Qt.FocusPolicy.NoFocus)

    def _in_words(self) -> str:
        return ", ".join(
            f"{label}: {percent(value)}"
            for label, value in self.values.items()
            if value is not None
        )

    def _ease(self) -> None:
        targets = np.array([value or 0 for value in self.values.values()], float).clip(-1, 1)
        self.lengths += EASE * (targets - self.lengths)
        if np.abs(targets - self.lengths).max() < CLOSE_ENOUGH:
            self.lengths = targets
            self._easing.stop()
        self.update()

    def paint(self, brush: Brush) -> None:
        rows = self._rows
        height = self._row_height
        width = (self.area.width() - theme.ROOM * (self._columns - 1)) / self._columns
        longest_name = max((theme.width_of(label, "strong") for label in self.values), default=0)
        name_width = min(longest_name + 4, width / 3)
        for index, label in enumerate(self.values):
            column, row = divmod(index, rows)
            line = QRectF(column * (width + theme.ROOM), row * height, width, height)
            self._paint_class(brush, line, name_width, label, self.lengths[index])
        if self.hasFocus():
            brush.box(self.area, fill=None, edge="accent", width=2)

    def _paint_class(
        self, brush: Brush, line: QRectF, name_width: float, label: str, length: float
    ) -> None:
        value = self.values[label]
        is_best = label == self._best
        plain: theme.Type = "body" if self.is_large else "small"
        style: theme.Type = "strong" if is_best else plain
        ink: theme.Colour = "ink" if is_best else "muted"
        thickest = THICKEST_LARGE_BAR if self.is_large else THICKEST_BAR
        name_box, track, number_box = parts_of_line(line, name_width, thickest)
        brush.text(name_box, label, style, ink, RIGHT)
        if value is None and length == 0:
            brush.box(track, "track")
        else:
            brush.bar(track, length, is_best, lowest=self.lengths.min(initial=0))
        if value is not None:
            brush.number(number_box, percent(value), style, ink, RIGHT)


def parts_of_line(line: QRectF, name_width: float, thickest: int) -> tuple[QRectF, QRectF, QRectF]:
    """Divide a class's line into the box of its name, its bar's track and the box of its number."""
    number_width = theme.width_of(WIDEST_NUMBER, "strong") + 2
    name_box = QRectF(line.x(), line.y(), name_width, line.height())
    number_box = line.adjusted(line.width() - number_width, 0, 0, 0)

    left = name_box.right() + BEFORE_BAR
    right = number_box.left() - AFTER_BAR
    thickness = min(line.height() * BAR_SHARE, thickest)
    track = QRectF(left, line.center().y() - thickness / 2, right - left, thickness)
    return name_box, track, number_box
