"""A sweep's scores against its setting, as they come in. Clicking a point puts it on the pad."""

from typing import Any

from PySide6.QtWidgets import QWidget

from digitpad.figures.scales import ACCURACY_AXIS, LOSS_AXIS
from digitpad.figures.sweep_chart import (
    SweepChart,
    SweepPanel,
    SweepSeries,
    sweep_chart,
)
from digitpad.gui.look import theme
from digitpad.gui.tabs.train.score_plot import ScorePlot, key_entry
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.key import Key, KeyEntry
from digitpad.gui.widgets.layout import column, row
from digitpad.gui.widgets.parts import (
    in_part,
    set_visible,
)
from digitpad.gui.widgets.plot import Plot, caption, curve, dots
from digitpad.training.sweep import Sweep
from digitpad.workspace import Workspace
from digitpad.workspace.kept_run import Run

# These are in a plot's own units, and keep its frame from being empty around a lone point.
SIDE_MARGIN = 0.1
TOP_MARGIN = 0.001
# The anchors that put a caption clear of the ring round its point.
CAPTION_ABOVE = 0.5, 1.4
CAPTION_BELOW = 0.5, -0.4


class SweepPlots(QWidget):
    """The two plots of a `SweepChart`, with the run that is on the pad picked out."""

    def __init__(self, work: Workspace) -> None:
        super().__init__()
        self._work = work
        self._drawn_state: object = None
        self._runs_by_place: dict[float, Run] = {}
        self.can_be_left = True
        """Whether a click on a run that diverged may lead away, to its curves."""
        self.key = in_part(Key(wraps=True), "sweep_loss", "sweep_accuracy")
        back = Button(
            "show_curves", "Back to curves", "Leave the sweep's plots.", self._leave, "link"
        )
        self._loss = ScorePlot("sweep_loss", LOSS_AXIS)
        self._accuracy = ScorePlot("sweep_accuracy", ACCURACY_AXIS, corner=back)
        self.plots = row((self._loss.widget, 1), (self._accuracy.widget, 1), gap=theme.PADDING)
        self.setLayout(column((self.plots, 1), self.key, gap=theme.TIGHT))
        self._loss.plot.on_click(self._pick)
        self._accuracy.plot.on_click(self._pick)

    def restyle(self) -> None:
        self._drawn_state = None
        self._loss.show_axis(LOSS_AXIS)
        self._accuracy.show_axis(ACCURACY_AXIS)

    def show_both(self, has_room: bool) -> None:
        """Without room for both plots, show only the accuracy, by which the best is chosen."""
        set_visible(self._loss.widget, has_room)

    def show_sweep(self, group: str, sweep: Sweep) -> None:
        runs = self._work.runs.of_group(group)
        on_pad = self._work.models.choice.run
        state = ([(run, run.record.ending) for run in runs], on_pad)
        if state == self._drawn_state:  # nothing moves here while a run is under way
            return
        self._drawn_state = state
        started = [run.point.value for run in runs]
        chart = sweep_chart(sweep, planned=started + self._waiting_values(group, sweep.setting))
        self._runs_by_place = {chart.places[run.point.value]: run for run in runs}
        pad_place = chart.places[on_pad.point.value] if on_pad and on_pad in runs else None
        self.key.show_entries(key_entries(chart))
        self._loss.name_x_axis(chart.setting_title)
        self._accuracy.name_x_axis(chart.setting_title)
        draw_sweep_panel(self._loss.plot, chart, chart.loss, pad_place)
        draw_sweep_panel(self._accuracy.plot, chart, chart.accuracy, pad_place)

    def _waiting_values(self, group: str, setting: str) -> list[Any]:
        """The sweep's values whose runs have not begun."""
        return [
            order.recipe.record()[setting]
            for order in self._work.trainer.waiting
            if order.group == group
        ]

    def _leave(self) -> None:
        self._work.runs.view_sweep("")

    def _pick(self, x: float, y: float) -> None:
        if not self._runs_by_place:
            return
        nearest_place = min(self._runs_by_place, key=lambda place: abs(place - x))
        run = self._runs_by_place[nearest_place]
        if not run.record.diverged:
            self._work.models.pick_run(run)
        elif self.can_be_left:  # it has no model for the pad, but its curves show what happened
            self._work.runs.show([run])


def key_entries(chart: SweepChart) -> list[KeyEntry]:
    """An entry for each kind of mark that the chart has."""
    entries = [key_entry(series.rows, series.colour) for series in chart.loss.series]
    if chart.crosses:
        entries.append(KeyEntry("diverged", "warning", "x"))
    return entries


def draw_sweep_panel(
    plot: Plot, chart: SweepChart, panel: SweepPanel, pad_place: float | None
) -> None:
    """Draw one of a sweep's plots anew. The points at `pad_place` are drawn larger."""
    plot.item.clear()
    plot.x_axis.names = chart.ticks
    for series in panel.series:
        draw_series(plot, series, chart.is_joined, pad_place)

    heights = [float(height) for series in panel.series for height in series.y]
    bottom = min(heights, default=0)
    top = max(heights, default=1)
    if panel.best:
        ring_the_best(plot, *panel.best, middle=(bottom + top) / 2)
    if chart.crosses:
        room = 0.15 * (top - bottom) if top > bottom else 0.5
        worse_end = top + room if panel.axis.is_higher_worse else bottom - room
        crosses_y = [worse_end] * len(chart.crosses)
        plot.item.addItem(dots(chart.crosses, crosses_y, "warning", size=13, symbol="x"))
        bottom = min(bottom, worse_end)
        top = max(top, worse_end)
    places = chart.places.values()
    across = (min(places) - SIDE_MARGIN, max(places) + SIDE_MARGIN)
    plot.frame(across, (bottom, top + TOP_MARGIN), padding=0.09)


def ring_the_best(plot: Plot, x: float, y: float, middle: float) -> None:
    """Ring a point. Its caption goes toward the plot's `middle` height, so as to stay in sight."""
    plot.item.addItem(dots([x], [y], None, size=22, edge="ink", width=1.5))
    anchor = CAPTION_BELOW if y > middle else CAPTION_ABOVE
    plot.item.addItem(caption("best", x, y, anchor))


def draw_series(plot: Plot, series: SweepSeries, is_joined: bool, pad_place: float | None) -> None:
    colour = theme.series(series.colour)
    if is_joined:
        line = curve(colour, 2, series.rows.is_dashed)
        line.setData(series.x, series.y)
        plot.item.addItem(line)
    plot.item.addItem(dots(series.x, series.y, colour, 9, series.marker, edge="card"))
    on_pad = None if pad_place is None else series.point_at(pad_place)
    if on_pad:
        x, y = on_pad
        plot.item.addItem(dots([x], [y], colour, 14, series.marker, edge="ink", width=1.5))
