"""The whole arithmetic as a table, from the evidence to the loss."""

from PySide6.QtWidgets import QWidget

from digitpad.gui.look import theme
from digitpad.gui.widgets.layout import column
from digitpad.gui.widgets.table_views import Numbers
from digitpad.gui.widgets.text import Label, named, note
from digitpad.scenes.why.explained_digit import ExplainedDigit
from digitpad.scenes.why.score_arithmetic import ABOUT_OFFSET, Arithmetic, is_baseline_the_bias

MAX_NAME_LETTERS = 12
ABOUT_TARGET = (
    "The target is 1 for the true class and 0 for the rest. Training makes the loss small."
)


class ScoreTable(QWidget):
    """A row of arithmetic for each score, and under them the drawing's loss."""

    def __init__(self) -> None:
        super().__init__()
        self._headings: tuple[list[str], list[str]] = ([], [])
        self._table = Numbers("arithmetic", "The arithmetic", least=(54, 22))
        self._loss = named(Label(style="strong").wrapped(), "loss_of_drawing")
        self._note = note()
        self.setLayout(column((self._table, 1), self._loss, self._note))

    def show_digit(self, digit: ExplainedDigit, true_class: int) -> None:
        labels, columns, targets, loss_in_words = Arithmetic.of(digit, true_class)
        names = [name[:MAX_NAME_LETTERS] for name in labels]
        self._lay_out(names, [step.heading for step in columns])
        for place, step in enumerate(columns):
            for row, target in enumerate(targets):
                cell = self._table.put(row, place, step.text(row))
                cell.setBackground(theme.colour("tint" if target else "well"))

        self._loss.setText(loss_in_words)
        is_bias = is_baseline_the_bias(digit)
        self._note.setText(ABOUT_TARGET if is_bias else f"{ABOUT_TARGET} {ABOUT_OFFSET}")

    def _lay_out(self, rows: list[str], columns: list[str]) -> None:
        if (rows, columns) != self._headings:  # laying a table out is slow
            self._headings = (rows, columns)
            self._table.lay_out(rows, columns)
            self._table.setMaximumHeight(theme.px(40 + 60 * len(rows)))
