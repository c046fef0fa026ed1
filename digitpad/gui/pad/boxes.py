"""A quiet box around each character on the canvas, with what it was read as."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from digitpad.gui.look import theme
from digitpad.gui.widgets.painting import Brush
from digitpad.model.trained import Character

LABELLED = 16  # the height from which a box has room for a label


def paint_boxes(
    brush: Brush, boxes: Sequence[QRectF], characters: Sequence[Character], picked: int
) -> None:
    is_one_row = not any(character.row for character in characters)  # else labels would hide ink
    for index in sorted(range(len(boxes)), key=lambda index: index == picked):
        box, character, is_picked = boxes[index], characters[index], index == picked
        edge: theme.Colour = "fill" if is_picked else "warning" if character.unsure else "edge"
        brush.box(box, None, edge, min(box.height() / 5, theme.RADIUS), 1.5 if is_picked else 1)
        if is_picked or (box.height() >= LABELLED and is_one_row):
            text = character.label + "?" * character.unsure
            tag = QRectF(0, 0, min(theme.width_of(text, "small"), 60) + 10, 16)
            tag.moveCenter(box.center())
            tag.moveBottom(max(box.top() - 3, tag.height()))
            brush.box(tag, "fill" if is_picked else "well")
            brush.text(
                tag,
                text,
                "small",
                "on_fill" if is_picked else "warning" if character.unsure else "muted",
            )
