"""Teach takes two deliberate clicks, the button and then the class, so a stray one does nothing."""

from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton

from digitpad.gui.widgets import dialogs
from digitpad.gui.widgets.basics import menu_text, named
from digitpad.workspace import Workspace


class TeachButton(QPushButton):
    def __init__(self, work: Workspace) -> None:
        super().__init__("Teach it")
        self._work, self._menu = work, QMenu(self)
        hint = "Say what you drew, here or with its key, and the model adapts to your hand."
        named(self, "Teach", hint)
        self.setMenu(self._menu)
        self._menu.aboutToShow.connect(self._list_classes)

    def _list_classes(self) -> None:
        self._menu.clear()
        self._menu.addAction("What did you draw?").setEnabled(False)
        for label in self._work.teaching.classes:
            self._menu.addAction(menu_text(label), partial(self._work.teaching.teach, label))
        self._menu.addSeparator()
        self._menu.addAction("A class of my own…", self._teach_new_class)
        self._menu.addAction("Show my drawings", self._work.show_gallery)

    def _teach_new_class(self) -> None:
        if label := dialogs.ask_text(self, "A class of my own", "Its name, such as + or A:"):
            self._work.teaching.teach(label)
