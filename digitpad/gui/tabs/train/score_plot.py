"""A plot of loss or accuracy under its heading, as the curves and a sweep both have."""

from math import inf

from PySide6.QtWidgets import QWidget

from digitpad.figures.scales import ScoreAxis, ScoredRows
from digitpad.gui.look import theme
from digitpad.gui.widgets.key import KeyEntry
from digitpad.gui.widgets.layout import column, panel, row
from digitpad.gui.widgets.parts import (
    in_part,
)
from digitpad.gui.widgets.plot import Plot
from digitpad.gui.widgets.text import Label, TextLine

HEADING_HEIGHT = 26  # whatever is in its corner, so that two plots side by side are level


class ScorePlot:
    """A plot, and a line above it that names its score. Put `widget` where it should show."""

    def __init__(self, key: str, axis: ScoreAxis, corner: QWidget | None = None) -> None:
        self.plot = Plot(key, axis.heading)
        self._heading = Label(style="heading")
        self._meaning = TextLine("", "small", "muted")
        for widget in (self.plot, self._heading, self._meaning):
            in_part(widget, key)
        top_line = row(self._heading, (self._meaning, 1))
        if corner:
            top_line.addWidget(corner)
        self.widget = panel(column(top_line, (self.plot, 1), gap=0))
        self.show_axis(axis)
        self.plot.box.sigYRangeChanged.connect(self.plot.fit_numbers)
        self.plot.box.sigResized.connect(self.plot.fit_numbers)

    def name_x_axis(self, title: str) -> None:
        self.plot.name_axes(title, self._heading.text().lower())

    def show_axis(self, axis: ScoreAxis) -> None:
        self._heading.setMinimumHeight(theme.px(HEADING_HEIGHT))
        self._heading.setText(axis.heading)
        self._meaning.setText(axis.meaning)
        self.plot.y_axis.unit = axis.unit
        self.plot.y_axis.is_log = axis.is_log
        self.plot.y_axis.highest = inf if axis.is_higher_worse else 100


def key_entry(rows: ScoredRows, colour: int | None = None) -> KeyEntry:
    """The key's entry for the lines of the training rows or of the validation rows."""
    return KeyEntry(rows.name, colour, "dashes" if rows.is_dashed else "line")
