"""How many images each class of a data set has, and what they look like on average."""

from dataclasses import dataclass

import numpy as np

from digitpad import progress
from digitpad.dataset import UNLABELLED, Dataset
from digitpad.engine.arrays import SIDE, Array

ROWS_AT_ONCE = 4096  # few enough to copy cheaply, and to notice a cancellation soon


@dataclass(frozen=True)
class ClassSurvey:
    """A data set, with the count (classes) and the mean image (classes × 28 × 28) of each class."""

    data: Dataset
    counts: Array
    means: Array

    @property
    def captions(self) -> list[str]:
        pairs = zip(self.data.classes, self.counts, strict=True)
        return [f"{label}: {count:,}" for label, count in pairs]


def survey_classes(data: Dataset) -> ClassSurvey:
    """Count and average each class. Call this in a job, because it reads every image."""
    labelled_targets = data.targets[data.targets != UNLABELLED]
    counts = np.bincount(labelled_targets, minlength=len(data.classes))
    means = sum_of_each_class(data) / counts[:, np.newaxis, np.newaxis]
    return ClassSurvey(data, counts, means)


def sum_of_each_class(data: Dataset) -> Array:
    sums = np.zeros((len(data.classes), SIDE, SIDE))
    for start in range(0, len(data), ROWS_AT_ONCE):
        progress.report()
        rows = slice(start, start + ROWS_AT_ONCE)
        images = data.images[rows]
        targets = data.targets[rows]
        for target in np.unique(targets[targets != UNLABELLED]):
            sums[target] += images[targets == target].sum(axis=0, dtype=np.uint32)
    return sums
