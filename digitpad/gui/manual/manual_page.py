"""One page of the manual: a Markdown file, with its pictures and its formulas."""

import re
from bisect import bisect
from functools import lru_cache, partial
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QImage, QPainterPath, QResizeEvent, QTextBlock, QTextCursor
from PySide6.QtWidgets import QTextBrowser

from digitpad.gui.look import theme
from digitpad.gui.manual import page_formulas
from digitpad.gui.manual.page_files import markdown_of
from digitpad.gui.manual.page_formulas import Outlines
from digitpad.gui.manual.page_styling import style_document
from digitpad.gui.widgets.documents import blocks_of
from digitpad.places import DOCS
from digitpad.workspace import Workspace

PICTURE_WIDTH = 720
SPARE_WIDTH = 2  # Qt can round a table up by a pixel, which would bring a scroll bar
ABOVE_MATCH = 0.25  # the share of the view that lies above the words that were found
REFIT_AFTER_MS = 100  # so that pictures are not scaled at every move of the window's edge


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
    loaded = Signal()
    """The whole page is there, formulas too, and has been scrolled to its place."""
    match_shown = Signal(int)
    """It gives the pixels of the page that lie above the match's paragraph."""

    def __init__(self, work: Workspace) -> None:
        super().__init__(openLinks=False)
        # A bar that came with the text would leave the tables too wide by its own width.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setLineWrapMode(QTextBrowser.LineWrapMode.FixedPixelWidth)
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
        markdown, formulas = page_formulas.take_formulas(markdown_of(place.page))
        show = partial(self._show, markdown, place)
        self._typesetting.cancel()
        if formulas:
            self._replace_text("Typesetting…")
            self._typesetting.start(partial(page_formulas.typeset, formulas), show)
        else:
            show([])

    def top_of(self, block: QTextBlock) -> int:
        return round(self._box_of(block).top())

    def matches_of(self, words: str) -> list[QTextCursor]:
        """Return a selection of each place on the page that has these words."""
        matches = []
        match = self.document().find(words, 0)
        while not match.isNull():
            matches.append(match)
            match = self.document().find(words, match)
        return matches

    def cursor_in_view(self) -> QTextCursor:
        """Return the page's cursor, or the top of the view if the reader has scrolled on."""
        if self.viewport().rect().intersects(self.cursorRect()):
            return self.textCursor()
        return QTextCursor(self._top_paragraph())

    def show_match(self, match: QTextCursor) -> None:
        """Select some words, and bring them near the top, so that what follows can be read."""
        self.setTextCursor(match)
        below_top = round(self.viewport().height() * ABOVE_MATCH)
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + self.cursorRect().top() - below_top)
        self.match_shown.emit(self.top_of(match.block()))

    def select_nothing(self) -> None:
        cursor = self.cursor_in_view()
        cursor.setPosition(cursor.selectionStart())
        self.setTextCursor(cursor)

    def focusNextPrevChild(self, is_forward: bool) -> bool:
        """Tab goes to the link after the selection. With no selection, Qt would go to the first."""
        cursor = self.cursor_in_view()
        if not cursor.hasSelection():
            cursor.movePosition(cursor.MoveOperation.NextCharacter, cursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)
        return super().focusNextPrevChild(is_forward)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """At another width the lines break elsewhere, so scroll back to the same paragraph."""
        place = self.place
        super().resizeEvent(event)
        self.setLineWrapColumnOrWidth(self.viewport().width() - SPARE_WIDTH)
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
        room = self.lineWrapColumnOrWidth() - 2 * self.document().documentMargin()
        return int(min(theme.px(PICTURE_WIDTH), room))

    def _refit_pictures(self) -> None:
        if self._shown_picture_width and self._shown_picture_width != self._picture_width():
            self.load(self.place)

    def _show(self, markdown: str, place: Place, formulas: list[Outlines]) -> None:
        self._formulas = [page_formulas.shape_of(outlines) for outlines in formulas]
        self._replace_text(markdown)
        self._scroll_to(place)
        self.loaded.emit()

    def _scroll_to(self, place: Place) -> None:
        if not self.headings:  # the page is still being loaded
            return
        bar = self.verticalScrollBar()
        # Qt lays a long page out bit by bit, so the bar may not yet reach the page's end.
        bar.setMaximum(max(ceil(self.document().size().height()) - self.viewport().height(), 0))
        bar.setValue(self._pixels_above(place))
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
        paragraph = self._top_paragraph()
        box = self._box_of(paragraph)
        share_above = (self.verticalScrollBar().value() - box.top()) / box.height()
        self.place = Place(self.place.page, "", paragraph.blockNumber(), share_above)

    def _top_paragraph(self) -> QTextBlock:
        """Return the first paragraph in view. Qt's `cursorForPosition` misses those in tables."""
        document = self.document()

        def bottom_of(number: int) -> float:
            return self._box_of(document.findBlockByNumber(number)).bottom()

        all_but_last = range(document.blockCount() - 1)
        scrolled = float(self.verticalScrollBar().value())
        passed = bisect(all_but_last, scrolled, key=bottom_of)
        return document.findBlockByNumber(passed)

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
