"""A passage laid out in the theme's units, with each formula painted in a gap that Qt leaves."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QImage,
    QPainter,
    QPalette,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
    QTextLine,
)

from digitpad.course.glossary import Glossary, Occurrence, Term
from digitpad.gui.course.markdown import MARK, Passage, PassageFormula
from digitpad.gui.course.typesetter import Typeset, Typesetter
from digitpad.gui.look import theme
from digitpad.gui.widgets.documents import A_PICTURE, blocks_of, selection, style_table

# CommonMark with tables. GitHub's dialect would also make links of addresses.
TABLES = QTextDocument.MarkdownFeature(0x100)
DIALECT = TABLES | QTextDocument.MarkdownFeature.MarkdownNoHTML
GAP_URL = "gap"
NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"
COUNTED_TWICE_BY_QT = re.compile("[\U00010000-\U0010ffff]")
Alignment = QTextCharFormat.VerticalAlignment

# These are shares of the size of the words' type.
LINE_HEIGHT = 1.47
INLINE_SIZE = 1.15  # the formulas' font has smaller letters than the words'
DISPLAY_SIZE = 1.4
SHALLOW = 0.45  # a formula that reaches no further below the baseline needs no taller line
CENTRE_LINE = 0.14  # above the baseline; Qt centres a gap on it
WIDTH_OF_A_CHARACTER = 0.4  # a guess, for a formula that is not ready

PARAGRAPH_GAP = 10
ABOVE_DISPLAY = 16
ITEM_GAP = 6
LIST_INDENT = 20
CELL_PADDING = 7
SIDE_BEARING = 1


@dataclass
class PlacedFormula:
    """A formula in a document. Its cursor selects the gap that is left for it."""

    formula: PassageFormula
    typeset: Typeset | None
    cursor: QTextCursor
    size: float = 0

    @property
    def box(self) -> QRectF:
        """What it covers in type of size 1, with its baseline at y = 0."""
        if self.typeset:
            return self.typeset.shape.boundingRect()
        return QRectF(0, -0.5, WIDTH_OF_A_CHARACTER * len(self.formula.tex), 0.5)


class ProseDocument(QTextDocument):
    """A passage in one of the theme's styles of type. A formula with a fault stays as written."""

    def __init__(self, passage: Passage, style: theme.Type, typesetter: Typesetter) -> None:
        super().__init__()
        self.formulas: list[PlacedFormula] = []
        self._terms: list[Occurrence] = []
        self._type_size = theme.font(style).pixelSize()
        self.setUndoRedoEnabled(False)
        self.setDefaultFont(theme.font(style))
        self.setUseDesignMetrics(True)
        self.setDocumentMargin(0)
        self.setIndentWidth(LIST_INDENT)
        self.setMarkdown(passage.markdown, DIALECT)
        self.addResource(QTextDocument.ResourceType.ImageResource, QUrl(GAP_URL), clear_image())
        for block in blocks_of(self):
            self._style_block(block)
        for mark in MARK.findall(self.toPlainText()):
            formula = passage.formula_at(mark)
            self._place(formula, typesetter.get(formula.tex), self.find(mark))

    def mark_terms(self, glossary: Glossary, already_marked: Collection[Term]) -> None:
        """Find the glossary's terms and symbols, and underline the first use of each term."""
        marked = set(already_marked)
        dotted = QTextCharFormat()
        dotted.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
        dotted.setUnderlineColor(theme.colour("muted"))
        # Qt counts an emoji as two characters, so two spaces keep the positions in step.
        # Dollar signs go too, or the glossary would take them for the start of a formula.
        words = COUNTED_TWICE_BY_QT.sub("  ", self.toPlainText()).replace("$", " ")
        self._terms = list(glossary.occurrences(words))
        for start, end, term in self._terms:
            if term not in marked:
                marked.add(term)
                selection(self, start, end).mergeCharFormat(dotted)
        for placed in self.formulas:
            start = placed.cursor.selectionStart()
            for symbol in glossary.symbols_in(placed.formula.tex):
                self._terms.append(Occurrence(start, start + 1, symbol))

    def terms_at(self, point: QPointF) -> list[Term]:
        """List the term that is written at a point, or the symbols of the formula there."""
        position = self.documentLayout().hitTest(point, Qt.HitTestAccuracy.ExactHit)
        return [term for start, end, term in self._terms if start <= position < end]

    def spoken(self) -> str:
        """The text with no markup, and with each formula as it was written."""
        words = self.toPlainText()
        for placed in self.formulas:
            words = words.replace(A_PICTURE, placed.formula.tex.strip("$"), 1)
        return words.strip()

    def fit(self, width: float) -> None:
        """Lay the text out for a width. A formula that is too wide for it is made smaller."""
        if width == self.textWidth():
            return
        for placed in self.formulas:
            share = DISPLAY_SIZE if placed.formula.is_display else INLINE_SIZE
            room = max(width - 2 * SIDE_BEARING - 1, 1)
            size = min(share * self._type_size, room / placed.box.width())
            if size != placed.size:
                placed.size = size
                placed.cursor.setCharFormat(self._gap_for(placed))
        self.setTextWidth(width)

    def paint(self, painter: QPainter, colour: theme.Colour) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Text, theme.colour(colour))
        context.palette = palette
        self.documentLayout().draw(painter, context)
        for placed in self.formulas:
            if placed.typeset:
                painter.save()
                painter.translate(self.baseline_at(placed.cursor.selectionStart()))
                painter.translate(SIDE_BEARING, 0)
                painter.scale(placed.size, placed.size)
                painter.translate(-placed.box.left(), 0)
                painter.fillPath(placed.typeset.shape, theme.colour(colour))
                painter.restore()

    def baseline_at(self, position: int) -> QPointF:
        """Locate the left end of a formula's gap, on the baseline, whichever way its line runs."""
        block = self.findBlock(position)
        corner = self.documentLayout().blockBoundingRect(block).topLeft()
        place_in_block = position - block.position()
        line = block.layout().lineForTextPosition(place_in_block)
        x: float
        x, _ = line.cursorToX(place_in_block)  # type: ignore[misc]
        on_its_right = line.xToCursor(x + 1, QTextLine.CursorPosition.CursorOnCharacter)
        is_at_right_end = x + 1 > line.naturalTextRect().right()
        if on_its_right != place_in_block or is_at_right_end:  # the gap begins at its right end
            gap = selection(self, position, position + 1).charFormat().toImageFormat()
            x -= gap.width()
        return corner + QPointF(x, line.y() + line.ascent())

    def _place(self, formula: PassageFormula, typeset: Typeset | None, cursor: QTextCursor) -> None:
        if typeset and typeset.fault:
            cursor.insertText(formula.tex)
            return
        cursor.insertImage(GAP_URL)
        if formula.is_display:
            centred = QTextBlockFormat()
            centred.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            centred.setTopMargin(ABOVE_DISPLAY)
            cursor.mergeBlockFormat(centred)
        gap = selection(self, cursor.position() - 1, cursor.position())
        # Otherwise the gap would grow, if another formula came straight after it.
        gap.setKeepPositionOnInsert(True)
        self.formulas.append(PlacedFormula(formula, typeset, gap))
        if cursor.atBlockEnd() and not formula.is_display:
            cursor.insertText(NO_BREAK_SPACE)  # a line with no character in it would sit too low

    def _gap_for(self, placed: PlacedFormula) -> QTextImageFormat:
        above = -placed.box.top() * placed.size
        below = placed.box.bottom() * placed.size
        gap = QTextImageFormat()
        gap.setName(GAP_URL)
        gap.setFont(self.defaultFont())
        gap.setWidth(placed.box.width() * placed.size + 2 * SIDE_BEARING)
        if below <= SHALLOW * self._type_size and not placed.formula.is_display:
            gap.setHeight(max(above, 1))
        else:
            centre = CENTRE_LINE * self._type_size
            gap.setHeight(2 * max(above - centre, below + centre) + 2)
            gap.setVerticalAlignment(Alignment.AlignMiddle)
        return gap

    def _style_block(self, block: QTextBlock) -> None:
        style = block.blockFormat()
        style.setNonBreakableLines(False)
        style.setBottomMargin(0)
        table = QTextCursor(block).currentTable()
        if table:
            style_table(table, CELL_PADDING, PARAGRAPH_GAP, "edge")
        else:
            at_least = QTextBlockFormat.LineHeightTypes.MinimumHeight.value
            style.setLineHeight(round(LINE_HEIGHT * self._type_size), at_least)
            style.setTopMargin(gap_above(block))
        QTextCursor(block).setBlockFormat(style)


def gap_above(block: QTextBlock) -> int:
    if not block.previous().isValid():
        return 0
    follows_an_item = block.textList() and block.previous().textList()
    return ITEM_GAP if follows_an_item else PARAGRAPH_GAP


def clear_image() -> QImage:
    image = QImage(1, 1, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    return image
