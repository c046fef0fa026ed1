"""A grid of small captioned pictures: ink, or signed values on one scale."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip

from digitpad.engine.arrays import Array
from digitpad.gui.look import theme
from digitpad.gui.widgets.painting import LEFT, RIGHT, Brush, Painted, picture_of, place_of
from digitpad.gui.widgets.text import named, signed, tooltip
from digitpad.model.explanation import signed_limit

CAPTION = 19
STRIP_SIDE = 40  # below that, a strip scrolls
STEPS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class PictureGrid(Painted):
    clicked = Signal(int)

    def __init__(
        self, key: str, name: str, is_signed: bool, least: float = 56, is_strip: bool = False
    ) -> None:
        super().__init__((least, least))
        self.pictures: Sequence[Array] | Array = []
        self.captions: Sequence[str] = []
        self.limit = 0.0
        self.marked: int | None = None
        self._is_signed, self._is_strip = is_signed, is_strip
        self._images: list[QImage] = []
        named(self, key, name)
        self.setMouseTracking(True)

    def pickable(self) -> "PictureGrid":
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        return self

    def fixed(self) -> "PictureGrid":
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        return self

    def show_pictures(
        self, pictures: Sequence[Array] | Array, captions: Sequence[str] = (), limit: float = 0
    ) -> None:
        """Ink runs from 0 to 255, and signed values to ± `limit`."""
        self.pictures, self.captions, self._images = pictures, captions, []
        self.limit = (limit or signed_limit(pictures)) if self._is_signed else 0
        if self._is_strip:
            self.need(len(pictures) * STRIP_SIDE, self.least[1])
        self.update()

    def restyle(self) -> None:
        self._images = []
        super().restyle()

    def _caption_height(self) -> int:
        is_roomy = self._is_strip or self.area.width() * self.area.height() > 1600 * len(
            self.pictures
        )
        return CAPTION if self.captions and is_roomy else 0

    def squares(self) -> list[QRectF]:
        """Where each picture goes, in the number of columns that makes them largest."""
        if not (count := len(self.pictures)):
            return []
        width, height, caption = self.area.width(), self.area.height(), self._caption_height()
        gap = 6 if count <= 40 else 3

        def side(columns: int) -> int:
            rows = ceil(count / columns)
            return int(min((width + gap) / columns, (height + gap) / rows - caption) - gap)

        # Among near equals, prefer a full last row.
        columns = max(range(1, count + 1), key=lambda c: side(c) * (1 if count % c else 1.1))
        columns = count if self._is_strip else columns
        size, rows = max(side(columns), 5), ceil(count / columns)
        across, down = size + gap, size + gap + caption
        left, top = (width + gap - columns * across) // 2, (height + gap - rows * down) // 2
        places = (divmod(at, columns) for at in range(count))
        indent = -count % columns * across // 2  # which centres the last row
        return [
            QRectF(left + x * across + indent * (y == rows - 1), top + y * down, size, size)
            for y, x in places
        ]

    def paint(self, brush: Brush) -> None:
        self._images = self._images or [picture_of(each, self.limit) for each in self.pictures]
        for at, (image, square) in enumerate(zip(self._images, self.squares(), strict=True)):
            is_marked = at == self.marked
            if self.hasFocus() and at == (self.marked or 0):
                brush.picture(square, image, "ink", 3)
            else:
                brush.picture(square, image, "fill" if is_marked else "rule", 1 + is_marked)
            if self._caption_height():
                box = QRectF(square.x() - 3, square.bottom() + 1, square.width() + 6, CAPTION)
                style: theme.Type = (
                    "strong" if is_marked else "small" if square.width() < 80 else "medium"
                )
                brush.number(box, self.captions[at], style, "muted" if style == "small" else "ink")

    def index_at(self, point: QPointF) -> int | None:
        return next(
            (at for at, square in enumerate(self.squares()) if square.contains(point)), None
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (at := self.index_at(place_of(event))) is None:
            QToolTip.hideText()
            return
        y, x = pixel_at(place_of(event), self.squares()[at], self.pictures[at])
        caption = f"{self.captions[at]}: " if self.captions else ""
        text = f"{caption}{signed(self.pictures[at][y, x], '.3g')} at row {y}, column {x}"
        QToolTip.showText(event.globalPosition().toPoint(), tooltip(text), self)

    def leaveEvent(self, event: QEvent) -> None:
        QToolTip.hideText()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (at := self.index_at(place_of(event))) is not None:
            self.clicked.emit(at)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (step := STEPS.get(Qt.Key(event.key()))) and (squares := self.squares()):
            columns = sum(square.y() == squares[0].y() for square in squares)
            at = 0 if self.marked is None else self.marked + step[0] + step[1] * columns
            self.clicked.emit(at % len(squares))
        else:
            super().keyPressEvent(event)


def pixel_at(point: QPointF, square: QRectF, picture: Array) -> tuple[int, int]:
    """Its row and its column."""
    inside = (point - square.topLeft() - QPointF(2, 2)) / (square.width() - 4)
    y, x = (
        min(max(int(share * size), 0), size - 1)
        for share, size in zip((inside.y(), inside.x()), picture.shape, strict=True)
    )
    return y, x


class Scale(Painted):
    """The signed colours, with what each end means."""

    def __init__(self, low: str = "", high: str = "") -> None:
        super().__init__((120, 30))
        self.ends = low, high
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_ends(self, low: str, high: str) -> None:
        self.ends = low, high
        self.setAccessibleName(f"Blue: {low}. Orange: {high}.")
        self.update()

    def paint(self, brush: Brush) -> None:
        half = self.area.width() / 2
        brush.scale(QRectF(0, 1, 2 * half, 8))
        brush.text(QRectF(0, 12, half - 2, 18), self.ends[0], "small", "muted", LEFT)
        brush.text(QRectF(half + 2, 12, half - 2, 18), self.ends[1], "small", "muted", RIGHT)
