"""The image, each class's weights and bias, and each score as a worked sum."""

from functools import partial

from PySide6.QtCore import QRectF, Qt

from digitpad.gui.tabs.descent.by_hand.cutting_up import (
    across,
    centred,
    down,
    equal_rows,
    four_cells,
    head_and_rest,
)
from digitpad.gui.tabs.descent.by_hand.lettering import write_formula
from digitpad.gui.tabs.descent.by_hand.marks import (
    bar_from_zero,
    for_or_against,
    ink_on,
    pixel_colour,
    rule_above,
)
from digitpad.gui.tabs.descent.by_hand.worksheet import Grip, Worksheet, value_along
from digitpad.gui.widgets.painting import LEFT, RIGHT, Brush, shrunk
from digitpad.scenes.by_hand.by_hand_state import REACH
from digitpad.scenes.by_hand.number_names import Number
from digitpad.scenes.by_hand.written_numbers import short, terms_of_score

TITLE_HEIGHT = 26
CAPTION_HEIGHT = 18
IMAGE_SHARE = 0.72  # the width of the image's column, as a share of a class's


class WeightsSheet(Worksheet):
    id = "weights"
    heading = "Four pixels become a score for each class"
    caption = "Drag any pixel, weight or bias up or down. Orange is for, and blue is against."
    natural = 680, 290
    most_stretch = 1.3, 1.65

    def draw(self, brush: Brush, room: QRectF) -> None:
        class_shares = [1] * self.state.classes
        image, *classes = across(room, IMAGE_SHARE, *class_shares, gap=10)
        scores = self.state.class_scores
        self._draw_image(brush, image)
        for target, column in enumerate(classes):
            is_highest = scores[target] == max(scores)
            brush.box(column, "tint" if is_highest else "well", radius=10)
            self._draw_class(brush, column.adjusted(12, 4, -12, -6), target, is_highest)

    def _draw_image(self, brush: Brush, column: QRectF) -> None:
        title, rest = head_and_rest(column.adjusted(0, 4, -6, 0), TITLE_HEIGHT)
        caption, rest = head_and_rest(rest, CAPTION_HEIGHT)
        square, below = head_and_rest(rest, rest.width())
        brush.text(title, "The image", "strong", side=LEFT)
        brush.text(caption, "pixels", "small", "muted", LEFT)
        words = "Each pixel is multiplied by the weight in the same place."
        brush.paragraph(
            below.adjusted(0, 10, 0, 0), words, "small", side=Qt.AlignmentFlag.AlignLeft
        )
        for pixel, cell in enumerate(four_cells(square)):
            self.draw_cell(brush, cell, Number("pixel", pixel=pixel))
            corner = QRectF(cell.left() + 4, cell.top(), 20, 18)
            ink = ink_on(pixel_colour(self.state.pixels[pixel]))
            write_formula(brush, corner, f"x_{pixel + 1}", ink, LEFT)

    def _draw_class(self, brush: Brush, column: QRectF, target: int, is_highest: bool) -> None:
        title, rest = head_and_rest(column, TITLE_HEIGHT)
        captions, rest = head_and_rest(rest, CAPTION_HEIGHT)
        numbers, rest = head_and_rest(rest, min(rest.height() * 0.36, rest.width() * 0.63))
        products, score = down(rest.adjusted(0, 6, 0, 0), 100, 46, gap=6)
        brush.text(title, f"Class {self.state.labels[target]}", "strong", side=LEFT)
        if is_highest:
            brush.text(title, "highest", "strong", "accent", RIGHT)
        self._draw_parameters(brush, captions, numbers, target)
        self._draw_sum(brush, products, target)
        self._draw_score(brush, score, target)

    def _draw_parameters(self, brush: Brush, captions: QRectF, box: QRectF, target: int) -> None:
        side = box.height()
        square = QRectF(box.left(), box.top(), side, side)
        bias = QRectF(box.right() - side / 2, box.top(), side / 2 - 1, side / 2 - 1)
        brush.text(captions, "weights", "small", "muted", LEFT)
        above_bias = captions.adjusted(bias.left() - captions.left(), 0, 0, 0)
        brush.text(above_bias, "bias", "small", "muted", LEFT)

        is_one_followed = "hand.slope" in self.parts or "hand.chain" in self.parts
        for pixel, cell in enumerate(four_cells(square)):
            weight = Number("weight", target, pixel)
            self.draw_cell(brush, cell, weight)
            if is_one_followed and weight == self.state.focused:
                brush.box(cell, None, "ink", width=2)
        self.draw_cell(brush, bias, Number("bias", target))

    def _draw_sum(self, brush: Brush, box: QRectF, target: int) -> None:
        terms = terms_of_score(self.state, target)
        for (words, value), line in zip(terms, equal_rows(box, len(terms)), strict=True):
            brush.text(line, words, "body", "muted", LEFT)
            brush.text(line, value, "medium", side=RIGHT)

    def _draw_score(self, brush: Brush, box: QRectF, target: int) -> None:
        score = self.state.class_scores[target]
        line, below = down(box, 2, 1)
        rule_above(brush, box, "edge")
        brush.text(line, "score", "strong", side=LEFT)
        name = line.adjusted(40, 0, 0, 0)
        write_formula(brush, name, f"z_{self.state.labels[target]}", side=LEFT)
        brush.text(line, short(score), "large", side=RIGHT)
        track = centred(below, below.width(), 8)
        brush.box(shrunk(track, 3), "rule")
        bar_from_zero(brush, track, score, -REACH, REACH, for_or_against(score))
        self.grips.append(Grip(Number("score", target), below, partial(value_along, track)))
