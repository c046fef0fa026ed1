"""A sweep's scores against its setting, as they come in. Clicking a point puts it on the pad."""

from typing import Any

import numpy as np
from PySide6.QtWidgets import QWidget

from digitpad.figures.scales import on_axis, places_of
from digitpad.gui.look import theme
from digitpad.gui.tabs.train.curves import PREFIXES, headed
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.key import Entry, Key
from digitpad.gui.widgets.layout import row
from digitpad.gui.widgets.plot import Plot, caption, curve, dots
from digitpad.gui.widgets.text import Label, TextLine
from digitpad.training.recipe import SETTINGS
from digitpad.training.sweep import Sweep
from digitpad.wording import plain_value
from digitpad.workspace import Workspace
from digitpad.workspace.kept_run import Run


class SweepPlots(QWidget):
    def __init__(self, work: Workspace) -> None:
        super().__init__()
        self._work = work
        self._drawn: object = None
        self._runs: dict[float, Run] = {}
        self._plots = {
            "loss": Plot("sweep_loss", "Loss"),
            "accuracy": Plot("sweep_accuracy", "Accuracy"),
        }
        self._plots["accuracy"].y_axis.unit = "%"
        key = Key().show_entries([Entry("training", 0), Entry("validation", 1, "dashes")])
        back = Button(
            "show_curves",
            "Back to curves",
            "Leave the sweep's plots.",
            lambda: work.runs.view_sweep(""),
            "link",
        )
        loss = headed(
            self._plots["loss"],
            Label("Loss", "heading"),
            TextLine("how wrong", "small", "muted"),
            key,
        )
        accuracy = headed(
            self._plots["accuracy"],
            Label("Accuracy", "heading"),
            TextLine("how often right", "small", "muted"),
            back,
        )
        self.setLayout(row(loss, accuracy, gap=theme.PADDING))
        for plot in self._plots.values():
            plot.on_click(self._pick)

    def restyle(self) -> None:
        self._drawn = None

    def show_sweep(self, group: str, sweep: Sweep) -> None:
        runs, on_pad, setting = (
            self._work.runs.of_group(group),
            self._work.models.choice.run,
            sweep.setting,
        )
        if (now := ([(run, run.record.ending) for run in runs], on_pad)) == self._drawn:
            return
        waiting = (
            order for order, about in self._work.trainer.waiting if about.get("group") == group
        )
        places = places_of(
            [*(run.point.value for run in runs), *(getattr(o.recipe, setting) for o in waiting)]
        )
        self._drawn, self._runs = now, {places[run.point.value]: run for run in runs}
        for measure, plot in self._plots.items():
            plot.item.clear()
            plot.name_axes(SETTINGS[setting].title)
            plot.x_axis.names = {at: plain_value(value) for value, at in places.items()}
            self._draw(
                plot,
                measure,
                sweep,
                places,
                on_pad.point.value if on_pad and on_pad in runs else None,
            )

    def _draw(
        self, plot: Plot, measure: str, sweep: Sweep, places: dict[Any, float], on_pad: Any
    ) -> None:
        points, best = sorted(sweep, key=lambda point: places[point.value]), sweep.best
        x, heights = np.array([places[point.value] for point in points]), []
        for number, prefix in enumerate(PREFIXES):
            y = on_axis(
                measure, np.array([point.results.get(prefix + measure, np.nan) for point in points])
            )
            known, colour = np.isfinite(y), theme.series(number)
            if not SETTINGS[sweep.setting].options:  # names have no order, so no line joins them
                plot.item.addItem(line := curve(colour, 2, is_dashed=bool(prefix)))
                line.setData(x[known], y[known])
            plot.item.addItem(dots(x[known], y[known], colour, 9, "os"[number], "card"))
            heights += y[known].tolist()
            for point, at, height in zip(points, x, y, strict=True):
                if point.value == on_pad and np.isfinite(height):
                    plot.item.addItem(dots([at], [height], colour, 14, "os"[number], "ink", 1.5))
                if prefix and point is best:
                    plot.item.addItem(dots([at], [height], None, 22, edge="ink", width=1.5))
                    plot.item.addItem(
                        caption("best", at, height, (0.5, 1.4 if measure == "loss" else -0.4))
                    )
        low, high = (min(heights), max(heights)) if heights else (0, 1)
        if lost := [at for at, point in zip(x, points, strict=True) if point.diverged]:
            room = 0.15 * (high - low) or 0.5
            worse_end = (high := high + room) if measure == "loss" else (low := low - room)
            plot.item.addItem(dots(lost, [worse_end] * len(lost), "warning", 13, "x"))
        plot.frame(
            (min(places.values()) - 0.1, max(places.values()) + 0.1), (low, high + 1e-3), 0.09
        )

    def _pick(self, x: float, _: float) -> None:
        if not self._runs:
            return
        run = self._runs[min(self._runs, key=lambda at: abs(at - x))]
        if run.record.diverged:  # it has no model for the pad, but its curves show what happened
            self._work.runs.show_new([run])
        else:
            self._work.models.pick_run(run)
