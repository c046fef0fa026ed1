"""One page of Markdown, in the window's colours and spaces, with its formulas typeset."""

import re
from importlib import import_module

from PySide6.QtCore import QRectF, Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QPainter,
    QPainterPath,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser

from digitpad.engine.arrays import Array
from digitpad.gui.look import theme
from digitpad.gui.widgets.painting import path_of_polygons
from digitpad.places import DOCS
from digitpad.workspace import Workspace

PICTURE_WIDTH, FORMULA_SIZE = 720, 16
LINK_TO_CODE = re.compile(r"\[([^\]]+)\]\(\.\./[^)]+\)")
CODE_OR_FORMULA = re.compile(r"(`+).*?\1|(\$\$?)(.+?)\2", re.DOTALL)


class ManualPage(QTextBrowser):
    def __init__(self, work: Workspace) -> None:
        super().__init__(openLinks=False)
        # A bar that came with the text would leave the tables too wide by its own width.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._job = work.job()
        self._formulas: list[QPainterPath] = []

    def open(self, name: str, anchor: str = "") -> None:
        text, formulas = take_formulas(LINK_TO_CODE.sub(r"\1", (DOCS / name).read_text("utf-8")))

        def typeset() -> list[list[Array]]:
            return list(map(import_module("digitpad.figures.formulas").outlines, formulas))

        def show(outlines: list[list[Array]]) -> None:
            self._formulas = [path_of_polygons(each, theme.px(FORMULA_SIZE)) for each in outlines]
            self._show(text, anchor)

        self._job.cancel()
        if formulas:
            self.setPlainText("Typesetting…")
            self._job.start(typeset, show)
        else:
            show([])

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        url, ratio = QUrl(name), self.devicePixelRatioF()
        if url.scheme() == "formula":
            picture = image_of(self._formulas[int(url.path())], ratio)
        else:
            picture = QImage(str(DOCS / url.path())).scaledToWidth(
                round(theme.px(PICTURE_WIDTH) * ratio), Qt.TransformationMode.SmoothTransformation
            )
        picture.setDevicePixelRatio(ratio)
        return picture

    def _show(self, text: str, anchor: str) -> None:
        self.clear()  # which forgets the pictures, of another size or colour
        self.setMarkdown(text)
        whole, block, wanted = QTextCursor(self.document()), self.document().begin(), None
        whole.beginEditBlock()  # so that it is laid out once
        while block.isValid():
            space_out(block)
            style_words(block)
            own_anchor = re.sub(r"[^\w -]", "", block.text()).lower().replace(" ", "-")
            if block.blockFormat().headingLevel() and own_anchor == anchor:
                wanted = block
            block = block.next()
        whole.endEditBlock()
        if wanted:
            top = self.document().documentLayout().blockBoundingRect(wanted).top()
            self.verticalScrollBar().setValue(round(top))


def take_formulas(markdown: str) -> tuple[str, list[str]]:
    """The text with a numbered picture in place of each formula, and the formulas."""
    formulas: list[str] = []

    def as_picture(found: re.Match[str]) -> str:
        _, dollars, formula = found.groups()
        if not dollars:  # code, where a dollar sign is only that
            return found[0]
        formula = formula.replace(r"\frac", r"\dfrac") if dollars == "$$" else formula
        formulas.append(f"${formula}$")
        return f"![a formula](formula:{len(formulas) - 1})"

    return CODE_OR_FORMULA.sub(as_picture, markdown), formulas


def image_of(formula: QPainterPath, ratio: float) -> QImage:
    """With as much room above a small letter as below it, so that it sits on the line."""
    box, middle = formula.boundingRect(), -0.2 * theme.px(FORMULA_SIZE)
    reach = max(middle - box.top(), box.bottom() - middle) + 1
    room = QRectF(box.left() - 1, middle - reach, box.width() + 2, 2 * reach)
    picture = QImage((room.size() * ratio).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(ratio, ratio)
        painter.fillPath(formula.translated(-room.topLeft()), theme.colour("ink"))
    return picture


def is_code(block: QTextBlock) -> bool:
    return block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeFence)


def space_out(block: QTextBlock) -> None:
    form, cursor, gap = block.blockFormat(), QTextCursor(block), theme.px(theme.GAP)
    if table := cursor.currentTable():
        rule(table)
        return
    above, below = (theme.px(22) if form.headingLevel() else gap), gap
    if is_code(block):  # each of its lines is a block
        form.setNonBreakableLines(False)
        form.setBackground(theme.colour("track"))
        above = below = 0
    elif block.text() == "\N{OBJECT REPLACEMENT CHARACTER}":
        form.setAlignment(Qt.AlignmentFlag.AlignHCenter)
    form.setTopMargin(above)
    form.setBottomMargin(below)
    cursor.setBlockFormat(form)


def style_words(block: QTextBlock) -> None:
    for words in block.textFormats():
        form = QTextCharFormat()
        if words.format.isAnchor():
            form.setForeground(theme.colour("accent"))
        if words.format.isImageFormat():
            form.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignMiddle)
        if is_code(block):
            form.setProperty(QTextFormat.Property.FontPixelSize, theme.px(theme.TYPES["small"][0]))
        cursor = QTextCursor(block)
        cursor.setPosition(block.position() + words.start)
        cursor.setPosition(cursor.position() + words.length, QTextCursor.MoveMode.KeepAnchor)
        cursor.mergeCharFormat(form)


def rule(table: QTextTable) -> None:
    if (form := table.format()).cellPadding() != theme.px(6):
        form.setCellPadding(theme.px(6))
        form.setTopMargin(theme.px(theme.GAP))
        form.setBorderCollapse(True)
        form.setBorder(1)
        form.setBorderBrush(theme.colour("rule"))
        form.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        table.setFormat(form)
