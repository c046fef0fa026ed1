"""A grid of small captioned pictures: ink, or signed values on one scale with a colour bar."""

from collections.abc import Sequence
from math import ceil

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from digitpad.analysis.explanation import signed_limit
from digitpad.engine.arrays import Array
from digitpad.gui import theme
from digitpad.gui.widgets.basics import named, tooltip

GAP = 6
CENTRED = Qt.AlignmentFlag.AlignCenter


def to_image(levels: Array, colours: list[int]) -> QImage:
    """uint8 levels as an image that owns its pixels."""
    height, width = levels.shape
    data = levels.tobytes()
    image = QImage(data, width, height, width, QImage.Format.Format_Indexed8)
    image.setColorTable(colours)
    return image.convertToFormat(QImage.Format.Format_RGB32)


class Pictures(QWidget):
    clicked = Signal(int)

    def __init__(self, name: str, signed: bool, hint: str = "", smallest: int = 56) -> None:
        super().__init__()
        self.pictures: Sequence[Array] | Array = []
        self.captions: Sequence[str] = []
        self.limit, self.hint = 1.0, hint
        self.marked: int | None = None
        self._signed, self._smallest = signed, smallest
        named(self, name)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_pictures(
        self, pictures: Sequence[Array] | Array, captions: Sequence[str] = (), limit: float = 0
    ) -> None:
        """Ink runs from 0 to 255. Signed values run to ± `limit`, by default their largest."""
        self.pictures, self.captions = pictures, captions
        self.limit = (limit or signed_limit(pictures)) if self._signed else 255
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(self._smallest + self._bar_width(), self._smallest)

    def _bar_width(self) -> int:
        return self.fontMetrics().horizontalAdvance("−0.000") + 24 if self._signed else 0

    def _caption_height(self) -> int:
        is_roomy = self.width() * self.height() > 1200 * len(self.pictures)
        return self.fontMetrics().height() + 2 if self.captions and is_roomy else 0

    def squares(self) -> list[QRect]:
        """Where each picture goes, in the number of columns that makes them largest."""
        if not (count := len(self.pictures)):
            return []
        width, caption = self.width() - self._bar_width(), self._caption_height()
        gap = GAP if count <= 100 else 2

        def side(columns: int) -> int:
            rows = ceil(count / columns)
            return min((width + gap) // columns, (self.height() + gap) // rows - caption) - gap - 1

        # Among near equals, prefer a full last row.
        columns = max(range(1, count + 1), key=lambda c: side(c) * (1 if count % c else 1.25))
        size, rows = max(side(columns), 1), ceil(count / columns)
        across, down = size + gap, size + gap + caption
        left, top = (width + gap - columns * across) // 2, (self.height() + gap - rows * down) // 2
        return [
            QRect(left + i % columns * across, top + i // columns * down, size, size)
            for i in range(count)
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if not (squares := self.squares()):
                painter.setPen(theme.muted())
                painter.drawText(self.rect(), CENTRED | Qt.TextFlag.TextWordWrap, self.hint)
                return
            colours = theme.signed_table() if self._signed else theme.ink_table()
            frame, mark = QPen(theme.rule()), QPen(theme.accent(), 2)
            for index, (picture, square) in enumerate(zip(self.pictures, squares, strict=True)):
                levels = (picture / self.limit + 1) * 127.5 if self._signed else picture
                painter.drawImage(square, to_image(levels.clip(0, 255).astype(np.uint8), colours))
                painter.setPen(mark if index == self.marked else frame)
                painter.drawRect(square)
            painter.setPen(theme.ink())
            if height := self._caption_height():
                for caption, square in zip(self.captions, squares, strict=True):
                    box = QRect(square.x() - 2, square.bottom() + 2, square.width() + 4, height)
                    text = self.fontMetrics().elidedText(
                        caption, Qt.TextElideMode.ElideRight, box.width()
                    )
                    painter.drawText(box, CENTRED, text)
            if self._signed:
                self._paint_bar(painter, squares, colours)

    def _paint_bar(self, painter: QPainter, squares: list[QRect], colours: list[int]) -> None:
        left = max(square.right() for square in squares) + 10
        top, line = squares[0].top(), self.fontMetrics().height()
        bar = QRect(left, top, 8, min(squares[-1].bottom() - top, 240))
        painter.drawImage(bar, to_image(np.arange(256, dtype=np.uint8)[::-1, None], colours))
        painter.setPen(theme.muted())
        size = f"{self.limit:.2g}" if self.limit < 10 else f"{self.limit:.0f}"
        box = QRectF(bar).adjusted(12, -2, self._bar_width(), 2)
        painter.drawText(box, Qt.AlignmentFlag.AlignTop, f"+{size}")
        painter.drawText(box, Qt.AlignmentFlag.AlignBottom, f"−{size}")
        if bar.height() > 2.5 * line:
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, "0")

    def index_at(self, point: QPointF) -> int | None:
        return next((i for i, s in enumerate(self.squares()) if s.contains(point.toPoint())), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (index := self.index_at(event.position())) is None:
            QToolTip.hideText()
            return
        square, picture = self.squares()[index], self.pictures[index]
        inside = event.position().toPoint() - square.topLeft()
        y = inside.y() * picture.shape[0] // square.height()
        x = inside.x() * picture.shape[1] // square.width()
        caption = f"{self.captions[index]}: " if self.captions else ""
        text = f"{caption}{picture[y, x]:.3g} at row {y}, column {x}"
        QToolTip.showText(event.globalPosition().toPoint(), tooltip(text), self)

    def leaveEvent(self, event: QEvent) -> None:
        QToolTip.hideText()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self.index_at(event.position())) is not None:
            self.clicked.emit(index)
