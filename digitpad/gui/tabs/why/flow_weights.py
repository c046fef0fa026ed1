"""The middle of the flow for a linear model: each class's weights, and its evidence."""

from functools import partial

from PySide6.QtCore import QPointF

from digitpad.gui.tabs.why.explained_digit import ExplainedDigit
from digitpad.gui.tabs.why.flow_layout import ARROW_WIDTH, FlowCell, FlowLayout
from digitpad.gui.tabs.why.flow_sentences import about_evidence, about_weights
from digitpad.gui.widgets.painting import Brush, picture_of, square_at
from digitpad.model.explanation import signed_limit


def paint_weights(
    brush: Brush, digit: ExplainedDigit, layout: FlowLayout, source: QPointF
) -> list[FlowCell]:
    """Paint two pictures for each class, with a line to it from the input at `source`."""
    side = layout.picture_side
    weights_x = layout.names_right + side / 2
    evidence_x = weights_x + side + ARROW_WIDTH
    if digit.is_likeness:
        layout.paint_heading(brush, weights_x, side + 26, "Weights", remark="a likeness")
        layout.paint_heading(brush, evidence_x, side + 26, "Evidence", remark="attributed")
    else:
        layout.paint_heading(brush, weights_x, side + 26, "Weights", formula="W")
        layout.paint_heading(brush, evidence_x, side + 26, "Evidence", formula="x ∘ W")
    paint_links(brush, digit, layout, source)

    evidence_limit = signed_limit(digit.evidence)
    cells = []
    for row in layout.rows:
        y = layout.middle_of(row)
        weights_box = square_at(QPointF(weights_x, y), side)
        evidence_box = square_at(QPointF(evidence_x, y), side)
        brush.picture(weights_box, picture_of(digit.weights.pictures[row], digit.weights.limit))
        brush.icon(QPointF(weights_box.right() + ARROW_WIDTH / 2, y), "arrow-right", side=12)
        brush.picture(evidence_box, picture_of(digit.evidence[row], evidence_limit))
        cells.append(FlowCell(weights_box, partial(about_weights, digit, row), "weights", row))
        cells.append(FlowCell(evidence_box, partial(about_evidence, digit, row), "evidence", row))
    return cells


def paint_links(brush: Brush, digit: ExplainedDigit, layout: FlowLayout, source: QPointF) -> None:
    """Paint a line to each class. The explained class's comes last, so that it lies on top."""
    for row in sorted(layout.rows, key=lambda row: row == digit.first):
        if digit.is_picked_out(row):
            brush.link(source, layout.start_of(row), "fill", 2)
        else:
            brush.link(source, layout.start_of(row), "rule", 1)
