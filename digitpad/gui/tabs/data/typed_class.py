"""The field in which a class of several letters is typed."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit

from digitpad.gui.widgets.keyboard import ENTER_KEYS
from digitpad.gui.widgets.text import named


class TypedClass(QLineEdit):
    """A field that completes a class's name. Enter calls `entered`, and Esc calls `left`."""

    def __init__(self, entered: Callable[[str], object], left: Callable[[], object]) -> None:
        super().__init__(placeholderText="The right class")
        named(self, "typed_class", "The right class", "Enter takes it, and Esc leaves it.")
        self._entered = entered
        self._left = left
        self._classes = QStringListModel(self)
        completer = QCompleter(self._classes, self)
        completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
        self.setCompleter(completer)

    def begin(self, first_character: str, classes: Sequence[str]) -> None:
        # The shortest comes first, so that a whole name is never completed to a longer one.
        self._classes.setStringList(sorted(classes, key=len))
        self.setText(first_character)
        self.show()
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keep every key from the card, to which Enter and Delete are answers."""
        if event.key() in ENTER_KEYS:
            self._entered(self.text())
        elif event.key() == Qt.Key.Key_Escape:
            self._left()
        else:
            super().keyPressEvent(event)
        event.accept()
