"""Loss and accuracy, live, for every run that is ticked."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basics import Label, checkbox, column, combo, named, row, set_flush_layout
from digitpad.gui.widgets.plot import Plot
from digitpad.training.scales import on_axis
from digitpad.workspace.run import Run

KEY = "Solid: training rows.  Dashed: validation rows."
EMPTY = "Press Start, and the curves appear here."
LINES = {"": Qt.PenStyle.SolidLine, "validation_": Qt.PenStyle.DashLine}
MAX_POINTS = 600


class Curves(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._runs: Sequence[Run] = []
        self._lines: dict[tuple[Run, str], Any] = {}
        self._drawn: dict[tuple[Run, str], int] = {}
        self._plots = {
            "loss": Plot("Loss", "epochs", "loss"),
            "accuracy": Plot("Accuracy", "epochs", "accuracy (%)"),
        }
        self._axis = combo(
            "Horizontal axis",
            "Plot against epochs or against time.",
            self._rescale,
            ["epochs", "seconds"],
        )
        self._log = checkbox(
            "Log scale",
            "Log scales for the loss and the error rate, which spread out the last gains.",
            self._rescale,
        )
        self._readout = named(Label(EMPTY, "muted").yielding(), "Readout")
        layout = column(
            (row(*self._plots.values()), 1), row((self._readout, 1), self._log, self._axis)
        )
        set_flush_layout(self, layout)
        for measure, plot in self._plots.items():
            plot.view.scene().sigMouseMoved.connect(partial(self._hover, measure))
        self._plots["loss"].restyled.connect(self._rescale)

    def show_runs(self, runs: Sequence[Run]) -> None:
        had_runs, self._runs = bool(self._runs), [run for run in runs if run.curves]
        for key in [key for key in self._lines if key[0] not in self._runs]:
            self._remove(key)
        for run in self._runs:
            for measure in self._plots:
                for prefix in LINES:
                    if prefix + measure in run.curves:
                        self._draw(run, prefix, measure)
        for measure, plot in self._plots.items():
            ranges = [
                line.getData() for (_, name), line in self._lines.items() if name.endswith(measure)
            ]
            x, y = map(np.concatenate, zip(*ranges, strict=True)) if ranges else ([0, 1], [0, 1])
            plot.frame((0, max(np.max(x), 1e-3)), (np.min(y), np.max(y)))
        if had_runs != bool(self._runs):
            self._readout.setText(KEY if self._runs else EMPTY)

    def _draw(self, run: Run, prefix: str, measure: str) -> None:
        key = run, prefix + measure
        if key not in self._lines:
            pen = pg.mkPen(theme.series(run.line.colour), width=2, style=LINES[prefix])
            pen.setCapStyle(Qt.PenCapStyle.FlatCap if prefix else Qt.PenCapStyle.RoundCap)
            self._lines[key] = pg.PlotCurveItem(pen=pen, antialias=True)
            self._lines[key].setSegmentedLineMode("off" if prefix else "on")  # dashes need a path
            self._plots[measure].item.addItem(self._lines[key])
        if self._drawn.get(key) != run.epoch:
            self._drawn[key] = run.epoch
            x, y = self._points(run, prefix + measure)
            kept = np.unique(np.linspace(0, len(x) - 1, MAX_POINTS).astype(int))
            self._lines[key].setData(x[kept], y[kept])

    def _points(self, run: Run, name: str) -> tuple[Any, Any]:
        """In the plot's coordinates, which on a log scale are exponents."""
        y = on_axis(name, run.curves[name], self.is_log)
        return run.curves[self.against], np.log10(y) if self.is_log else y

    @property
    def against(self) -> str:
        return self._axis.currentText()

    @property
    def is_log(self) -> bool:
        return self._log.isChecked()

    def _remove(self, key: tuple[Run, str]) -> None:
        self._plots[key[1].removeprefix("validation_")].item.removeItem(self._lines.pop(key))
        del self._drawn[key]

    def _rescale(self) -> None:
        is_log = self._log.isChecked()
        self._plots["accuracy"].item.setLabel("left", "errors (%)" if is_log else "accuracy (%)")
        for plot in self._plots.values():
            plot.reset()
            plot.item.setLabel("bottom", self._axis.currentText())
            plot.item.getAxis("left").setLogMode(is_log)
        for key in list(self._lines):
            self._remove(key)
        self.show_runs(self._runs)

    def _hover(self, measure: str, position: QPointF) -> None:
        """Read out the point nearest to the pointer."""
        box = self._plots[measure].item.getViewBox()
        if not self._runs or not box.sceneBoundingRect().contains(position):
            self._readout.setText(KEY if self._runs else EMPTY)
            return
        at, (unit_x, unit_y) = box.mapSceneToView(position), box.viewPixelSize()

        def nearest(run: Run) -> tuple[float, int]:
            x, y = self._points(run, measure)
            distances = np.hypot((x - at.x()) / unit_x, (y - at.y()) / unit_y)
            return distances.min(), distances.argmin()

        run = min(self._runs, key=nearest)
        epoch, form = nearest(run)[1], ".4f" if measure == "loss" else ".2%"
        text = f"{run.name}, epoch {epoch}: {measure} {run.curves[measure][epoch]:{form}}"
        if (validation := run.curves.get(f"validation_{measure}")) is not None:
            text += f", validation {validation[epoch]:{form}}"
        self._readout.setText(text)
