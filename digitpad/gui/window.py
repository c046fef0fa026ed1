"""The main window: the pad on the left, and the tabs on the right."""

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QMainWindow, QSplitter

from digitpad.gui.actions import Actions
from digitpad.gui.closing import is_ready_to_close
from digitpad.gui.course.pointer import Pointer
from digitpad.gui.look import theme
from digitpad.gui.look.appearance import Appearance
from digitpad.gui.menus import menus
from digitpad.gui.notices import Notices
from digitpad.gui.pad.example import Example
from digitpad.gui.pad.panel import PadPanel
from digitpad.gui.settings import Settings
from digitpad.gui.tabs import TABS
from digitpad.gui.tabs.pages import Pages
from digitpad.gui.threads import Collector, Courier
from digitpad.gui.transfers import is_welcome, receive
from digitpad.gui.widgets.layout import Scroller, column, panel
from digitpad.gui.widgets.text import named
from digitpad.places import RESOURCES
from digitpad.workspace import Workspace

SIZE = QSize(1280, 720)
SHARES = 29, 71  # of the width, for the pad and the tabs


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self._collector, self.settings = Collector(self), Settings(self)
        self.work = work = Workspace(self.settings.hand_over())
        Courier(self, work.inbox)
        self.appearance, self.example = Appearance(self, self.settings), Example(self, work.pad)
        self.setWindowTitle("digitpad")
        self.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
        self.setAcceptDrops(True)

        self._sides = named(QSplitter(childrenCollapsible=False), "divider")
        self._hidden_side: int | None = None
        self.has_figure = True
        self._must_close = False
        self.doings = actions = Actions(self, work.messages)
        for title, entries in menus(self).items():
            actions.fill(self.menuBar().addMenu(title), entries)
        corner = (
            actions.button("save_figure", text="Save figure"),
            actions.button("lessons", "soft", "Lessons"),
        )
        self.tabs = Pages(work, actions, self.settings.get("tab", "why"), *corner)
        pad = PadPanel(work, actions)
        self._canvas = pad.canvas
        for at, side in enumerate((Scroller(pad, least=(0, 120)), self.tabs)):
            self._sides.addWidget(side)
            self._sides.setStretchFactor(at, SHARES[at])
        self.setCentralWidget(
            panel(column(self._sides).padded(theme.ROOM, 2, theme.ROOM, theme.ROOM))
        )
        Pointer(self, work.course)
        Notices(self, work)

        work.tab_wanted.connect(self._show_tab)
        work.models.plugin_wanted.connect(lambda: actions.trigger("open_plugin"))
        work.view_wanted.connect(lambda key: self.tabs.tab.show_view(key))
        self.tabs.currentChanged.connect(self._restyle)
        for signal in (
            work.pad.changed,
            work.history.changed,
            work.models.changed,
            work.trainer.changed,
            work.course.changed,
        ):
            signal.connect(actions.refresh)
        self.appearance.changed.connect(self._restyle)
        if not self.restoreGeometry(self.settings.get("window", QByteArray())):
            self.resize((SIZE * theme.now.scale).boundedTo(self.screen().availableSize()))
        if not self._sides.restoreState(self.settings.get("divider", QByteArray())):
            self._sides.setSizes([100 * share for share in SHARES])
        self._restyle()
        self._canvas.setFocus()
        if work.pad.is_untouched:
            self.example.play()

    def shows_side(self, at: int) -> bool:
        return at != self._hidden_side

    def toggle_side(self, at: int) -> None:
        """Hiding one brings back the other, so the window is never empty."""
        self._hidden_side = at if self.shows_side(at) else None
        for index in range(2):
            if side := self._sides.widget(index):
                side.setVisible(self.shows_side(index))
        if self.shows_side(0):
            self._canvas.setFocus()  # or a key meant for teaching would pick a model

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _restyle(self) -> None:
        self._sides.setHandleWidth(theme.px(theme.ROOM))
        self.has_figure = self.tabs.picked in TABS
        self.doings.refresh()

    def _show_tab(self, key: str) -> None:
        if not self.shows_side(1):
            self.doings.trigger("show_tabs")
        self.tabs.pick(key)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if is_welcome(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        receive(event.mimeData(), self.work)

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.WindowActivate:
            self.work.refresh()
        elif kind in (QEvent.Type.ApplicationPaletteChange, QEvent.Type.ApplicationFontChange):
            QTimer.singleShot(0, self, self._follow_system)
        elif kind == QEvent.Type.DeferredDelete and self.isVisible():
            self.close_anyway()  # it refused to close, but its threads must not outlive it
        return super().event(event)

    def _follow_system(self) -> None:
        self.appearance.apply()

    def close_anyway(self) -> None:
        """Close, even if some work could not be saved."""
        self._must_close = True
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.settings.setValue("window", self.saveGeometry())
        self.settings.setValue("tab", self.tabs.picked)
        if self._hidden_side is None:
            self.settings.setValue("divider", self._sides.saveState())
        self.settings.sync()
        if not (self._must_close or is_ready_to_close(self)):
            event.ignore()
            return
        self.hide()
        self.work.close()
        self._collector.stop()
