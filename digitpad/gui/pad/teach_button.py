"""Teach takes two deliberate clicks, the button and then the class, so a stray one does nothing."""

from functools import partial

from PySide6.QtWidgets import QMenu

from digitpad.gui.actions import SEPARATOR, Action, Actions, Entry, remark_entry
from digitpad.gui.widgets import dialogs
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.text import menu_text
from digitpad.workspace import Workspace


class TeachButton(Button):
    """A button with a menu of the classes that the pad's drawing can be taught as."""

    def __init__(self, work: Workspace, actions: Actions) -> None:
        hint = "Say what you drew, here or with its key, and the model adapts to your hand."
        super().__init__("teach", "Wrong? Teach it", hint)
        self._work = work
        self.setMenu(actions.fill_on_opening(QMenu(self), self._menu_entries))

    def _menu_entries(self) -> list[Entry]:
        teaching = self._work.teaching
        sign = self._work.pad.sign
        question = "What did you draw?"
        labels = teaching.classes
        if sign:
            question = f"This was read as the sign {sign.label}. What is it?"
            labels = list(dict.fromkeys([*labels, sign.label]))
        heading = remark_entry("question", question)
        classes = [
            Action("class", menu_text(label), partial(teaching.teach, label)) for label in labels
        ]
        return [
            heading,
            *classes,
            SEPARATOR,
            Action("new_class", "A class of my own…", self._teach_new_class),
            Action("gallery", "Show my drawings", self._work.show_gallery),
        ]

    def _teach_new_class(self) -> None:
        label = dialogs.ask_text(self, "A class of my own", "Its name, such as + or A:")
        if label:
            self._work.teaching.teach(label)
