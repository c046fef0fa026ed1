"""The whole arithmetic as a table, from the evidence to the loss."""

from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QWidget

from digitpad.engine.arrays import Array
from digitpad.engine.families import wanted
from digitpad.gui.look import theme
from digitpad.gui.widgets.layout import column
from digitpad.gui.widgets.table_views import Numbers
from digitpad.gui.widgets.text import Label, named, note
from digitpad.scenes.why.explained_digit import ExplainedDigit, exponentials
from digitpad.wording import family_words, signed

MAX_NAME_LETTERS = 12
ABOUT_TARGET = (
    "The target is 1 for the true class and 0 for the rest. Training makes the loss small."
)
ABOUT_OFFSET = "The offset is the part of a score that no pixel accounts for."


class ScoreColumn(NamedTuple):
    """One step of the arithmetic, with a value for each score."""

    heading: str
    values: Array
    number_format: str

    def text(self, row: int) -> str:
        value = float(self.values[row])
        is_large = 1000 <= value < 1e9
        return signed(value, ",.0f" if is_large else f"z{self.number_format}")


def shifted_scores(digit: ExplainedDigit) -> Array:
    """The model's own scores with the user's shift. A lone score is a gap, which does not move."""
    scores = digit.why.scores.astype(float)
    return scores + digit.shift if len(scores) > 1 else scores


def is_baseline_the_bias(digit: ExplainedDigit) -> bool:
    return np.allclose(digit.why.baseline, digit.model.bias, atol=1e-3)


def score_columns(digit: ExplainedDigit, scores: Array, targets: Array) -> list[ScoreColumn]:
    words = family_words(digit.model)
    evidence = digit.why.scores - digit.why.baseline
    columns = [
        ScoreColumn("evidence", evidence, ".2f"),
        ScoreColumn(
            "+ bias" if is_baseline_the_bias(digit) else "+ offset", scores - evidence, ".2f"
        ),
        ScoreColumn("= score", scores, ".2f"),
    ]
    if words.shows_exponentials:
        columns.append(ScoreColumn("exp(score)", exponentials(scores), ".3g"))
    columns.append(ScoreColumn(words.mean, digit.model.family.mean(scores[None])[0], ".3f"))
    columns.append(ScoreColumn("target", targets, ".0f"))
    return columns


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
        model = digit.model
        scores = shifted_scores(digit)
        targets = wanted(np.array([true_class]), len(scores))[0]
        columns = score_columns(digit, scores, targets)
        scored_classes = model.classes[-len(scores) :]  # a lone score is the second class's
        names = [name[:MAX_NAME_LETTERS] for name in scored_classes]
        self._lay_out(names, [step.heading for step in columns])
        for place, step in enumerate(columns):
            for row, target in enumerate(targets):
                cell = self._table.put(row, place, step.text(row))
                cell.setBackground(theme.colour("tint" if target else "well"))

        loss = model.family.loss(scores[None], targets[None])[0]
        formula = family_words(model).loss
        label = model.classes[true_class]
        self._loss.setText(f"If it is {label}, the loss is {formula} = {loss:z.4f}")
        is_bias = is_baseline_the_bias(digit)
        self._note.setText(ABOUT_TARGET if is_bias else f"{ABOUT_TARGET} {ABOUT_OFFSET}")

    def _lay_out(self, rows: list[str], columns: list[str]) -> None:
        if (rows, columns) != self._headings:  # laying a table out is slow
            self._headings = (rows, columns)
            self._table.lay_out(rows, columns)
            self._table.setMaximumHeight(theme.px(40 + 60 * len(rows)))
