"""Loss and accuracy, live, for every run that is on the plots."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, Signal
from PySide6.QtWidgets import QMenu, QWidget

from digitpad.engine.arrays import Array
from digitpad.figures.curve_chart import CurveChart, CurvePanel, ScoreCurve, TimeAxis, curve_chart
from digitpad.figures.scales import BOTH_ROWS, TRAINING, VALIDATION, RunCurves, ScoreAxis, ScoreKind
from digitpad.gui.actions import SEPARATOR, Action, Actions
from digitpad.gui.look import theme
from digitpad.gui.tabs.train.score_plot import ScorePlot, key_entry
from digitpad.gui.widgets import plot as plotting
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.key import Key, KeyEntry
from digitpad.gui.widgets.layout import column, row
from digitpad.gui.widgets.parts import (
    in_part,
    set_visible,
)
from digitpad.scenes.scene import Scene
from digitpad.scenes.train.train_state import TrainState
from digitpad.wording import accuracy_in_brief

MAX_POINTS = 600  # of a line; a longer run is thinned out evenly
MAX_SMOOTH_POINTS = 100  # a longer line is drawn as segments: far quicker than a path, but rougher
LEAST_HEIGHT = 0.1  # of a plot, in its own units


def plotted_heights(curve: ScoreCurve) -> Array:
    """A curve's heights in the plot's coordinates, which on a log scale are exponents."""
    return np.log10(curve.y) if curve.axis.is_log else curve.y


def describe_epoch(curve: ScoreCurve, index: int) -> str:
    """The scores of a curve's run at one of its points, in words."""
    results = {name: float(values[index]) for name, values in curve.run.curves.items()}
    kind = curve.axis.kind

    def number(name: str) -> str:
        if kind is ScoreKind.LOSS:
            return f"{results[name]:.4f}"
        return accuracy_in_brief(results, name)

    text = f"{curve.run.name}, epoch {results['epochs']:,.0f}: {kind} {number(TRAINING.key(kind))}"
    if VALIDATION.key(kind) in results:
        text += f", validation {number(VALIDATION.key(kind))}"
    return text


def look_of(curve: ScoreCurve) -> tuple[int, bool]:
    """The number of a curve's colour, and whether it is dashed."""
    return curve.run.colour, curve.rows.is_dashed


class LiveLine:
    """One curve's line on a plot. It is given new points only when its run has new scores."""

    def __init__(self, curve: ScoreCurve) -> None:
        self.look = look_of(curve)
        colour, is_dashed = self.look
        width = 1.5 if is_dashed else 2.2
        self.item = plotting.curve(theme.series(colour), width, is_dashed)
        self._drawn_scores: Array | None = None

    def follow(self, curve: ScoreCurve) -> None:
        if curve.scores is self._drawn_scores:
            return
        self._drawn_scores = curve.scores
        count = len(curve.x)
        thinned = np.linspace(0, count - 1, min(count, MAX_POINTS)).astype(int)
        # Segments cannot be dashed.
        is_segmented = count > MAX_SMOOTH_POINTS and not curve.rows.is_dashed
        self.item.setSegmentedLineMode("on" if is_segmented else "off")
        self.item.setData(curve.x[thinned], plotted_heights(curve)[thinned])


class LivePlot(ScorePlot):
    """The loss plot or the accuracy plot, which keeps its lines from one epoch to the next."""

    def __init__(self, key: str, panel: CurvePanel, corner: QWidget | None = None) -> None:
        super().__init__(key, panel.axis, corner)
        self._panel = panel
        self._lines: list[LiveLine] = []
        self.spans_all_percentages = False

    def show_axes(self, time_axis: TimeAxis, axis: ScoreAxis) -> None:
        """Start afresh on these axes, with no lines and no zoom."""
        self._make_lines([])
        self.show_axis(axis)
        self.plot.x_axis.is_whole = time_axis.is_whole
        self.name_x_axis(time_axis.explained_title)
        self.plot.reset()

    def show_panel(self, panel: CurvePanel, time_axis: TimeAxis) -> None:
        self._panel = panel
        if [look_of(curve) for curve in panel.curves] != [line.look for line in self._lines]:
            self._make_lines(panel.curves)
        for line, curve in zip(self._lines, panel.curves, strict=True):
            line.follow(curve)
        self._frame([line.item.getData() for line in self._lines], time_axis)

    def _make_lines(self, curves: Sequence[ScoreCurve]) -> None:
        self.plot.item.clear()
        self._lines = [LiveLine(curve) for curve in curves]
        for line in self._lines:
            self.plot.item.addItem(line.item)

    def _frame(self, lines: Sequence[tuple[Array, Array]], time_axis: TimeAxis) -> None:
        """Show the whole of these lines, each given as its x and its y."""
        axis = self._panel.axis
        if not lines:  # an empty plot is framed from 0 to 1 each way
            lines = [(np.arange(2), np.arange(2))]
        if self._panel.accuracy_limits:
            bottom, top = (0, 100) if self.spans_all_percentages else self._panel.accuracy_limits
        else:
            heights = np.concatenate([y for _, y in lines])
            bottom = heights.min() if axis.is_log else 0
            top = max(heights.max(), bottom + LEAST_HEIGHT)
        right = max(time_axis.least_span, *(x[-1] for x, _ in lines))
        self.plot.frame((0, right), (bottom, top), padding=0.04)

    def describe_nearest(self, position: QPointF) -> str:
        """The scores at the training point that is nearest to a place; empty if it is outside."""
        box = self.plot.box
        curves = [curve for curve in self._panel.curves if curve.rows is TRAINING]
        if not curves or not box.sceneBoundingRect().contains(position):
            return ""
        pointer = box.mapSceneToView(position)
        pixel_width, pixel_height = box.viewPixelSize()

        def distances(curve: ScoreCurve) -> Array:
            across = (curve.x - pointer.x()) / pixel_width
            up = (plotted_heights(curve) - pointer.y()) / pixel_height
            return np.asarray(np.hypot(across, up))

        nearest = min(curves, key=lambda curve: distances(curve).min())
        return describe_epoch(nearest, int(distances(nearest).argmin()))


