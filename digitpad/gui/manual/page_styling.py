"""The window's colours and spaces, for a Markdown page. Qt's style sheets do not reach into one."""

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)

from digitpad.gui.look import theme
from digitpad.gui.widgets.documents import A_PICTURE, blocks_of, selection, style_table

ABOVE_HEADING = 22
CELL_PADDING = 6


def style_document(document: QTextDocument) -> None:
    cursor = QTextCursor(document)
    cursor.beginEditBlock()  # so that the page is laid out once, not after every change
    for block in blocks_of(document):
        table = QTextCursor(block).currentTable()
        if table:
            style_table(table, theme.px(CELL_PADDING), theme.px(theme.GAP), "rule")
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
        selection(block.document(), start, start + words.length).mergeCharFormat(style)
