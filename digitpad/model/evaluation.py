"""How well a model reads a labelled data set."""

from dataclasses import dataclass

import numpy as np

from digitpad.dataset import UNLABELLED, Dataset
from digitpad.engine.arrays import Array
from digitpad.engine.classifier import Classifier
from digitpad.engine.families import per_class, wanted
from digitpad.errors import InputError


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The arrays have an entry for each row that was scored."""

    classes: tuple[str, ...]
    rows: Array
    """The numbers of those rows in their data set, rising."""
    targets: Array
    guesses: Array
    confidence: Array
    loss: float
    unknown: dict[str, int]
    """The other labels, with how many rows each has."""
    scored_on: str
    changes: tuple[str, ...]
    """Which rows these are, and what was done to them as they were read."""

    @property
    def count(self) -> int:
        return len(self.rows)

    @property
    def skipped(self) -> int:
        return sum(self.unknown.values())

    @property
    def accuracy(self) -> float:
        return float((self.guesses == self.targets).mean())

    @property
    def confusion(self) -> Array:
        """How many rows of each true class (down) were read as each class (across)."""
        k = len(self.classes)
        return np.bincount(self.targets * k + self.guesses, minlength=k * k).reshape(k, k)

    @property
    def precision(self) -> Array:
        """Of the rows read as each class, the share that truly are. NaN where there are none."""
        return share_right(self.confusion.T)

    @property
    def recall(self) -> Array:
        """Of each class's rows, the share read as that class. NaN where there are none."""
        return share_right(self.confusion)

    def most_confident(self, cell: tuple[int, int] | None = None) -> Array:
        """The entries in one cell of the confusion matrix, or all mistakes; the surest first."""
        if cell is None:
            entries = np.flatnonzero(self.guesses != self.targets)
        else:
            entries = np.flatnonzero((self.targets == cell[0]) & (self.guesses == cell[1]))
        return entries[np.argsort(-self.confidence[entries], kind="stable")]

    def describe_skipped(self) -> str:
        labels = ", ".join(f"{label} ({count:,})" for label, count in self.unknown.items())
        return f"Skipped {self.skipped:,} rows with labels that the model does not know: {labels}."


def share_right(confusion: Array) -> Array:
    totals = confusion.sum(axis=1)
    return confusion.diagonal() / np.where(totals > 0, totals, np.nan)


def evaluate(model: Classifier, data: Dataset, chosen: Array | None = None) -> Evaluation:
    """Score the chosen rows, or else all. Those whose label the model lacks are only counted."""
    if chosen is None:
        chosen = np.arange(len(data))
    targets = data.targets_among(model.classes)
    is_known = targets[chosen] != UNLABELLED
    rows = chosen[is_known]
    if not rows.size:
        raise InputError(
            f"{data.name}: the model knows none of its labels ({', '.join(data.classes[:12])}); "
            f"it knows {', '.join(model.classes[:12])}."
        )
    scores = model.scores(data.images[rows]).astype(float)
    counts = np.bincount(data.targets[chosen[~is_known]], minlength=len(data.classes))
    return Evaluation(
        model.classes,
        rows,
        targets[rows],
        guesses=per_class(scores).argmax(axis=1),
        confidence=model.family.outputs(scores).max(axis=1),
        loss=float(model.family.loss(scores, wanted(targets[rows], scores.shape[1])).mean()),
        unknown={label: int(n) for label, n in zip(data.classes, counts, strict=True) if n},
        scored_on=data.name,
        changes=data.changes,
    )
