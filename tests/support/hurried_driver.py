"""A driver for tests that look at what the window comes to show, and not at how soon it does."""

from PySide6.QtCore import Qt, QTimer, QTimerEvent
from PySide6.QtWidgets import QApplication

from digitpad.gui.tabs.tab import Tab
from tests.support.driver import Driver
from tests.support.long_steps import in_long_steps

SHORT_DELAY_MS = 100
LAYOUT_TURNS = 10  # nested layouts settle one turn of the event loop at a time


class HurriedDriver(Driver):
    """It moves the pen in long steps, and does not sit out a tab's delay before a redraw."""

    milliseconds_between_looks = 2

    def draw(self, strokes):
        super().draw(in_long_steps(strokes))

    def settle(self):
        super().settle()
        for _ in range(LAYOUT_TURNS):
            QApplication.processEvents()

    def _is_quiet(self):
        is_quiet = super()._is_quiet()
        if not (is_quiet or self._is_working()):
            for tab in self.window.findChildren(Tab):
                end_short_delays(tab)
        return is_quiet


def end_short_delays(tab):
    """Give a tab's timers the event that they are waiting for."""
    for timer in tab.findChildren(QTimer, options=Qt.FindChildOption.FindDirectChildrenOnly):
        if timer.isActive() and timer.isSingleShot() and timer.interval() <= SHORT_DELAY_MS:
            QApplication.sendEvent(timer, QTimerEvent(timer.timerId()))
