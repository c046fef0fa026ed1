"""The window's colours and spaces, for a Markdown page. Qt's style sheets do not reach into one.

A *block* is Qt's word for a paragraph, a heading, a table's cell or a line of code.
"""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)

from digitpad.gui.look import theme

ABOVE_HEADING = 22
CELL_PADDING = 6
A_PICTURE = "\N{OBJECT REPLACEMENT CHARACTER}"  # what stands for one in a block's text


def blocks_of(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def style_document(document: QTextDocument) -> None:
    cursor = QTextCursor(document)
    cursor.beginEditBlock()  # so that the page is laid out once, not after every change
    for block in blocks_of(document):
        table = QTextCursor(block).currentTable()
        if table:
            style_table(table)
        else:
            style_paragraph(block)
        style_words(block)
    cursor.endEditBlock()


def is_code(block: QTextBlock) -> bool:
    return block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeFence)


def style_paragraph(block: QTextBlock) -> None:
    style = block.blockFormat()
    if is_code(block):
        style.setNonBreakableLines(False)
        style.setBackground(theme.colour("track"))
        style.setTopMargin(0)
        style.setBottomMargin(0)
    else:
        style.setTopMargin(theme.px(ABOVE_HEADING if style.headingLevel() else theme.GAP))
        style.setBottomMargin(theme.px(theme.GAP))
        if block.text() == A_PICTURE:
            style.setAlignment(Qt.AlignmentFlag.AlignHCenter)
    QTextCursor(block).setBlockFormat(style)


def style_words(block: QTextBlock) -> None:
    for words in block.textFormats():
        style = QTextCharFormat()
        if words.format.isAnchor():
            style.setForeground(theme.colour("accent"))
        if words.format.isImageFormat():
            style.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignMiddle)
        if is_code(block):
            size = theme.px(theme.TYPES["small"].size)
            style.setProperty(QTextFormat.Property.FontPixelSize, size)
        start = block.position() + words.start
        selection = QTextCursor(block)
        selection.setPosition(start)
        selection.setPosition(start + words.length, QTextCursor.MoveMode.KeepAnchor)
        selection.mergeCharFormat(style)


def style_table(table: QTextTable) -> None:
    style = table.format()
    if style.cellPadding() == theme.px(CELL_PADDING):
        return  # the table was styled when its first cell was reached
    style.setCellPadding(theme.px(CELL_PADDING))
    style.setTopMargin(theme.px(theme.GAP))
    style.setBorderCollapse(True)
    style.setBorder(1)
    style.setBorderBrush(theme.colour("rule"))
    style.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    table.setFormat(style)
