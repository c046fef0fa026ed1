"""What the confusion matrix says: its cells and their shades. This needs no matplotlib."""

from dataclasses import dataclass

import numpy as np

from digitpad.model.evaluation import Evaluation
from digitpad.wording import give_or_take, score_percent


@dataclass(frozen=True)
class ConfusionCell:
    """The rows of one true class that were read as one class."""

    true: int
    read: int
    text: str
    shade: float
    """From 0 for right answers to 1 for the commonest mistake."""

    @property
    def is_right(self) -> bool:
        return self.true == self.read


@dataclass(frozen=True)
class ConfusionChart:
    """A row for each true class, and a column for each class that a row can be read as."""

    headline: str
    scored_on: str
    """It says how far a rough score may be out, and names the rows that were scored."""
    classes: tuple[str, ...]
    cells: tuple[ConfusionCell, ...]
    """The cells that hold any rows."""
    darkest_count: int
    """The number of mistakes that a shade of 1 stands for."""


def confusion_chart(evaluation: Evaluation) -> ConfusionChart:
    counts = evaluation.confusion
    mistakes = counts - np.diag(counts.diagonal())
    # Shades are scaled to the commonest mistake, or the diagonal would wash them all out.
    darkest_count = max(int(mistakes.max()), 1)
    cells = []
    for true, read in np.argwhere(counts).tolist():
        shade = int(mistakes[true, read]) / darkest_count
        cells.append(ConfusionCell(true, read, f"{counts[true, read]:,}", shade))
    wrong = f"{mistakes.sum():,} wrong of {evaluation.count:,}"
    score = evaluation.score
    how_far_out = f"{give_or_take(score).capitalize()}. " if score.is_rough else ""
    return ConfusionChart(
        headline=f"{score_percent(score)} right: {wrong}",
        scored_on=f"{how_far_out}On {evaluation.scored_on}.",
        classes=evaluation.classes,
        cells=tuple(cells),
        darkest_count=darkest_count,
    )
