"""The views of one workspace: its pad, its tabs and its menus."""

from copy import copy

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QBoxLayout, QMenu, QMenuBar, QWidget

from digitpad.course.guide import Course
from digitpad.gui.actions import Actions
from digitpad.gui.look import theme
from digitpad.gui.look.appearance import Appearance, restyle_children
from digitpad.gui.menus.edit_menu import edit_menu
from digitpad.gui.menus.file_menu import file_menu
from digitpad.gui.menus.help_menu import help_menu
from digitpad.gui.menus.lessons_menu import lessons_menu
from digitpad.gui.menus.model_menu import model_menu
from digitpad.gui.menus.view_menu import view_menu
from digitpad.gui.pad.example import ExamplePlayer
from digitpad.gui.pad.panel import PadPanel
from digitpad.gui.sides import Side, Sides
from digitpad.gui.tabs.pages import Pages
from digitpad.gui.transfers import receive
from digitpad.gui.widgets.layout import Scroller, column, panel

NARROWEST_PAD = 286


class Workbench(QWidget):
    """The views of the workspace that the course has in hand when this is made.

    They are connected only to that workspace's signals, so the two can be dropped together.
    """

    def __init__(
        self, window: QWidget, course: Course, appearance: Appearance, first_tab: str
    ) -> None:
        super().__init__()
        work = course.work
        self._work = work
        self._actions = Actions(self, course)
        self._styled_for = copy(theme.now)
        self.example = ExamplePlayer(self, work.pad)
        self.sides = Sides()
        self.tabs = Pages(work, self._actions)

        # Buttons are made from the actions, so the menus come before the views.
        menus = {
            "&File": file_menu(window, course, self.sides, self.tabs),
            "&Edit": edit_menu(course, self.sides, self.tabs, self.example),
            "&Model": model_menu(window, course),
            "&View": view_menu(window, course, self.sides, appearance),
            "&Lessons": lessons_menu(course),
            "&Help": help_menu(window, course),
        }
        self._menus = [
            self._actions.fill(QMenu(title, self), entries) for title, entries in menus.items()
        ]
        self.tabs.open_at(first_tab)
        self.pad = PadPanel(work, self._actions)
        pad_scroller = Scroller(self.pad, least=(NARROWEST_PAD, 120))
        self._pad_side = panel(column(pad_scroller))
        self._tabs_side = panel(column(self.tabs))
        self.sides.fill(self._pad_side, self._tabs_side, self.pad.canvas)
        self._frame = column(self.sides)
        self.setLayout(self._frame)

        self._sheet = work.pad.sheet
        self._follow_use_of_pad()
        self.tabs.use_of_pad_changed.connect(self._follow_use_of_pad)
        work.pad.changed.connect(self._show_what_is_put_on_pad)
        work.tab_wanted.connect(self._show_tab)
        work.view_wanted.connect(lambda key: self.tabs.tab.show_view(key))
        work.models.plugin_wanted.connect(lambda: self._actions.trigger("open_plugin"))
        self.tabs.currentChanged.connect(self._actions.refresh)
        for part in (work.pad, work.history, work.models, work.trainer):
            part.changed.connect(self._actions.refresh)

    def enter(self, frame: QBoxLayout, menu_bar: QMenuBar) -> None:
        """Take the place in the window, and catch up with any change to its look."""
        frame.addWidget(self)
        for menu in self._menus:
            menu_bar.addMenu(menu)
        if self._styled_for != theme.now:
            restyle_children(self)
        self._actions.refresh()
        self.show()
        self.sides.focus_pad()

    def leave(self, menu_bar: QMenuBar) -> None:
        """Leave the window, where neither a search by name nor a shortcut then finds anything."""
        self._styled_for = copy(theme.now)
        for menu in self._menus:
            menu_bar.removeAction(menu.menuAction())
        self.hide()
        self.setParent(None)

    def follow_course(self) -> None:
        self.tabs.follow_course()
        self._actions.refresh()

    def receive(self, content: QMimeData) -> None:
        """Take what was dropped on the window."""
        receive(content, self._work)

    def toggle_full_screen(self) -> None:
        self._actions.trigger("full_screen")

    def room_for_notices(self) -> QWidget:
        """The part that can give up some height with the least harm, above all to the canvas."""
        if self._tabs_side.isVisibleTo(self):
            return self._tabs_side
        return self.pad.half_beside_canvas or self._pad_side

    def _follow_use_of_pad(self) -> None:
        self.sides.set_pad_aside(not self.tabs.tab.uses_pad)
        self._actions.refresh()

    def _show_what_is_put_on_pad(self) -> None:
        """Bring the pad back from aside for a picture, or for a test digit."""
        sheet = self._work.pad.sheet
        is_new_picture = sheet is not self._sheet and not sheet.ink and not sheet.is_blank
        self._sheet = sheet
        if is_new_picture:
            self.sides.set_pad_aside(False)

    def _show_tab(self, key: str) -> None:
        if not self.sides.shows(Side.TABS):
            self._actions.trigger("show_tabs")
        self.tabs.pick(key)
