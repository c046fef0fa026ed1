"""The middle of the flow for a network: its brightest hidden units, and their votes."""

from collections.abc import Collection

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from digitpad.engine.arrays import Array
from digitpad.gui.look import theme
from digitpad.gui.tabs.why.flow_layout import FlowCell, FlowLayout
from digitpad.gui.tabs.why.flow_sentences import about_unit
from digitpad.gui.widgets.images import picture_of
from digitpad.gui.widgets.painting import Brush, square_at
from digitpad.scenes.why.explained_digit import ExplainedDigit

MAX_UNIT_HEIGHT = 130
LOUD_VOTE = 0.2  # of the loudest; a quieter vote is drawn only if it is being followed
FAINT = 0.16  # the opacity of a vote that is not being followed


def paint_units(
    brush: Brush,
    digit: ExplainedDigit,
    layout: FlowLayout,
    source: QPointF,
    pointed: FlowCell | None,
) -> list[FlowCell]:
    """Paint the units that are most on, between the input at `source` and the classes."""
    levels = digit.unit_levels
    units = digit.brightest_units
    boxes = unit_boxes(layout, source, len(units))
    if digit.is_blank:
        remark = f"{len(levels):,} of them"
    else:
        remark = f"{np.count_nonzero(levels):,} of {len(levels):,} are on"
    layout.paint_heading(brush, boxes[0].center().x() + 14, 130, "Hidden units", remark=remark)

    glows = as_shares(levels[units])
    votes = as_shares(levels[units, None] * digit.model.weights[units])  # (units, classes)
    cells = []
    for unit, box, glow, unit_votes in zip(units, boxes, glows, votes, strict=True):
        is_on = glow > 0
        inlet = QPointF(box.left(), box.center().y())
        outlet = QPointF(box.right() + 8, box.center().y())
        brush.link(source, inlet, "pale" if is_on else "rule", 1 + glow)
        followed = followed_rows(digit, layout, unit, pointed)
        paint_votes(brush, layout, outlet, unit_votes, is_on, followed)
        brush.picture(box, picture_of(digit.weights.pictures[unit], digit.weights.limit))
        if is_on:
            brush.dot(outlet, 3 + 3 * glow, "fill", edge="card")
        else:
            brush.dot(outlet, 3, "card", edge="edge")
        cells.append(unit_cell(digit, unit, box))
    return cells


def unit_boxes(layout: FlowLayout, source: QPointF, count: int) -> list[QRectF]:
    """A column of squares, in the middle of what is in sight."""
    room = layout.view_bottom - layout.view_top
    height = min(room / count, MAX_UNIT_HEIGHT)
    top = layout.view_top + (room - height * count) / 2
    gap = layout.names_left - source.x()
    side = int(min(height - 6, 0.36 * gap))
    x = source.x() + 0.14 * gap + side / 2
    return [square_at(QPointF(x, top + (place + 0.5) * height), side) for place in range(count)]


def as_shares(values: Array) -> Array:
    """The values divided by the largest size among them, unless all are zero."""
    largest = float(np.abs(values).max())
    return values / largest if largest else values


def followed_rows(
    digit: ExplainedDigit, layout: FlowLayout, unit: int, pointed: FlowCell | None
) -> Collection[int]:
    """The classes for which this unit's votes are drawn in full colour.

    Pointing at a unit follows all its votes. Otherwise every unit's vote for one class is followed:
    the class that is pointed at, or else the one that is explained.
    """
    if pointed and pointed.unit is not None:
        return layout.rows if pointed.unit == unit else []
    if pointed and pointed.row is not None:
        return [pointed.row]
    return [digit.first]


def paint_votes(
    brush: Brush,
    layout: FlowLayout,
    outlet: QPointF,
    votes: Array,
    is_on: bool,
    followed: Collection[int],
) -> None:
    """Paint a line from one unit to each class, as thick as its vote, which is from −1 to 1."""
    for row in layout.rows:
        loudness = abs(votes[row])
        if row not in followed and loudness <= LOUD_VOTE:
            continue
        side: theme.Colour = "for" if votes[row] > 0 else "against"
        colour = theme.colour(side if is_on else "rule")
        colour.setAlphaF(1 if row in followed else FAINT)
        brush.link(outlet, layout.start_of(row), colour, 0.6 + 3.4 * loudness)


def unit_cell(digit: ExplainedDigit, unit: int, box: QRectF) -> FlowCell:
    return FlowCell(box, lambda _: about_unit(digit, unit), "weights", unit=unit)
