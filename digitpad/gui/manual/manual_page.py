"""One page of the manual: a Markdown file, with its pictures and its formulas."""

import re
from functools import partial

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QPainterPath, QTextBlock
from PySide6.QtWidgets import QTextBrowser

from digitpad.gui.look import theme
from digitpad.gui.manual import page_formulas
from digitpad.gui.manual.page_formulas import Outlines
from digitpad.gui.manual.page_styling import style_document
from digitpad.gui.widgets.documents import blocks_of
from digitpad.places import DOCS
from digitpad.workspace import Workspace

PICTURE_WIDTH = 720
# A link out of the docs' folder leads to the source code, so only its words are kept.
LINK_TO_CODE = re.compile(r"\[(?P<words>[^\]]+)\]\(\.\./[^)]+\)")


class ManualPage(QTextBrowser):
    """A view of one Markdown file. Its formulas are typeset in a job, as that takes a moment."""

    def __init__(self, work: Workspace) -> None:
        super().__init__(openLinks=False)
        # A bar that came with the text would leave the tables too wide by its own width.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._typesetting = work.job()
        self._formulas: list[QPainterPath] = []

    def open(self, name: str, anchor: str = "") -> None:
        """Show the file with this name, scrolled to the heading that `anchor` names."""
        markdown = (DOCS / name).read_text("utf-8")
        markdown = LINK_TO_CODE.sub(r"\g<words>", markdown)
        markdown, formulas = page_formulas.take_formulas(markdown)
        show = partial(self._show, markdown, anchor)
        self._typesetting.cancel()
        if formulas:
            self.setPlainText("Typesetting…")
            self._typesetting.start(partial(page_formulas.typeset, formulas), show)
        else:
            show([])

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """Give Qt a picture that the page refers to: a formula, or a file among the docs."""
        url = QUrl(name)
        pixel_ratio = self.devicePixelRatioF()
        if url.scheme() == page_formulas.URL_SCHEME:
            formula = self._formulas[int(url.path())]
            picture = page_formulas.image_of(formula, pixel_ratio)
        else:
            width = round(theme.px(PICTURE_WIDTH) * pixel_ratio)
            smoothly = Qt.TransformationMode.SmoothTransformation
            picture = QImage(str(DOCS / url.path())).scaledToWidth(width, smoothly)
        picture.setDevicePixelRatio(pixel_ratio)
        return picture

    def _show(self, markdown: str, anchor: str, formulas: list[Outlines]) -> None:
        self._formulas = [page_formulas.shape_of(outlines) for outlines in formulas]
        self.clear()  # which forgets the old pictures, as they may be of another size or colour
        self.setMarkdown(markdown)
        style_document(self.document())
        self._scroll_to_heading(anchor)

    def _scroll_to_heading(self, anchor: str) -> None:
        for block in blocks_of(self.document()):
            if block.blockFormat().headingLevel() and anchor_of(block) == anchor:
                top = self.document().documentLayout().blockBoundingRect(block).top()
                self.verticalScrollBar().setValue(round(top))


def anchor_of(heading: QTextBlock) -> str:
    """Spell a heading as a link does: "Your own code?" becomes "your-own-code"."""
    without_punctuation = re.sub(r"[^\w -]", "", heading.text())
    return without_punctuation.lower().replace(" ", "-")
