"""A small editor for Python, with numbered lines and one line marked as at fault."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, QObject, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QFontMetricsF,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
    QTextBlock,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)
from PySide6.QtWidgets import QTextEdit

from digitpad.gui.look import theme
from digitpad.gui.tabs.code import indenting
from digitpad.gui.tabs.code.highlighting import PythonHighlighter
from digitpad.gui.widgets.keyboard import ENTER_KEYS, keep_from_shortcuts
from digitpad.gui.widgets.painted import Painted
from digitpad.gui.widgets.painting import RIGHT, Brush, in_units
from digitpad.gui.widgets.text import named

Key = Qt.Key
CONTROL = Qt.KeyboardModifier.ControlModifier
LINE_HEIGHT = 140  # per cent of the font's own
TEXT_MARGIN = 10
BESIDE_NUMBERS = 6
# Qt's editor keeps the usual keys of typing from the window's shortcuts, but not these.
OTHER_KEYS = Key.Key_Escape, Key.Key_PageUp, Key.Key_PageDown, Key.Key_Left, Key.Key_Right
REDO_KEYS = QKeySequence("Ctrl+Y"), QKeySequence("Ctrl+Shift+Z")


class CodeDocument(QTextDocument):
    """One text, with its own undo and its own place for the cursor."""

    edited = Signal(str)
    """The user has changed the text to this."""

    def __init__(self, parent: QObject, text: str) -> None:
        super().__init__(parent)
        self.setPlainText(text)
        self.setDocumentMargin(TEXT_MARGIN)
        PythonHighlighter(self)
        spaced = QTextBlockFormat()
        proportional = QTextBlockFormat.LineHeightTypes.ProportionalHeight.value
        spaced.setLineHeight(LINE_HEIGHT, proportional)
        self._all().setBlockFormat(spaced)  # a new line takes after the one before it
        self.clearUndoRedoStacks()
        self.cursor = QTextCursor(self)
        self._stated_text = text
        self._shown_text = self.toPlainText()  # Qt writes a few characters in its own way
        self.contentsChanged.connect(self._tell_of_edit)

    def show_text(self, text: str) -> None:
        """Change the whole text, in a way that can be undone. This is no edit by the user."""
        if text == self._stated_text:
            return
        self._stated_text = text
        cursor = self._all()
        with indenting.one_edit(cursor):
            cursor.insertText(text)
            self._shown_text = self.toPlainText()

    def _tell_of_edit(self) -> None:
        text = self.toPlainText()
        if text != self._shown_text:  # or else only its colours have changed
            self._shown_text = text
            self._stated_text = text
            self.edited.emit(text)

    def _all(self) -> QTextCursor:
        cursor = QTextCursor(self)
        cursor.select(QTextCursor.SelectionType.Document)
        return cursor


class CodeEditor(QTextEdit):
    """An editor of one `CodeDocument` at a time. Esc leaves it, since Tab indents."""

    escaped = Signal()

    def __init__(self) -> None:
        super().__init__(acceptRichText=False, lineWrapMode=QTextEdit.LineWrapMode.NoWrap)
        named(self, "code_editor", "Your code")
        self.setAccessibleDescription("Tab indents. Press Escape to leave the editor.")
        self.setProperty("type", "code")
        self.faulty_line: int | None = None
        self._numbers = LineNumbers(self)
        self.textChanged.connect(self._fit_numbers)
        self.cursorPositionChanged.connect(self._numbers.update)
        self.verticalScrollBar().valueChanged.connect(lambda _: self._numbers.update())

    def show_document(self, document: CodeDocument) -> None:
        shown = self.document()
        if shown is document:
            return
        if isinstance(shown, CodeDocument):
            shown.cursor = self.textCursor()
        self.setDocument(document)
        self.restyle()
        self.setTextCursor(document.cursor)

    def mark_line(self, number: int | None) -> None:
        """Mark the line with this number, counted from 1, as the one at fault. None marks none."""
        line = self.document().findBlockByNumber(number - 1) if number else QTextBlock()
        if line.isValid() and number != self.faulty_line:
            self._scroll_to(line)
        self.faulty_line = number if line.isValid() else None
        bands = []
        if line.isValid():
            band = QTextEdit.ExtraSelection()
            band.cursor = QTextCursor(line)
            band.format.setBackground(theme.colour("alarm"))
            band.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            bands.append(band)
        self.setExtraSelections(bands)
        self._numbers.update()

    def _scroll_to(self, line: QTextBlock) -> None:
        """Bring a line into sight, and leave the cursor where it is."""
        place = self.cursorRect(QTextCursor(line))
        view = self.viewport().rect()
        if place.top() < view.top() or place.bottom() > view.bottom():
            scroll_bar = self.verticalScrollBar()
            scroll_bar.setValue(scroll_bar.value() + place.center().y() - view.center().y())

    def restyle(self) -> None:
        font = theme.font("code", theme.px(theme.TYPES["code"].size))
        self.document().setDefaultFont(font)
        self.setTabStopDistance(QFontMetricsF(font).horizontalAdvance(" " * indenting.INDENT_WIDTH))
        self.mark_line(self.faulty_line)
        self._fit_numbers()

    def sizeHint(self) -> QSize:
        """Ask for no more than the least height, or the editor would squeeze the cards below."""
        return QSize(super().sizeHint().width(), self.minimumHeight())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_numbers()

    def _fit_numbers(self) -> None:
        widest = "0" * max(len(str(self.document().blockCount())), 2)
        width = theme.px(theme.width_of(widest, "code") + 2 * BESIDE_NUMBERS)
        if width != self.viewportMargins().left():
            self.setViewportMargins(width, 0, 0, 0)
        inside = self.contentsRect()
        self._numbers.setGeometry(inside.x(), inside.y(), width, self.viewport().height())
        self._numbers.update()

    # The keyboard

    def event(self, event: QEvent) -> bool:
        return keep_from_shortcuts(event, is_for_editing) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        is_plain = not event.modifiers() & CONTROL
        if key == Key.Key_Escape:
            self.escaped.emit()
        elif is_redo(event):
            self.redo()
        elif event.matches(QKeySequence.StandardKey.MoveToStartOfLine):
            self._edit(indenting.go_home)
        elif event.matches(QKeySequence.StandardKey.SelectStartOfLine):
            self._edit(lambda cursor: indenting.go_home(cursor, indenting.KEEP_ANCHOR))
        elif key in ENTER_KEYS and is_plain:
            self._edit(indenting.break_line)
        elif key == Key.Key_Backtab or (key == Key.Key_Tab and is_shifted(event)):
            self._edit(indenting.unindent)
        elif key == Key.Key_Tab:
            self._edit(indenting.indent)
        elif key == Key.Key_Backspace and is_plain and indenting.is_in_indent(self.textCursor()):
            self._edit(indenting.erase_last_step)
        else:
            super().keyPressEvent(event)

    def _edit(self, change: Callable[[QTextCursor], None]) -> None:
        cursor = self.textCursor()
        change(cursor)
        self.setTextCursor(cursor)

    # The clipboard

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """Leave a dropped file to the window, which opens it."""
        return source.hasText() and not any(url.isLocalFile() for url in source.urls())

    def insertFromMimeData(self, source: QMimeData) -> None:
        self._edit(lambda cursor: indenting.paste(cursor, source.text()))


def is_redo(event: QKeyEvent) -> bool:
    return QKeySequence(event.keyCombination()) in REDO_KEYS


def is_shifted(event: QKeyEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)


def is_for_editing(event: QKeyEvent) -> bool:
    return event.key() in OTHER_KEYS or is_redo(event)


class LineNumbers(Painted):
    """The numbers in an editor's left margin."""

    def __init__(self, editor: CodeEditor) -> None:
        super().__init__((0, 0))
        self.setParent(editor)
        self._editor = editor

    def paint(self, brush: Brush) -> None:
        editor = self._editor
        line = editor.cursorForPosition(editor.viewport().rect().topLeft()).block()
        while line.isValid():
            place = in_units(editor.cursorRect(QTextCursor(line)))
            if place.top() > self.area.bottom():
                break
            box = QRectF(0, place.top(), self.area.width() - BESIDE_NUMBERS / 2, place.height())
            number = line.blockNumber() + 1
            brush.text(box, str(number), "code", self._colour_of(number), RIGHT)
            line = line.next()

    def _colour_of(self, number: int) -> theme.Colour:
        if number == self._editor.faulty_line:
            return "warning"
        has_the_cursor = number == self._editor.textCursor().blockNumber() + 1
        return "ink" if has_the_cursor and self._editor.hasFocus() else "muted"
