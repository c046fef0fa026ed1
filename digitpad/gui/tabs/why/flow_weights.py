"""The middle of the flow for a linear model: each class's weights, and its evidence."""

from functools import partial

from PySide6.QtCore import QPointF

from digitpad.gui.tabs.why.flow_layout import ARROW_WIDTH, FlowCell, FlowLayout
from digitpad.gui.tabs.why.flow_sentences import about_evidence, about_weights
from digitpad.gui.widgets.images import picture_of
from digitpad.gui.widgets.painting import Brush, square_at
from digitpad.model.explanation import signed_limit
from digitpad.scenes.why.explained_digit import ExplainedDigit

# Each stage's title and formula, and what replaces the formula if the model is not given pixels.
HEADINGS = {
    "weights": ("Weights", "W", "rough view"),
    "evidence": ("Evidence", "x ∘ W", "estimated"),
}


def paint_weights(brush: Brush, digit: ExplainedDigit, layout: FlowLayout) -> list[FlowCell]:
    """Paint a column of pictures for each of the layout's stages that has one."""
    side = layout.picture_side
    cells = []
    for place, stage in enumerate(layout.picture_stages):
        x = layout.names_right + side / 2 + place * (side + ARROW_WIDTH)
        title, formula, caveat = HEADINGS[stage]
        if digit.is_likeness:
            layout.paint_heading(brush, x, side + 26, title, remark=caveat)
        else:
            layout.paint_heading(brush, x, side + 26, title, formula=formula)

        if stage == "weights":
            pictures = digit.weights.pictures
            limit = digit.weights.limit
            about = about_weights
        else:
            pictures = digit.evidence
            limit = signed_limit(pictures)
            about = about_evidence
        for row in layout.rows:
            box = square_at(QPointF(x, layout.middle_of(row)), side)
            brush.picture(box, picture_of(pictures[row], limit))
            if place > 0:
                between = QPointF(box.left() - ARROW_WIDTH / 2, box.center().y())
                brush.icon(between, "arrow-right", side=12)
            cells.append(FlowCell(box, partial(about, digit, row), stage, row))
    return cells


def paint_links(brush: Brush, digit: ExplainedDigit, layout: FlowLayout, source: QPointF) -> None:
    """Paint a line to each class. The explained class's comes last, so that it lies on top."""
    for row in sorted(layout.rows, key=lambda row: row == digit.first):
        if layout.bar_stages and digit.is_picked_out(row):
            brush.link(source, layout.start_of(row), "fill", 2)
        else:
            brush.link(source, layout.start_of(row), "rule", 1)
