"""Loss and accuracy, live, for every run that is on the plots."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, Signal
from PySide6.QtWidgets import QMenu, QWidget

from digitpad.engine.arrays import Array
from digitpad.figures.scales import RunCurves, on_axis
from digitpad.gui.actions import Action, Actions
from digitpad.gui.look import theme
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.key import Entry, Key
from digitpad.gui.widgets.layout import Part, column, row
from digitpad.gui.widgets.plot import Plot, curve
from digitpad.gui.widgets.text import Label, TextLine

PREFIXES = "", "validation_"
MAX_POINTS, SMOOTH_POINTS = 600, 100
MAX_NAMED = 8


def headed(plot: Plot, title: Label, meaning: TextLine, corner: Part) -> tuple[Part, int]:
    head = row(title, (meaning, 1), corner)
    head.addStrut(theme.px(26))  # so that two plots side by side are level
    return column(head, (plot, 1), gap=0), 1


class Curves(QWidget):
    pointed = Signal(str)

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.lines: Sequence[RunCurves] = []
        self.against, self.is_log = "epochs", False
        self._items: dict[tuple[int, str], Any] = {}
        self._drawn: dict[tuple[int, str], Array] = {}
        self._plots = {"loss": Plot("loss", "Loss"), "accuracy": Plot("accuracy", "Accuracy")}
        axes = Button(
            "axes",
            "Axes",
            "Plot against time, or on log scales.",
            None,
            "quiet",
            "sliders-horizontal",
        )
        choices = [
            Action(
                "against_epochs",
                "Against epochs",
                partial(self._rescale, "epochs"),
                checked=lambda: self.against == "epochs",
            ),
            Action(
                "against_seconds",
                "Against seconds",
                partial(self._rescale, "seconds"),
                checked=lambda: self.against == "seconds",
            ),
            None,
            Action("log_scale", "Log scale", self._toggle_log, checked=lambda: self.is_log),
        ]
        axes.setMenu(actions.fill(QMenu(axes), choices))
        key = Key().show_entries([Entry("training"), Entry("validation", mark="dashes")])
        self._title, self._meaning = Label(style="heading"), TextLine("", "small", "muted")
        loss = headed(
            self._plots["loss"],
            Label("Loss", "heading"),
            TextLine("how wrong", "small", "muted"),
            key,
        )
        self.setLayout(
            row(
                loss,
                headed(self._plots["accuracy"], self._title, self._meaning, axes),
                gap=theme.PADDING,
            )
        )
        for measure, plot in self._plots.items():
            plot.view.scene().sigMouseMoved.connect(partial(self._hover, measure))
        self._rescale(self.against)

    def restyle(self) -> None:
        self._rescale(self.against)

    def show_lines(self, lines: Sequence[RunCurves]) -> None:
        if [line[:2] for line in lines] != [line[:2] for line in self.lines]:
            self._wipe()
        self.lines = lines
        for measure, plot in self._plots.items():
            names = [
                (at, p + measure)
                for at, line in enumerate(lines)
                for p in PREFIXES
                if p + measure in line.curves
            ]
            points = [self._draw(plot, at, name) for at, name in names] or [
                (np.arange(2), np.arange(2))
            ]
            # Untrained, a model is guessing, which would squeeze the rest of the accuracy plot.
            skipped = int(measure == "accuracy" and not self.is_log)
            heights = np.concatenate([y[skipped * (len(y) > 2) :] for _, y in points])
            low = 0 if measure == "loss" and not self.is_log else heights.min()
            right = max(max(x[-1] for x, _ in points), 1 if self.against == "epochs" else 0.01)
            if measure == "loss":
                plot.key.show_entries(
                    [Entry(line.name, line.colour) for line in lines[-MAX_NAMED:]]
                )
            plot.frame((0, right), (low, max(heights.max(), low + 0.1)), 0.04)

    def _draw(self, plot: Plot, at: int, name: str) -> tuple[Array, Array]:
        line, key = self.lines[at], (at, name)
        if key not in self._items:
            is_dashed = name.startswith("validation")
            self._items[key] = curve(
                theme.series(line.colour), 1.5 if is_dashed else 2.2, is_dashed
            )
            plot.item.addItem(self._items[key])
        if self._drawn.get(key) is not line.curves[name]:
            self._drawn[key], (x, y) = line.curves[name], self._points(line, name)
            kept = np.unique(np.linspace(0, len(x) - 1, MAX_POINTS).astype(int))
            # Segments are far quicker than a path, but rougher, and cannot be dashed.
            is_long = len(x) > SMOOTH_POINTS and not name.startswith("validation")
            self._items[key].setSegmentedLineMode("on" if is_long else "off")
            self._items[key].setData(x[kept], y[kept])
        return tuple(self._items[key].getData())

    def _points(self, line: RunCurves, name: str) -> tuple[Array, Array]:
        """In the plot's coordinates, which on a log scale are exponents."""
        y = on_axis(name, line.curves[name], self.is_log)
        return line.curves[self.against], np.log10(y) if self.is_log else y

    def _wipe(self) -> None:
        self._items, self._drawn = {}, {}
        for plot in self._plots.values():
            plot.item.clear()

    def _toggle_log(self) -> None:
        self.show_axes(self.against, not self.is_log)

    def show_axes(self, against: str, is_log: bool) -> None:
        self.is_log = is_log
        self._rescale(against)

    def _rescale(self, against: str) -> None:
        self.against = against
        self._title.setText("Errors" if self.is_log else "Accuracy")
        self._meaning.setText(f"how often {'wrong' if self.is_log else 'right'}")
        self._plots["accuracy"].y_axis.unit = "%"
        self._wipe()
        for plot in self._plots.values():
            plot.x_axis.is_whole, plot.y_axis.is_log = against == "epochs", self.is_log
            plot.name_axes("epochs (rounds of training)" if against == "epochs" else against)
            plot.reset()
        self.show_lines(self.lines)

    def _hover(self, measure: str, position: QPointF) -> None:
        """Read out the point nearest to the pointer."""
        box = self._plots[measure].box
        if not self.lines or not box.sceneBoundingRect().contains(position):
            self.pointed.emit("")
            return
        at, (unit_x, unit_y) = box.mapSceneToView(position), box.viewPixelSize()

        def nearest(line: RunCurves) -> tuple[float, int]:
            x, y = self._points(line, measure)
            distances = np.hypot((x - at.x()) / unit_x, (y - at.y()) / unit_y)
            return distances.min(), distances.argmin()

        line = min(self.lines, key=nearest)
        epoch, form = nearest(line)[1], ".4f" if measure == "loss" else ".2%"
        text = (
            f"{line.name}, epoch {line.curves['epochs'][epoch]:,.0f}: {measure} "
            f"{line.curves[measure][epoch]:{form}}"
        )
        if (validation := line.curves.get(f"validation_{measure}")) is not None:
            text += f", validation {validation[epoch]:{form}}"
        self.pointed.emit(text)
