"""The keys that several widgets answer to, and how a widget keeps a key from the menus."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent

KEYS_ONLY = Qt.FocusPolicy.TabFocus  # a click leaves the focus, and so the keys, with the canvas

ENTER_KEYS = Qt.Key.Key_Return, Qt.Key.Key_Enter  # the main one, and the number pad's
PICKING_KEYS = Qt.Key.Key_Space, *ENTER_KEYS
DELETE_KEYS = Qt.Key.Key_Delete, Qt.Key.Key_Backspace  # a Mac's "delete" is Backspace

# The columns and the rows that each arrow key moves by.
ARROW_STEPS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


def is_by_tab_key(event: QFocusEvent) -> bool:
    return event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


def is_delete(event: QKeyEvent) -> bool:
    """Qt's standard Delete will not do: on Linux it includes Ctrl+D, which a menu has."""
    return event.key() in DELETE_KEYS


def keep_from_shortcuts(event: QEvent, is_wanted: Callable[[QKeyEvent], bool]) -> bool:
    """Keep a wanted key for the widget, so that no menu's shortcut gets it. Return True if so.

    Call this from a widget's `event`. Qt asks there before it treats a key as a shortcut.
    """
    is_asking = event.type() == QEvent.Type.ShortcutOverride
    if is_asking and isinstance(event, QKeyEvent) and is_wanted(event):
        event.accept()
        return True
    return False
