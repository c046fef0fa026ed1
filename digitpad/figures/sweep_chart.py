"""What the chart of a sweep says: its scores against its setting. This needs no matplotlib."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.figures.scales import (
    ACCURACY_AXIS,
    BOTH_ROWS,
    LOG_LOSS_AXIS,
    LOSS_AXIS,
    TRAINING,
    VALIDATION,
    ScoreAxis,
    ScoredRows,
    places_of,
)
from digitpad.training.recipe import SETTINGS
from digitpad.training.sweep import Sweep
from digitpad.wording import SHORT_TITLES, plain_value, setting_value

SERIES_COLOURS = {TRAINING: 0, VALIDATION: 1}
SERIES_MARKERS = {TRAINING: "o", VALIDATION: "s"}  # a dot and a square, to both plotting libraries


@dataclass(frozen=True, eq=False)
class SweepSeries:
    """The final scores of a sweep's runs on one kind of rows, from left to right."""

    rows: ScoredRows
    colour: int
    marker: str
    x: Array
    y: Array

    def point_at(self, place: float) -> tuple[float, float] | None:
        """Its point at this place along the axis; None if the run there has no score."""
        heights = self.y[self.x == place]
        return (place, float(heights[0])) if len(heights) else None


@dataclass(frozen=True, eq=False)
class SweepPanel:
    """One of the chart's two plots."""

    axis: ScoreAxis
    series: tuple[SweepSeries, ...]
    best: tuple[float, float] | None
    """The point to ring: the validation score of the best value."""


@dataclass(frozen=True, eq=False)
class DivergedLoss:
    """The training loss at each epoch of a run that diverged, for a log scale."""

    name: str
    y: Array


@dataclass(frozen=True, eq=False)
class SweepChart:
    """Loss beside accuracy, against the values of the swept setting."""

    setting_title: str
    places: Mapping[Any, float]
    """Where each value stands along the axis, from left to right."""
    is_joined: bool
    """Whether lines join the points. Names have no order, so no line joins theirs."""
    loss: SweepPanel
    accuracy: SweepPanel
    crosses: tuple[float, ...]
    """The places of the runs that diverged, which are marked at the worse end of each plot."""
    rises: tuple[DivergedLoss, ...]

    @property
    def panels(self) -> tuple[SweepPanel, SweepPanel]:
        return self.loss, self.accuracy

    @property
    def ticks(self) -> dict[float, str]:
        return {
            place: SHORT_TITLES.get(value) or plain_value(value)
            for value, place in self.places.items()
        }


def sweep_chart(sweep: Sweep, planned: Sequence[Any] = ()) -> SweepChart:
    """The chart of a sweep. The axis keeps room for `planned` values that have no point yet."""
    setting = SETTINGS[sweep.setting]
    values = dict.fromkeys([*planned, *(point.value for point in sweep)])
    places = places_of(list(values))
    points = sorted(sweep, key=lambda point: places[point.value])
    diverged = [point for point in points if point.diverged]
    rises = []
    for point in diverged:
        if "loss" in point.history:
            losses = LOG_LOSS_AXIS.heights(np.array(point.history["loss"]))
            rises.append(DivergedLoss(setting_value(sweep.setting, point.value), losses))
    left_to_right = sorted(places, key=lambda value: places[value])
    return SweepChart(
        setting.title,
        places={value: places[value] for value in left_to_right},
        is_joined=not setting.options,
        loss=sweep_panel(sweep, places, LOSS_AXIS),
        accuracy=sweep_panel(sweep, places, ACCURACY_AXIS),
        crosses=tuple(places[point.value] for point in diverged),
        rises=tuple(rises),
    )


def sweep_panel(sweep: Sweep, places: Mapping[Any, float], axis: ScoreAxis) -> SweepPanel:
    series = {rows: sweep_series(sweep, places, axis, rows) for rows in BOTH_ROWS}
    best = series[VALIDATION].point_at(places[sweep.best.value]) if sweep.best else None
    with_points = tuple(one for one in series.values() if len(one.x))
    return SweepPanel(axis, with_points, best)


def sweep_series(
    sweep: Sweep, places: Mapping[Any, float], axis: ScoreAxis, rows: ScoredRows
) -> SweepSeries:
    points = sorted(sweep, key=lambda point: places[point.value])
    x = np.array([places[point.value] for point in points])
    scores = np.array([point.results.get(rows.key(axis.kind), np.nan) for point in points])
    is_scored = np.isfinite(scores)
    y = axis.heights(scores[is_scored])
    return SweepSeries(rows, SERIES_COLOURS[rows], SERIES_MARKERS[rows], x[is_scored], y)
