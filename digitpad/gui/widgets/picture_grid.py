"""A grid of small captioned pictures: ink, or signed values on one scale."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip

from digitpad.engine.arrays import Array
from digitpad.gui.widgets.images import picture_of
from digitpad.gui.widgets.keyboard import ARROW_STEPS
from digitpad.gui.widgets.painted import Painted
from digitpad.gui.widgets.painting import PICTURE_INSET, Brush, place_of, shrunk
from digitpad.gui.widgets.text import named, tooltip
from digitpad.model.explanation import signed_limit
from digitpad.wording import signed

CAPTION_HEIGHT = 19
AREA_FOR_A_CAPTION = 40 * 40  # with less room than this for each picture, a grid has no captions
SIDE_FOR_LARGE_CAPTIONS = 80
SMALLEST_SIDE = 5
SMALLEST_SIDE_IN_STRIP = 40  # a strip scrolls rather than make its pictures smaller
CROWD = 40  # more pictures than this are set closer together
FULL_ROW_BONUS = 1.1  # a full last row is worth pictures that are a tenth smaller


class PictureGrid(Painted):
    """Square pictures, as large as they fit. Pointing at a pixel shows its value.

    Signed pictures are blue and orange, and the others are ink. `least` is the grid's smallest
    width and height. A strip keeps all its pictures in one row.
    """

    clicked = Signal(int)
    """The user has picked the picture with this index, by a click or an arrow key."""

    def __init__(
        self, key: str, name: str, is_signed: bool, least: float = 56, is_strip: bool = False
    ) -> None:
        super().__init__(least=(least, least))
        self.divisor = 1
        """A pixel's value is divided by this before it is told to the pointer."""
        self.pictures: Sequence[Array] | Array = []
        self.captions: Sequence[str] = []
        self.limit = 0.0
        """The signed value that has the strongest colour."""
        self.marked: int | None = None
        """The index of the picture that is framed in the accent."""
        self._is_signed = is_signed
        self._is_strip = is_strip
        self._images: list[QImage] = []  # they are made when they are first painted
        named(self, key, name)
        self.setMouseTracking(True)

    def pickable(self) -> "PictureGrid":
        """Let the keyboard reach the grid and the pointer invite a click. Return the grid."""
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        return self

    def fixed(self) -> "PictureGrid":
        """Keep the grid at its smallest size, and return it."""
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        return self

    def show_pictures(
        self, pictures: Sequence[Array] | Array, captions: Sequence[str] = (), limit: float = 0
    ) -> None:
        """Show ink from 0 to 255, or signed values to ± `limit`, which is chosen if it is 0."""
        self.pictures = pictures
        self.captions = captions
        self._images = []
        if self._is_signed:
            self.limit = limit or signed_limit(pictures)
        if self._is_strip:
            self.set_strip(True)
        self.update()

    def set_strip(self, is_strip: bool) -> None:
        """Keep the pictures in one row, or let them take as many as makes them largest."""
        self._is_strip = is_strip
        _, height = self.least
        width = len(self.pictures) * SMALLEST_SIDE_IN_STRIP if is_strip else height
        self.need(width, height)
        self.update()

    def restyle(self) -> None:
        self._images = []
        super().restyle()

    def _caption_height(self) -> int:
        """Return the height under each picture, which is 0 if no captions are shown."""
        area = self.area
        is_roomy = area.width() * area.height() > AREA_FOR_A_CAPTION * len(self.pictures)
        if self.captions and (is_roomy or self._is_strip):
            return CAPTION_HEIGHT
        return 0

    def squares(self) -> list[QRectF]:
        """Work out where each picture goes."""
        if len(self.pictures) == 0:
            return []
        return squares_in(self.area, len(self.pictures), self._caption_height(), self._is_strip)

    def index_at(self, point: QPointF) -> int | None:
        for index, square in enumerate(self.squares()):
            if square.contains(point):
                return index
        return None

    def paint(self, brush: Brush) -> None:
        if not self._images:
            self._images = [picture_of(picture, self.limit) for picture in self.pictures]
        has_captions = self._caption_height() > 0
        for index, square in enumerate(self.squares()):
            self._paint_picture(brush, index, square)
            if has_captions:
                self._paint_caption(brush, index, square)

    def _paint_picture(self, brush: Brush, index: int, square: QRectF) -> None:
        image = self._images[index]
        if self.hasFocus() and index == (self.marked or 0):
            brush.picture(square, image, edge="ink", width=3)
        elif index == self.marked:
            brush.picture(square, image, edge="fill", width=2)
        else:
            brush.picture(square, image)

    def _paint_caption(self, brush: Brush, index: int, square: QRectF) -> None:
        caption = self.captions[index]
        box = QRectF(square.x() - 3, square.bottom() + 1, square.width() + 6, CAPTION_HEIGHT)
        if index == self.marked:
            brush.number(box, caption, "strong")
        elif square.width() >= SIDE_FOR_LARGE_CAPTIONS:
            brush.number(box, caption, "medium")
        else:
            brush.number(box, caption, "small", "muted")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = place_of(event)
        index = self.index_at(point)
        if index is None:
            QToolTip.hideText()
            return
        picture = self.pictures[index]
        row, column = pixel_at(point, self.squares()[index], picture)
        value = picture[row, column] / self.divisor
        text = f"{signed(value, '.3g')} at row {row}, column {column}"
        if self.captions:
            text = f"{self.captions[index]}: {text}"
        QToolTip.showText(event.globalPosition().toPoint(), tooltip(text), self)

    def leaveEvent(self, event: QEvent) -> None:
        QToolTip.hideText()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.index_at(place_of(event))
        if index is not None:
            self.clicked.emit(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = ARROW_STEPS.get(Qt.Key(event.key()))
        if step and len(self.pictures) > 0:
            self.clicked.emit(self._index_after_step(*step))
        else:
            super().keyPressEvent(event)

    def _index_after_step(self, across: int, down: int) -> int:
        if self.marked is None:
            return 0
        squares = self.squares()
        top_row = [square for square in squares if square.y() == squares[0].y()]
        return (self.marked + across + down * len(top_row)) % len(squares)


def squares_in(area: QRectF, count: int, caption_height: int, is_strip: bool) -> list[QRectF]:
    """Centre `count` squares in an area, in the number of columns that makes them largest."""
    gap = 6 if count <= CROWD else 3
    # Each square has a gap after it, and the last gap may fall outside the area.
    width = area.width() + gap
    height = area.height() + gap

    def side_with(columns: int) -> int:
        rows = ceil(count / columns)
        return int(min(width / columns, height / rows - caption_height) - gap)

    def merit_of(columns: int) -> float:
        is_last_row_full = count % columns == 0
        return side_with(columns) * (FULL_ROW_BONUS if is_last_row_full else 1)

    columns = count if is_strip else max(range(1, count + 1), key=merit_of)
    rows = ceil(count / columns)
    side = max(side_with(columns), SMALLEST_SIDE)
    cell_width = side + gap
    cell_height = side + gap + caption_height
    left = (width - columns * cell_width) // 2
    top = (height - rows * cell_height) // 2
    empty_cells = rows * columns - count

    squares = []
    for index in range(count):
        row, column = divmod(index, columns)
        x = left + column * cell_width
        if row == rows - 1:
            x += empty_cells * cell_width // 2  # which centres the last row
        squares.append(QRectF(x, top + row * cell_height, side, side))
    return squares


def pixel_at(point: QPointF, square: QRectF, picture: Array) -> tuple[int, int]:
    """Find the row and the column under a point, in a picture that was painted in `square`."""
    inside = shrunk(square, PICTURE_INSET)
    shares = (point - inside.topLeft()) / inside.width()
    rows, columns = picture.shape
    row = min(max(int(shares.y() * rows), 0), rows - 1)
    column = min(max(int(shares.x() * columns), 0), columns - 1)
    return row, column
