"""The keys, besides Page Down and Page Up, that a presenter's clicker sends."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QWidget

from digitpad.gui.actions import Actions

ACTION_OF_KEY = {
    **dict.fromkeys(("Right", "Down", "Space"), "next"),
    **dict.fromkeys(("Left", "Up"), "back"),
    "Home": "first_step",
}


class Clicker(QObject):
    """In a lecture these keys turn the page, whatever was last clicked or drawn on.

    A field keeps the keys that it needs for typing. So does a control that was reached with the
    Tab key, since whoever has no mouse has no other way to move it.
    """

    def __init__(self, bench: QWidget, first_stops: Sequence[QWidget], actions: Actions) -> None:
        """`first_stops` are the widgets that may be given the keyboard as a page opens."""
        super().__init__(bench)
        self._first_stops = first_stops
        self._shortcuts = [
            QShortcut(QKeySequence(key), bench, partial(actions.trigger, action))
            for key, action in ACTION_OF_KEY.items()
        ]
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def _follow_focus(self, _: QWidget | None, focused: QWidget | None) -> None:
        is_tab_stop = focused is not None and focused.focusPolicy() == Qt.FocusPolicy.TabFocus
        for shortcut in self._shortcuts:
            shortcut.setEnabled(focused in self._first_stops or not is_tab_stop)
