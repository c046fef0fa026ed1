"""A sweep's scores against its setting, as they come in. Clicking a point puts it on the pad."""

from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from digitpad.engine.arrays import Array
from digitpad.gui import theme
from digitpad.gui.widgets.basics import Label, column, named, row, set_flush_layout
from digitpad.gui.widgets.plot import Plot
from digitpad.training.recipe import SETTINGS
from digitpad.training.scales import on_axis, places_of
from digitpad.training.sweep import Point
from digitpad.wording import plain_value
from digitpad.workspace import Workspace
from digitpad.workspace.run import Run

ROWS = {
    "": ("training", Qt.PenStyle.SolidLine, "o"),
    "validation_": ("validation", Qt.PenStyle.DashLine, "s"),
}


class SweepPlots(QWidget):
    def __init__(self, work: Workspace) -> None:
        super().__init__()
        self._work = work
        self._drawn: object = None
        self._runs: dict[float, Run] = {}
        self._plots = {
            "loss": Plot("Sweep loss", "", "loss"),
            "accuracy": Plot("Sweep accuracy", "", "accuracy (%)"),
        }
        self._verdict = named(Label().yielding(), "Sweep verdict")
        set_flush_layout(self, column((row(*self._plots.values()), 1), self._verdict))
        for plot in self._plots.values():
            plot.view.scene().sigMouseClicked.connect(partial(self._pick, plot))

    def refresh(self) -> None:
        work, group = self._work, self._work.runs.viewed_sweep
        runs, sweep = work.runs.of_group(group), work.runs.sweep(group)
        now = [(run, run.record.ending) for run in runs], work.models.choice.run, theme.paper()
        if sweep is None or now == self._drawn:
            return
        self._drawn, setting, best = now, sweep.setting, sweep.best
        to_come = [
            getattr(o.recipe, setting)
            for o, about in work.trainer.waiting
            if about.get("group") == group
        ]
        places = places_of([*(run.point.value for run in runs), *to_come])
        self._runs = {places[run.point.value]: run for run in runs}
        points = sorted(sweep, key=lambda point: places[point.value])
        x = np.array([places[point.value] for point in points])
        lost = np.array([point.diverged for point in points], bool)
        for measure, plot in self._plots.items():
            plot.item.clear()
            plot.item.setLabel("bottom", SETTINGS[setting].title)
            plot.item.getAxis("bottom").setTicks(
                [[(at, plain_value(v)) for v, at in places.items()]]
            )
            heights = self._draw(plot, measure, points, x)
            low, high = (min(heights), max(heights)) if heights else (0, 1)
            room = 0.12 * (high - low) or 0.5
            worse_end = high + room if measure == "loss" else low - room
            for at in x[lost]:
                plot.item.addItem(
                    pg.ScatterPlotItem(
                        [at], [worse_end], symbol="x", size=14, brush=theme.warning(), pen=None
                    )
                )
            for point, run in ((run.point, run) for run in runs if run.point.results):
                ring = {"symbol": "o", "size": 22, "brush": None}
                y = on_axis(
                    measure,
                    np.array([point.results.get(f"validation_{measure}", point.results[measure])]),
                )
                if best and point.value == best.value:
                    plot.item.addItem(
                        pg.ScatterPlotItem(
                            [places[point.value]], y, pen=pg.mkPen(theme.ink(), width=1.5), **ring
                        )
                    )
                    label = pg.TextItem(
                        "best", theme.ink(), anchor=(0.5, -0.5 if measure == "accuracy" else 1.5)
                    )
                    label.setPos(places[point.value], y[0])
                    plot.item.addItem(label)
                if run is work.models.choice.run:
                    plot.item.addItem(
                        pg.InfiniteLine(
                            places[point.value],
                            pen=pg.mkPen(theme.accent(), style=Qt.PenStyle.DotLine),
                        )
                    )
            plot.frame(
                (min(places.values()), max(places.values())),
                (
                    min(low, worse_end) if lost.any() else low,
                    max(high, worse_end) if lost.any() else high,
                ),
                0.08,
            )
        crosses = " × marks a run that diverged." * bool(lost.any())
        said = f"{sweep.verdict}{crosses} Click a point to put it on the pad."
        self._verdict.setText(said if points else "Training the first value…")

    def _draw(self, plot: Plot, measure: str, points: list[Point], x: Array) -> list[float]:
        heights, legend = [], plot.item.addLegend(offset=(-8, 4), labelTextColor=theme.ink())
        legend.clear()
        for number, (prefix, (rows, style, symbol)) in enumerate(ROWS.items()):
            y = on_axis(
                measure, np.array([p.results.get(prefix + measure, np.nan) for p in points])
            )
            if (known := np.isfinite(y)).any():
                colour, is_named = theme.series(number), isinstance(points[0].value, str)
                pen = None if is_named else pg.mkPen(colour, width=2, style=style)
                plot.item.plot(
                    x,
                    y,
                    pen=pen,
                    symbol=symbol,
                    symbolBrush=colour,
                    symbolPen=None,
                    symbolSize=8,
                    connect="finite",
                    antialias=True,
                    name=rows,
                )
                heights += y[known].tolist()
        return heights

    def _pick(self, plot: Plot, event: Any) -> None:
        if self._runs and not event.double():
            at = plot.item.getViewBox().mapSceneToView(event.scenePos()).x()
            self._work.models.pick_run(self._runs[min(self._runs, key=lambda x: abs(x - at))])
