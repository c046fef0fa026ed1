"""The sorter: a second softmax regression, which says what kind of thing each candidate is.

It has one set of weights for each sort of ink that it meets. `training/sorter/` fits them.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from pathlib import Path

import numpy as np

from digitpad.engine.arrays import Array, Bias, Features, Probabilities, Weights
from digitpad.engine.fast.blocks import map_rows
from digitpad.engine.features.components import products
from digitpad.engine.softmax import softmax
from digitpad.places import SORTER

KNOTS = 9  # each measure is spread over this many overlapping bins
PAIRED = 80  # the measures that are multiplied in pairs are at most this many


class SortingTask(StrEnum):
    """The sorter has weights of its own for each of these sorts of ink."""

    STROKES = auto()
    MARKS = auto()
    """A picture's marks are first judged whole, so that its clutter can be set aside."""
    PIECES = auto()
    """The remaining marks are then cut into pieces, and grouped."""
    OWN = auto()
    """Is this a whole character, of a class that may have any shape? This task has two classes."""


def features_of(measures: Array, knots: Array) -> Features:
    """Turn candidates × measures into features, on which straight boundaries are enough.

    A measure's rank is 0 at its first knot, and rises by 1 to each next knot. Each knot has a bin,
    which is 1 there and 0 at the knots beside it, so the weights can give a measure any curve.
    Products of ranks let one measure count for more or less, depending on another.
    """
    places = np.arange(KNOTS, dtype=np.float32)
    steps = (measures[:, :, None] - knots[:, :-1]) / np.diff(knots)
    ranks = steps.clip(0, 1).sum(axis=2, dtype=np.float32)
    bins = np.maximum(1 - np.abs(ranks[:, :, None] - places), 0)
    centred = ranks * np.float32(2 / (KNOTS - 1)) - 1
    return np.hstack([bins.reshape(len(measures), -1), products(centred[:, :PAIRED])])


@dataclass(frozen=True)
class Judge:
    """A judge is the softmax regression for one task."""

    knots: Array
    """Each measure has a row of rising values, with about equally many candidates between them."""
    weights: Weights
    bias: Bias

    def __call__(self, measures: Array) -> Probabilities:
        def probabilities_of(block: Array) -> Probabilities:
            scores = features_of(block, self.knots) @ self.weights + self.bias
            return softmax(scores.astype(float))

        return map_rows(probabilities_of, measures)


@dataclass(frozen=True)
class Sorter:
    shape_axes: Array
    """The axes along which the stroke directions of candidates vary most."""
    judges: Mapping[SortingTask, Judge]

    def save(self, path: Path) -> None:
        arrays = {"shape_axes": self.shape_axes}
        for task, judge in self.judges.items():
            arrays |= {f"{task}_{name}": array for name, array in vars(judge).items()}
        np.savez_compressed(path, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Sorter":
        with np.load(path) as stored:
            judges = {
                task: Judge(*(stored[f"{task}_{name}"] for name in ("knots", "weights", "bias")))
                for task in SortingTask
            }
            return cls(stored["shape_axes"], judges)


@cache
def shipped_sorter() -> Sorter:
    return Sorter.load(SORTER)