class Curves(QWidget):
    """The two plots of a `CurveChart`, with a menu to choose its axes."""

    pointed = Signal(str)
    """The scores under the pointer, in words; empty if there are none."""

    def __init__(
        self, actions: Actions, scene: Scene[TrainState], spans_all_percentages: bool = False
    ) -> None:
        super().__init__()
        self._scene = scene
        self._runs: Sequence[RunCurves] = []
        self._drawn_axes: tuple[TimeAxis, ScoreAxis] | None = None
        chart = self._chart()
        self._loss = LivePlot("loss", chart.loss)
        self._accuracy = LivePlot("accuracy", chart.accuracy, corner=self._axes_button(actions))
        self._accuracy.spans_all_percentages = spans_all_percentages
        self.plots = row((self._loss.widget, 1), (self._accuracy.widget, 1), gap=theme.PADDING)
        self.key = in_part(Key(wraps=True), "loss", "accuracy")
        self.setLayout(column((self.plots, 1), self.key, gap=theme.TIGHT))
        for side in (self._loss, self._accuracy):
            side.plot.view.scene().sigMouseMoved.connect(partial(self._hover, side))
        scene.changed.connect(self._redraw)
        self._redraw()

    def _axes_button(self, actions: Actions) -> Button:
        hint = "Plot against time, or on log scales."
        button = Button("axes", "Axes", hint, look="quiet", icon="sliders-horizontal")
        scene = self._scene
        log_scale = Action(
            "log_scale",
            scene.offered("scale")["log"],
            lambda: scene.change(scale="linear" if scene.state.is_log else "log"),
            checked=lambda: scene.state.is_log,
        )

        def entries() -> list[Action | None]:
            return [*map(self._against_action, scene.offered("against")), SEPARATOR, log_scale]

        button.setMenu(actions.fill_on_opening(QMenu(button), entries))
        return button

    def _against_action(self, against: str) -> Action:
        return Action(
            f"against_{against}",
            self._scene.offered("against")[against],
            lambda: self._scene.change(against=against),
            checked=lambda: self._scene.state.against == against,
        )

    def restyle(self) -> None:
        self._drawn_axes = None
        self._redraw()

    def show_both(self, has_room: bool) -> None:
        """Without room for both plots, show only the loss."""
        set_visible(self._accuracy.widget, has_room)

    def show_lines(self, runs: Sequence[RunCurves]) -> None:
        self._runs = runs
        self._redraw()

    def _chart(self) -> CurveChart:
        state = self._scene.state
        return curve_chart(self._runs, state.against, state.is_log)

    def _redraw(self) -> None:
        chart = self._chart()
        if self._drawn_axes != (chart.time_axis, chart.loss.axis):
            self._drawn_axes = (chart.time_axis, chart.loss.axis)
            self._loss.show_axes(chart.time_axis, chart.loss.axis)
            self._accuracy.show_axes(chart.time_axis, chart.accuracy.axis)
        entries = [KeyEntry(run.name, run.colour) for run in chart.runs]
        if chart.has_validation:
            entries += [key_entry(rows) for rows in BOTH_ROWS]
        self.key.show_entries(entries)
        self._loss.show_panel(chart.loss, chart.time_axis)
        self._accuracy.show_panel(chart.accuracy, chart.time_axis)

    def _hover(self, side: LivePlot, position: QPointF) -> None:
        self.pointed.emit(side.describe_nearest(position))
