"""Where the workspace's threads meet Qt's."""

import gc

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from digitpad.workspace.job import Inbox
from digitpad.workspace.size_watch import SizeWatch

COLLECT_EVERY_MS = 1000


class Courier(QObject):
    """It delivers the inbox on the GUI thread, one call to each turn of the event loop."""

    _woken = Signal()

    def __init__(self, parent: QObject, inbox: Inbox) -> None:
        super().__init__(parent)
        self._inbox = inbox
        self._woken.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        inbox.connect(self._woken.emit)

    def _deliver(self) -> None:
        self._inbox.deliver()


class Collector(QTimer):
    """It collects garbage on the GUI thread, and then gives up any memory that can be spared.

    Python's own collector could run in a job's thread, and destroy a Qt object there.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=COLLECT_EVERY_MS)
        self._must_collect_all = False
        gc.disable()
        self._size_watch = SizeWatch()
        self.timeout.connect(self._collect)
        self.timeout.connect(self._size_watch.check)
        self.start()

    def collect_all_soon(self) -> None:
        """Have even long-lived garbage, such as a lesson's workspace, freed at the next turn."""
        self._must_collect_all = True

    def _collect(self) -> None:
        if self._must_collect_all:
            self._must_collect_all = False
            gc.collect()
            return
        generations = enumerate(zip(gc.get_count(), gc.get_threshold(), strict=True))
        due = [generation for generation, (count, limit) in generations if count > limit]
        if due:
            gc.collect(max(due))
