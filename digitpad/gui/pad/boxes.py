"""A quiet box around each character on the canvas, with what it was read as."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from digitpad.gui import theme
from digitpad.reading.model import Character

LABELLED = 16  # pixels: the height from which a box has room for a label


def paint_boxes(
    painter: QPainter, boxes: Sequence[QRectF], characters: Sequence[Character], picked: int
) -> None:
    quiet, accent, warning = (
        theme.mix(theme.paper(), theme.ink(), 0.3),
        theme.accent(),
        theme.warning(),
    )
    metrics, paper = painter.fontMetrics(), theme.paper()
    is_one_row = not any(character.row for character in characters)  # else labels would hide ink
    for index in sorted(range(len(boxes)), key=lambda index: index == picked):
        box, character, is_picked = boxes[index], characters[index], index == picked
        colour = accent if is_picked else warning if character.unsure else quiet
        painter.setPen(QPen(colour, 1.6 if is_picked else 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(box, 4, 4)
        if is_picked or (box.height() >= LABELLED and is_one_row):
            text = metrics.elidedText(character.label, Qt.TextElideMode.ElideRight, 60)
            text += "?" * character.unsure
            tag = QRectF(0, 0, metrics.horizontalAdvance(text) + 8, metrics.height())
            tag.moveCenter(box.center())
            tag.moveBottom(max(box.top() - 2, tag.height()))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(accent if is_picked else paper)
            painter.drawRoundedRect(tag, 4, 4)
            painter.setPen(paper if is_picked else warning if character.unsure else theme.muted())
            painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, text)
