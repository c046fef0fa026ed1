"""The flow's last two columns: each class's score and its probability, as bars with numbers."""

from PySide6.QtCore import QPointF, QRectF

from digitpad.engine.families import SOFTMAX, Family
from digitpad.gui.tabs.why.flow_layout import FlowCell, FlowLayout
from digitpad.gui.tabs.why.flow_sentences import about_output, about_score
from digitpad.gui.widgets.painting import RIGHT, Brush
from digitpad.model.model_words import family_words
from digitpad.scenes.why.explained_digit import ExplainedDigit
from digitpad.wording import percent, signed

NUMBER_WIDTH = 50
MAX_CELL_HEIGHT = 34


def output_formula(family: Family) -> str:
    if family is SOFTMAX:
        return "exp(z) / Σ exp(z)"
    return "z" if family.is_quadratic else "σ(z)"


class FlowBars:
    """The two columns of bars, measured for one painting. They share their room equally."""

    def __init__(self, brush: Brush, digit: ExplainedDigit, layout: FlowLayout) -> None:
        self._brush = brush
        self._digit = digit
        self._layout = layout
        self._column_width = (layout.bars_right - layout.bars_left) / len(layout.bar_stages)
        self._scores_left = layout.bars_left
        self._outputs_left = layout.bars_right - self._column_width
        self._thickness = min(max(layout.row_height * 0.28, 10), 20)

        # The scores' scale always covers −1 to 1, so that tiny scores look tiny.
        lowest = min(digit.scores.min(), -1)
        highest = max(digit.scores.max(), 1)
        self._length_of_one = (self._column_width - NUMBER_WIDTH - 10) / (highest - lowest)
        self._zero_x = self._scores_left + 4 - lowest * self._length_of_one

    def paint(self) -> list[FlowCell]:
        cells = []
        if "scores" in self._layout.bar_stages:
            cells += self._paint_scores()
        if "probabilities" in self._layout.bar_stages:
            cells += self._paint_outputs()
        return cells

    def _paint_scores(self) -> list[FlowCell]:
        layout = self._layout
        width = self._column_width
        formula = "z = hW + b" if self._digit.model.hidden else "z = xW + b"
        middle = self._scores_left + width / 2
        layout.paint_heading(self._brush, middle, width - 8, "Score", formula=formula)
        for row in layout.rows:
            self._paint_zero_line(row)
        return [] if self._digit.is_blank else [self._paint_score(row) for row in layout.rows]

    def _paint_outputs(self) -> list[FlowCell]:
        layout = self._layout
        width = self._column_width
        title = family_words(self._digit.model).output
        formula = output_formula(self._digit.family)
        middle = self._outputs_left + width / 2
        layout.paint_heading(self._brush, middle, width - 4, title, formula=formula)
        if not self._digit.is_blank:
            return [self._paint_output(row) for row in layout.rows]
        for row in layout.rows:
            self._brush.box(self._output_track(row), "track")
        return []

    def _paint_zero_line(self, row: int) -> None:
        middle = QPointF(self._zero_x, self._layout.middle_of(row))
        half = QPointF(0, self._layout.row_height / 2 - 3)
        self._brush.line(middle - half, middle + half, "rule")

    def _paint_score(self, row: int) -> FlowCell:
        digit = self._digit
        score = digit.scores[row]
        bar = self._bar(row, self._zero_x, score * self._length_of_one).normalized()
        self._brush.box(bar, "for" if score > 0 else "against", radius=3)
        box = self._paint_number(row, self._scores_left + 2, signed(score))
        return FlowCell(box, lambda _: about_score(digit, row), "scores", row)

    def _paint_output(self, row: int) -> FlowCell:
        digit = self._digit
        output = digit.outputs[row]
        lowest = digit.outputs.min(initial=0)
        self._brush.bar(self._output_track(row), output, digit.is_picked_out(row), lowest)
        box = self._paint_number(row, self._outputs_left + 6, percent(output))
        return FlowCell(box, lambda _: about_output(digit, row), "probabilities", row)

    def _output_track(self, row: int) -> QRectF:
        return self._bar(row, self._outputs_left + 12, self._column_width - NUMBER_WIDTH - 14)

    def _bar(self, row: int, start: float, length: float) -> QRectF:
        top = self._layout.middle_of(row) - self._thickness / 2
        return QRectF(start, top, length, self._thickness)

    def _paint_number(self, row: int, left: float, text: str) -> QRectF:
        """Paint a number at the end of the cell that begins at `left`, and give the cell's box."""
        height = min(self._layout.row_height - 4, MAX_CELL_HEIGHT)
        top = self._layout.middle_of(row) - height / 2
        cell_box = QRectF(left, top, self._column_width - 2, height)
        number_box = cell_box.adjusted(self._column_width - NUMBER_WIDTH - 4, 0, -4, 0)
        if self._digit.is_picked_out(row):
            self._brush.number(number_box, text, "strong", "ink", RIGHT)
        else:
            self._brush.number(number_box, text, "body", "muted", RIGHT)
        return cell_box
