"""The main window: the pad on the left, always; the tabs on the right."""

from typing import cast

from PySide6.QtCore import QByteArray, QEvent, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QMainWindow, QTabWidget, QWidget

from digitpad.files.places import RESOURCES
from digitpad.gui.banners import ErrorBanner, LessonBanner
from digitpad.gui.menus import Menus
from digitpad.gui.pad.panel import PadPanel
from digitpad.gui.settings import Settings
from digitpad.gui.status_bar import StatusBar
from digitpad.gui.tabs import TABS
from digitpad.gui.tabs.tab import Page
from digitpad.gui.threads import Collector, Courier
from digitpad.gui.transfers import is_welcome, receive
from digitpad.gui.widgets.basics import column, named, row
from digitpad.workspace import Workspace


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self._collector, self.settings = Collector(self), Settings(self)
        self.work = work = Workspace(self.settings.hand_over())
        Courier(self, work.inbox)
        self.setWindowTitle("digitpad")
        self.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
        self.setAcceptDrops(True)

        self.tabs = named(QTabWidget(), "Tabs")
        self.tabs.currentChanged.connect(self._build_tab)
        for title, kind in TABS.items():
            self.tabs.addTab(Page(kind, work), title)
        right = column(ErrorBanner(work), LessonBanner(work), (self.tabs, 1))
        right.setSpacing(6)
        layout = row((PadPanel(work), 1), (right, 3))
        layout.setContentsMargins(12, 6, 12, 0)
        layout.setSpacing(14)
        self.setCentralWidget(centre := QWidget())
        centre.setLayout(layout)
        self.setMenuBar(Menus(work, self.tabs))
        self.setStatusBar(StatusBar(work))

        work.tab_wanted.connect(self._show_tab)
        if not self.restoreGeometry(self.settings.get("window", QByteArray())):
            self.resize(QSize(1280, 720).boundedTo(self.screen().availableSize()))

    def _build_tab(self) -> None:
        cast(Page, self.tabs.currentWidget()).build()

    def _show_tab(self, title: str) -> None:
        if title in TABS:
            self.tabs.setCurrentIndex(list(TABS).index(title))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if is_welcome(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        receive(event.mimeData(), self.work)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.work.refresh()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.settings.setValue("window", self.saveGeometry())
        self.settings.sync()
        self.hide()  # what is being saved may have to wait for another program
        self.work.close()
        self._collector.stop()
