"""Three labelled images under the same weights, and how likely their labels are."""

from PySide6.QtCore import QRectF

from digitpad.gui.look import theme
from digitpad.gui.tabs.descent.by_hand.cutting_up import across, down, four_cells
from digitpad.gui.tabs.descent.by_hand.lettering import write_formula
from digitpad.gui.tabs.descent.by_hand.marks import pixel_cell, rule_above
from digitpad.gui.tabs.descent.by_hand.worksheet import Worksheet
from digitpad.gui.widgets.painting import LEFT, Brush
from digitpad.scenes.by_hand.by_hand_scene import minus_ln
from digitpad.scenes.by_hand.number_names import Number
from digitpad.scenes.by_hand.working import TinyImage, three_images, three_images_worked
from digitpad.scenes.by_hand.written_numbers import fixed

PICTURES_HEIGHT = 112
LINE_HEIGHT = 52


class LikelihoodSheet(Worksheet):
    id = "likelihood"
    heading = "How likely are the true labels?"
    most_stretch = 1.4, 1.7

    @property
    def _line_count(self) -> int:
        return 2 if "hand.loss" in self.parts else 1

    def refresh(self) -> None:
        self.caption = "The same weights read all three images."
        if "hand.softmax" not in self.parts:  # or else the scores are the thing to drag
            self.caption += " Drag the first one’s pixels."
        self.natural = 560, PICTURES_HEIGHT + self._line_count * LINE_HEIGHT
        super().refresh()

    def draw(self, brush: Brush, room: QRectF) -> None:
        working = three_images_worked(self.state)
        line_heights = [LINE_HEIGHT] * self._line_count
        pictures, *lines = down(room, PICTURES_HEIGHT, *line_heights)
        _, left, _, middle, _, right, _, _ = self._columns(pictures)
        images = zip(three_images(self.state), (left, middle, right), strict=True)
        for index, (image, column) in enumerate(images):
            self._draw_image(brush, column, image, is_own=index == 0)

        first, second, third = (fixed(p, 3) for p in working.p_true)
        product = first, "×", second, "×", third, "="
        self._draw_line(brush, lines[0], "p", product, "likelihood", fixed(working.likelihood, 3))
        if self._line_count == 2:
            first, second, third = (fixed(minus_ln(p)) for p in working.p_true)
            losses = first, "", second, "", third, "→"
            self._draw_line(brush, lines[1], "−ln p", losses, "mean loss", fixed(working.lines.L))

    def _columns(self, line: QRectF) -> list[QRectF]:
        """The line's name, then each image with a sign after it, and then the result."""
        return across(line, 90, 96, 22, 96, 22, 96, 30, 108)

    def _draw_image(self, brush: Brush, column: QRectF, image: TinyImage, is_own: bool) -> None:
        picture, label = down(column, 3, 1)
        for pixel, cell in enumerate(four_cells(picture)):
            if is_own:
                self.draw_cell(brush, cell, Number("pixel", pixel=pixel))
            else:
                pixel_cell(brush, cell, image.pixels[pixel])
        brush.text(label, f"really a {image.label}", "strong")

    def _draw_line(
        self, brush: Brush, line: QRectF, name: str, terms: tuple[str, ...], title: str, result: str
    ) -> None:
        first, *middle, last = self._columns(line)
        rule_above(brush, line)
        symbol, words = down(first.adjusted(0, 6, 0, -6), 1, 1)
        write_formula(brush, symbol, name, "ink", LEFT)
        brush.text(words, "of the true label", "small", "muted", LEFT)
        for term, box in zip(terms, middle, strict=True):
            brush.number(box, term, "large")

        answer = last.adjusted(0, 4, 0, -2)
        brush.box(answer, "tint", radius=theme.RADIUS)
        above, below = down(answer.adjusted(0, 2, 0, -2), 2, 3)
        brush.text(above, title, "strong", "accent")
        brush.number(below, result, "large")
