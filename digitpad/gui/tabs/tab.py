"""What every tab shares: it is redrawn only while in view."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from digitpad.gui.actions import Actions
from digitpad.gui.figure_saving import Plotter
from digitpad.workspace import Workspace

SPACING = 10  # between cards


class Tab(QWidget):
    """Connect the signals that matter to `outdate`, and update the widgets in `refresh`."""

    wait_ms = 50
    """It lets the pad's bars go first, and merges a burst of changes into one."""

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__()
        self.work = work
        self._is_outdated = True
        self._timer = QTimer(self, singleShot=True, interval=self.wait_ms)
        self._timer.timeout.connect(self._catch_up)

    @property
    def is_redrawing(self) -> bool:
        return self._timer.isActive()

    def refresh(self) -> None:
        raise NotImplementedError

    def figure(self) -> Plotter:
        """What is in view now, to be drawn later in another thread."""
        raise NotImplementedError

    def show_view(self, key: str) -> None:
        """One of its views, by the id that lessons know it by. Empty is its usual one."""

    def outdate(self) -> None:
        self._is_outdated = True
        if self.isVisible() and not self._timer.isActive():
            self._timer.start()

    def restyle(self) -> None:
        self.outdate()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def _catch_up(self) -> None:
        if self._is_outdated and self.isVisible():
            self._is_outdated = False
            with self.work.messages.catching():  # a plug-in's features may fail on any image
                self.refresh()
