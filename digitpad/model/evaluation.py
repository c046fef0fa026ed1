"""How well a model reads a labelled data set."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from digitpad.dataset import UNLABELLED, Dataset
from digitpad.engine.arrays import Array
from digitpad.engine.classifier import Classifier
from digitpad.engine.families import per_class, wanted_outputs
from digitpad.errors import InputError
from digitpad.printable import printable
from digitpad.score import Score, score_of
from digitpad.wording import counted, score_in_words

MAX_LISTED_LABELS = 12  # in an error's message


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """A model's answers beside the true labels. The arrays have an entry for each scored row."""

    classes: tuple[str, ...]
    rows: Array
    """The numbers of the scored rows in their data set, rising."""
    targets: Array
    guesses: Array
    confidence: Array
    """The model's output for the class that it guessed."""
    loss: float
    unknown: dict[str, int]
    """The labels that the model does not know, with how many rows each has."""
    scored_on: str
    """The name of the rows that were scored."""
    changes: tuple[str, ...]
    """What was done to the rows as they were read."""
    writers: Array | None = None
    """Each scored row's writer, where the data set has several."""

    def __repr__(self) -> str:
        rows = f"{counted(self.count, 'row')}: {self.scored_on}"
        return printable(f"<Evaluation: {score_in_words(self.score)}, on {rows}>")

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
    def score(self) -> Score:
        """The accuracy, with how far it may be out."""
        return score_of(self.guesses == self.targets, self.writers)

    @property
    def spread(self) -> float:
        """How far the accuracy on new rows may be from this one, 19 times in 20."""
        return self.score.spread

    @property
    def confusion(self) -> Array:
        """How many rows of each true class (down) were read as each class (across)."""
        side = len(self.classes)
        cells = self.targets * side + self.guesses  # numbered row by row
        return np.bincount(cells, minlength=side * side).reshape(side, side)

    @property
    def precision(self) -> Array:
        """Of the rows read as each class, the share that truly are. NaN where there are none."""
        return share_right(self.confusion.T)

    @property
    def recall(self) -> Array:
        """Of each class's rows, the share read as that class. NaN where there are none."""
        return share_right(self.confusion)

    def part(self, is_wanted: Array, name: str) -> Self:
        """The answers for one writer's entries alone. Its loss is not known."""
        return replace(
            self,
            rows=self.rows[is_wanted],
            targets=self.targets[is_wanted],
            guesses=self.guesses[is_wanted],
            confidence=self.confidence[is_wanted],
            loss=np.nan,
            unknown={},
            scored_on=name,
            writers=None,  # its score tells of this writer, and not of new ones
        )

    def most_confident(self, cell: tuple[int, int] | None = None) -> Array:
        """The entries in one cell of the confusion matrix, or all mistakes; the surest first."""
        if cell is None:
            entries = np.flatnonzero(self.guesses != self.targets)
        else:
            true, read = cell
            entries = np.flatnonzero((self.targets == true) & (self.guesses == read))
        return entries[np.argsort(-self.confidence[entries], kind="stable")]

    def describe_skipped(self) -> str:
        labels = ", ".join(f"{label} ({count:,})" for label, count in self.unknown.items())
        rows = counted(self.skipped, "row")
        return f"Skipped {rows} with labels that the model does not know: {labels}."


def share_right(confusion: Array) -> Array:
    """Each diagonal cell as a share of its row. NaN for a row that is empty."""
    totals = confusion.sum(axis=1)
    return confusion.diagonal() / np.where(totals > 0, totals, np.nan)


def evaluate(model: Classifier, data: Dataset, chosen: Array | None = None) -> Evaluation:
    """Score the chosen rows, or else all. Rows whose label the model lacks are only counted."""
    if chosen is None:
        chosen = np.arange(len(data))
    all_targets = data.targets_among(model.classes)
    is_known = all_targets[chosen] != UNLABELLED
    rows = chosen[is_known]
    if not rows.size:
        in_data = ", ".join(data.classes[:MAX_LISTED_LABELS])
        in_model = ", ".join(model.classes[:MAX_LISTED_LABELS])
        raise InputError(
            f"{data.name}: the model knows none of its labels ({in_data}); it knows {in_model}."
        )
    targets = all_targets[rows]
    scores = model.scores(data.images[rows]).astype(float)
    losses = model.family.loss(scores, wanted_outputs(targets, scores.shape[1]))
    return Evaluation(
        model.classes,
        rows,
        targets,
        guesses=per_class(scores).argmax(axis=1),
        confidence=model.family.outputs(scores).max(axis=1),
        loss=float(losses.mean()),
        unknown=label_counts(data, chosen[~is_known]),
        scored_on=data.name,
        changes=data.changes,
        writers=None if data.hands is None else data.hands[rows],
    )


def label_counts(data: Dataset, rows: Array) -> dict[str, int]:
    """The labels among these rows, with how many rows have each."""
    counts = np.bincount(data.targets[rows], minlength=len(data.classes))
    return {label: int(count) for label, count in zip(data.classes, counts, strict=True) if count}
