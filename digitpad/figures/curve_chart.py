"""What the chart of loss and accuracy during training says. This needs no matplotlib."""

from collections.abc import Sequence
from dataclasses import dataclass

from digitpad.engine.arrays import Array
from digitpad.figures.scales import (
    ACCURACY_AXIS,
    BOTH_ROWS,
    LOG_ERRORS_AXIS,
    LOG_LOSS_AXIS,
    LOSS_AXIS,
    VALIDATION,
    RunCurves,
    ScoreAxis,
    ScoredRows,
)
from digitpad.training.differences import RecipeOnData, differences

LEAST_ACCURACY_SPAN = 2  # percentage points


@dataclass(frozen=True)
class TimeAxis:
    """The level axis of a plot of curves."""

    key: str
    """The result of a run that is plotted along it."""
    title: str
    explained_title: str
    """The title for a reader who may not know the term."""
    is_whole: bool
    least_span: float
    """How much of it is shown before a run has got that far."""


TIME_AXES = {
    "epochs": TimeAxis("epochs", "Epochs", "epochs (rounds of training)", True, least_span=1),
    "seconds": TimeAxis("seconds", "Seconds", "seconds", False, least_span=0.01),
}


@dataclass(frozen=True, eq=False)
class ScoreCurve:
    """One line: one run's loss or accuracy, on its training rows or its validation rows."""

    run: RunCurves
    rows: ScoredRows
    axis: ScoreAxis
    x: Array
    scores: Array
    """The run's own array, which a finished run never replaces."""

    @property
    def name(self) -> str:
        return f"{self.run.name}, {self.rows.label}"

    @property
    def y(self) -> Array:
        """The heights are worked out on asking, so that a line already drawn costs nothing."""
        return self.axis.heights(self.scores)


@dataclass(frozen=True, eq=False)
class CurvePanel:
    """One of the chart's two plots."""

    axis: ScoreAxis
    curves: tuple[ScoreCurve, ...]

    @property
    def accuracy_limits(self) -> tuple[float, float] | None:
        """The lowest and highest percentage to show. None if this is no plain plot of accuracy."""
        if self.axis.is_higher_worse:
            return None
        # An untrained model is guessing, and its accuracy would squeeze the rest of the plot.
        lines = [curve.y[1:] if len(curve.x) > 2 else curve.y for curve in self.curves]
        lowest = min((float(line.min()) for line in lines), default=0)
        highest = max((float(line.max()) for line in lines), default=100)
        bottom = max(min(lowest, highest - LEAST_ACCURACY_SPAN), 0)
        return bottom, max(highest, bottom + LEAST_ACCURACY_SPAN)


@dataclass(frozen=True, eq=False)
class CurveChart:
    """Loss beside accuracy, with a colour for each run and dashes for its validation rows."""

    time_axis: TimeAxis
    loss: CurvePanel
    accuracy: CurvePanel
    runs: tuple[RunCurves, ...]
    """The runs that have curves to draw."""
    note: str
    """A sentence that names any runs without curves."""

    @property
    def panels(self) -> tuple[CurvePanel, CurvePanel]:
        return self.loss, self.accuracy

    @property
    def has_validation(self) -> bool:
        return any(curve.rows is VALIDATION for curve in self.loss.curves)


def curve_chart(runs: Sequence[RunCurves], against: str, is_log: bool) -> CurveChart:
    """The chart of these runs against "epochs" or "seconds"."""
    time_axis = TIME_AXES[against]
    without_curves = ", ".join(run.name for run in runs if not run.curves)
    return CurveChart(
        time_axis,
        loss=curve_panel(runs, time_axis, LOG_LOSS_AXIS if is_log else LOSS_AXIS),
        accuracy=curve_panel(runs, time_axis, LOG_ERRORS_AXIS if is_log else ACCURACY_AXIS),
        runs=tuple(run for run in runs if run.curves),
        note=f"No curves were kept for {without_curves}." if without_curves else "",
    )


def curve_panel(runs: Sequence[RunCurves], time_axis: TimeAxis, axis: ScoreAxis) -> CurvePanel:
    curves = []
    for run in runs:
        for rows in BOTH_ROWS:
            scores = run.curves.get(rows.key(axis.kind))
            if scores is not None:
                curves.append(ScoreCurve(run, rows, axis, run.curves[time_axis.key], scores))
    return CurvePanel(axis, tuple(curves))


def note_on_runs(recipes: Sequence[RecipeOnData]) -> str:
    """Sentences for the foot of a figure: what its runs share, and whether their losses compare."""
    found = differences(recipes)
    subject = "The run" if len(recipes) == 1 else "Every run"
    sentences = [f"{subject}: {found.shared}."] if found.shared else []
    if found.varying:
        sentences.append(f"What varies: {found.varying_words}.")
    if "family" in found.varying:
        sentences.append("Each family has its own loss, so compare the accuracy.")
    return " ".join(sentences)
