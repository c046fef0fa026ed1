"""A quiet box around each character on the canvas, with a tag that says what it was read as."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from digitpad.gui.look import theme
from digitpad.gui.widgets.painting import Brush
from digitpad.model.trained import Character

TAG_HEIGHT = 16  # a box that is lower than its tag would be has none, unless it is picked
WIDEST_TAG_TEXT = 60
TAG_PADDING = 5  # on each side of the text
TAG_GAP = 3  # between a tag and its box


def paint_boxes(
    brush: Brush, boxes: Sequence[QRectF], characters: Sequence[Character], picked: int
) -> None:
    """Paint `boxes[i]` for `characters[i]`. `picked` is the index of the one that stands out."""
    if not boxes:
        return
    # With several rows, the tags of one would hide the ink of the row above.
    is_one_row = all(character.row == 0 for character in characters)
    for index, box in enumerate(boxes):
        if index != picked:
            has_tag = is_one_row and box.height() >= TAG_HEIGHT
            paint_quiet_box(brush, box, characters[index], has_tag)
    paint_picked_box(brush, boxes[picked], characters[picked])  # last, so that it is on top


def paint_quiet_box(brush: Brush, box: QRectF, character: Character, has_tag: bool) -> None:
    edge: theme.Colour = "warning" if character.unsure else "edge"
    ink: theme.Colour = "warning" if character.unsure else "muted"
    brush.box(box, fill=None, edge=edge, radius=corner_radius(box))
    if has_tag:
        paint_tag(brush, box, character, fill="well", ink=ink)


def paint_picked_box(brush: Brush, box: QRectF, character: Character) -> None:
    brush.box(box, fill=None, edge="fill", radius=corner_radius(box), width=1.5)
    paint_tag(brush, box, character, fill="fill", ink="on_fill")


def corner_radius(box: QRectF) -> float:
    return min(box.height() / 5, theme.RADIUS)


def paint_tag(
    brush: Brush, box: QRectF, character: Character, fill: theme.Colour, ink: theme.Colour
) -> None:
    text = f"{character.label}?" if character.unsure else character.label
    width = min(theme.width_of(text, "small"), WIDEST_TAG_TEXT) + 2 * TAG_PADDING
    top = max(box.top() - TAG_GAP - TAG_HEIGHT, 0)  # never above the canvas
    tag = QRectF(box.center().x() - width / 2, top, width, TAG_HEIGHT)
    brush.box(tag, fill)
    brush.text(tag, text, "small", ink)
