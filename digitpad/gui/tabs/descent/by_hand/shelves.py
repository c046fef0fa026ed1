"""The cards that are in view, arranged in the rows that let them be largest."""

from collections.abc import Collection, Iterator, Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from digitpad.gui.look import theme
from digitpad.gui.tabs.descent.by_hand.cutting_up import across, down
from digitpad.gui.tabs.descent.by_hand.worksheet import RING_MARGIN, Worksheet
from digitpad.gui.tabs.tab import SPACING
from digitpad.gui.widgets.layout import Card
from digitpad.gui.widgets.parts import in_part
from digitpad.gui.widgets.text import TextLine

LEAST_SIZE = 420, 280
MOST_ZOOM = 1.3


class SheetCard(Card):
    """A worksheet under its heading and caption, and above its controls."""

    def __init__(self, sheet: Worksheet) -> None:
        self.sheet = sheet
        self.part = f"hand.{sheet.id}"
        self._heading = TextLine(style="title")
        self._caption = TextLine(style="small", tone="muted")
        super().__init__(self._heading, self._caption, (sheet, 1), gap=theme.TIGHT)
        if controls := sheet.controls():
            self.box.addWidget(controls)
        in_part(self, self.part)

    def refresh(self) -> None:
        self.sheet.refresh()
        self._heading.setText(self.sheet.heading)
        self._caption.setText(self.sheet.caption)
        self._caption.setVisible(bool(self.sheet.caption))

    def size_at(self, zoom: float) -> tuple[float, float]:
        """The width and the height, in pixels, that give the worksheet this zoom."""
        width, height = (side * zoom + 2 * RING_MARGIN for side in self.sheet.natural)
        around = self.minimumSizeHint().height() - self.sheet.minimumSizeHint().height()
        return theme.px(width + 2 * theme.PADDING + 2), theme.px(height) + around


Rows = list[Sequence[SheetCard]]


class Shelves(QWidget):
    """Holds every card, and shows some."""

    def __init__(self, sheets: Sequence[Worksheet]) -> None:
        super().__init__()
        self._cards = [SheetCard(sheet) for sheet in sheets]
        self._shown: list[SheetCard] = []
        for card in self._cards:
            card.setParent(self)
            card.hide()

    def show_parts(self, parts: Collection[str]) -> None:
        """Show the cards of these parts, as the state is now."""
        wanted = {*parts, "hand.softmax"} if "hand.switches" in parts else set(parts)
        self._shown = [card for card in self._cards if card.part in wanted]
        for card in self._shown:
            card.sheet.parts = wanted
            card.refresh()
        for card in self._cards:
            card.setVisible(card in self._shown)
        self._arrange()

    def minimumSizeHint(self) -> QSize:
        return QSize(*map(theme.px, LEAST_SIZE))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        if not self._shown:
            return
        rows = max(ways_to_arrange(self._shown), key=self._zoom_of)
        zoom = self._zoom_of(rows)
        gap = theme.px(SPACING)
        heights = [max(card.size_at(zoom)[1] for card in cards) for cards in rows]
        for cards, shelf in zip(rows, down(QRectF(self.rect()), *heights, gap=gap), strict=True):
            widths = [card.size_at(zoom)[0] for card in cards]
            for card, box in zip(cards, across(shelf, *widths, gap=gap), strict=True):
                card.sheet.most_zoom = max(zoom, 1)  # so that the cards' type is alike in size
                card.setGeometry(box.toRect())
                card.sheet.place_controls()

    def _zoom_of(self, rows: Rows) -> float:
        """The largest zoom, in twentieths, at which these rows fit."""
        for twentieths in range(round(MOST_ZOOM * 20), 0, -1):
            zoom = twentieths / 20
            if self._fits(rows, zoom):
                return zoom
        return 0

    def _fits(self, rows: Rows, zoom: float) -> bool:
        gap = theme.px(SPACING)
        sizes = [[card.size_at(zoom) for card in cards] for cards in rows]
        width = max(sum(width + gap for width, _ in row) for row in sizes) - gap
        height = sum(max(height for _, height in row) + gap for row in sizes) - gap
        return width <= self.width() and height <= self.height()


def ways_to_arrange(cards: Sequence[SheetCard]) -> Iterator[Rows]:
    """Every way to put the cards, in order, into rows of two or one."""
    if not cards:
        yield []
    for count in (2, 1):
        if count <= len(cards):
            for rest in ways_to_arrange(cards[count:]):
                yield [cards[:count], *rest]
