"""Where two models disagree on the same images, and whether the gap between them is chance."""

from dataclasses import dataclass

import numpy as np

from digitpad.dataset import UNLABELLED, Dataset
from digitpad.engine.arrays import Array
from digitpad.engine.classifier import Classifier
from digitpad.errors import InputError
from digitpad.model.evaluation import Evaluation, evaluate


@dataclass(frozen=True, eq=False)
class Disagreement:
    """Two models' answers for the same rows of a data set, going from `before` to `after`."""

    before: Evaluation
    after: Evaluation

    @property
    def put_right(self) -> Array:
        """The rows that only the second model reads rightly. The first's worst mistakes lead."""
        return mistakes_of_one(self.before, self.after)

    @property
    def gone_wrong(self) -> Array:
        """The rows that only the first model reads rightly. The second's worst mistakes lead."""
        return mistakes_of_one(self.after, self.before)

    @property
    def p_value(self) -> float:
        return mcnemar(len(self.put_right), len(self.gone_wrong))

    def change_at(self, row: int) -> str:
        """How the reading of one of the data set's rows changes, as in "2→3"."""
        entry = np.searchsorted(self.before.rows, row)
        old = self.before.classes[self.before.guesses[entry]]
        new = self.after.classes[self.after.guesses[entry]]
        return f"{old}→{new}"


def disagreement(
    before: Classifier, after: Classifier, before_data: Dataset, after_data: Dataset, rows: Array
) -> Disagreement:
    """Score two models on those of the rows whose labels both of them know.

    The two data sets have the same rows, each drawn or read in the way that its model expects.
    """
    for model, data in ((before, before_data), (after, after_data)):
        rows = rows[data.targets_among(model.classes)[rows] != UNLABELLED]
    if not rows.size:
        raise InputError(f"{before_data.short_name} has no image to try both models on.")
    return Disagreement(evaluate(before, before_data, rows), evaluate(after, after_data, rows))


def mistakes_of_one(one: Evaluation, other: Evaluation) -> Array:
    """The rows that `one` reads wrongly and `other` rightly, the surest mistake first."""
    mistakes = one.most_confident()
    is_other_right = other.guesses[mistakes] == other.targets[mistakes]
    return np.asarray(one.rows[mistakes[is_other_right]])


def mcnemar(put_right: int, gone_wrong: int) -> float:
    """McNemar's exact test: the chance that two equally good models are at least this far apart.

    Only the n images that one model gets right and the other wrong count. If the models are equally
    good, each such image is a coin's toss. So with m for the smaller count,
    `p = 2 Σₖ C(n, k) / 2ⁿ`, for k from 0 to m.
    """
    tosses = put_right + gone_wrong
    k = np.arange(1, min(put_right, gone_wrong) + 1)
    # C(n, k) = C(n, k − 1) · (n − k + 1) / k. It would overflow, so its logarithm is kept.
    log_ways = np.concatenate([[0], np.cumsum(np.log((tosses - k + 1) / k))])
    one_tail = np.exp(log_ways - tosses * np.log(2)).sum()
    return min(2 * float(one_tail), 1)
