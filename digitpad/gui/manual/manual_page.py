"""One page of the manual: a Markdown file, with its pictures and its formulas."""

import re
from functools import lru_cache, partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRectF, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QImage, QPainterPath, QResizeEvent, QTextBlock
from PySide6.QtWidgets import QTextBrowser

from digitpad.gui.look import theme
from digitpad.gui.manual import page_formulas
from digitpad.gui.manual.page_formulas import Outlines
from digitpad.gui.manual.page_styling import style_document
from digitpad.gui.widgets.documents import blocks_of
from digitpad.places import DOCS
from digitpad.workspace import Workspace

PICTURE_WIDTH = 720
REFIT_AFTER_MS = 100  # so that pictures are not scaled at every move of the window's edge
# A link out of the docs' folder leads to the source code, so only its words are kept.
LINK_TO_CODE = re.compile(r"\[(?P<words>[^\]]+)\]\(\.\./[^)]+\)")


class Place(NamedTuple):
    """A place in the manual: the heading that `anchor` names, or else a paragraph by its number.

    It is not counted in pixels, so it stays the same place when the text changes size.
    """

    page: str
    anchor: str = ""
    paragraph: int = 0
    share_above: float = 0
    """How much of the paragraph's height has scrolled out of sight."""


class ManualPage(QTextBrowser):
    """A view of one Markdown file. Its formulas are typeset in a job, as that takes a moment."""

    text_replaced = Signal()

    def __init__(self, work: Workspace) -> None:
        super().__init__(openLinks=False)
        # A bar that came with the text would leave the tables too wide by its own width.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._typesetting = work.job()
        self._formulas: list[QPainterPath] = []
        self.place = Place("")
        """The place at the top of the view."""
        self.headings: list[QTextBlock] = []
        self.verticalScrollBar().valueChanged.connect(self._note_place)
        self._shown_picture_width = 0
        """It is 0 if the page has no pictures."""
        self._refit_soon = QTimer(self, singleShot=True, interval=REFIT_AFTER_MS)
        self._refit_soon.timeout.connect(self._refit_pictures)

    def open(self, place: Place) -> None:
        """Scroll to a place, after loading its page if another is open."""
        if place.page == self.place.page and self.headings:
            self._scroll_to(place)
        else:
            self.load(place)

    def load(self, place: Place) -> None:
        """Read and style the place's page afresh, and scroll to the place."""
        self.place = place
        markdown = (DOCS / place.page).read_text("utf-8")
        markdown = LINK_TO_CODE.sub(r"\g<words>", markdown)
        markdown, formulas = page_formulas.take_formulas(markdown)
        show = partial(self._show, markdown, place)
        self._typesetting.cancel()
        if formulas:
            self._replace_text("Typesetting…")
            self._typesetting.start(partial(page_formulas.typeset, formulas), show)
        else:
            show([])

    def top_of(self, block: QTextBlock) -> int:
        return round(self._box_of(block).top())

    def select_match(self, words: str, may_stay: bool) -> bool:
        """Select the next place that has these words, wrapping round. Return False if none has.

        With `may_stay`, a match that starts where the selection does counts as the next.
        """
        cursor = self.textCursor()
        if not self.viewport().rect().intersects(self.cursorRect()):  # the reader has scrolled on
            cursor = self.cursorForPosition(QPoint(0, 0))
        start = cursor.selectionStart() if may_stay else cursor.selectionEnd()
        match = self.document().find(words, start)
        if match.isNull():
            match = self.document().find(words, 0)
        if match.isNull():
            cursor.setPosition(cursor.selectionStart())
            self.setTextCursor(cursor)
            return False
        self.setTextCursor(match)
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        """At another width the lines break elsewhere, so scroll back to the same paragraph."""
        place = self.place
        super().resizeEvent(event)
        self._scroll_to(place)
        self._refit_soon.start()

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """Give Qt a picture that the page refers to: a formula, or a file among the docs."""
        url = QUrl(name)
        pixel_ratio = self.devicePixelRatioF()
        if url.scheme() == page_formulas.URL_SCHEME:
            formula = self._formulas[int(url.path())]
            picture = page_formulas.image_of(formula, pixel_ratio)
        else:
            self._shown_picture_width = self._picture_width()
            picture = scaled_picture(url.path(), int(self._shown_picture_width * pixel_ratio))
        picture.setDevicePixelRatio(pixel_ratio)
        return picture

    def _picture_width(self) -> int:
        room = self.viewport().width() - 2 * self.document().documentMargin()
        return int(min(theme.px(PICTURE_WIDTH), room))

    def _refit_pictures(self) -> None:
        if self._shown_picture_width and self._shown_picture_width != self._picture_width():
            self.load(self.place)

    def _show(self, markdown: str, place: Place, formulas: list[Outlines]) -> None:
        self._formulas = [page_formulas.shape_of(outlines) for outlines in formulas]
        self._replace_text(markdown)
        self._scroll_to(place)

    def _scroll_to(self, place: Place) -> None:
        if not self.headings:  # the page is still being loaded
            return
        self.verticalScrollBar().setValue(self._pixels_above(place))
        self._note_place()

    def _pixels_above(self, place: Place) -> int:
        if place.paragraph:
            box = self._box_of(self.document().findBlockByNumber(place.paragraph))
            return round(box.top() + place.share_above * box.height())
        tops = {anchor_of(heading): self.top_of(heading) for heading in self.headings}
        return tops.get(place.anchor, 0)

    def _note_place(self) -> None:
        if not self.headings:
            return
        paragraph = self.cursorForPosition(QPoint(0, 0)).block()
        box = self._box_of(paragraph)
        share_above = (self.verticalScrollBar().value() - box.top()) / box.height()
        self.place = Place(self.place.page, "", paragraph.blockNumber(), share_above)

    def _box_of(self, block: QTextBlock) -> QRectF:
        return self.document().documentLayout().blockBoundingRect(block)

    def _replace_text(self, markdown: str) -> None:
        self.headings = []
        self._shown_picture_width = 0
        self.clear()  # which forgets the old pictures, as they may be of another size or colour
        self.setMarkdown(markdown)
        style_document(self.document())
        blocks = blocks_of(self.document())
        self.headings = [block for block in blocks if block.blockFormat().headingLevel()]
        self.text_replaced.emit()


@lru_cache(maxsize=16)  # enough for the guide, so that going back to it takes no wait
def scaled_picture(name: str, width: int) -> QImage:
    smoothly = Qt.TransformationMode.SmoothTransformation
    return QImage(str(DOCS / name)).scaledToWidth(width, smoothly)


def anchor_of(heading: QTextBlock) -> str:
    """Spell a heading as a link does: "Your own code?" becomes "your-own-code"."""
    without_punctuation = re.sub(r"[^\w -]", "", heading.text())
    return without_punctuation.lower().replace(" ", "-")
