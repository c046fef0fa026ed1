"""The main window: the pad on the left, always; the tabs on the right."""

from typing import cast

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QByteArray, QEvent, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QMainWindow, QTabWidget, QWidget

from digitpad.files.places import RESOURCES
from digitpad.gui.banners import ErrorBanner, LessonBanner
from digitpad.gui.menus import Menus
from digitpad.gui.pad.panel import PadPanel
from digitpad.gui.state import State
from digitpad.gui.state.job import Job
from digitpad.gui.status_bar import StatusBar
from digitpad.gui.tabs import TABS
from digitpad.gui.tabs.tab import Page
from digitpad.gui.transfers import is_welcome, receive
from digitpad.gui.widgets.basics import column, named, row


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        # Python's own collector could run in a worker thread, and destroy a Qt object there.
        self._collector = GarbageCollector()
        self.state = state = State(self)
        self.setWindowTitle("digitpad")
        self.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
        self.setAcceptDrops(True)

        self.tabs = named(QTabWidget(), "Tabs")
        self.tabs.currentChanged.connect(self._build_tab)
        for title, kind in TABS.items():
            self.tabs.addTab(Page(kind, state), title)
        right = column(ErrorBanner(state), LessonBanner(state), (self.tabs, 1))
        right.setSpacing(6)
        layout = row((PadPanel(state), 1), (right, 3))
        layout.setContentsMargins(12, 6, 12, 0)
        layout.setSpacing(14)
        self.setCentralWidget(centre := QWidget())
        centre.setLayout(layout)
        self.setMenuBar(Menus(state, self.tabs))
        self.setStatusBar(StatusBar(state))

        state.tab_wanted.connect(self._show_tab)
        state.sources.opened_file.connect(self._show_data)
        if not self.restoreGeometry(state.settings.get("window", QByteArray())):
            self.resize(QSize(1280, 720).boundedTo(self.screen().availableSize()))

    def _build_tab(self) -> None:
        cast(Page, self.tabs.currentWidget()).build()

    def _show_tab(self, title: str) -> None:
        if title in TABS:
            self.tabs.setCurrentIndex(list(TABS).index(title))

    def _show_data(self) -> None:
        self._show_tab("Data")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if is_welcome(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        receive(event.mimeData(), self.state)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.state.drawings.reload()  # another window may have added some

    def closeEvent(self, event: QCloseEvent) -> None:
        self.state.runs.close()
        for job in self.findChildren(Job):
            job.close()
        self._collector.timer.stop()
        self.state.settings.setValue("window", self.saveGeometry())
        self.state.settings.sync()
