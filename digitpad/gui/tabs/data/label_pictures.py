"""What Labels to check paints: the image in question, the disagreement, and the next images."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QSizePolicy

from digitpad.engine.arrays import SIDE, Array
from digitpad.gui.look import theme
from digitpad.gui.widgets.images import picture_of
from digitpad.gui.widgets.painted import Painted
from digitpad.gui.widgets.painting import LEFT, Brush, place_of, square_at
from digitpad.gui.widgets.text import named, set_hint
from digitpad.workspace.lab_scores import LabelCheck

Phrase = tuple[str, theme.Type]


class LargeImage(Painted):
    """One image, as large as it fits."""

    least = (84, 84)
    LARGEST_SIDE = 256

    def __init__(self) -> None:
        super().__init__()
        named(self, "label_image", "The image in question")
        self.image: Array = np.zeros((SIDE, SIDE), np.uint8)

    def show_image(self, image: Array) -> None:
        self.image = image
        self.update()

    def paint(self, brush: Brush) -> None:
        side = min(self.area.width(), self.area.height(), self.LARGEST_SIDE)
        brush.picture(square_at(self.area.center(), side), picture_of(self.image))


class Claim(Painted):
    """The words "Labelled 4 by seat-12, but read as 9", with both classes in bold.

    They take a second line where they must, and the room for it is always kept.
    """

    LINE_HEIGHT = 21
    least = (120, 2 * LINE_HEIGHT)

    def __init__(self) -> None:
        super().__init__()
        named(self, "label_claim")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.check: LabelCheck | None = None
        self._labelled: list[Phrase] = []
        self._read: list[Phrase] = []

    def show_check(self, check: LabelCheck) -> None:
        self.check = check
        by_writer = f" by {check.writer}, " if check.writer else ", "
        self._labelled = [("Labelled ", "prose"), (check.label, "heading"), (by_writer, "prose")]
        self._read = [("but read as ", "prose"), (check.read_as, "heading")]
        sentence = "".join(text for text, _ in self._labelled + self._read)
        self.setAccessibleName(sentence)
        set_hint(self, sentence)
        self.update()

    def paint(self, brush: Brush) -> None:
        upper = QRectF(0, 0, self.area.width(), self.LINE_HEIGHT)
        lower = upper.translated(0, self.LINE_HEIGHT)
        whole = self._labelled + self._read
        if sum(theme.width_of(*phrase) for phrase in whole) <= upper.width():
            paint_phrases(brush, lower, whole)
        else:
            paint_phrases(brush, upper, self._labelled)
            paint_phrases(brush, lower, self._read)


def paint_phrases(brush: Brush, line: QRectF, phrases: Sequence[Phrase]) -> None:
    """Write phrases one after another, in the middle of a line."""
    widths = cut_to_fit([theme.width_of(*phrase) for phrase in phrases], line.width())
    left = (line.width() - sum(widths)) / 2
    for (text, style), width in zip(phrases, widths, strict=True):
        brush.text(QRectF(left, line.top(), width, line.height()), text, style, side=LEFT)
        left += width


def cut_to_fit(widths: Sequence[float], room: float) -> list[float]:
    """Narrow the widest of some widths, all to the same width, until they fit in the room."""
    narrowest_first = sorted(widths)
    for place, width in enumerate(narrowest_first):
        even_share = (room - sum(narrowest_first[:place])) / (len(widths) - place)
        if width > even_share:
            return [min(each, even_share) for each in widths]
    return list(widths)


class NextImages(Painted):
    """As many of the next images as fit in a row. A click on one calls `picked` with it."""

    IMAGE_SIDE = 46
    BETWEEN = 6
    CAPTION_HEIGHT = 19
    least = (IMAGE_SIDE, IMAGE_SIDE + CAPTION_HEIGHT)

    def __init__(self, picked: Callable[[LabelCheck], object]) -> None:
        super().__init__()
        named(self, "next_labels", "The next labels to check", "Click one to check it now.")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._picked = picked
        self._checks: Sequence[LabelCheck] = ()

    def show_checks(self, checks: Sequence[LabelCheck]) -> None:
        self._checks = checks
        self.update()

    def squares(self) -> list[tuple[QRectF, LabelCheck]]:
        pitch = self.IMAGE_SIDE + self.BETWEEN
        count_that_fits = int((self.area.width() + self.BETWEEN) // pitch)
        return [
            (QRectF(place * pitch, 0, self.IMAGE_SIDE, self.IMAGE_SIDE), check)
            for place, check in enumerate(self._checks[:count_that_fits])
        ]

    def paint(self, brush: Brush) -> None:
        for square, check in self.squares():
            brush.picture(square, picture_of(check.image))
            below = QRectF(square.x() - 2, square.bottom(), square.width() + 4, self.CAPTION_HEIGHT)
            caption = f"{check.label}→{check.read_as}"
            if theme.width_of(caption, "tiny") > below.width():
                caption = f"→{check.read_as}"
            brush.text(below, caption, "tiny", "muted")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for square, check in self.squares():
            if square.contains(place_of(event)):
                self._picked(check)
