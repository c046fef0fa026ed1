"""A quiet box around each character on the canvas, with a tag that says what it was read as."""

from collections.abc import Sequence
from statistics import median

from PySide6.QtCore import QPointF, QRectF

from digitpad.gui.look import theme
from digitpad.gui.widgets.painting import Brush
from digitpad.model.trained import Character

TAG_HEIGHT = 16  # a box that is lower than its tag would be has none, unless it is picked
WIDEST_TAG_TEXT = 60
TAG_PADDING = 5  # on each side of the text
TAG_GAP = 3  # between a tag and its box
TALL_BOX = 40  # with several rows, the tags of lower boxes would hide the ink of the row above
CLICK_WOBBLE = 4  # pixels that a press may move, and still be a click


def boxes_in(
    characters: Sequence[Character], frame: QRectF, scale: float, margin: float
) -> list[QRectF]:
    """Place the characters' boxes in a frame, where a length of 1 covers `scale` pixels."""
    boxes = []
    for character in characters:
        left, top, right, bottom = character.box
        box = QRectF(QPointF(left, top) * scale, QPointF(right, bottom) * scale)
        box.translate(frame.topLeft())
        boxes.append(box.adjusted(-margin, -margin, margin, margin))
    return boxes


def box_at(boxes: Sequence[QRectF], position: QPointF) -> int | None:
    """Find the index of the smallest box around a position."""
    areas = {
        index: box.width() * box.height()
        for index, box in enumerate(boxes)
        if box.contains(position)
    }
    return min(areas, key=lambda index: areas[index], default=None)


def paint_boxes(
    brush: Brush, boxes: Sequence[QRectF], characters: Sequence[Character], picked: int
) -> None:
    """Paint `boxes[i]` for `characters[i]`. `picked` is the index of the one that stands out."""
    if not boxes:
        return
    is_one_row = all(character.row == 0 for character in characters)
    has_room_for_tags = is_one_row or median(box.height() for box in boxes) >= TALL_BOX
    for index, box in enumerate(boxes):
        if index != picked:
            has_tag = has_room_for_tags and box.height() >= TAG_HEIGHT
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
    if box.bottom() < 0:  # it has been moved out of view
        return
    text = f"{character.label}?" if character.unsure else character.label
    width = min(theme.width_of(text, "small"), WIDEST_TAG_TEXT) + 2 * TAG_PADDING
    top = max(box.top() - TAG_GAP - TAG_HEIGHT, 0)  # never above the canvas
    tag = QRectF(box.center().x() - width / 2, top, width, TAG_HEIGHT)
    brush.box(tag, fill)
    brush.text(tag, text, "small", ink)
