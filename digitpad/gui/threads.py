"""Where the workspace's threads meet Qt's."""

import gc

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from digitpad.workspace.job import Inbox
from digitpad.workspace.size_watch import SizeWatch

COLLECT_EVERY_MS = 1000


class Courier(QObject):
    """The deliverer of the inbox on the GUI thread, one call at each turn of the event loop."""

    _woken = Signal()

    def __init__(self, parent: QObject, inbox: Inbox) -> None:
        super().__init__(parent)
        self._inbox = inbox
        self._woken.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        inbox.connect(self._woken.emit)

    def _deliver(self) -> None:
        self._inbox.deliver()


class Collector(QTimer):
    """A timer that collects garbage on the GUI thread, and gives up any memory that can be spared.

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
        counts = gc.get_count()
        limits = gc.get_threshold()
        due = [generation for generation, count in enumerate(counts) if count > limits[generation]]
        if due:
            gc.collect(max(due))
