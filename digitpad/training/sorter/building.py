"""Fit the sorter's softmax regressions, with the engine that fits every other model."""

from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from digitpad.engine.arrays import Array
from digitpad.engine.families import SOFTMAX
from digitpad.engine.fast.accelerating import accelerated
from digitpad.engine.fast.blocks import map_rows, one_blas_thread, threads
from digitpad.engine.features.components import principal_axes
from digitpad.engine.features.directions import directions
from digitpad.engine.fitting import Schedule, solve
from digitpad.engine.network import layer_of_zeros
from digitpad.engine.objective import Objective
from digitpad.engine.optimizers.lbfgs import LBFGS
from digitpad.ink.rendering import FINE_PEN, render_drawings
from digitpad.reader.kinds import KINDS, NOT_WHOLE
from digitpad.reader.sorter import KNOTS, Judge, Sorter, SortingTask, features_of
from digitpad.training.sorter.examples import (
    Examples,
    drawn_examples,
    own_examples,
    picture_examples,
    pictures_seen,
)
from digitpad.training.sorter.writing import Hand, any_row

COMPONENTS = 32  # the sorter sees a shape along this many axes
EPOCHS = 60
NOT_WHOLE_KEPT = 0.35  # most candidates are not whole, so only this share of those is learnt from


class Plan(NamedTuple):
    """A plan says how one task's examples are made and fitted."""

    batches: int
    rows_per_batch: int
    l2: float


# The marks' judge comes before the pieces', whose examples are what it lets through.
PLANS = {
    SortingTask.STROKES: Plan(batches=56, rows_per_batch=500, l2=1e-4),
    SortingTask.OWN: Plan(batches=80, rows_per_batch=60, l2=1e-4),
    SortingTask.MARKS: Plan(batches=32, rows_per_batch=250, l2=2e-4),
    SortingTask.PIECES: Plan(batches=60, rows_per_batch=250, l2=2e-4),
}


def build_sorter(plans: Mapping[SortingTask, Plan] = PLANS) -> Sorter:
    """Generate each task's examples, in a process for each core, and fit its judge."""
    rng = np.random.default_rng(0)
    sorter = Sorter(shape_axes(rng), {})
    for task, plan in plans.items():
        generate = partial(batch_of_examples, sorter, task, plan.rows_per_batch)
        with ProcessPoolExecutor(threads()) as pool:
            examples = Examples.joined(list(pool.map(generate, rng.spawn(plan.batches))))
        judge = fit_judge(examples, plan.l2, rng)
        sorter = Sorter(sorter.shape_axes, {**sorter.judges, task: judge})
    return sorter


def batch_of_examples(sorter: Sorter, task: SortingTask, count: int, rng: Generator) -> Examples:
    with one_blas_thread():
        if task is SortingTask.STROKES:
            return drawn_examples(sorter, rng, count)
        if task is SortingTask.OWN:
            return own_examples(sorter, rng, count)
        return picture_examples(sorter, rng, list(pictures_seen(rng, count)), task)


def shape_axes(rng: Generator) -> Array:
    """Return the leading axes of the stroke directions of digits, signs and their fragments."""
    rows = [any_row(Hand.any(rng, 0), sum_share=0.6, word_share=0.1) for _ in range(1000)]
    drawings = [glyph.strokes[: int(rng.integers(1, 6))] for glyphs in rows for glyph in glyphs]
    edges = map_rows(directions, render_drawings(drawings, FINE_PEN))
    return principal_axes(edges, COMPONENTS).axes


def knots_for(examples: Examples, rng: Generator) -> Array:
    """Put each measure's knots at its quantiles, counting a rare kind for more than its share."""
    weights = np.bincount(examples.kinds)[examples.kinds] ** -0.5
    sample = examples.measures[rng.choice(len(weights), 20_000, p=weights / weights.sum())]
    shares = np.linspace(0.01, 0.99, KNOTS)
    knots = []
    for values in sample.T:
        # Many candidates can share one value, such as "no neighbour", which needs only one knot.
        distinct, counts = np.unique(values, return_counts=True)
        ranks = counts.clip(0, len(values) // KNOTS).cumsum()
        knots.append(np.interp(shares * ranks[-1], ranks, distinct))
    always_rising = np.arange(KNOTS) * 1e-3
    return np.asarray(knots + always_rising, np.float32)


def fit_judge(examples: Examples, l2: float, rng: Generator) -> Judge:
    classes = int(examples.kinds.max()) + 1
    kept_shares = np.where(np.arange(classes) == KINDS.index(NOT_WHOLE), NOT_WHOLE_KEPT, 1)
    examples = examples.where(rng.random(len(examples.kinds)) < kept_shares[examples.kinds])

    knots = knots_for(examples, rng)
    features = map_rows(lambda measures: features_of(measures, knots), examples.measures)
    start = [layer_of_zeros(features.shape[1], classes)]
    objective = accelerated(Objective(SOFTMAX, features, examples.kinds, l2, start))
    ((weights, bias),) = solve(objective, LBFGS(), Schedule(EPOCHS))
    # Keeping a share of one class lowers its score by −ln(share), and changes nothing else.
    return Judge(knots, weights, bias - np.log(kept_shares, dtype=np.float32))
