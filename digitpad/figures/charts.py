"""Scores as charts: against epochs, against a setting, and class against class."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from digitpad.colours import FOR, SERIES
from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.figures.page import ACCENT, DANGER, INK, MUTED, brief, page, styled
from digitpad.figures.scales import RunCurves, on_axis, places_of
from digitpad.model.evaluation import Evaluation
from digitpad.model.trained import Model
from digitpad.training.recipe import SETTINGS
from digitpad.training.sweep import Sweep, SweepPoint
from digitpad.wording import plain_value, recipe_words, setting_value

ROWS = {"": ("training rows", "-"), "validation_": ("validation rows", "--")}
MAX_NAMED_LINES = 16
MAX_NUMBERED_CLASSES = 26


def plot_curves(*models: Model, names: Sequence[str] = (), log: bool = False) -> Figure:
    """Loss and accuracy at each epoch. Unless `names` are given, lines go by their recipes."""
    if not models or (names and len(names) != len(models)):
        raise InputError("Give one model or more, and a name for each or for none.")
    named = zip(names or told_apart(models), models, strict=True)
    lines = [RunCurves(name, number, model.curves) for number, (name, model) in enumerate(named)]
    return plot_lines(lines, log=log)


def told_apart(models: Sequence[Model]) -> list[str]:
    words = [recipe_words(vars(model.recipe)) | {"data": model.trained_on.name} for model in models]
    differ = {name for own in words for name in own if len({w.get(name) for w in words}) > 1}
    if "optimizer" in differ:
        differ.discard("learning_rate")
    said = differ or {"features", "optimizer"}
    names = [", ".join(text for name, text in own.items() if name in said) for own in words]
    return [
        f"{name} ({number})".strip() if names.count(name) > 1 or not name else name
        for number, name in enumerate(names, start=1)
    ]


@styled
def plot_lines(lines: Sequence[RunCurves], against: str = "epochs", log: bool = False) -> Figure:
    missing = ", ".join(line.name for line in lines if not line.curves)
    figure = page(
        "Loss and accuracy during training", missing and f"No curves were kept for {missing}."
    )
    lines = [line for line in lines if line.curves]
    for axes, measure in zip(figure.subplots(1, 2), ("loss", "accuracy"), strict=True):
        for line in lines:
            for prefix, (rows, dashes) in ROWS.items():
                if (curve := line.curves.get(prefix + measure)) is not None:
                    axes.plot(
                        line.curves[against],
                        on_axis(measure, curve, log),
                        dashes,
                        color=SERIES[line.colour % len(SERIES)],
                        linewidth=1.8 if prefix else 2.4,
                        label=f"{line.name}, {rows}",
                    )
        axes.set_xlabel(against.capitalize())
        axes.xaxis.set_major_locator(
            MaxNLocator(6, integer=against == "epochs", steps=[1, 2, 5, 10])
        )
        label_scores(axes, measure, log)
    key: list[tuple[str, Mapping[str, Any]]] = [
        (brief(line.name, 34), {"color": SERIES[line.colour % len(SERIES)]})
        for line in lines[:MAX_NAMED_LINES]
    ]
    if any("validation_loss" in line.curves for line in lines):
        key += [(rows, {"color": MUTED, "ls": dashes, "lw": 1.8}) for rows, dashes in ROWS.values()]
    add_key(figure, key)
    return figure


def add_key(figure: Figure, entries: Sequence[tuple[str, Mapping[str, Any]]]) -> None:
    if entries:
        handles = [Line2D([], [], **look) for _, look in entries]
        figure.legend(
            handles, [name for name, _ in entries], loc="outside right center", fontsize=13
        )


def label_scores(axes: Axes, measure: str, log: bool) -> None:
    names = {"loss": "Loss (lower is better)", "accuracy": "Errors (%)" if log else "Accuracy (%)"}
    axes.set_ylabel(names[measure])
    axes.grid(axis="y")
    if log:
        axes.set_yscale("log")
        low, high = axes.get_ylim()
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 1e3 * low else (1,)))
        axes.yaxis.set_minor_formatter(NullFormatter())
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: plain_value(float(value))))


@styled
def plot_sweep(sweep: Sweep) -> Figure:
    """Training and validation scores against the setting, with the best value marked."""
    about, best = SETTINGS[sweep.setting], sweep.best
    figure = page(f"{about.title}: how the scores change with it", sweep.verdict)
    places = places_of([point.value for point in sweep])
    points = sorted(sweep, key=lambda point: places[point.value])
    joint = "" if about.options else "-"
    looks: dict[str, dict[str, Any]] = {
        "training rows": {"color": SERIES[0], "marker": "o", "ls": joint},
        "validation rows": {"color": SERIES[1], "marker": "s", "ls": 2 * joint},
        "best": {"color": INK, "marker": "o", "ms": 17, "mfc": "none", "mew": 1.8, "ls": ""},
        "diverged": {"color": DANGER, "marker": "X", "ms": 12, "ls": ""},
    }
    risen = [point for point in points if point.diverged and point.history]
    panels = figure.subplot_mosaic("LA;LR" if risen else "LA")
    if risen:
        draw_rises(panels["R"], sweep.setting, risen)
    for axes, measure in ((panels["L"], "loss"), (panels["A"], "accuracy")):
        x = [places[point.value] for point in points]
        for prefix, (rows, _) in ROWS.items():
            scores = np.array([point.results.get(prefix + measure, np.nan) for point in points])
            if np.isfinite(scores).any():
                axes.plot(x, y := on_axis(measure, scores), label=rows, **looks[rows])
                if prefix and best:
                    axes.plot(
                        places[best.value], y[points.index(best)], label="best", **looks["best"]
                    )
        if lost := [places[point.value] for point in points if point.diverged]:
            edge = [0.96 if measure == "loss" else 0.04] * len(lost)  # the worse end of the axis
            axes.plot(
                lost,
                edge,
                transform=axes.get_xaxis_transform(),
                label="diverged",
                **looks["diverged"],
            )
        named = points[:: len(points) // 10 + 1]
        labels = [plain_value(point.value) for point in named]
        slant: dict[str, Any] = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"}
        axes.set_xticks(
            [places[p.value] for p in named], labels, **slant if len("".join(labels)) > 20 else {}
        )
        margin = 0.06 * (max(x, default=0) - min(x, default=0)) or 1
        axes.set(xlabel=about.title, xlim=(min(x, default=0) - margin, max(x, default=0) + margin))
        label_scores(axes, measure, log=False)
    drawn = {line.get_label() for line in figure.axes[0].lines}
    add_key(figure, [(name, look) for name, look in looks.items() if name in drawn])
    return figure


def draw_rises(axes: Axes, setting: str, diverged: Sequence[SweepPoint]) -> None:
    """The training loss of the runs that have no final score to plot."""
    for point in diverged:
        losses = on_axis("loss", np.array(point.history["loss"]), log=True)
        axes.plot(losses, color=DANGER, marker="X", ms=9, markevery=[-1])
        name, end = brief(setting_value(setting, point.value)), (len(losses) - 1, losses[-1])
        axes.annotate(name, end, (8, 0), textcoords="offset points", va="center", size=12)
    longest = max(len(point.history["loss"]) for point in diverged)
    axes.set(xlabel="Epochs of the diverged runs", xlim=(0, 1.5 * longest))  # with room for names
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    label_scores(axes, "loss", log=True)
    axes.set_ylabel("Training loss")


@styled
def plot_confusion(evaluation: Evaluation) -> Figure:
    """How many rows of each true class were read as each class."""
    counts, k = evaluation.confusion, len(evaluation.classes)
    mistakes = counts - np.diag(counts.diagonal())
    title = f"{evaluation.accuracy:.2%} right: {mistakes.sum():,} wrong of {evaluation.count:,}"
    figure = page(title, f"On {evaluation.scored_on}. The diagonal counts the right answers.")
    axes = figure.subplots()
    # Shades are scaled to the worst mistake, or the diagonal would wash them all out.
    worst = max(int(mistakes.max()), 1)
    shades = LinearSegmentedColormap.from_list("mistakes", ["white", *FOR[::-1]])
    shown = axes.imshow(
        np.ma.masked_array(mistakes, np.eye(k, dtype=bool)),
        shades.with_extremes(bad=(ACCENT, 0.12)),
        aspect="auto",
        vmin=0,
        vmax=worst,
    )
    figure.colorbar(shown, label="Rows misread", ticks=MaxNLocator(integer=True))
    for true, read in np.argwhere(counts).tolist() if k <= MAX_NUMBERED_CLASSES else ():
        colour = "white" if mistakes[true, read] > 0.72 * worst else INK
        look: dict[str, Any] = {"ha": "center", "va": "center", "size": min(14, 200 / k)}
        axes.text(read, true, f"{counts[true, read]:,}", color=colour, **look)
    ticks: Array = np.arange(0, k, k // 40 + 1)
    labels, size = [brief(evaluation.classes[at]) for at in ticks], min(14, 260 / len(ticks))
    axes.set_xticks(ticks, labels, size=size, rotation=90 * (len("".join(labels)) > 70))
    axes.set_yticks(ticks, labels, size=size)
    axes.set(xlabel="Read as", ylabel="True class")
    return figure
