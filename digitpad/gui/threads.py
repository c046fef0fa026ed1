"""Where the workspace's threads meet Qt's."""

import gc

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from digitpad.workspace.job import Inbox


class Courier(QObject):
    """Delivers the inbox on the GUI thread, one call to each turn of the event loop."""

    _woken = Signal()

    def __init__(self, parent: QObject, inbox: Inbox) -> None:
        super().__init__(parent)
        self._inbox = inbox
        self._woken.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        inbox.connect(self._woken.emit)

    def _deliver(self) -> None:
        self._inbox.deliver()


class Collector(QTimer):
    """Python's own garbage collector could run in a job's thread, and destroy a Qt object there."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=1000)
        gc.disable()
        self.timeout.connect(self._collect)
        self.start()

    def _collect(self) -> None:
        counts = zip(gc.get_count(), gc.get_threshold(), strict=True)
        if due := [age for age, (count, limit) in enumerate(counts) if count > limit]:
            gc.collect(max(due))
