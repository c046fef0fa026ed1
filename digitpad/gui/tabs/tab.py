"""What every tab shares: it is built when first opened, and redrawn only while in view."""

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from digitpad.gui.figures import Plotter
from digitpad.workspace import Workspace


class Tab(QWidget):
    """Connect the signals that matter to `outdate`, and update the widgets in `refresh`."""

    def __init__(self, work: Workspace) -> None:
        super().__init__()
        self.work = work
        self._is_outdated = True
        # The short wait lets the pad's bars go first, and merges a burst of changes into one.
        self._timer = QTimer(self, singleShot=True, interval=50)
        self._timer.timeout.connect(self._catch_up)

    @property
    def is_redrawing(self) -> bool:
        return self._timer.isActive()

    def refresh(self) -> None:
        raise NotImplementedError

    def figure(self) -> Plotter:
        """What is in view now, to be drawn later in another thread."""
        raise NotImplementedError

    def outdate(self) -> None:
        self._is_outdated = True
        if self.isVisible() and not self._timer.isActive():
            self._timer.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.outdate()

    def _catch_up(self) -> None:
        if self._is_outdated and self.isVisible():
            self._is_outdated = False
            self.refresh()


class Page(QScrollArea):
    """A tab's place in the tab widget. It scrolls only if a large font leaves too little room."""

    def __init__(self, kind: type[Tab], work: Workspace) -> None:
        super().__init__()
        self._kind, self._work = kind, work
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)

    def build(self) -> None:
        if self.widget() is None:
            self.setWidget(self._kind(self._work))
