"""The Help menu."""

from functools import partial

from PySide6.QtWidgets import QWidget

from digitpad.course.guide import Course
from digitpad.gui import manual
from digitpad.gui.actions import SEPARATOR, Action, Entry


def help_menu(window: QWidget, course: Course) -> list[Entry]:
    # The manual's window may outlast a lesson, so it works in the user's workspace.
    show_page = partial(manual.show, window, course.users_work)
    return [
        Action("manual", "&Manual", show_page, ["F1"]),
        Action("glossary", "G&lossary", partial(show_page, "glossary.md"), ["Shift+F1"]),
        SEPARATOR,
        Action("about", "&About digitpad", partial(manual.about, window)),
    ]
