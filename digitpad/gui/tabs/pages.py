"""The right side of the window. A tab is built when it is first opened."""

from pkgutil import resolve_name
from typing import cast

from PySide6.QtWidgets import QTabWidget, QWidget

from digitpad.gui.actions import Actions
from digitpad.gui.course.banner import Banner
from digitpad.gui.look import theme
from digitpad.gui.tabs import TABS, TabEntry
from digitpad.gui.tabs.tab import SPACING, Tab
from digitpad.gui.widgets.layout import Scroller, column, panel, row
from digitpad.gui.widgets.text import named
from digitpad.workspace import Workspace

PAGES = TABS | {"lessons": TabEntry("Lessons", "lessons_tab:LessonsTab")}  # a button stands for it
AT_LAUNCH = "train"  # scripts rely on its buttons and its list being there


class Pages(QTabWidget):
    def __init__(self, work: Workspace, actions: Actions, first: str, *corner: QWidget) -> None:
        super().__init__()
        self._work, self._actions, self._banner = work, actions, Banner(work, actions)
        self._scrollers = {key: Scroller(least=(200, 120)) for key in PAGES}
        self._boxes = {key: column((self._scrollers[key], 1), gap=SPACING) for key in PAGES}
        named(self, "tabs", "Views")
        self.setDocumentMode(True)
        self.tabBar().setExpanding(False)
        self.setCornerWidget(panel(row(*corner, gap=theme.TIGHT + 2).padded(0, 0, 0, SPACING)))
        for key, page in PAGES.items():
            self.addTab(panel(self._boxes[key]), page.title)
        self.setTabVisible(len(TABS), False)
        self.built(AT_LAUNCH)
        self.pick(first)
        self._enter()
        self.currentChanged.connect(self._enter)

    @property
    def picked(self) -> str:
        return list(PAGES)[self.currentIndex()]

    @property
    def tab(self) -> Tab:
        return self.built(self.picked)

    def pick(self, key: str) -> None:
        if key in PAGES:
            self.setCurrentIndex(list(PAGES).index(key))

    def built(self, key: str) -> Tab:
        scroller = self._scrollers[key]
        if scroller.widget() is None:
            view = resolve_name(f"{__package__}.{PAGES[key].view}")
            scroller.setWidget(view(self._work, self._actions))
        return cast(Tab, scroller.widget())

    def _enter(self) -> None:
        self._boxes[self.picked].insertWidget(0, self._banner)
        self._banner.refresh()
        self.tabBar().setStyleSheet(
            "" if self.picked in TABS else "::tab:selected { border: none }"
        )
        self.built(self.picked)
