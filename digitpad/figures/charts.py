"""Loss and accuracy as figures: against epochs or seconds, and against a swept setting."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from digitpad.colours import INK, MUTED, SERIES, series_colour
from digitpad.errors import InputError
from digitpad.figures.curve_chart import (
    CurveChart,
    CurvePanel,
    TimeAxis,
    curve_chart,
    note_on_runs,
)
from digitpad.figures.page import DANGER, brief, fill, page, styled
from digitpad.figures.scales import (
    BOTH_ROWS,
    LOG_LOSS_AXIS,
    RunCurves,
    ScoreAxis,
    ScoredRows,
    ScoreKind,
)
from digitpad.figures.sweep_chart import DivergedLoss, SweepChart, SweepPanel, sweep_chart
from digitpad.model.earlier_scores import name_for_curves
from digitpad.model.trained import Model
from digitpad.training.differences import RecipeOnData, differences
from digitpad.training.sweep import Sweep
from digitpad.wording import plain_value

LineLook = Mapping[str, Any]
"""The keywords that tell matplotlib how to draw a line and its markers."""

ACCURACY_MARGIN = 0.04  # of the range, above it and below
SOLID_WIDTH = 2.4
DASHED_WIDTH = 1.8
RING: LineLook = {
    "color": INK,
    "marker": "o",
    "markersize": 17,
    "markerfacecolor": "none",
    "markeredgewidth": 1.8,
    "linestyle": "",
}
CROSS: LineLook = {"color": DANGER, "marker": "X", "markersize": 12, "linestyle": ""}
SLANTED: Mapping[str, Any] = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"}

BOTH_SCORES = tuple(ScoreKind)
MARKERS = "", "o", "s", "^"  # one for each round of the colours
MAX_NAMED_RUNS = 16  # in the key
LETTERS_IN_KEY = 28  # on a line
LINES_IN_KEY = 18
MAX_NAMED_VALUES = 10  # along a sweep's axis
LETTERS_ACROSS = 24  # about this many fit along a sweep's axis


def plot_curves(*models: Model, names: Sequence[str] = (), log: bool = False) -> Figure:
    """Plot each model's loss and accuracy at every epoch, and return the matplotlib figure.

    A line is labelled with the settings that set its model apart, unless you pass `names` with a
    name for each model. `log=True` plots the loss and the share of errors on logarithmic axes.
    """
    if not models or (names and len(names) != len(models)):
        raise InputError("Give one model or more, and a name for each or for none.")
    recipes = [RecipeOnData.of_model(model) for model in models]
    names = names or differences(recipes).distinct_labels
    names = list(map(name_for_curves, models, names))
    runs = [RunCurves(names[number], number, model.curves) for number, model in enumerate(models)]
    return plot_lines(runs, log=log, recipes=recipes)


@styled
def plot_lines(
    runs: Sequence[RunCurves],
    against: str = "epochs",
    log: bool = False,
    recipes: Sequence[RecipeOnData] = (),
    scores: Collection[ScoreKind] = BOTH_SCORES,
) -> Figure:
    """Some `scores` of runs against "epochs" or "seconds". The note describes their `recipes`."""
    chart = curve_chart(runs, against, log)
    panels = [panel for panel in chart.panels if panel.axis.kind in scores]
    subject = " and ".join(panel.axis.heading for panel in panels).capitalize()
    figure = page(f"{subject} during training", f"{note_on_runs(recipes)} {chart.note}".strip())
    row_of_axes = figure.subplots(1, len(panels), squeeze=False)[0]
    for axes, panel in zip(row_of_axes, panels, strict=True):
        draw_curves(axes, panel, chart.time_axis)
    add_key(figure, key_of_curves(chart))
    return figure


def draw_curves(axes: Axes, panel: CurvePanel, time_axis: TimeAxis) -> None:
    for curve in panel.curves:
        axes.plot(
            curve.x,
            curve.y,
            label=curve.name,
            markevery=0.1,
            **look_of_run(curve.run),
            linestyle=line_style(curve.rows),
            linewidth=DASHED_WIDTH if curve.rows.is_dashed else SOLID_WIDTH,
        )
    axes.set_xlabel(time_axis.title)
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=time_axis.is_whole, steps=[1, 2, 5, 10]))
    draw_score_axis(axes, panel.axis)
    if panel.accuracy_limits:
        bottom, top = panel.accuracy_limits
        margin = ACCURACY_MARGIN * (top - bottom)
        axes.set_ylim(bottom - margin, top + margin)


def look_of_run(run: RunCurves) -> LineLook:
    """Once the colours run out, markers tell apart the lines that share one."""
    round_of_colours = run.colour // len(SERIES)
    marker = MARKERS[round_of_colours % len(MARKERS)]
    return {"color": series_colour(run.colour), "marker": marker}


def key_of_curves(chart: CurveChart) -> list[tuple[str, LineLook]]:
    """An entry for each run's colour, and then what solid and dashed lines mean."""
    entries: list[tuple[str, LineLook]] = []
    named_runs = chart.runs[:MAX_NAMED_RUNS]
    for run in named_runs:
        lines_for_each = min(LINES_IN_KEY // len(named_runs), 3)
        name = fill(run.name, LETTERS_IN_KEY, max_lines=lines_for_each)
        entries.append((name, look_of_run(run)))
    if chart.has_validation:
        for rows in BOTH_ROWS:
            look = {"color": MUTED, "linestyle": line_style(rows), "linewidth": DASHED_WIDTH}
            entries.append((rows.label, look))
    return entries


def plot_sweep(sweep: Sweep) -> Figure:
    """Plot a result of `sweep`, and return the matplotlib figure.

    The figure shows the training and validation scores at each value, and marks the best value.
    """
    recipes = [RecipeOnData.of_model(point.model) for point in sweep if point.model]
    return plot_sweep_of(sweep, recipes)


@styled
def plot_sweep_of(
    sweep: Sweep, recipes: Sequence[RecipeOnData], scores: Collection[ScoreKind] = BOTH_SCORES
) -> Figure:
    """Some `scores` of a sweep. The note describes the `recipes` of its runs."""
    chart = sweep_chart(sweep)
    note = f"{sweep.verdict}\n{note_on_runs(recipes)}".strip()
    figure = page(f"{chart.setting_title}: how the scores change with it", note)
    panels = {str(panel.axis.kind): panel for panel in chart.panels if panel.axis.kind in scores}
    top_row = list(panels)
    mosaic: Any = [top_row]
    if chart.rises:  # they go under the last plot, and any other plot spans both rows
        mosaic.append([*top_row[:-1], "rises"])
    axes = figure.subplot_mosaic(mosaic)
    if chart.rises:
        draw_rises(axes["rises"], chart.rises)
    keys = [draw_sweep(axes[place], chart, panel) for place, panel in panels.items()]
    add_key(figure, keys[0])
    return figure


def draw_sweep(axes: Axes, chart: SweepChart, panel: SweepPanel) -> list[tuple[str, LineLook]]:
    """Draw one of a sweep's plots, and give the key's entries for what was drawn."""
    entries: list[tuple[str, LineLook]] = []
    for series in panel.series:
        look: LineLook = {
            "color": series_colour(series.colour),
            "marker": series.marker,
            "linestyle": line_style(series.rows) if chart.is_joined else "",
        }
        axes.plot(series.x, series.y, label=series.rows.label, **look)
        entries.append((series.rows.label, look))
    if panel.best:
        axes.plot(*panel.best, label="best", **RING)
        entries.append(("best", RING))
    if chart.crosses:
        worse_end = 0.96 if panel.axis.is_higher_worse else 0.04  # as a share of the plot's height
        heights = [worse_end] * len(chart.crosses)
        by_share = axes.get_xaxis_transform()
        axes.plot(chart.crosses, heights, transform=by_share, label="diverged", **CROSS)
        entries.append(("diverged", CROSS))
    draw_setting_axis(axes, chart)
    draw_score_axis(axes, panel.axis)
    return entries


def draw_setting_axis(axes: Axes, chart: SweepChart) -> None:
    ticks = chart.ticks
    step = len(ticks) // MAX_NAMED_VALUES + 1
    places = list(ticks)[::step]
    names = [ticks[place] for place in places]
    slant = SLANTED if would_collide(places, names) else {}
    axes.set_xticks(places, names, **slant)

    left = min(ticks, default=0)
    right = max(ticks, default=0)
    margin = 0.06 * (right - left) if right > left else 1
    axes.set(xlabel=chart.setting_title, xlim=(left - margin, right + margin))


def would_collide(places: Sequence[float], names: Sequence[str]) -> bool:
    """Whether any two neighbours among these names would touch, if they were written level."""
    for left, right in pairwise(range(len(places))):
        share_of_axis = (places[right] - places[left]) / (places[-1] - places[0])
        letters_between_middles = (len(names[left]) + len(names[right])) / 2 + 1  # with a space
        if letters_between_middles > share_of_axis * LETTERS_ACROSS:
            return True
    return False


def draw_rises(axes: Axes, rises: Sequence[DivergedLoss]) -> None:
    """Draw the training loss of the runs that have no final score to plot."""
    for rise in rises:
        axes.plot(rise.y, color=DANGER, marker="X", markersize=9, markevery=[-1])
        end = (len(rise.y) - 1, rise.y[-1])
        axes.annotate(
            brief(rise.name), end, (8, 0), textcoords="offset points", va="center", size=13
        )
    longest = max(len(rise.y) for rise in rises)
    axes.set(xlabel="Epochs of the diverged runs", xlim=(0, 1.5 * longest))  # with room for names
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    draw_score_axis(axes, LOG_LOSS_AXIS)
    axes.set_ylabel("Training loss")


def draw_score_axis(axes: Axes, axis: ScoreAxis) -> None:
    axes.set_ylabel(axis.title)
    axes.grid(axis="y")
    if axis.is_log:
        axes.set_yscale("log")
        low, high = axes.get_ylim()
        # Over three powers of ten or more, there is room to mark only the powers themselves.
        first_digits = (1, 2, 5) if high < 1000 * low else (1,)
        axes.yaxis.set_major_locator(LogLocator(subs=first_digits))
        axes.yaxis.set_minor_formatter(NullFormatter())
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: plain_value(float(value))))


def line_style(rows: ScoredRows) -> str:
    return "--" if rows.is_dashed else "-"


def add_key(figure: Figure, entries: Sequence[tuple[str, LineLook]]) -> None:
    """Put a key to the right of the plots, with a name and a sample line for each entry."""
    if entries:
        names = [name for name, _ in entries]
        samples = [Line2D([], [], **look) for _, look in entries]
        figure.legend(samples, names, loc="outside right center", fontsize=13)
