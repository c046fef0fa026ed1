"""The share of some rows that a model read correctly, and how far that may be out for new rows."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt

import numpy as np
from numpy.typing import NDArray

Z = 1.96  # 95% of a normal distribution lies within this many standard deviations of its mean
MANY_ROWS = 5000  # a score that is worth this many rows is out by too little to mention
USUAL_LIKENESS = 0.05  # the correlation between reading one row of a writer rightly and another
PRIOR_WRITERS = 4  # the usual likeness counts for as much as the evidence of this many writers

EFFECTIVE_ROWS = "validation_effective_rows"  # its name among a run's results


@dataclass(frozen=True)
class Score:
    """An accuracy, with its 95% Wilson interval."""

    accuracy: float
    effective_rows: float
    """How many independent rows it is worth: all of them, or fewer where they share writers."""

    @property
    def interval(self) -> tuple[float, float]:
        """The lowest and the highest true accuracy that could well have given this score."""
        rows = self.effective_rows
        imagined = Z**2  # Wilson's centre adds this many rows, half of them right
        centre = (self.accuracy * rows + imagined / 2) / (rows + imagined)
        variance_of_count = rows * self.accuracy * (1 - self.accuracy)
        half_width = Z * sqrt(variance_of_count + imagined / 4) / (rows + imagined)
        return max(centre - half_width, 0.0), min(centre + half_width, 1.0)

    @property
    def spread(self) -> float:
        """The "give or take": the distance from the accuracy to the interval's farther end."""
        low, high = self.interval
        return max(self.accuracy - low, high - self.accuracy)

    @property
    def is_rough(self) -> bool:
        """Whether it rests on so few rows, or writers, that a reader must be told its spread."""
        return self.effective_rows < MANY_ROWS


def score_of(is_right: NDArray[np.bool_], writers: NDArray[np.generic] | None = None) -> Score:
    """The score of some rows. Given each row's writer, its interval is for new writers."""
    accuracy = float(is_right.mean())
    if writers is None:
        return Score(accuracy, len(is_right))
    return Score(accuracy, len(is_right) / design_effect(is_right, writers))


def validation_score(results: Mapping[str, float]) -> Score | None:
    """The score among a run's results, if it held any rows out."""
    accuracy = results.get("validation_accuracy")
    if accuracy is None or not 0 <= accuracy <= 1:  # a record from a file may hold anything
        return None
    # An older run did not count its rows, so nothing can be said of its spread.
    return Score(accuracy, max(results.get(EFFECTIVE_ROWS, MANY_ROWS), 1))


def design_effect(is_right: NDArray[np.bool_], writers: NDArray[np.generic]) -> float:
    """How many times more the accuracy varies than it would if each row had its own writer.

    A few writers can agree by chance, so what they show is blended with what is usual.
    """
    _, writer_numbers, row_counts = np.unique(writers, return_inverse=True, return_counts=True)
    rows_per_writer = float(row_counts[writer_numbers].mean())
    usual = 1 + (rows_per_writer - 1) * USUAL_LIKENESS

    accuracy = is_right.mean()
    variance_by_rows = len(is_right) * accuracy * (1 - accuracy)
    evidence = len(row_counts) - 1  # one writer says nothing about how writers differ
    if not evidence or not variance_by_rows:
        return usual
    surpluses = np.bincount(writer_numbers, weights=is_right) - accuracy * row_counts
    variance_by_writers = (surpluses**2).sum() * len(row_counts) / evidence
    observed = float(variance_by_writers / variance_by_rows)

    blended = (evidence * observed + PRIOR_WRITERS * usual) / (evidence + PRIOR_WRITERS)
    return max(blended, 1.0)
