"""The pad's photo in a large window, beside all that was read in it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from digitpad.gui.look import theme
from digitpad.gui.pad.doubts import why_unsure
from digitpad.gui.pad.photo_view import PhotoView
from digitpad.gui.transfers import copy_answer
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import STRETCH, Card, row
from digitpad.gui.widgets.text import Label, TextLine, named, note
from digitpad.store.export.answer_text import rows_with_values
from digitpad.workspace.pad import Pad

SMALLER_BY = 40  # than the main window
HOW_TO_LOOK = "Scroll to zoom, and drag to move. Click a character to pick it on the pad."


class PhotoWindow(QDialog):
    """The photo's window, which stays in front of the main one until it is closed."""

    def __init__(self, window: QWidget, pad: Pad) -> None:
        super().__init__(window)
        self._pad = pad
        self.setWindowTitle(pad.sheet.caption)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        named(self, "photo_window")

        self._view = PhotoView(pad)
        self._doubt = named(Label(style="small", tone="warning").wrapped(), "whole_doubt")
        self._text = named(QPlainTextEdit(readOnly=True), "whole_answer", "What was read")
        self._text.setProperty("type", "large")
        self._text.setTabChangesFocus(True)
        hint = "Copy every row, with the value of each sum."
        self._copy = Button("copy_whole_answer", "Copy", hint, self._copy_answer, "primary")
        close = Button("close_photo", "Close", "Go back to the pad. (Esc)", self.accept)

        photo = Card((self._view, 1), note(HOW_TO_LOOK))
        heading = TextLine("What was read", "title")
        answer = Card(heading, self._doubt, (self._text, 1), row(self._copy, STRETCH, close))
        layout = row((photo, 7), (answer, 3), gap=theme.ROOM)
        self.setLayout(layout.padded_all_round(theme.ROOM))
        margin = theme.px(SMALLER_BY)
        self.resize(window.width() - margin, window.height() - margin)

        pad.changed.connect(self._show_reading)
        self.finished.connect(lambda: pad.changed.disconnect(self._show_reading))
        self._show_reading()
        self._view.setFocus()

    def _show_reading(self) -> None:
        pad = self._pad
        doubt = why_unsure(pad.reading, pad.found, pad.model)
        self._doubt.setText(doubt)
        self._doubt.setVisible(bool(doubt))
        text = "\n".join(rows_with_values(pad.reading))
        if text != self._text.toPlainText():  # or a pick would lose the user's place in it
            self._text.setPlainText(text)
        self._view.update()

    def _copy_answer(self) -> None:
        copy_answer(self._pad.reading)
        self._copy.show_as("Copied")
