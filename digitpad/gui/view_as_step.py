"""The view that a workbench shows, as a new step for a teacher's lesson."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from digitpad.course.adding.adder import Adder
from digitpad.course.adding.seen_view import look_at_view
from digitpad.course.guide import Course
from digitpad.course.lesson_targets import PAD_PARTS, WHOLE_TAB
from digitpad.gui.course.adding_dialog import AddingDialog
from digitpad.gui.sides import Side, Sides
from digitpad.gui.tabs import TABS
from digitpad.gui.tabs.pages import Pages


class ViewAsStep:
    """What Add to a lesson adds."""

    def __init__(self, course: Course, sides: Sides, tabs: Pages) -> None:
        self._course = course
        self._work = course.work
        self._sides = sides
        self._tabs = tabs
        self._adder = Adder(course)

    def exists(self) -> bool:
        """Whether a step can show what is in view. It cannot show the page of lessons, or code."""
        if self._sides.shows(Side.TABS):
            return self._tabs.picked in TABS
        return self._sides.shows(Side.PAD)

    def ask_to_add(self, window: QWidget) -> None:
        if self._sides.shows(Side.TABS):
            tab = self._tabs.picked
            seen = look_at_view(self._work, tab, self._tabs.tab.view)
            title = TABS[tab].title
        else:  # a step has a tab even if it shows only the pad, and Why needs nothing more
            seen = look_at_view(self._work, "why", "")
            title = "The pad"
        AddingDialog(window, self._adder, seen, self._parts_in_view(), title).open()

    def _parts_in_view(self) -> Sequence[str] | None:
        """What is in view, as a step's `show` would say it."""
        step = self._course.step
        if step and step.show and step.tab == self._tabs.picked:
            return step.show
        if self._sides.shows_both:
            return None
        return PAD_PARTS if self._sides.shows(Side.PAD) else [WHOLE_TAB]
