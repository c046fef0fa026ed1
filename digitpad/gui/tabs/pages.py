"""The right side of the window. A tab is built when it is first opened."""

from pkgutil import resolve_name

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from digitpad.course.lesson_targets import CONTROL_PARTS
from digitpad.gui.actions import Actions
from digitpad.gui.look import theme
from digitpad.gui.tabs import TABS, TabEntry
from digitpad.gui.tabs.tab import SPACING, Tab
from digitpad.gui.tabs.tab_strip import fit_strip
from digitpad.gui.widgets.layout import Scroller, panel, row
from digitpad.gui.widgets.parts import Parts
from digitpad.gui.widgets.text import named
from digitpad.workspace import Workspace

# The page of lessons has no tab in the bar. A button in the corner stands for it.
PAGES = TABS | {"lessons": TabEntry("Lessons", "lessons_tab:LessonsTab")}
PAGES_IN_A_LESSON = PAGES | {"code": TabEntry("Code", "code.code_tab:CodeTab")}
ALWAYS_BUILT = "train"  # scripts rely on its buttons and its list being there


class Pages(QTabWidget):
    """A workspace's tabs. A lesson's step may show some parts of one, and no bar."""

    use_of_pad_changed = Signal()

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__()
        named(self, "tabs", "Views")
        self._work = work
        self._actions = actions
        self._pages = PAGES_IN_A_LESSON if actions.course.lesson else PAGES
        self.parts: Parts = None
        """What `show_only` last named."""
        self._tabs: dict[str, Tab] = {}
        self._scrollers = {key: Scroller(least=(200, 120)) for key in self._pages}
        self._fit_soon = QTimer(self, singleShot=True, interval=0)
        self._fit_soon.timeout.connect(self._fit_room)
        self.setDocumentMode(True)
        self.tabBar().setExpanding(False)
        for key, page in self._pages.items():
            index = self.addTab(self._scrollers[key], page.title)
            self.setTabVisible(index, key in TABS)

    def open_at(self, key: str) -> None:
        """Build the first views. Their buttons come from the actions, which must exist by now."""
        if not self._actions.course.lesson:  # beside a lesson's page, there is no room for it
            self.setCornerWidget(self._corner())
        self.built(ALWAYS_BUILT)
        self.pick(key)
        self._enter_page()
        self.currentChanged.connect(self._enter_page)

    @property
    def picked(self) -> str:
        return list(self._pages)[self.currentIndex()]

    @property
    def tab(self) -> Tab:
        return self.built(self.picked)

    @property
    def has_figure(self) -> bool:
        """Whether anything is shown that a figure can draw."""
        has_only_controls = self.parts is not None and set(self.parts) <= set(CONTROL_PARTS)
        return self.picked in TABS and not has_only_controls

    def pick(self, key: str) -> None:
        if key in self._pages:
            self.setCurrentIndex(list(self._pages).index(key))

    def built(self, key: str) -> Tab:
        """Return a tab, which is built now if it has not been yet."""
        if key not in self._tabs:
            tab_class = resolve_name(f"{__package__}.{self._pages[key].view}")
            self._tabs[key] = tab_class(self._work, self._actions)
            self._tabs[key].use_of_pad_changed.connect(self.use_of_pad_changed)
            self._scrollers[key].setWidget(self._tabs[key])
        return self._tabs[key]

    def show_only(self, parts: Parts) -> None:
        """Show only these parts of the open tab, or with None, all of it and the bar of tabs."""
        self.parts = parts
        self.tabBar().setVisible(parts is None)
        if parts != self.tab.parts:
            self.tab.show_only(parts)

    def follow_course(self) -> None:
        for tab in self._tabs.values():
            tab.follow_course()

    def _corner(self) -> QWidget:
        buttons = row(
            self._actions.button("save_figure", text="Save figure"),
            self._actions.button("add_to_lesson", is_bare=True),
            self._actions.button("lessons", "soft", "Lessons"),
            gap=theme.TIGHT + 2,
        )
        return panel(buttons.padded(0, 0, 0, SPACING))

    def _enter_page(self) -> None:
        self.built(self.picked)
        self.use_of_pad_changed.emit()
        self._fit_room()

    def _fit_room(self) -> None:
        no_underline = "::tab:selected { border: none }"
        fit_strip(self, "" if self.picked in TABS else no_underline)
        for tab in self.currentWidget().findChildren(Tab):
            tab.arrange()  # one that is at its smallest is not resized, and so would not know

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_room()

    def restyle(self) -> None:
        self._fit_soon.start()  # by then, all has its new size
