"""The window's colours and spaces, for a Markdown page. Qt's style sheets do not reach into one."""

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QFont,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextLength,
    QTextTable,
)

from digitpad.gui.look import theme
from digitpad.gui.widgets.documents import A_PICTURE, blocks_of, selection, style_table

ABOVE_HEADING = 22
CELL_PADDING = 6
LONG_CELL = 55  # characters, which fill about half of the page
WIDEST_COLUMN = 55  # percent of the page
FEW_COLUMNS = 3  # with more, a wide one would squeeze the rest


def style_document(document: QTextDocument) -> None:
    cursor = QTextCursor(document)
    cursor.beginEditBlock()  # so that the page is laid out once, not after every change
    for block in blocks_of(document):
        if not QTextCursor(block).currentTable():
            style_paragraph(block)
        style_words(block)
    for table in document.findChildren(QTextTable):
        style_table(table, theme.px(CELL_PADDING), theme.px(theme.GAP), "rule")
        widen_wordiest_column(table)
    cursor.endEditBlock()


def widen_wordiest_column(table: QTextTable) -> None:
    """Give the column with the most text a width to match, if another column competes for room.

    Qt shares the room equally among the columns that have a long cell, however short the rest are.
    """
    columns = [cell_lengths(table, column) for column in range(table.columns())]
    long_columns = [lengths for lengths in columns if max(lengths) > LONG_CELL]
    if len(long_columns) < 2 or len(columns) > FEW_COLUMNS:
        return
    totals = [sum(lengths) for lengths in columns]
    percent = min(100 * max(totals) / sum(totals), WIDEST_COLUMN)
    widths = [QTextLength() for _ in columns]
    widths[totals.index(max(totals))] = QTextLength(QTextLength.Type.PercentageLength, percent)
    style = table.format()
    style.setColumnWidthConstraints(widths)
    table.setFormat(style)


def cell_lengths(table: QTextTable, column: int) -> list[int]:
    cells = [table.cellAt(row, column) for row in range(table.rows())]
    return [cell.lastPosition() - cell.firstPosition() for cell in cells]


def is_code(block: QTextBlock) -> bool:
    return block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeFence)


def is_table_header(block: QTextBlock) -> bool:
    table = QTextCursor(block).currentTable()
    return bool(table) and table.cellAt(block.position()).row() == 0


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
        if is_table_header(block):  # Qt's own bold ends at any code in the cell
            style.setFontWeight(QFont.Weight.Bold)
        # At the size of the words around it, code's underscores hang below the line and get cut.
        if is_code(block) or words.format.fontFixedPitch():
            size = theme.px(theme.TYPES["small"].size)
            style.setProperty(QTextFormat.Property.FontPixelSize, size)
        start = block.position() + words.start
        selection(block.document(), start, start + words.length).mergeCharFormat(style)
