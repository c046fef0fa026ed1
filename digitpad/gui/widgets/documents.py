"""What a lesson's words and the manual's pages both do with Qt's text documents.

A *block* is Qt's word for a paragraph, a heading, a table's cell or a line of code.
"""

from collections.abc import Iterator

from PySide6.QtGui import (
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextTable,
)

from digitpad.gui.look import theme

A_PICTURE = "\N{OBJECT REPLACEMENT CHARACTER}"  # what stands for one in a block's text


def blocks_of(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def selection(document: QTextDocument, start: int, end: int) -> QTextCursor:
    cursor = QTextCursor(document)
    cursor.setPosition(start)
    cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
    return cursor


def style_table(table: QTextTable, padding: int, top_margin: int, rules: theme.Colour) -> None:
    """Give a table thin rules of this colour, and `padding` inside each cell."""
    style = table.format()
    if style.cellPadding() == padding:
        return  # the table was styled when its first cell was reached
    style.setCellPadding(padding)
    style.setTopMargin(top_margin)
    style.setBorderCollapse(True)
    style.setBorder(1)
    style.setBorderBrush(theme.colour(rules))
    style.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    table.setFormat(style)
