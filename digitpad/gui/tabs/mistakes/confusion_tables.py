"""The tables of Mistakes: the confusion matrix, and each class's recall and precision."""

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QColor

from digitpad.figures.confusion_chart import ConfusionCell, ConfusionChart
from digitpad.gui.look import theme
from digitpad.gui.widgets.table_views import Numbers
from digitpad.model.evaluation import Evaluation
from digitpad.scenes.mistakes.mistake_words import (
    recall_and_precision,
)

MAX_NAME_LETTERS = 12
# A cell of mistakes has at least this share of orange, and the darkest has the two together.
LEAST_ORANGE = 0.1
EXTRA_ORANGE = 0.45


def cell_colour(cell: ConfusionCell) -> QColor:
    if cell.is_right:
        return theme.colour("tint")
    orange = LEAST_ORANGE + EXTRA_ORANGE * cell.shade
    return theme.mix(theme.colour("card"), theme.colour("for"), orange)


class ConfusionTable(Numbers):
    """A `ConfusionChart` as a table, with a last column of recall and a last row of precision."""

    def __init__(self) -> None:
        super().__init__("confusion_matrix", "Confusion matrix", least=(24, 22))

    def show_chart(self, chart: ConfusionChart, evaluation: Evaluation) -> None:
        names = [name[:MAX_NAME_LETTERS] for name in chart.classes]
        true_names = [f"true {name}" for name in names]
        self.lay_out([*true_names, "right"], [*names, "right"])
        self.narrow_the_last()
        for cell in chart.cells:
            self.put(cell.true, cell.read, cell.text).setBackground(cell_colour(cell))
        last = len(names)
        decimals = 0 if evaluation.score.is_rough else 1
        for true, recall in enumerate(evaluation.recall):
            self._put_share(true, last, recall, decimals)
        for read, precision in enumerate(evaluation.precision):
            self._put_share(last, read, precision, decimals)

    def show_margins(self, is_shown: bool) -> None:
        """Show or hide the column of recall and the row of precision."""
        last = self.rowCount() - 1
        for index in range(last + 1):
            is_hidden = index == last and not is_shown
            self.setRowHidden(index, is_hidden)
            self.setColumnHidden(index, is_hidden)

    def _put_share(self, true: int, read: int, share: float, decimals: int) -> None:
        text = "–" if np.isnan(share) else f"{100 * share:.{decimals}f}"
        self.put(true, read, text).setForeground(theme.colour("muted"))

    def empty(self) -> None:
        """Take every cell away, without telling that the picked one has gone."""
        with QSignalBlocker(self):
            self.lay_out([], [])

    def show_pick(self, cell: tuple[int, int] | None) -> None:
        """Select a cell, or none, without telling of it."""
        if cell == self.picked_cell():
            return
        with QSignalBlocker(self):
            if cell:
                self.setCurrentCell(*cell)
            else:
                self.clearSelection()

    def picked_cell(self) -> tuple[int, int] | None:
        """The true class and the read class of the selected cell; None unless it holds a count."""
        last = self.rowCount() - 1
        for index in self.selectedIndexes():
            if index.row() < last and index.column() < last:
                return index.row(), index.column()
        return None


class ClassScores(Numbers):
    """Each class's recall and precision, as the fractions that they are."""

    def __init__(self) -> None:
        super().__init__("class_scores", "Recall and precision", least=(90, 22))

    def show_evaluation(self, evaluation: Evaluation) -> None:
        self.lay_out(
            [name[:MAX_NAME_LETTERS] for name in evaluation.classes], ["recall", "precision"]
        )
        counts = evaluation.confusion
        for number in range(len(counts)):
            for place, text in enumerate(recall_and_precision(counts, number)):
                self.put(number, place, text).setBackground(theme.colour("well"))
