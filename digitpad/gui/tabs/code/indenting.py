"""What Enter, Tab, Backspace and Home do with the indents of code. An edit is one step of undo."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtGui import QTextBlock, QTextCursor

INDENT_WIDTH = 4
KEEP_ANCHOR = QTextCursor.MoveMode.KeepAnchor
OPENS_A_BLOCK = re.compile(r"^[^#]*[:(\[{]\s*(#.*)?$")
INDENTS = re.compile(r"^[ \t]+", re.MULTILINE)


@contextmanager
def one_edit(cursor: QTextCursor) -> Iterator[None]:
    """Have all the changes in the block undone together."""
    cursor.beginEditBlock()
    try:
        yield
    finally:
        cursor.endEditBlock()


def uses_tabs(cursor: QTextCursor) -> bool:
    """Whether the code is indented with tabs, as a file may be. Python refuses a mixture."""
    return "\n\t" in cursor.document().toPlainText()


def one_indent(cursor: QTextCursor) -> str:
    return "\t" if uses_tabs(cursor) else " " * INDENT_WIDTH


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def text_before(cursor: QTextCursor) -> str:
    """Give the part of the line that comes before the cursor, or before its selection."""
    start = QTextCursor(cursor)
    start.setPosition(cursor.selectionStart())
    start.movePosition(QTextCursor.MoveOperation.StartOfBlock, KEEP_ANCHOR)
    return start.selectedText()


def selected_lines(cursor: QTextCursor) -> Iterator[QTextBlock]:
    """Yield the cursor's line, or each line of which something is selected."""
    line = cursor.document().findBlock(cursor.selectionStart())
    yield line
    while (line := line.next()).isValid() and line.position() < cursor.selectionEnd():
        yield line


def break_line(cursor: QTextCursor) -> None:
    """Begin a new line, as far in as this one, or further after a colon or an open bracket."""
    before = text_before(cursor)
    indent = indent_of(before)
    if OPENS_A_BLOCK.match(before):
        indent += one_indent(cursor)
    with one_edit(cursor):
        cursor.insertText("\n" + indent)


def indent(cursor: QTextCursor) -> None:
    """Move the selected lines in. With no selection, fill up to the next stop."""
    step = one_indent(cursor)
    if not cursor.hasSelection():
        past_last_stop = len(text_before(cursor)) % len(step)
        cursor.insertText(step[past_last_stop:])
        return
    with one_edit(cursor):
        for line in list(selected_lines(cursor)):
            if line.text():
                QTextCursor(line).insertText(step)


def unindent(cursor: QTextCursor) -> None:
    """Move the cursor's line, or the selected lines, out to the stop before."""
    with one_edit(cursor):
        for line in list(selected_lines(cursor)):
            old_indent = indent_of(line.text())
            end_of_indent = QTextCursor(line)
            end_of_indent.setPosition(line.position() + len(old_indent))
            erase_last_step(end_of_indent)


def go_home(
    cursor: QTextCursor, mode: QTextCursor.MoveMode = QTextCursor.MoveMode.MoveAnchor
) -> None:
    """Go to where the line's code starts, and from there to the margin."""
    line = cursor.block()
    start_of_code = line.position() + len(indent_of(line.text()))
    is_there = cursor.position() == start_of_code
    cursor.setPosition(line.position() if is_there else start_of_code, mode)


def is_in_indent(cursor: QTextCursor) -> bool:
    return text_before(cursor).isspace() and not cursor.hasSelection()


def erase_last_step(cursor: QTextCursor) -> None:
    """Erase back to the stop before, from a cursor that has only an indent on its left."""
    before = text_before(cursor)
    if not before:
        return
    spaces = len(before) - len(before.rstrip(" "))
    count = 1  # a tab is a whole step
    if spaces:
        count = spaces % INDENT_WIDTH or INDENT_WIDTH
    cursor.setPosition(cursor.position() - count, KEEP_ANCHOR)
    cursor.removeSelectedText()


def paste(cursor: QTextCursor, text: str) -> None:
    """Put in code from elsewhere. Its tabs become spaces, unless the code here has tabs too."""
    if not uses_tabs(cursor):
        text = INDENTS.sub(lambda found: found[0].expandtabs(INDENT_WIDTH), text)
    with one_edit(cursor):
        cursor.insertText(text)
